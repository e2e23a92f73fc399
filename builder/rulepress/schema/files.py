"""The kinds of YAML file in a game, and the book-wide keys."""

import re
from difflib import get_close_matches
from typing import Annotated, TypeVar

from rulepress.diagnostics import Position, Problem, Report, fault, nearest
from rulepress.schema.art import BackgroundSpec, ChapterStart, Footnotes, MarginNotes, TextSize
from rulepress.schema.book import ChapterChange
from rulepress.schema.cards import DeckSpec
from rulepress.schema.paper import Paper, parse_paper
from rulepress.schema.printing import Isbn, MarginsSpec, PrintSpec
from rulepress.schema.shapes import (
    FLAG_SCHEMA,
    SCALAR,
    SCALARS,
    ById,
    Entries,
    Flag,
    Shape,
    Spec,
    WordList,
    Words,
    about,
    entries,
    flag_of,
    pairs_of,
    text_of,
    texts_of,
    whole,
)
from rulepress.schema.spec import RulesSpec
from rulepress.source import limits
from rulepress.source.comments import without_comments_in
from rulepress.source.files import TEMPLATES, Source
from rulepress.source.yaml import Map, Node, Seq, Text, is_blank, parse_yaml, text_at

FORMAT = 1


def theme_named(name: str, at: Position | None = None) -> str:
    themes = sorted(file.parent.name for file in TEMPLATES.glob("*/theme.yaml"))
    if name.lower() not in themes:
        raise fault(f"there is no theme `{name}`", at, nearest(name, themes, "themes"))
    return name.lower()


def _color(node: Node) -> str:
    from PIL import ImageColor

    hint = 'Give a name such as teal, or a code in quotes such as "#14606e". Without quotes, # starts a comment.'
    if is_blank(node):
        raise fault(f"`{node.under}` has no colour", node.at, hint)
    try:
        channels = ImageColor.getrgb(text_of(node))[:3]
        return f"#{bytes(channels).hex()}"
    except ValueError:
        raise fault(f"`{node}` is not a colour", node.at, hint) from None


def _language(node: Node) -> str:
    if not re.fullmatch(r"[A-Za-z]{2,3}([-_][A-Za-z0-9]{2,8}){0,3}", text_of(node)):
        raise fault(f"`{node}` is not a language code", node.at, "Write a code such as en-US, de or pt-BR.")
    return text_at(text_of(node).replace("_", "-"), node.at)


def mapping_of(node: Node) -> Map:
    if not isinstance(node, Map):
        raise fault(f"`{node.under}` takes keys with values", node.at, "Write `key: value` on indented lines below it.")
    return node


def _texts_by_key(node: Node) -> dict[str, Text]:
    return {key: text_of(text) for key, text in mapping_of(node).items() if not is_blank(text)}


def _addition(node: Node) -> ChapterChange:
    if not isinstance(node, Map):
        return ChapterChange("add", text_of(node))
    given = _texts_by_key(node)
    if "file" not in given or len(given) > 2 or not given.keys() <= {"file", "before", "after"}:
        raise fault("this does not say which file to add where", node.at, "Give `file`, and `before` or `after`.")
    return ChapterChange("add", given["file"], before=given.get("before"), after=given.get("after"))


def _chapters(node: Node) -> tuple[Text, ...] | list[ChapterChange]:
    if not isinstance(node, Map):
        return texts_of(node)
    changes = []
    for action, files in node.items():
        if action not in ("add", "replace", "drop"):
            raise fault(f"unknown key `{action}`", action.at, nearest(action, ("add", "replace", "drop"), "keys"))
        if action == "drop":
            changes += [ChapterChange("drop", file) for file in texts_of(files)]
        elif action == "add":
            changes += [_addition(item) for item in (files if isinstance(files, Seq) else [files]) if item]
        else:
            for file, replacement in pairs_of(files):
                if is_blank(replacement):
                    raise fault(f"nothing replaces `{file}`", file.at, "Write `old.md: new.md`.")
                changes.append(ChapterChange("replace", file, text_of(replacement)))
    return changes


Color = Annotated[str | None, Shape(_color, {"type": "string"})]
Theme = Annotated[str | None, Shape(lambda node: theme_named(text_of(node), node.at), {"type": "string"})]
Format = Annotated[int | None, whole(1, FORMAT)]
_CHANGES = {
    "type": "object",
    "properties": {
        "add": {"description": "Files to add, each alone or as {file, before} or {file, after}."},
        "replace": {"description": "Each old file with its new one."},
        "drop": {"description": "Files to leave out."},
    },
    "additionalProperties": False,
}


class ColorsSpec(Spec):
    accent: Color = about("Headings and rules.")
    ink: Color = about("The text.")
    tint: Color = about("Boxes and table stripes.")
    paper: Color = about("The page.")
    cover: Color = about("The cover.")

    @classmethod
    def skips(cls, node: Node) -> bool:
        return False


class FontsSpec(Spec):
    text: Words = about("The family of the running text.")
    display: Words = about("The family of the headings.")
    sans: Words = about("The family of tables, boxes and sheets.")


def _placed_flag(node: Node) -> Text:
    """Yes or no, kept with its position."""
    flag_of(node)
    return text_of(node)


class BookSpec(Spec):
    RIVALS = ("cover", "cover_drawing")

    format: Format = about("The version of the format.")
    title: Words = about("On the cover and the title page.")
    subtitle: Words = about("Under the title.")
    authors: WordList = about("On the cover and the title page.")
    version: Words = about("The version of the game, printed as typed.")
    copyright: Words = about("On the title page.")
    license: Words = about("On the title page.")
    isbn: Isbn = about("The book's 13-digit number, for the title page and the barcode.")
    credits: Words = about("Markdown for the title page.")
    description: Words = about("The back cover and the PDF's subject.")
    language: Annotated[str | None, Shape(_language, SCALAR)] = about("A code such as en-US or de.")
    paper: Annotated[Paper | None, Shape(lambda node: parse_paper(text_of(node), node.at), {"type": "string"})] = about(
        "letter, a4, a5, half-letter, 6x9, or a size such as 170mm x 240mm."
    )
    columns: Annotated[int | None, whole(1, limits.COLUMNS)] = about("Columns of text on a page.")
    margins: MarginsSpec | None = about("One length such as 18mm, or any of inner, outer, top and bottom.")
    margin_notes: MarginNotes = about("The width of the notes in the outer margin, such as 35mm.")
    footnotes: Footnotes = about(
        "Where footnotes stand: at the foot of their `page`, or at the `end` of their chapter."
    )
    text_size: TextSize = about("The size of running text, such as 11pt. Headings and tables follow it.")
    chapter_start: ChapterStart = about("Where chapters start: auto, page, left, right or run-on.")
    page_background: BackgroundSpec | None = about("A picture under the text of every page, or `left` and `right`.")
    contents: Annotated[int | None, whole(0, 6)] = about("Heading levels in the contents; 0 for none.")
    chapters: Annotated[
        tuple[Text, ...] | list[ChapterChange] | None, Shape(_chapters, {"anyOf": [SCALARS, _CHANGES]})
    ] = about("Files or folders in order, or changes to them: add, replace, drop.")
    reference: Words = about("The file of the one-page summary.")
    handouts: WordList = about("Markdown files, or folders of them, that each become a short PDF of its own.")
    cards: Annotated[dict[str, DeckSpec], ById(or_no=True)] = entries("Decks of cards, each made from a collection.")
    genres: WordList = about("The genres that are printed, in order.")
    options: WordList = about("The options that are printed, in order.")
    playbooks: WordList = about("The playbooks that are printed, in order.")
    kinds: WordList = about("The kinds that are printed, in order.")
    with_: WordList = about("The options that sheets and sample characters use.", "with")
    tags: WordList = about("Words for `::: only`.")
    pregens: Annotated[int | None, whole(0, limits.PARTY)] = about("The size of the pre-rolled party.")
    party: Annotated[dict[Text, Node] | None, Shape(lambda node: dict(mapping_of(node)), {"type": "object"})] = about(
        "Values that every member of the pre-rolled party has, such as `level: 3`."
    )
    book_sheets: Flag = about("Bind the blank sheets at the back.")
    theme: Theme = about("The look of the book and its sheets.")
    colors: ColorsSpec | None = about("Colours over those of the theme.")
    fonts: FontsSpec | None = about("Font families over those of the theme.")
    cover: Words = about("A picture for the cover.")
    cover_drawing: Annotated[int | None, whole(1, 3)] = about("Which of the theme's three drawings is on the cover.")
    cover_text: Annotated[Text | None, Shape(_placed_flag, FLAG_SCHEMA)] = about(
        "`no` prints the cover's picture alone, without the title over it."
    )
    back_cover: Words = about("A picture for the back of the book.")
    print: PrintSpec | None = about("Which printers `publish` makes files for, and how.")
    logo: Words = about("A picture for the title page and the sheets.")
    labels: Annotated[dict[str, Text] | None, Shape(_texts_by_key, {"type": "object"})] = about(
        "Other words for rulepress's own, such as `contents`."
    )


class BaseSpec(Spec):
    SHORT = "game"

    game: Words = about("The name of a game's folder, inside this one or beside it, or of a bundled game.")
    edition: Words = about("The edition of it whose rules and pages are meant; `standard` unless given.")


class GameFile(RulesSpec, BookSpec):
    """game.yaml: the book, and the rules that every genre shares."""

    based_on: BaseSpec | None = about("The game that this is a supplement for.")


class OptionFile(RulesSpec):
    """An optional rule."""

    format: Format = about("The version of the format.")
    title: Words = about("Its own name.")
    description: Words = about("A line that says what it is.")

    @classmethod
    def advice(cls, key: Text, node: Node) -> str:
        is_book_key = key in GameFile.spellings()
        return "Only game.yaml and editions set this key." if is_book_key else super().advice(key, node)


class GenreFile(OptionFile):
    """A list of scores, and whatever else one genre changes."""

    theme: Theme = about("The look of this genre's sheets.")


class PlaybookFile(GenreFile):
    """A class or archetype with a sheet of its own."""

    theme: Theme = about("The look of this playbook's sheets.")
    kind: Words = about("The kind that it is a playbook for, if not for characters.")
    genres: WordList = about("The genres that have it; all unless given.")


class KindFile(GenreFile):
    """Something besides a character that has a sheet or a stat block: a crew, a ship, a foe."""

    theme: Theme = about("The look of this kind's sheets.")
    genres: WordList = about("The genres that have it; all unless given.")
    pregens: Annotated[int | None, whole(0, limits.PARTY)] = about("How many are pre-rolled; none unless given.")
    sheets: Flag = about("`no` if it only has stat blocks, and `build` is to make no sheet for it.")
    book_sheets: Flag = about("`no` keeps its blank sheet out of the back of the book.")


class EditionFile(GameFile):
    """A publication: which genres and options, what is changed, how it looks."""

    extends: Words = about("The edition that this one changes; `standard` unless given.")
    per_genre: Entries[GenreFile] = entries("Changes for one genre alone.")
    per_option: Entries[OptionFile] = entries("Changes for one option alone.")
    per_playbook: Entries[PlaybookFile] = entries("Changes for one playbook alone.")
    per_kind: Entries[KindFile] = entries("Changes for one kind alone.")


class CharacterFile(Spec):
    """A character written by hand, or read from a sheet."""

    format: Format = about("The version of the format.")
    name: Words = about("The character's name.")
    description: Words = about("A few lines for the stat block.")
    genre: Words = about("The genre whose rules it uses.")
    playbook: Words = about("The playbook whose rules it uses.")
    kind: Words = about("What it is, if not a character: the id of a file in kinds/.")
    options: WordList = about("The options that it uses.")
    roll: Flag = about("`no` leaves out whatever would have to be rolled.")
    write_ins: WordList = about("Names that are meant as typed, though a list has one much like them.")
    values: Annotated[Map | None, Shape(mapping_of, {"type": ["object", "null"]})] = about("Values by id.")

    @property
    def is_empty(self) -> bool:
        return not any(value or value is False for name, value in self.given().items() if name not in ("key", "format"))

    @classmethod
    def advice(cls, key: Text, node: Node) -> str:
        # A value's name may be a little like a key, as `occupation` is like `options`.
        if get_close_matches(key.lower()[:80], cls.spellings(), n=1, cutoff=0.8):
            return super().advice(key, node)
        return "Scores and other values go on indented lines under `values:`."


_File = TypeVar("_File", bound=Spec)


def read_file(kind: type[_File], source: Source, report: Report) -> _File:
    return _validated(kind, without_comments_in(parse_yaml(source, report)), report)


def read_character_file(source: Source, report: Report) -> list[CharacterFile]:
    root = parse_yaml(source, report)
    nodes = root if isinstance(root, Seq) else [root]
    if len(nodes) > limits.CHARACTERS:
        raise fault(f"this file holds over {limits.CHARACTERS} characters", root.at, "Split it.")
    return [_validated(CharacterFile, node, report) for node in nodes]


def no_character(source: Source, files: list[CharacterFile]) -> Problem | None:
    """An empty file, or an empty item in a list of characters, would be rolled into a stranger."""
    hint = "Give it at least a `name`, or remove it."
    if all(file.is_empty for file in files):
        return Problem("error", "this file holds no character", source.at(), hint)
    empty = next((file for file in files if file.is_empty), None)
    return Problem("error", "this character is empty", empty.key.at, hint) if empty else None


def _validated(kind: type[_File], node: Node, report: Report) -> _File:
    for key, version in node.items() if isinstance(node, Map) else ():
        newer = key == "format" and isinstance(version, Text) and re.match(r"[0-9]{1,9}(\.[0-9]{1,9})?", version)
        if newer and float(newer[0]) > FORMAT:
            message = f"this file is in format {version}, which is newer than this rulepress reads ({FORMAT})"
            raise fault(message, version.at, "Install a newer rulepress.")
    return kind.read(node, report)
