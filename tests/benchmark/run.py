"""Measures rulepress against a plain WeasyPrint script, side by side. docs/performance.md explains the rows.

python tests/benchmark/run.py [FOLDER] [--only PART]...    (--help lists the parts)
"""

import argparse
import math
import os
import shutil
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

sys.path.insert(0, str(Path(__file__).parent.parent))

import large_pools
import rulepress
from browser import chromium, serving, shown_version
from generated_book import write_book
from generated_spells import write_spell_book, write_typed_spell_book
from rulepress.diagnostics import Report
from rulepress.outputs.check import check
from web_edition import web_figures

RULEPRESS = [sys.executable, "-m", "rulepress"]
TIMED = Path(__file__).with_name("timed.py")
PARTS = [
    "everyday",
    "book",
    "publish",
    "save",
    "long",
    "cores",
    "commands",
    "pile",
    "entries",
    "web",
    "line",
    "odds",
    "levels",
]
LONGER = 10
WORDS_ON_A_PAGE = 900
SPELLS = 340
ADVENTURE_PARAGRAPHS = 60
VERSIONS = "[...document.images].map(page => page.dataset.version)"


@dataclass(frozen=True, order=True)
class Cost:
    seconds: float
    megabytes: float = 0
    cpu_seconds: float = 0


def measure(*command, runs=1):
    """The median wall time and peak memory of a whole command."""
    costs = []
    for _ in range(runs):
        timed = subprocess.run([sys.executable, "-S", TIMED, *map(str, command)], capture_output=True, check=False)
        if timed.returncode:
            sys.exit(f"This failed: {' '.join(map(str, command))}")
        costs.append(Cost(*map(float, timed.stdout.split())))
    return sorted(costs)[runs // 2]


def row(work, cost, against=None, target=""):
    memory = f"{cost.megabytes:.0f} MB" if cost.megabytes else ""
    ratios = f"{cost.seconds / against.seconds:.3f} × time" if against else ""
    if against and "memory" in target:
        ratios += f", {cost.megabytes / against.megabytes:.2f} × memory"
    print(f"| {work} | {cost.seconds:.2f} s | {memory} | {ratios} | {target} |", flush=True)


def median_file(book):
    files = sorted(book.rglob("*.md"), key=lambda file: file.stat().st_size)
    return files[len(files) // 2]


@contextmanager
def lengthened(file, words):
    text = file.read_bytes()
    paragraph = "\n\n" + "The road runs on past the salt wells. " * 8
    file.write_bytes(text + (paragraph * math.ceil(words / len(paragraph.split())) + "\n").encode())
    yield
    file.write_bytes(text)


def without_warnings(book, copy):
    """Any warning stops `publish`, so the lines that give one are left out."""
    shutil.copytree(book, copy)
    check(str(copy), report := Report())
    for name, line in sorted({(told.at.file, told.at.line) for told in report.problems if told.at}, reverse=True):
        lines = Path(name).read_bytes().splitlines(keepends=True)
        Path(name).write_bytes(b"".join(lines[: line - 1] + lines[line:]))
    return copy


def empty_the_cache():
    shutil.rmtree(os.environ["RULEPRESS_CACHE"], ignore_errors=True)


def saving(book):
    """From saving one more word in a file of median length until the browser shows its page anew."""
    file, seconds = median_file(book), []
    text = file.read_text(encoding="utf-8-sig")

    def save(words):
        file.write_text(f"{text}\n\n{'Word ' * words}\n", encoding="utf-8")

    with serving(book) as url, chromium() as page:
        page.set_default_timeout(0)
        page.goto(url)
        page.wait_for_selector("main img", state="attached")
        # One save that is not timed shows which pages the file is on.
        before = page.evaluate(VERSIONS)
        save(1)
        while (after := page.evaluate(VERSIONS)) == before:
            page.wait_for_timeout(100)
        number = next(number for number, version in enumerate(after, 1) if version not in before)
        page.locator("main img").nth(number - 1).evaluate("page => page.scrollIntoView()")
        version = shown_version(page, number)
        for words in range(2, 9):
            page.wait_for_timeout(2500)
            start = time.perf_counter()
            save(words)
            version = shown_version(page, number, version)
            seconds.append(time.perf_counter() - start)
    file.write_text(text, encoding="utf-8")
    return Cost(median(seconds))


def books(book, scratch, parts):
    def build(folder):
        return measure(*RULEPRESS, "build", folder, "--only", "rulebook", "--paper", "letter", "-o", scratch / "out")

    def build_cold():
        empty_the_cache()
        return build(book)

    plain = measure(sys.executable, Path(__file__).with_name("plain_book.py"), book, scratch / "plain.pdf")
    row("The plain script", plain)
    row("Cold rulebook", cold := sorted(build_cold() for _ in range(3))[1], plain, "0.28 × time, 1 × memory")
    size = next((scratch / "out").rglob("rulebook.pdf")).stat().st_size
    print(f"| Its PDF: {size / 1e6:.2f} MB | | | | 1.6 MB |")
    row("Again, nothing changed", build(book), plain, "0.03 ×")
    with lengthened(median_file(book), WORDS_ON_A_PAGE):
        row("After one chapter has grown by a page", build(book), plain, "0.08 ×")
    if shutil.which("pandoc") and shutil.which("typst"):
        peer = measure(sys.executable, Path(__file__).with_name("typst_book.py"), book, scratch / "typst.pdf")
        row("Pandoc with Typst", peer, plain)
        row("Cold rulebook, against that", cold, peer)
    else:
        print("| Pandoc with Typst: not installed | | | | |")
    if "save" in parts:
        row("A save, until the browser shows it", saving(book), plain, "0.02 ×")
    if "publish" in parts:
        clean = without_warnings(book, scratch / "clean")
        empty_the_cache()
        row("Cold `publish`", measure(*RULEPRESS, "publish", clean, "-o", scratch / "out"), plain, "0.7 ×")
    if "long" in parts:
        for copy in range(LONGER):
            shutil.copytree(book, scratch / "long" / f"part-{copy}")
            for file in (scratch / "long" / f"part-{copy}").rglob("*.md"):
                file.write_text(f"{file.read_text(encoding='utf-8-sig')}\n\nCopy {copy}.\n", encoding="utf-8")
        row("Ten times as long, against cold", build(scratch / "long"), cold, "11 × time; memory 700 MB")


def repeated_jobs(scratch):
    def party(seed):
        return measure(*RULEPRESS, "sheet", game, "--pregens", 4, "--seed", seed, "-o", scratch / "party.pdf")

    def release():
        return measure(*RULEPRESS, "publish", game, "-o", scratch / "out")

    measure(*RULEPRESS, "new", game := scratch / "barrowlight", "--from", "barrowlight")
    empty_the_cache()
    row("A party of four for Barrowlight", first := party(1))
    row("Another party", sorted(map(party, (2, 3, 4)))[1], first, "0.35 ×")
    empty_the_cache()
    row("Cold `publish` of Barrowlight", cold := release())
    with lengthened(median_file(game / "chapters"), 1):
        row("The same after a chapter has changed", release(), cold, "0.3 ×")


def cores(scratch):
    command = [*RULEPRESS, "build", "generic-2d6", "--all", "-o", scratch / "out"]
    empty_the_cache()
    row("`build generic-2d6 --all`, one core", one := measure(*command, "--jobs", 1))
    empty_the_cache()
    row("The same on two cores", measure(*command, "--jobs", 2), one, "0.65 ×")


def quick_commands():
    row("Importing WeasyPrint", importing := measure(sys.executable, "-c", "import weasyprint", runs=7))
    for words in ("--help", "roll generic-2d6 --genre horror", "odds 4d6kh3"):
        row(f"`{words}`", measure(*RULEPRESS, *words.split(), runs=7), importing, "0.5 ×")
    return importing


def checks(scratch, importing):
    measure(*RULEPRESS, "new", scratch / "starter")
    measure(*RULEPRESS, "new", scratch / "generic", "--from", "generic-2d6")
    for name, game in (("a new game", scratch / "starter"), ("generic-2d6", scratch / "generic")):
        row(f"`check` of {name}, the first time", measure(*RULEPRESS, "check", game), importing)
        with lengthened(median_file(game / "chapters"), 1):
            row("The same after a chapter has changed", measure(*RULEPRESS, "check", game), importing)
    row("`check`, nothing changed", measure(*RULEPRESS, "check", scratch / "generic", runs=7), importing, "0.5 ×")


def pile(scratch):
    command = [*RULEPRESS, "sheet", "generic-2d6", "--genre", "horror", "--seed", 1, "-o", scratch / "pile.pdf"]
    empty_the_cache()
    row("One pre-rolled sheet", one := measure(*command, "--pregens", 1))
    empty_the_cache()
    row("1,000 pre-rolled sheets", measure(*command, "--pregens", 1000), one, "10 ×, 500 MB")


def entries(scratch):
    """In CPU time, on one core."""

    def build(write, name, count):
        write(scratch / name, count)
        cost = measure(*RULEPRESS, "build", scratch / name, "--only", "rulebook", "--jobs", 1, "-o", scratch / "out")
        return Cost(cost.cpu_seconds, cost.megabytes)

    row(f"{SPELLS} spells typed in Markdown (CPU time)", typed := build(write_typed_spell_book, "typed", SPELLS))
    row("The same from a CSV file", listed := build(write_spell_book, "listed", SPELLS), typed, "1.3 ×")
    row("Ten times the entries, against that", build(write_spell_book, "many", LONGER * SPELLS), listed, "11 ×")


def levels():
    """In CPU time, without starting the program or loading the game."""
    game = rulepress.load(Path(__file__).parent.parent / "format-1/long-road")
    game.roll(count=2, seed=1)

    def party(level):
        start = time.process_time()
        game.roll(count=1000, seed=1, given={"level": level})
        return Cost(time.process_time() - start)

    row("1,000 characters at level 1 (CPU time)", beginners := party(1))
    row("The same at level 10", party(10), beginners, "12 ×")


def product_line(book, scratch):
    """In CPU time, on one core. The supplement is a short chapter with a link to each of the book's."""

    def cpu(*words):
        cost = measure(*RULEPRESS, *words, "--jobs", 1)
        return Cost(cost.cpu_seconds, cost.megabytes)

    def build(folder, *more):
        return cpu("build", folder, "--only", "rulebook", "-o", scratch / "out", *more)

    core = shutil.copytree(book, scratch / "core")
    (core / "game.yaml").write_text("title: Core\n", encoding="utf-8")
    empty_the_cache()
    row("The book, cold (CPU time)", cold := build(core))
    links = " ".join(f"See [this](<{file.relative_to(core).as_posix()}>)." for file in sorted(core.rglob("*.md")))
    prose = "\n\n".join(["The road runs on past the salt wells, and nobody has asked why. " * 8] * ADVENTURE_PARAGRAPHS)
    for name, keys in (("alone", "title: Alone"), ("adventure", "based_on: core")):
        (scratch / name).mkdir()
        (scratch / name / "game.yaml").write_text(f"{keys}\n", encoding="utf-8")
        (scratch / name / "start.md").write_text(f"# Start\n\n{links}\n\n{prose}\n", encoding="utf-8")
    alone, based = build(scratch / "alone"), build(scratch / "adventure")
    older = shutil.copytree(core, scratch / "older")
    with lengthened(median_file(core), WORDS_ON_A_PAGE):
        errata = ("errata", core, "--since", older, "-o", scratch / "errata.pdf")
        row("Its errata against an older copy, after a chapter has grown", cpu(*errata), cold, "1 ×")
        empty_the_cache()
        row("The same with nothing in the cache", cpu(*errata), cold, "1 ×")
    row("An adventure that is based on nothing (CPU time)", alone)
    row("The same as a supplement, with the book in the cache", based, alone, "1.5 ×")


def odds(scratch):
    """In CPU time, of the whole command."""
    (scratch / "pools").mkdir()
    (scratch / "pools" / "game.yaml").write_text(large_pools.GAME, encoding="utf-8")
    for id, work in {**large_pools.EXACT, "too_many": "An estimate for the second set in 30d20"}.items():
        command = [*RULEPRESS, "odds", id, "--game", scratch / "pools", "--json"]
        is_exact = b'"estimate"' not in subprocess.run(command, capture_output=True, check=True).stdout
        if is_exact != (id in large_pools.EXACT):
            sys.exit(f"`{id}` is {'exact' if is_exact else 'only estimated'}")
        cost = measure(*command, runs=3)
        row(f"{work} (CPU time)", Cost(cost.cpu_seconds, cost.megabytes), target="2 s, 200 MB" if is_exact else "")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", nargs="?", type=Path, help="a manuscript; it is copied, not changed")
    parser.add_argument("--only", action="append", choices=PARTS)
    parser.add_argument("--spells", type=Path, help="a CSV file of spells for the web edition to search")
    arguments = parser.parse_args()
    parts = set(arguments.only or PARTS)
    with TemporaryDirectory() as name:
        scratch = Path(name)
        os.environ["RULEPRESS_CACHE"] = str(scratch / "cache")
        os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
        if arguments.folder:
            shutil.copytree(arguments.folder, scratch / "book")
        else:
            write_book(scratch / "book")
        print("| Work | Wall time | Peak memory | Ratio | Target, at most |\n|---|--:|--:|---|---|")
        if parts & {"everyday", "book", "publish", "save", "long"}:
            books(scratch / "book", scratch, parts)
        if "everyday" in parts:
            repeated_jobs(scratch)
        if "cores" in parts:
            cores(scratch)
        if parts & {"everyday", "commands"}:
            importing = quick_commands()
            if "commands" in parts:
                checks(scratch, importing)
        if "pile" in parts:
            pile(scratch)
        if "entries" in parts:
            entries(scratch)
        if "line" in parts:
            product_line(scratch / "book", scratch)
        if "web" in parts:
            for work, figure, target in web_figures(scratch, arguments.spells):
                print(f"| {work} | {figure} | | | {target} |")
        if "odds" in parts:
            odds(scratch)
        if "levels" in parts:
            levels()


if __name__ == "__main__":
    main()
