"""The layout of a collection that gives none. It goes by what the fields hold, and prints them all."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import chain, groupby
from statistics import median

from rulepress.book.entries.layouts import BETWEEN, EntryLayout, FieldSlot, LayoutLine, Piece, parse_layout
from rulepress.book.entries.values import TEXT_KEYS, FieldWriter, escaped, label_of
from rulepress.formula.values import make_id
from rulepress.markdown.stat_blocks import FEWEST_SCORES, MOST_SCORES, SCORE
from rulepress.rules.rows import cells
from rulepress.rules.rows.entries import EntryField
from rulepress.rules.rows.table import Rows
from rulepress.source.files import PICTURES
from rulepress.source.yaml import Map, Node, Seq, Text

STYLES = ("statblock", "text", "line")
"""Words that `layout` takes in place of Markdown."""
BRIEF, LINE = 14, 70
"""Characters: a value that shares its line with others, and the usual length of one that is no prose."""
MOST_IN_A_LINE, MINOR_PROSE = 8, 400
"""Fields, and characters."""
SUBTITLE_KEYS = ("kind", "type", "subtitle", "category")
PENCIL_FORMS = ("track", "clock")


@dataclass(frozen=True, eq=False)
class FieldShape:
    field: EntryField
    form: str
    """brief, line, tick, prose, features (a mapping or list of prose), scores (a mapping of them), picture, track
    or clock."""
    is_score: bool
    nodes: Sequence[Node]
    longest: int

    @property
    def slot(self) -> FieldSlot:
        return FieldSlot((self.field.id,), escaped(self.field.unit), self.label if self.form == "tick" else "")

    @property
    def is_short(self) -> bool:
        return self.form in ("brief", "tick", "line", "scores")

    @property
    def is_subtitle(self) -> bool:
        return self.field.id in SUBTITLE_KEYS and self.form in ("brief", "line")

    @property
    def label(self) -> str:
        return escaped(self.field.label)


def shapes_of(table: Rows, writers: Sequence[FieldWriter], with_hidden: bool = False) -> list[FieldShape]:
    """Of the fields that are printed unless told."""
    shapes = []
    for field in table.fields.values():
        given = [(writer, node) for writer in writers if (node := writer.field((field.id,))) is not None]
        if given and (field.is_detail or (with_hidden and field.role != "name")):
            nodes = [node for _, node in given]
            is_score = all(isinstance(node, Text) and (SCORE.fullmatch(node) or node in cells.DASHES) for node in nodes)
            texts = [writer.inline(node) for writer, node in given]
            answers = [writers[0].labels["yes"], writers[0].labels["no"]]
            form, longest = _form(field, nodes, texts, answers), max(map(len, texts))
            shapes.append(
                FieldShape(field, form, is_score and not field.unit and form not in PENCIL_FORMS, nodes, longest)
            )
    return shapes


def fields_in(layout: Text, table: Rows) -> set[str]:
    used = set()
    for piece in (piece for line in parse_layout(layout, table) for piece in line.pieces):
        if isinstance(piece, FieldSlot):
            used.add(piece.steps[0])
        elif not isinstance(piece, str):
            used.update(path.steps[0] for path in piece.paths)
    return used


def in_the_book(shapes: Sequence[FieldShape], table: Rows) -> list[FieldShape]:
    """What a collection's layout leaves out, such as the author's notes, is not on its cards or stat lines either."""
    if not table.layout or table.layout.lower() in STYLES:
        return list(shapes)
    used = fields_in(table.layout, table)
    return [shape for shape in shapes if shape.field.id in used]


def _form(field: EntryField, nodes: Sequence[Node], texts: Sequence[str], answers: Sequence[str]) -> str:
    if field.drawn_as:
        return field.drawn_as
    if field.type == "tick" or (field.formula and set(texts) <= set(answers)):
        return "tick"
    if all(_is_scores(node) for node in nodes):
        return "scores"
    if all(re.fullmatch(r"[^\n<>()\[\]]+", text) and text.lower().endswith(PICTURES) for text in texts):
        return "picture"
    is_long = median(map(len, texts)) > LINE or any("\n\n" in text for text in texts)
    is_sentences = sum(text.endswith((".", "!", "?")) and len(text) > 2 * BRIEF for text in texts) * 2 > len(texts)
    if field.id in TEXT_KEYS or is_long or is_sentences:
        return "features" if any(isinstance(node, Map | Seq) for node in nodes) else "prose"
    return "brief" if max(map(len, texts)) <= BRIEF else "line"


def _is_scores(node: Node) -> bool:
    if not isinstance(node, Map) or not FEWEST_SCORES <= len(node) <= MOST_SCORES:
        return False
    return all(isinstance(value, Text) and SCORE.fullmatch(value) for value in node.values())


def _scores(shapes: Sequence[FieldShape], attributes: Sequence[str]) -> list[FieldShape]:
    """The game's own attributes, or else the longest run of whole numbers: with like names, as STR DEX CON, if any."""
    own = [shape for shape in shapes if shape.is_score and shape.field.id in attributes]
    if len(own) >= FEWEST_SCORES:
        return own
    runs = [list(run) for is_score, run in groupby(shapes, lambda shape: shape.is_score) if is_score]
    alike = [list(part) for run in runs for size, part in groupby(run, lambda shape: len(shape.field.id)) if size == 3]
    for candidates in (alike, runs):
        if len(longest := max(candidates, key=len, default=[])) >= FEWEST_SCORES:
            return longest
    return []


def usual_style(shapes: Sequence[FieldShape], attributes: Sequence[str]) -> str:
    """Entries with several numbers are stat blocks, unless a line and a few sentences hold all."""
    numbers = sum(shape.field.type == "number" and not shape.field.drawn_as for shape in shapes)
    has_scores = bool(_scores(shapes, attributes)) or any(shape.form == "scores" for shape in shapes)
    if not has_scores and numbers < FEWEST_SCORES:
        return "text"
    is_minor = all(shape.is_short or (shape.form == "prose" and shape.longest <= MINOR_PROSE) for shape in shapes)
    return "line" if is_minor and sum(shape.is_short for shape in shapes) <= MOST_IN_A_LINE else "statblock"


def default_layout(table: Rows, shapes: Sequence[FieldShape], attributes: Sequence[str], style: str) -> EntryLayout:
    """For the style `line`, this is what the stat line leaves out."""
    if style == "statblock":
        lines = _stat_block(shapes, _scores(shapes, attributes))
    elif style == "line":
        told = fields_in(table.line, table) if table.line else table.fields
        lines = chain(_facts([shape for shape in shapes if shape.field.id not in told], runs_on=True), _prose(shapes))
    else:
        lines = _text(shapes, runs_on=style == "card")
    return [LayoutLine(tuple(pieces), table.at, role) for role, *pieces in lines]  # type: ignore[arg-type]


_NAME = FieldSlot(("name",))
_BLANK: Sequence[Piece] = ("", "")


def _text(shapes: Sequence[FieldShape], runs_on: bool) -> Iterator[Sequence[Piece]]:
    """Each line is its role, and then its pieces."""
    yield "", "### ", _NAME, ""
    yield from _facts(shapes, runs_on)
    yield from _prose(shapes)


def _stat_block(shapes: Sequence[FieldShape], scores: Sequence[FieldShape]) -> Iterator[Sequence[Piece]]:
    yield "", "::: statblock"
    yield "", "### ", _NAME, ""
    others = [shape for shape in shapes if shape not in scores]
    if others and others[0].is_subtitle:
        yield "entry-kind", "", others.pop(0).slot, ""
    place = next((n for n, shape in enumerate(shapes) if shape in scores or shape.form == "scores"), len(shapes))
    above = [shape for shape in others if shapes.index(shape) < place]
    yield from _facts(above)
    columns = [(shape.field.label, shape.slot) for shape in scores]
    for start in range(0, len(columns), MOST_SCORES):
        yield from _score_table(columns[start : start + MOST_SCORES])
    for shape in (shape for shape in others if shape.form == "scores"):
        keys = {make_id(key): key for node in shape.nodes if isinstance(node, Map) for key in node}
        yield from _score_table([(label_of(key), FieldSlot((shape.field.id, id))) for id, key in keys.items()])
    yield from _facts([shape for shape in others if shape not in above and shape.form != "scores"])
    yield from _prose(others)
    yield "", ":::"


def _score_table(columns: Sequence[tuple[str, FieldSlot]]) -> Iterator[Sequence[Piece]]:
    short = all(len(label) <= 3 for label, _ in columns)
    yield _BLANK
    yield "", "".join(f"| {escaped(label.upper() if short else label)} " for label, _ in columns) + "|"
    yield "", "|---" * len(columns) + "|"
    yield "", "| ", *(piece for _, slot in columns for piece in (slot, " | "))
    yield _BLANK


def _facts(shapes: Sequence[FieldShape], runs_on: bool = False) -> Iterator[Sequence[Piece]]:
    """Brief ones share a line, and so do all if it `runs_on`. A tick is only its label, where it is set."""
    facts = [shape for shape in shapes if shape.is_short]
    for shares_line, run in groupby(facts, lambda shape: runs_on or shape.form in ("brief", "tick")):
        for together in [list(run)] if shares_line else ([shape] for shape in run):
            pieces: list[Piece] = [""]
            for shape in together:
                label = shape.label.replace(" ", "\u00a0") if shares_line else shape.label
                space = "\u00a0" if shares_line else " "
                before, after = ("**", "**") if shape.form == "tick" else (f"**{label}**{space}" if label else "", "")
                pieces[-1] = f"{pieces[-1]}{BETWEEN if pieces[1:] else ''}{before}"
                pieces += [shape.slot, after]
            yield "fact", *pieces


def _prose(shapes: Sequence[FieldShape]) -> Iterator[Sequence[Piece]]:
    """The entry's own text comes first, and what needs a heading comes after all that needs none."""

    def rank(shape: FieldShape) -> int:
        if shape.form in ("picture", *PENCIL_FORMS):
            return 4 if shape.form == "picture" else 3
        return 2 if shape.form == "features" else 0 if shape.field.id in TEXT_KEYS else 1

    for shape in sorted(
        (shape for shape in shapes if shape.form in ("prose", "features", "picture", *PENCIL_FORMS)), key=rank
    ):
        yield _BLANK
        if shape.form == "picture":
            yield "", "![](<", shape.slot, ">){.entry-picture}"
        elif shape.form in PENCIL_FORMS:
            title = shape.field.label.replace('"', "")
            yield "", f"::{shape.form} ", FieldSlot((shape.field.id,)), f' title="{title}"'
        elif shape.field.id in TEXT_KEYS or not shape.label:
            yield "", "", shape.slot, ""
        elif shape.form == "features":
            yield "", f"#### {shape.label}"
            yield "", "", shape.slot, ""
        else:
            yield "", f"**{shape.label.rstrip('.:')}.** ", shape.slot, ""
    yield _BLANK
