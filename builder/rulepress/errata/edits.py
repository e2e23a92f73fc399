"""Compares two runs of passages, and gives the words that differ. Text that has merely moved is no edit."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Iterator, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from itertools import chain, repeat
from typing import Literal, NamedTuple

from rulepress.book.passages import CELL_GAP, EMPHASES
from rulepress.schema.history import Passage

CONTEXT = 5
"""Words on each side of a change."""
OWN_WORDS = 5
"""A shorter passage, such as "Armor 1", means something else under another heading."""
MOVED_WORDS = 4
"""The shortest run of words that counts as moved, if it is cut in one place and new in another."""
ALIKE, ALIKE_IN_PLACE = 0.6, 0.3
"""The share of their words that makes one passage an edit of another: anywhere, and where it stood."""
MOST_COMPARISONS = 250_000
ELLIPSIS = "…"


class WordRun(NamedTuple):
    kind: Literal["same", "cut", "new", "emphasis"]
    text: str
    """Of `emphasis`, which follows words that have changed in nothing else: the names of what they have now."""


@dataclass(frozen=True)
class Edit:
    runs: tuple[WordRun, ...]
    heading: str
    old_page: int
    new_page: int
    old: Passage | None
    place: int
    """Among the new passages: its own, or that of the one before what was cut."""
    words: tuple[int, ...] = ()
    """Which of that passage's words to mark."""
    column: str = ""
    """The heading of the one cell that has changed."""


class _Change(NamedTuple):
    """The words of an old passage that give way to those of a new one."""

    old: range
    new: range


@dataclass
class _Pair:
    old: int | None
    new: int | None
    changes: list[_Change]


def edits_between(old: Sequence[Passage], new: Sequence[Passage]) -> list[Edit]:
    """In the order of the old pages."""
    matching = _Matching(old, new)
    pairs = [_Pair(was, now, _changes(old[was], new[now])) for now, was in matching.earlier.items()]
    pairs += [_Pair(was, None, [_Change(range(len(old[was].text.split())), range(0))]) for was in matching.cut]
    pairs += [_Pair(None, now, [_Change(range(0), range(len(new[now].text.split())))]) for now in matching.added]
    pairs = [pair for pair in pairs if pair.changes]
    _cancel_moves(pairs, old, new)
    edits = [edit for pair in pairs for edit in _edits_of(pair, matching)]
    return sorted(edits, key=lambda edit: (edit.old_page, edit.place))


def _key(passage: Passage) -> Hashable:
    is_short = len(passage.text.replace(CELL_GAP, "").split()) < OWN_WORDS
    return passage.text, passage.picture, passage.heading if is_short else ""


class _Matching:
    """Says which old passage each new one was."""

    def __init__(self, old: Sequence[Passage], new: Sequence[Passage]) -> None:
        self.old, self.new = old, new
        self.earlier: dict[int, int] = {}
        self.cut, self.added = dict.fromkeys(range(len(old))), dict.fromkeys(range(len(new)))
        matcher = SequenceMatcher(None, list(map(_key, old)), list(map(_key, new)), autojunk=False)
        replaced = []
        for tag, old_start, old_end, new_start, new_end in matcher.get_opcodes():
            if tag == "equal":
                for step in range(old_end - old_start):
                    self._join(old_start + step, new_start + step)
            elif tag == "replace":
                replaced.append((range(old_start, old_end), range(new_start, new_end)))
        self._join_equal(_key)
        for was, now in replaced:
            self._join_alike(was, now, ALIKE_IN_PLACE)
        self._join_equal(lambda passage: (passage.text, passage.picture))
        self._join_alike(list(self.cut), list(self.added), ALIKE)
        for was, now in replaced:
            self._join_lone(was, now)
        self.later = {was: now for now, was in self.earlier.items()}

    def _join(self, was: int, now: int) -> None:
        self.earlier[now] = was
        del self.cut[was], self.added[now]

    def _join_equal(self, key: Callable[[Passage], Hashable]) -> None:
        waiting = defaultdict(list)
        for was in reversed(self.cut):
            waiting[key(self.old[was])].append(was)
        for now in list(self.added):
            if same := waiting[key(self.new[now])]:
                self._join(same.pop(), now)

    def _join_alike(self, olds: Sequence[int], news: Sequence[int], least: float) -> None:
        old_words = {was: set(self.old[was].text.split()) - {CELL_GAP} for was in olds if was in self.cut}
        new_words = {now: set(self.new[now].text.split()) - {CELL_GAP} for now in news if now in self.added}
        if len(old_words) * len(new_words) > MOST_COMPARISONS:
            return
        scores = []
        for was, before in old_words.items():
            for now, after in new_words.items():
                shared = 2 * len(before & after) / (len(before) + len(after) or 1)
                if shared >= least:
                    scores.append((self.old[was].heading != self.new[now].heading, -shared, was, now))
        for *_, was, now in sorted(scores):
            if was in self.cut and now in self.added:
                self._join(was, now)

    def _join_lone(self, olds: range, news: range) -> None:
        """One passage in the place of another, such as a heading of one word, is its replacement."""
        cut, added = [was for was in olds if was in self.cut], [now for now in news if now in self.added]
        if len(cut) == len(added) == 1:
            self._join(cut[0], added[0])


def _with_emphasis(passage: Passage) -> list[tuple[str, str]]:
    return list(zip(passage.text.split(), chain(passage.emphasis, repeat("0")), strict=False))


def _emphasis_now(change: _Change, old: Passage, new: Passage) -> str:
    """Nothing, if the words themselves differ."""
    before = _with_emphasis(old)[change.old.start : change.old.stop]
    after = _with_emphasis(new)[change.new.start : change.new.stop]
    if [word for word, _ in before] != [word for word, _ in after]:
        return ""
    digits = [int(now[1]) for was, now in zip(before, after, strict=True) if was != now]
    names = [name for bit, name in enumerate(EMPHASES) if any(digit >> bit & 1 for digit in digits)]
    return " ".join(names + ["plain"] * (0 in digits))


def _changes(old: Passage, new: Passage) -> list[_Change]:
    before, after = _with_emphasis(old), _with_emphasis(new)
    if old.picture != new.picture:
        return [_Change(range(len(before)), range(len(after)))]
    if before == after:
        return []
    changes: list[_Change] = []
    for tag, old_start, old_end, new_start, new_end in SequenceMatcher(None, before, after, False).get_opcodes():
        if tag == "equal":
            continue
        # One word in common between two changes is chance, unless it parts two cells or is a label.
        if changes and old_start - changes[-1].old.stop == 1 and before[old_start - 1][0].islower():
            last = changes.pop()
            old_start, new_start = last.old.start, last.new.start
        changes.append(_Change(range(old_start, old_end), range(new_start, new_end)))
    return changes


def _cancel_moves(pairs: list[_Pair], old: Sequence[Passage], new: Sequence[Passage]) -> None:
    """A sentence that went to another paragraph, or a paragraph that was parted or joined."""
    cuts: dict[tuple[str, ...], list[tuple[_Pair, _Change]]] = defaultdict(list)
    for pair in pairs:
        for change in pair.changes:
            if pair.old is not None and not change.new and len(change.old) >= MOVED_WORDS:
                cuts[_words(old[pair.old], change.old)].append((pair, change))
    for pair in pairs:
        for change in list(pair.changes):
            if pair.new is not None and not change.old and (same := cuts.get(_words(new[pair.new], change.new))):
                source, cut = same.pop()
                source.changes.remove(cut)
                pair.changes.remove(change)


def _words(passage: Passage, span: range) -> tuple[str, ...]:
    """In any order, as the ends of what is cut from between like words can be drawn in several places."""
    return tuple(sorted(passage.text.split()[span.start : span.stop]))


def _edits_of(pair: _Pair, matching: _Matching) -> Iterator[Edit]:
    old = matching.old[pair.old] if pair.old is not None else None
    new = matching.new[pair.new] if pair.new is not None else None
    for changes in _near_each_other(pair.changes, old):
        first = changes[0]
        if old and new:
            place, pages = pair.new, (old.page_at(first.old.start), new.page_at(first.new.start))
        elif new:
            place = pair.new
            pages = _page_there(pair.new or 0, matching.new, matching.earlier, matching.old)[1], new.page
        else:
            place, page = _page_there(pair.old or 0, matching.old, matching.later, matching.new)
            pages = old.page if old else 0, page
        count = len(matching.new[place or 0].text.split()) if matching.new else 0
        # What is only cut is marked on the word before it.
        marked = [word for change in changes for word in change.new or [max(0, change.new.start - 1)]]
        heading = (new or old or Passage(text="")).heading
        words, column = tuple(marked if new else [count - 1]), _column(changes, new) if old and new else ""
        yield Edit(_runs(changes, old, new), heading, *pages, old, place or 0, words, column)


def _column(changes: list[_Change], row: Passage) -> str:
    words = row.text.split()
    first, last = (words[:end].count(CELL_GAP) for end in (changes[0].new.start, changes[-1].new.stop))
    return row.columns[first] if first == last and words.count(CELL_GAP) + 1 == len(row.columns) else ""


def _near_each_other(changes: list[_Change], old: Passage | None) -> Iterator[list[_Change]]:
    group: list[_Change] = []
    for change in changes:
        is_far = group and change.old.start - group[-1].old.stop > 2 * CONTEXT
        if is_far or (group and old and old.page_at(change.old.start) != old.page_at(group[0].old.start)):
            yield group
            group = []
        group.append(change)
    yield from [group] if group else ()


def _page_there(own: int, here: Sequence[Passage], twins: dict[int, int], there: Sequence[Passage]) -> tuple[int, int]:
    """For a passage that the other version lacks: the twin of the one before it, and the page that it would be on."""
    before = next((one for one in range(own, -1, -1) if one in twins), None)
    after = next((one for one in range(own, len(here)) if one in twins), None)
    if before is None:
        return 0, there[0].page if there else 0
    ends_here = here[before].page_at(len(here[before].text))
    if after is not None and ends_here != here[own].page == here[after].page:
        return twins[before], there[twins[after]].page
    return twins[before], there[twins[before]].page_at(len(there[twins[before]].text))


def _runs(changes: list[_Change], old: Passage | None, new: Passage | None) -> tuple[WordRun, ...]:
    before, after = (passage.text.split() if passage else [] for passage in (old, new))
    start = max(0, changes[0].new.start - CONTEXT)
    runs = [WordRun("same", _opening(after, start))]
    for change in changes:
        runs.append(WordRun("same", " ".join(after[start : change.new.start])))
        runs.append(WordRun("cut", " ".join(before[change.old.start : change.old.stop])))
        runs.append(WordRun("new", " ".join(after[change.new.start : change.new.stop])))
        runs.append(WordRun("emphasis", _emphasis_now(change, old, new) if old and new else ""))
        start = change.new.stop
    runs.append(WordRun("same", " ".join(after[start : start + CONTEXT])))
    runs.append(WordRun("same", ELLIPSIS if start + CONTEXT < len(after) else ""))
    return tuple(run for run in runs if run.text)


def _opening(words: list[str], start: int) -> str:
    """What stands for the words before the context. A row is known by its first cell."""
    if not start:
        return ""
    first_cell = words.index(CELL_GAP) if CELL_GAP in words[: CONTEXT + 1] else 0
    return " ".join(words[:start] if start <= first_cell + 1 else [*words[:first_cell], ELLIPSIS])
