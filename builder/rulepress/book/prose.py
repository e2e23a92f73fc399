"""Markdown read as an edition sees it: its conditions decided, its formulas worked out and its pictures found."""

from collections.abc import Collection
from functools import partial

from rulepress.book.figures import set_pictures
from rulepress.book.inline import quote_marks
from rulepress.book.roll_tables import check_roll_tables
from rulepress.book.scope import Scope
from rulepress.diagnostics import Problem, RulepressError
from rulepress.formula.values import make_id
from rulepress.game.supplements import split_address
from rulepress.markdown.context import Context
from rulepress.markdown.elements import Element
from rulepress.markdown.includes import includes_words
from rulepress.markdown.parser import Parsed, parse_markdown
from rulepress.markdown.prose import tidy
from rulepress.rules.model import NAME


def context_of(scope: Scope, directives: Collection[str] = ()) -> Context:
    has_rules = scope.edition.game.has_rules
    return Context(
        scope.source,
        scope.report,
        quote_marks(scope.language),
        scope.edition.audience,
        partial(_formula, scope),
        is_name=partial(_is_name, scope),
        includes_words=partial(includes_words, scope.edition.game.folder, scope.source.path),
        directives=directives if has_rules else (),
        is_bare=not has_rules,
        overlays=scope.overlays,
    )


def read_prose(text: str, scope: Scope, context: Context | None = None) -> Parsed:
    """`text` has the line numbers of the scope's source."""
    parsed = parse_markdown(text, context or context_of(scope))
    tidy(parsed.root, scope.setting.labels, scope.setting.geometry.column_width)
    check_roll_tables(parsed.root, scope)
    _name_entries(parsed.root, scope)
    set_pictures(parsed.root, scope)
    return parsed


def _name_entries(root: Element, scope: Scope) -> None:
    """`[[spells/Rust]]` reads as Rust, and so does `[[barrowlight/Rust]]` in a supplement."""
    game = scope.edition.game
    for link in root.xpath(".//a[contains(@data-wiki, '/')]"):
        sources = (ids for layer in game.layers() for ids in (layer.collections, layer.tables, layer.choices))
        collection, _, name = (link.text or "").partition("/")
        is_base = split_address(link.text or "", game)[0]
        if name and (is_base or any(make_id(collection) in ids for ids in sources)):
            link.text = name.strip()


def _is_name(scope: Scope, word: str) -> bool:
    """`{name}` is how authors mark a blank to be filled in."""
    if word == NAME or not scope.edition.game.has_rules:
        return False
    library = scope.rules.library
    return any(word in names for names in (library.values, library.functions, library.tables))


def _formula(scope: Scope, formula: str, typed: str, line: int) -> str:
    at = scope.source.find(typed.partition("\n")[0], line)
    try:
        return scope.values_for(scope.on_line(line).rules).printed(formula, at.shifted(2))
    except RulepressError as error:
        if scope.edition.game.has_rules:
            raise
        hint = "This book has no rules to work it out from. Write \\{{ to print it without a warning."
        problem = Problem("warning", f"`{typed}` is printed as typed", at, hint, "unknown formulas")
        raise RulepressError([problem]) from error
