"""What is on an edition's cards and sheets, to tell which must be printed again."""

from collections.abc import Iterator, Mapping
from dataclasses import fields, is_dataclass

from rulepress.book.cards.deck import read_deck
from rulepress.book.cards.model import Card
from rulepress.book.order import all_sheets, sheet_orders
from rulepress.book.passages import CELL_GAP, passages_of
from rulepress.book.scope import Setting
from rulepress.book.withheld import withheld_tables
from rulepress.diagnostics import Position, Report
from rulepress.formula.display import display
from rulepress.game.characters import party_settings
from rulepress.game.game import Edition
from rulepress.markdown.elements import from_html
from rulepress.rules.characters.making import mixed_party
from rulepress.rules.model import Rules, RulesKey
from rulepress.sheet.sections import make_sheet
from rulepress.source.files import digest


def deck_texts(setting: Setting, report: Report) -> dict[str, dict[str, str]]:
    decks = filter(None, (read_deck(id, setting, report) for id in setting.edition.book.cards))
    return {str(deck.label): {str(card.name): _card_text(card) for card in deck.cards} for deck in decks}


def _card_text(card: Card) -> str:
    facts = [card.badge, *(fact for row in (*card.figures, *card.facts) for fact in row)]
    html = "".join(f"<p>{fact.label} {fact.value}</p>" for fact in facts if fact) + card.text
    (face,) = from_html(f"<div>{html}</div>")
    texts = [found.text for found in passages_of(face) if found.text]
    return f" {CELL_GAP} ".join([*texts, f"×{card.copies}"] if card.copies > 1 else texts)


def sheet_title(edition: Edition, key: RulesKey, labels: Mapping[str, str]) -> str:
    titles = edition.titles_of(key)
    return ": ".join([labels["character_sheet"]] * (not key.kind) + list(titles.values()))


def sheet_digests(setting: Setting) -> dict[str, str]:
    edition, labels = setting.edition, setting.labels
    withheld = withheld_tables(edition)

    def contents(key: RulesKey) -> list[object]:
        rules = edition.rules_of(key)
        sheet = make_sheet(rules, [], labels, edition.book.language, Report(), withheld)
        return [*_words(sheet), *_calculations(rules)]

    digests = {sheet_title(edition, key, labels): digest(repr(contents(key))) for key in sheet_orders(edition)}
    keys = [key for key in all_sheets(edition) if not key.kind] if edition.book.pregens else []
    for genre in dict.fromkeys(key.genre for key in keys):
        own = [key for key in keys if key.genre == genre]
        title = ": ".join([labels["ready_made"], *edition.titles_of(RulesKey(genre)).values()])
        playbooks = [edition.rules_of(key) for key in own]
        party = mixed_party(playbooks, setting.seed, edition.book.pregens, party_settings(edition, playbooks, Report()))
        digests[title] = digest(repr([*map(contents, own), *(list(_words(hero.values)) for _, hero in party)]))
    return digests


def _words(value: object) -> Iterator[str]:
    """All the text and numbers in it. Where they were typed, and what our classes are called, makes no difference."""
    if isinstance(value, str | int | float):
        yield from [str(value)] if value else ()
    elif isinstance(value, Mapping):
        yield from _words(list(value.items()))
    elif isinstance(value, list | tuple):
        yield from (word for item in value for word in _words(item))
    elif is_dataclass(value) and not isinstance(value, Position):
        yield from _words([getattr(value, field.name) for field in fields(value) if field.compare])


def _calculations(rules: Rules) -> Iterator[str]:
    for value in rules.values.values():
        variable = rules.library.values.get(value.id)
        if value.calculated and variable and value.id not in rules.hidden:
            yield from (display(one, rules.library) for one in (variable.rule, variable.low, variable.high) if one)
