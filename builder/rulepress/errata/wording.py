"""Errata as a short document, in Markdown or in HTML."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from html import escape
from itertools import groupby
from typing import Literal, NamedTuple

from rulepress.errata.comparing import Errata, RuleChange
from rulepress.errata.edits import Edit, WordRun
from rulepress.errata.rule_facts import MEAN

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]<>~|]|&(?=#?\w+;)")


class ErrataLine(NamedTuple):
    kind: Literal["h1", "h2", "h3", "p", "li"]
    runs: Sequence[WordRun]
    lead: str = ""
    """Says where in the book it is, or what rule."""


def _plain(kind: Literal["h1", "h2", "h3", "p", "li"], text: str, lead: str = "") -> ErrataLine:
    return ErrataLine(kind, [WordRun("same", text)] if text else [], lead)


def title_of(errata: Errata, labels: Mapping[str, str]) -> str:
    return f"{errata.title}: {labels['errata']}"


def lines_of(errata: Errata, labels: Mapping[str, str]) -> Iterator[ErrataLine]:
    yield _plain("h1", labels["errata"])
    versions = " → ".join(dict.fromkeys(filter(None, [errata.old_version, errata.new_version])))
    yield _plain("p", f"{errata.title}, {labels['version']} {versions}" if versions else errata.title)
    yield _plain("p", labels["errata_none" if errata.is_empty else "errata_key"])
    if errata.rules:
        yield _plain("h2", labels["errata_rules"])
        yield from (_rule(change, labels) for change in errata.rules)
    if errata.book:
        yield _plain("h2", labels["errata_book"])
    for (old, new), edits in groupby(errata.book, lambda edit: (edit.old_page, edit.new_page)):
        now = f" ({labels['errata_now']} {labels['page']} {new})" if new != old else ""
        yield _plain("h3", f"{labels['page']} {old}{now}")
        yield from _edits(list(edits), labels)
    for title, others in errata.others.items():
        yield _plain("h2", title)
        yield from _edits(others, labels, title)
    if errata.reprints:
        yield _plain("h2", labels["errata_reprint"])
    for title, names in errata.reprints.items():
        yield _plain("li", ", ".join(names), title) if names else _plain("li", title)


def _edits(edits: Sequence[Edit], labels: Mapping[str, str], title: str = "") -> Iterator[ErrataLine]:
    last = None
    for edit in edits:
        words = " ".join(run.text for run in edit.runs if run.kind in ("same", "new"))
        heading = "" if edit.heading == words or title.startswith(f"{edit.heading} (") else edit.heading
        line = ErrataLine(
            "li", [_worded(run, labels) for run in edit.runs], ", ".join(filter(None, [heading, edit.column]))
        )
        if line != last:  # Several secrets that have gone from one place read alike.
            yield (last := line)


def _worded(run: WordRun, labels: Mapping[str, str]) -> WordRun:
    if run.kind != "emphasis":
        return run
    names = ", ".join(labels[f"errata_{name}"] for name in run.text.split())
    return WordRun("same", f"({labels['errata_now']} {names})")


def _rule(change: RuleChange, labels: Mapping[str, str]) -> ErrataLine:
    has_new_text = change.before != change.after
    runs = (
        [WordRun("cut", change.before), WordRun("new", change.after)]
        if has_new_text
        else [WordRun("same", change.after)]
    )
    shifts = [f"{labels[MEAN] if what == MEAN else what} {was} → {now}" for what, was, now in change.odds]
    return ErrataLine("li", [*runs, WordRun("same", f"({'; '.join(shifts)})")] if shifts else runs, change.subject)


def _inline(line: ErrataLine, escaped: Callable[[str], str], marks: Mapping[str, str]) -> str:
    lead = [marks["lead"].format(escaped(line.lead))] if line.lead else []
    return " ".join([*lead, *(marks[run.kind].format(escaped(run.text)) for run in line.runs)])


def as_markdown(errata: Errata, labels: Mapping[str, str]) -> str:
    marks = {"lead": "*{}*:", "same": "{}", "cut": "~~{}~~", "new": "**{}**"}
    openings = {"h1": "# ", "h2": "## ", "h3": "### ", "p": "", "li": "- "}

    def escaped(text: str) -> str:
        return _MARKDOWN_SIGNS.sub(lambda sign: f"\\{sign[0]}", text)

    blocks = []
    for is_list, lines in groupby(lines_of(errata, labels), lambda line: line.kind == "li"):
        texts = [openings[line.kind] + _inline(line, escaped, marks) for line in lines]
        blocks += ["\n".join(texts)] if is_list else texts
    return "\n\n".join(blocks) + "\n"


def as_html(line: ErrataLine) -> str:
    marks = {"lead": "<em>{}</em>:", "same": "{}", "cut": "<del>{}</del>", "new": '<ins class="changed">{}</ins>'}
    inside = _inline(line, escape, marks)
    return f'<p class="erratum">{inside}</p>' if line.kind == "li" else f"<{line.kind}>{inside}</{line.kind}>"
