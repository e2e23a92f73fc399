"""Runs the examples of the README and of every page in docs/.

The fenced files of a `##` section are one game, laid over tests/games/manual if they have no game.yaml. Pictures that
they name are made up. An example in prose or in a table must work in some game of its page, or in that sample game.
"""

import re
import shlex
import shutil

import pytest

from books import read
from manual import BLOCK, PAGES, options_of, pictures_named, sections_of, unknown_options
from rulepress.book.directives.registry import DIRECTIVES
from rulepress.cli import main
from rulepress.diagnostics import Report, RulepressError
from rulepress.formula.parser import parse
from rulepress.schema.shapes import Spec
from rulepress.source.files import Source
from rulepress.source.yaml import parse_yaml
from support import ROOT, SAMPLE_GAMES, run, write_game

SECTIONS = [section for page in PAGES for section in sections_of(page)]
GAMES = [section for section in SECTIONS if section.page != "tutorial" and (section.files or section.blocks("console"))]
FILE_NAMES = {"yaml": r"# (\S+)\n", "markdown": r"<!-- (\S+) -->\n"}
NOT_EXAMPLES = {"{{ formula }}", "{{…}}", "{{ super() }}", "::: only", "::: except", "from=EDITION", "[[Name]]"}
"""Placeholders, and mistakes that the manual shows on purpose."""


def game_of(section, folder):
    files = section.files if section else {}
    if "game.yaml" not in files:
        shutil.copytree(SAMPLE_GAMES / "manual", folder)
    elif not any(name.startswith("chapters/") for name in files):
        files["chapters/one.md"] = "# One\n"
    return write_game(folder, pictures_named(" ".join(files.values())) | files)


@pytest.mark.parametrize("section", GAMES, ids=lambda section: f"{section.page}: {section.title}")
def test_the_examples_of_a_section_work(section, tmp_path, monkeypatch):
    monkeypatch.chdir(game_of(section, tmp_path / "game"))

    checked = run("check", "--strict")
    assert checked.exit_code == 0, checked.stderr

    for session in section.blocks("console"):
        for example in session.split("$ rulepress ")[1:]:
            command, _, expected = example.partition("\n")
            result = run(*shlex.split(command))
            assert result.exit_code == 0, result.stderr
            pattern = ".*".join(map(re.escape, expected.strip().split("...")))
            assert re.fullmatch(pattern, result.stdout.strip(), re.DOTALL), result.stdout


def chapters_for(span, passage, directives):
    """The texts of which one must work, if the span is markup."""
    if re.fullmatch(r"::\w+", span):
        return [span] if passage.startswith(f"| `{span}`") or span[2:] not in DIRECTIVES else []
    if re.match(r"::: ?\S", span):
        return [f"{span}\nText\n:::"]
    if re.match(r"::\w|\{\{ .*\}\}|!?\[\[.+\]\]|!?\[.*\][({].|> \[!|#+ \w|\\(page|column)$", span):
        return [span]
    if re.fullmatch(r"\{\..*\}|(width|height)=.*", span):
        return [f"![Map](map.png){{{span.strip('{}')}}}"]
    if re.fullmatch(r"[a-z_]+=[^=].*", span):
        return [f"{directive} {span}" for directive in directives if span.partition("=")[0] + "=" not in directive]
    if re.match(r"[a-z_]+: \S", span) and "front matter" in passage.lower() and not is_key(span):
        return [f"---\n{span}\n---\n# One"]
    return []


def try_chapter(text, game):
    """Its problems and its words, in the last edition, which has a parent if any has."""
    editions = sorted(path.stem for path in game.glob("editions/*.yaml"))
    if text.startswith("::map"):
        text += "\n\n## 1. A place\n\n## 2. Another"
    write_game(game, {"chapters/0.md": text, **pictures_named(text)})
    try:
        book = read(
            game, editions[-1] if (editions and "::changes" in text) or ("only" in text and editions) else "standard"
        )
    except RulepressError as error:
        return [str(error)], ""
    blocks = [block for block in book.blocks if block.at.file.endswith("0.md")] if book.manuscript else []
    return book.messages, " ".join(re.sub(r"<[^>]*>", "", block.html) for block in blocks)


@pytest.mark.parametrize("page", [page.stem for page in PAGES])
def test_the_markup_in_prose_and_tables_works(page, tmp_path):
    sections = [section for section in SECTIONS if section.page == page]
    own = [section for section in sections if section in GAMES and "game.yaml" in section.files]
    games = {section: game_of(section, tmp_path / str(number)) for number, section in enumerate([None, *own])}
    directives = [span for section in sections for span, _ in section.spans if re.match(r"::\w", span)]
    failures = {}
    for section in sections:
        for span, passage in dict(section.spans).items():
            texts = [] if span in NOT_EXAMPLES else chapters_for(span, passage, directives)
            nearest_first = sorted(games, key=lambda other: other != section)
            for text, other in ((text, other) for other in nearest_first for text in texts):
                problems, words = try_chapter(text, games[other])
                # Where a table shows the figures that a formula prints, they must be the true ones.
                shown = (
                    passage.split(" | ")[-1] if passage.startswith("| `{{") and span in passage.split(" | ")[0] else ""
                )
                if re.search(r"\d", shown) and words.removeprefix("0 ").strip() not in shown:
                    problems = [*problems, f"prints {words}"]
                failures.setdefault(span, problems)
                if not problems:
                    del failures[span]
                    break
    assert failures == {}


def all_specs(spec=Spec):
    return [spec, *(below for child in spec.__subclasses__() for below in all_specs(child))]


def is_key(span):
    """Whether some part of a YAML file takes this `key: value`."""
    for spec in all_specs():
        if span.partition(":")[0] in spec.spellings():
            report = Report()
            with report.collecting():
                spec.read(parse_yaml(Source("game.yaml", "game.yaml", span), report), report)
            if not report.problems:
                return True
    return False


def test_the_keys_in_prose_and_tables_are_read():
    spans = [found for section in SECTIONS for found in section.spans if found[0] not in NOT_EXAMPLES]
    keys = {span for span, passage in spans if re.match(r"[a-z_]+: \S", span) and "front matter" not in passage.lower()}
    known = {key for spec in all_specs() for key in spec.spellings()}
    assert [span for span in keys if span.partition(":")[0] in known and not is_key(span)] == []


def test_the_commands_and_their_options_exist():
    commands = main.list_commands(None)
    lines = [line for section in SECTIONS for block in section.blocks("sh") for line in block.splitlines()]
    spans = [span for section in SECTIONS for span, _ in section.spans]
    whole = [line.removeprefix("rulepress ") for line in (*lines, *spans) if re.match(r"rulepress [a-z]", line)]
    whole += [span for span in spans if span.partition(" ")[0] in commands and " " in span]
    assert {line: unknown for line in whole if (unknown := unknown_options(line))} == {}
    options = {span.split()[0] for span in spans if re.match(r"--[a-z]", span) and not span.endswith("-font")}
    assert options <= {"--version"}.union(*map(options_of, commands))


def test_the_formulas_in_prose_and_tables_are_read_and_their_dice_roll():
    spans = {span for section in SECTIONS if section.page == "formulas" for span, _ in section.spans}
    for span in spans - NOT_EXAMPLES:
        if re.match(r"\w+\(|\(?\w*\)?d[\d%F(]", span):
            parse(span.replace("…", "1"), None)
        if re.fullmatch(r"\d*d[\d%F][\w!]*|count\(.*d\d.*", span):
            assert run("odds", span).exit_code == 0, span


def test_the_tutorial_s_files_make_clean_games(tmp_path):
    text = (ROOT / "docs/tutorial.md").read_text(encoding="utf-8")
    assert run("new", tmp_path / "frontier", "--from", "generic-2d6").exit_code == 0
    for name, part in zip(("frontier", "lantern"), text.split("## Invent a game"), strict=True):
        blocks = [block for block in BLOCK.findall(part) if block[0] in FILE_NAMES]
        game = write_game(tmp_path / name, {re.match(FILE_NAMES[kind], body)[1]: body for kind, _, body in blocks})
        checked = run("check", game, "--strict")
        assert checked.exit_code == 0, checked.stderr
    assert "Grit" in run("roll", tmp_path / "frontier", "--genre", "western").stdout
    assert "2d6 + 6" in run("diff", tmp_path / "frontier", "standard", "house").stdout


def test_the_python_example_runs(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    blocks = BLOCK.findall((ROOT / "docs/commands.md").read_text(encoding="utf-8"))
    exec(next(body for kind, _, body in blocks if kind == "python"), {})
    assert capsys.readouterr().out.endswith("\n9\n")
    assert (tmp_path / "output/generic-2d6/zine/reference.pdf").is_file()


def test_links_between_pages_lead_somewhere():
    for page in PAGES:
        text = re.sub(r"(?s)```.*?```|`[^`]*`", "", page.read_text(encoding="utf-8"))
        for path, part in re.findall(r"\]\((?!https:)([^)#]*)#?([^)]*)\)", text):
            target = page.parent / path if path else page
            assert target.exists(), (page.name, path)
            if part:
                headings = re.findall(r"^#+ (.*)", target.read_text(encoding="utf-8"), re.MULTILINE)
                assert part in [re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-") for title in headings], (
                    page,
                    part,
                )
