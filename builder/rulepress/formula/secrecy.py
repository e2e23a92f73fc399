"""Judges a mark of secrecy, such as a box called "GM only", a column headed "Secret" or a key `gm_only`.

A mark that names one of the game's tags acts as `only`. Any other stops the build of a game that has tags, until the
author says whose it is. In a game with no tags it is only a label.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass

from rulepress.diagnostics import Position, fault
from rulepress.formula.conditions import KEYWORDS, Audience, holds
from rulepress.formula.values import make_id

LONGEST_MARK = 60


def _phrases(listed: str) -> re.Pattern[str]:
    """Finds any of these, as whole words of an id."""
    return re.compile(rf"(?<![^_])(?:{'|'.join(sorted(listed.split(), key=len, reverse=True))})(?![^_])")


_SECRET = _phrases(
    "secrets? hidden hide private confidential spoilers? classified eyes do_not_read geheim(?:nis|nisse|es)? "
    "versteckt secret[oa]s? secrète ocult[oa] privad[oa] segredos? caché privé секрет(?:но|ы)? тайн[аы] скрыто спойлер"
)
_GAME_MASTERS = _phrases(
    "[gd]ms? (?:game|dungeon)_?masters? referees? spielleit(?:er|ung) sl mj maître_du_jeu meneur_de_jeu "
    "director_de_juego мастера ведущего"
)
_ROLES = _phrases(
    "keepers? wardens? judges? narrators? storytellers? facilitators? guides? mc handlers? directors? masters? "
    "marshals? overseers? seneschals? loremasters? moderators? hosts? players? meister dj máster narrador mestre "
    "meneur spieler joueurs jugadores jogadores игроков мастер"
)
"""These may also be a character's class, so it takes a word such as "only" to make a mark of them."""
_ONLY_WORDS = "only nur seulement uniquement réservé s[oó]lo solamente apenas somente só только"
_ONLY_WORD = _phrases(_ONLY_WORDS)
_ONLY = _phrases(f"{_ONLY_WORDS} if when")
_NOT = _phrases("not no except unless never (?:hide|hidden|secret|keep)_from nicht pas sauf não не")
_FILLER = _phrases(
    "for the s to and or is show visible top notes? info information text section box content stuff ahead alert "
    "warning tag edition für den die pour le au para el o для"
)
_ADDRESSED = _phrases("notes? for info")
_LABEL = re.compile(r"(?:^|(?<=[(\[*_])|(?<=[.!?;] ))([^\W_](?:[^\W_]|[ '’-]){1,38})(?=[*_]{0,2}[:)\]])", re.MULTILINE)
_MARKUP = re.compile(r"::+[^\n]*|\[![^\n]*|<summary>[^<]*|<\w+\s[^<>]*>|(?<!\{)\{[.:][^{}]*\}")


@dataclass(frozen=True)
class Condition:
    """What a mark amounts to: `only gm`, or `except players`."""

    keyword: str
    tags: tuple[str, ...]
    prefix: str = "tag:"
    """Empty where the author wrote the words, which may then name a genre or an edition too."""

    @property
    def words(self) -> str:
        """As `holds` takes them."""
        return " ".join(self.prefix + tag for tag in self.tags)

    def is_met(self, audience: Audience, at: Position) -> bool:
        return holds(self.words, audience, at) == (self.keyword == "only")


def condition_of(label: str, tags: Collection[str], at: Position, hint: str) -> Condition | None:
    """None if the label is no mark of secrecy, or the game has no `tags`. An error if it is one that names no tag.

    `hint` says how to write whose it is in this place; `TAG` in it stands for one of the game's tags.
    """
    if named := named_condition(label, tags):
        return named
    if tags and is_mark(label):
        message = f"`{label.strip()}` marks a secret, but does not say which editions may print it"
        raise fault(message, at, hint.replace("TAG", "gm" if "gm" in tags else min(tags)))
    return None


def named_condition(label: str, tags: Collection[str]) -> Condition | None:
    """For "gm", "GM only", "Twist (for the GM)" or "not for players", where those are tags."""
    ids = {make_id(tag) for tag in tags} - {""}
    if not ids:
        return None
    tag_names = _phrases(" ".join(f"{id}s?" for id in ids))
    for part in _parts(label):
        named = [name if name in ids else name[:-1] for name in tag_names.findall(part)]
        rest = tag_names.sub("", part)
        if named and _has_only(rest, _NOT, _SECRET, _ONLY):
            return Condition("except" if _NOT.search(rest) else "only", tuple(dict.fromkeys(named)))
    return None


def is_mark(label: str) -> bool:
    """Whether it says that something is secret, as "Spoilers" and "Keeper only" do, and "Secret doors" does not."""
    for part in _parts(label):
        is_limited = _ROLES.search(part) and (_ONLY.search(part) or _NOT.search(part))
        says_so = _SECRET.search(part) or _GAME_MASTERS.search(part) or is_limited
        if says_so and _has_only(part, _NOT, _SECRET, _GAME_MASTERS, _ROLES, _ONLY):
            return True
    return False


def is_outspoken(label: str) -> bool:
    """Whether it could be a mark even in a heading or in prose: "GM only" could, "The GM" and "Secrets" could not."""
    for part in _parts(label):
        is_for_the_gm = _GAME_MASTERS.search(part) and (_SECRET.search(part) or _ADDRESSED.search(part))
        if is_for_the_gm or _ONLY_WORD.search(part) or part.startswith("not_for_"):
            return True
    return False


def marks_in_prose(text: str, tags: Collection[str]) -> list[str]:
    """Labels that stand in brackets or before a colon, such as the one in "A chest. (GM only: trapped)"."""
    if not tags or not re.search(r"[:)\]]", text):
        return []
    labels = (found[1].strip() for found in _LABEL.finditer(text))
    return [label for label in labels if is_outspoken(label) and (named_condition(label, tags) or is_mark(label))]


def has_spoiler(text: str) -> bool:
    """Discord's `||secret||`. Bars that all stand between spaces only part things, as in "HP 3 || AC 2 || Move 4"."""
    between = text.split("||")[1:-1]
    return text.count("||") > text.count(" || ") and any(re.search(r"[^\W_]", part) for part in between)


def hides_a_part(markdown: str) -> bool:
    """Whether its markup may keep some of it from some readers, which only the reader of a chapter can decide."""
    for found in _MARKUP.finditer(markdown):
        words = re.findall(r"[\w-]+", found[0].lower())
        if "display:none" in found[0].replace(" ", "") or any(word in KEYWORDS or is_mark(word) for word in words):
            return True
    return False


def _parts(label: str) -> list[str]:
    """A mark may be a whole title, or stand before a colon or in brackets."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=Only)", " ", label)
    parts = (spaced, *re.split(r"[:()\[\]—–!]|\s-\s", spaced))
    return [make_id(part) for part in parts if len(part) <= LONGEST_MARK]


def _has_only(id: str, *kinds: re.Pattern[str]) -> bool:
    for phrases in (*kinds, _FILLER):
        id = phrases.sub("", id)
    return not id.strip("_")
