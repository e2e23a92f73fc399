"""Leaves out the rows, columns and parts of cells that are not for an edition's readers."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from functools import cache, partial
from typing import Any, TypeVar

from rulepress.diagnostics import Position, fault
from rulepress.formula.conditions import EVERYONE, KEYWORDS, Audience, holds, meant_keyword
from rulepress.formula.secrecy import (
    LONGEST_MARK,
    condition_of,
    has_spoiler,
    hides_a_part,
    is_mark,
    marks_in_prose,
    named_condition,
)
from rulepress.formula.values import make_id, read_number
from rulepress.rules.rows import cells
from rulepress.rules.rows.entries import NAMING_FIELDS, TEXT_FIELDS
from rulepress.schema.collections import CollectionSpec, EntryFieldSpec, EntrySpec
from rulepress.schema.shapes import Spec
from rulepress.schema.spec import ChoiceSpec, FieldSpec, InnerTableSpec, RulesSpec, TableSpec
from rulepress.source.files import MARKDOWN
from rulepress.source.yaml import Map, Node, Seq, Text, map_at, seq_at, text_at

_Choice = TypeVar("_Choice", bound=ChoiceSpec)
TAG_COLUMNS = ("tag", "tags", "visibility", "access")
READER_COLUMNS = ("audience", "readers", "visible_to")
OWN_SECRETS = ("secret", "secrets", "geheimnis", "secreto", "segredo", "секрет", "тайна")
"""What a choice brings under one of these words is the character's own, which its player must read."""
_NO_COLUMNS: Mapping[str, EntryFieldSpec] = {}
"""For the keys of a choice's entry or inside a cell, which no `fields` describes."""
_HINT = "Rename it, as in `TAG only`. If everyone may read it, give its entry `only: everyone`."
_FIELD_HINT = (
    "Say whose it is, as in `fields: {ID: {only: TAG}}`. If everyone may read it, write `only: everyone` there."
)


class RowHider:
    """A row is its cells by their headings, whatever it was typed in."""

    def __init__(self, audience: Audience) -> None:
        self.audience, self.tags = audience, audience.known["tag"]
        self.decisions: dict[Text, bool] = {}
        """Whether each condition that was met with holds. They decide the rules as much as the files do."""
        # The same few headings stand over every row.
        self._id = cache(make_id)
        self._named = cache(partial(named_condition, tags=self.tags))
        self._is_mark = cache(is_mark)
        self.left_out: list[str] = []
        """The words of all that was taken out, but for a collection's whole entries."""

    def shown(self, spec: RulesSpec) -> RulesSpec:
        groups: dict[str, dict[str, Any]] = {
            "collections": {id: self._collection(one) for id, one in spec.collections.items()},
            "tables": {id: self._table(one) for id, one in spec.tables.items()},
            "choices": {id: self._choice(one) for id, one in spec.choices.items()},
            "fields": {id: self._field(one) for id, one in spec.fields.items()},
        }
        shown = spec.with_keys(**{name: group for name, group in groups.items() if group})
        for text in _prose_in(shown) if self.tags else ():
            self._refuse_prose_marks(text)
        return shown

    def _refuse_prose_marks(self, text: Text) -> None:
        """A cell is printed in many places, and only a chapter's reader could take a sentence out of it."""
        labels = marks_in_prose(text, self.tags)
        prose = (line for line in text.splitlines() if not re.match(r"\s*\|(?!\|)", line))  # Not a table's rows.
        labels += ["||…||"] if has_spoiler(" ".join(prose)) else []
        for label in () if hides_a_part(text) else labels:
            named = named_condition(label, self.tags)
            is_theirs = (
                self._is_met(named.keyword, text_at(named.words, text.at)) if named else self.audience.present["tag"]
            )
            if not is_theirs:
                hint = 'Give the row `only`, or move the secret to a column headed "GM only". If it is none, reword it.'
                raise fault(f"`{label}` marks a secret here, but would not hide it", text.at, hint)

    # Rows

    def _collection(self, spec: CollectionSpec) -> CollectionSpec:
        for id, heading in spec.headings.items():
            _refuse_near_miss(id, heading, spec.fields)
        shown, hidden = {}, list[str]()
        for id, entry in (spec.records or {}).items():
            row = self._row(dict(entry.fields.values()), spec.fields | spec.derived, is_column=True, keeps_words=False)
            if row is None:
                labels = (node for field, (_, node) in entry.fields.items() if field in NAMING_FIELDS)
                hidden += [make_id(name) for name in (entry.key, *labels) if isinstance(name, Text)]
            else:
                fields = {field: (key, row[key]) for field, (key, _) in entry.fields.items() if key in row}
                shown[id] = EntrySpec(key=entry.key, fields=fields)
        return spec.with_keys(records=shown, hidden=tuple(hidden), **self._derived(spec))

    def _derived(self, spec: CollectionSpec | TableSpec) -> dict[str, Any]:
        """A column that is worked out for other readers is blank."""
        derived = dict(spec.derived)
        for id, column in spec.derived.items():
            if self._column_is_met(column.key, spec.fields.get(id) or column) is False:
                derived[id] = column.with_keys(formula=text_at('""', column.key.at), hide=True)
        return {"derived": derived} if derived else {}

    def _table(self, spec: TableSpec) -> TableSpec:
        if not isinstance(spec.rows, Map | Seq):
            return spec
        for id, column in spec.columns.items():
            _refuse_near_miss(id, column.key, spec.fields)
        headings = [column.key for column in spec.columns.values()]
        if spec.columns.keys() & KEYWORDS and not self._may_name_editions([spec.rows]):
            headings = [text_at("", key.at) if make_id(key) in KEYWORDS else key for key in headings]
        rows = self._rows(spec.rows, headings, spec.fields, spec.keys_ or len(spec.by or ()) or 1)
        changes: dict[str, Any] = {"rows": rows, **self._derived(spec)}
        columns = zip(spec.columns.items(), headings, strict=True)
        if kept := {id: column for (id, column), heading in columns if make_id(heading) not in KEYWORDS}:
            changes["columns"] = kept
        return spec.with_keys(**changes)

    def _rows(
        self, rows: Map | Seq, headings: Sequence[Text], fields: Mapping[str, EntryFieldSpec], key_count: int = 1
    ) -> Node:
        nodes = list(rows.values()) if isinstance(rows, Map) else rows
        has_plain_rows = any(isinstance(node, Text) for node in nodes)

        def shown(node: Node) -> Node:
            if isinstance(node, Seq) and len(node) < len(headings):
                # A row that is for everyone may leave out its last cell, under `Only`.
                is_short = len(node) < len(headings) - key_count and make_id(headings[-1]) in KEYWORDS
                own = headings[:-1] if is_short else headings
                return self._by_place(node, own[-len(node) :], fields) if node else node
            if isinstance(node, Text) and headings[1:]:
                return self._only_result(node, headings[-1], fields)
            if not isinstance(node, Map) or _is_named_item(node):
                return self._item(node)
            if (row := self._row(node, fields, is_column=any(make_id(key) in KEYWORDS for key in headings))) is None:
                return cells.withheld(node.at)
            is_bare = has_plain_rows and len(row) == 1 < len(node) and next(iter(row)) not in InnerTableSpec.RIVALS
            return next(iter(row.values())) if is_bare else map_at(row, node)

        if isinstance(rows, Seq):
            return seq_at(list(map(shown, rows)), rows)
        kept = {key: shown(node) for key, node in rows.items()}
        self.left_out += [key for key, node in kept.items() if cells.is_withheld(node) and not key[:1].isdigit()]
        return map_at(kept, rows)

    def _by_place(self, node: Seq, headings: Sequence[Text], fields: Mapping[str, EntryFieldSpec]) -> Node:
        """Blank or equal headings are told apart by their places."""
        keys = [
            key if headings.count(key) == 1 else text_at(f"{key}{' ' * n}", key.at) for n, key in enumerate(headings)
        ]
        row = self._row(dict(zip(keys, node, strict=True)), fields, is_column=True)
        return cells.withheld(node.at) if row is None else seq_at(list(row.values()), node)

    def _only_result(self, node: Text, heading: Text, fields: Mapping[str, EntryFieldSpec]) -> Node:
        """A row that is for everyone needs no cell under `Only`."""
        if make_id(heading) in KEYWORDS:
            return node
        row = self._row({heading: node}, fields)
        return row[heading] if row else cells.withheld(node.at)

    def _choice(self, spec: _Choice) -> _Choice:
        return spec if spec.from_ is None else spec.with_keys(from_=self._entries(spec.from_))

    def _field(self, spec: FieldSpec) -> FieldSpec:
        columns = {id: self._choice(column) for id, column in spec.columns.items()}
        return spec.with_keys(columns=columns) if columns else spec

    def _entries(self, node: Node) -> Node:
        """A choice's list, which keeps the key of each entry that it hides."""
        if isinstance(node, Seq):
            return seq_at(list(map(self._entries, node)), node)
        if isinstance(node, Text):
            return node
        kept: dict[Text, Node] = {}
        for name, brought in node.items():
            if not isinstance(brought, Map):
                kept[name] = brought
            elif (row := self._row(brought, _NO_COLUMNS, is_for_character=True)) is None:
                kept[name] = cells.withheld(brought.at)
                self.left_out.append(name)
            else:
                kept[name] = map_at(row, brought)
        return map_at(kept, node)

    def _row(
        self,
        row: Mapping[Text, Node],
        fields: Mapping[str, EntryFieldSpec],
        is_column: bool = False,
        keeps_words: bool = True,
        is_for_character: bool = False,
    ) -> dict[Text, Node] | None:
        """Without its conditions, and with blanks for the cells of other readers. None if all of it is theirs."""
        conditions = {key: node for key, node in row.items() if self._is_condition(key, node, is_column)}
        met = [self._is_met(self._id(key), _words(node)) for key, node in conditions.items() if _words(node)]
        met += self._tagged(row, is_settled=bool(met))
        kept: dict[Text, Node] = {}
        for key, node in row.items():
            if key in conditions or not all(met):
                continue
            is_met = self._column_is_met(key, fields.get(self._id(key)))
            is_own = is_for_character and self._id(key) in OWN_SECRETS and str(node).lower() not in cells.TICKED
            if is_met is None and self.tags and self._is_mark(key) and not met and not is_own and _says_something(node):
                self._refuse_mark(key, fields.get(self._id(key)), fields is not _NO_COLUMNS)
            if is_met is not False:
                kept[key] = self._under(key, node)
            elif isinstance(node, Text) and node.lower() in cells.TICKED:
                met.append(False)  # A tick under `GM only` marks the whole row.
            else:
                kept[key] = cells.withheld(node.at)
                self.left_out += [key, *_texts([node])]
        if not all(met) and keeps_words:
            self.left_out += _texts(node for key, node in row.items() if key not in conditions)
        return kept if all(met) else None

    # Inside a cell

    def _under(self, key: Text, node: Node) -> Node:
        """A result may be a table or a choice of its own."""
        if key == "rows" and not isinstance(node, Text):
            return self._rows(node, (), _NO_COLUMNS)
        return self._entries(node) if key == "from" and not isinstance(node, Text) else self._cell(node)

    def _cell(self, node: Node) -> Node:
        if isinstance(node, Text):
            return node
        if isinstance(node, Seq):
            return seq_at([item for item in map(self._item, node) if not cells.is_withheld(item)], node)
        if (row := self._row(node, _NO_COLUMNS)) is None:
            return _gone(node.at)
        kept = {key: inner for key, inner in row.items() if not cells.is_withheld(inner) and not _is_gone(inner)}
        self.left_out += [key for key in row if key not in kept]
        if len(kept) == 1 < len(node) and make_id(next(iter(kept))) in TEXT_FIELDS:
            return next(iter(kept.values()))
        return map_at(kept, node) if kept or not row else _gone(node.at)

    def _item(self, node: Node) -> Node:
        """An item of a list. `Dragon: {only: gm}` is the word Dragon, or nothing."""
        shown = self._cell(node)
        if _is_gone(shown):
            self.left_out += list(node) if isinstance(node, Map) and _is_named_item(node) else []
            return cells.withheld(node.at)
        if _is_named_item(node) and isinstance(shown, Map) and not any(shown.values()):
            return next(iter(shown))
        return shown

    # Conditions

    def _is_condition(self, key: Text, node: Node, is_column: bool) -> bool:
        return self._id(key) in KEYWORDS and (is_column or self._may_name_editions([node]))

    def _may_name_editions(self, nodes: Iterable[Node]) -> bool:
        """Outside a collection's own fields, `only: Elves` and `except: silver` are like any other key."""
        known = [EVERYONE, *(make_id(word) for words in self.audience.known.values() for word in words)]
        words = (word for text in _texts(nodes) if len(text) < LONGEST_MARK for word in re.split(r"[\s,:]+", text))
        return any(
            get_close_matches(make_id(word), known, cutoff=0.75) or (self.tags and is_mark(word)) for word in words
        )

    def _is_met(self, keyword: str, words: Text) -> bool:
        if words not in self.decisions:
            self.decisions[words] = holds(words, self.audience, words.at)
        return self.decisions[words] == (keyword == "only")

    def _column_is_met(self, heading: Text, field: EntryFieldSpec | None) -> bool | None:
        """None if nothing says whose it is."""
        said = {"only": field.only, "except": field.except_} if field else {}
        met = [self._is_met(keyword, text_at(" ".join(words), words[0].at)) for keyword, words in said.items() if words]
        if met:
            return all(met)
        named = self._named(heading)
        return self._is_met(named.keyword, text_at(named.words, heading.at)) if named else None

    def _refuse_mark(self, heading: Text, field: EntryFieldSpec | None, has_fields: bool) -> None:
        if not (field and field.hide):
            hint = _FIELD_HINT.replace("ID", make_id(heading)) if has_fields else _HINT
            condition_of(heading, self.tags, heading.at, hint)

    def _tagged(self, row: Mapping[Text, Node], is_settled: bool) -> list[bool]:
        """Whether its `tags` or `audience` let these readers have it. Only among a note's tags is `hidden` a mark."""
        if not self.tags or is_settled:
            return []
        labels = [
            (self._id(key), node) for key, node in row.items() if self._id(key) in (*TAG_COLUMNS, *READER_COLUMNS)
        ]
        met: dict[str, list[bool]] = {"only": [], "except": []}
        for id, word in ((id, word) for id, node in labels for word in _texts(cells.items_of(node))):
            if id in READER_COLUMNS or word.at.file.lower().endswith(MARKDOWN):
                named = condition_of(word, self.tags, word.at, "Give its entry `only: TAG`, or `only: everyone`.")
            else:
                named = named_condition(word, self.tags)
            if named:
                met[named.keyword].append(self._is_met(named.keyword, text_at(named.words, word.at)))
        return [*met["except"], *([any(met["only"])] if met["only"] else [])]


def _prose_in(item: object) -> Iterator[Text]:
    """All texts and entries' names, without the headings of columns, and without layouts, which are Markdown."""
    if isinstance(item, Text):
        yield item
    elif isinstance(item, EntrySpec):
        yield from _prose_in([item.key, *(node for _, node in item.fields.values())])
    elif isinstance(item, Spec):
        skipped = ("key", "layout", "headings", "columns")
        yield from _prose_in([value for name, value in item.given().items() if name not in skipped])
    elif isinstance(item, dict | list | tuple):
        for inner in item.values() if isinstance(item, dict) else item:
            yield from _prose_in(inner)


def _refuse_near_miss(id: str, heading: Text, fields: Mapping[str, EntryFieldSpec]) -> None:
    """A wrong guess could print a secret."""
    if (meant := meant_keyword(id)) and id != meant and id not in fields:
        hint = f"To hide entries, call it `{meant}`, with a tag as its value. Or list it under `fields`."
        raise fault(f"the field `{heading}` would hide no entry, whatever it says", heading.at, hint)


def _words(node: Node) -> Text:
    words = [word for word in _texts([node]) if not cells.is_empty(word) and word not in cells.DASHES]
    return text_at(" ".join(words), words[0].at if words else node.at)


def _says_something(node: Node) -> bool:
    """`secret: no` hides nothing, and `Hide: 4` is a skill."""
    if not isinstance(node, Text):
        return bool(node) and not (isinstance(node, Map) and any(key in KEYWORDS for key in node))
    return not cells.is_empty(node) and node.lower() not in cells.UNTICKED and read_number(node) is None


def _is_named_item(node: Node) -> bool:
    if not isinstance(node, Map) or len(node) != 1:
        return False
    inner = next(iter(node.values()))
    return isinstance(inner, Map) and any(key in KEYWORDS for key in inner)


def _texts(nodes: Iterable[Node]) -> list[Text]:
    texts = []
    for node in nodes:
        texts += [node] if isinstance(node, Text) else _texts(node.values() if isinstance(node, Map) else node)
    return texts


class _Gone(Text):
    """Stands for a mapping that is for other readers. Its key goes with it, unless that is a column."""


def _gone(at: Position) -> Text:
    node = _Gone()
    node.at, node.quoted = at, True
    return node


def _is_gone(node: Node) -> bool:
    return isinstance(node, _Gone)
