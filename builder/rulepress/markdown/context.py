"""What the reader of a text is told from outside, and what it notes about the text's lines."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from rulepress.diagnostics import Report
from rulepress.formula.conditions import Audience
from rulepress.source.files import Source


@dataclass
class Context:
    source: Source
    report: Report
    quotes: tuple[str, ...]
    audience: Audience
    formula: Callable[[str, str, int], str]
    """What a formula prints, given its text, all of it as typed, and its line. Its problems are raised."""
    is_name: Callable[[str], bool] = lambda word: False
    """Whether a formula could use the word."""
    includes_words: Callable[[str], bool] = lambda tag: False
    """Whether a site's tag would bring in a file with words."""
    directives: Collection[str] = ()
    is_bare: bool = False
    """A manuscript with no game behind it, which may be written for the Homebrewery."""
    overlays: list[tuple[range, str, str]] = field(default_factory=list)
    """The lines that are only for one genre, playbook, kind or option, with that word and its id."""
    hidden: set[int] = field(default_factory=set)
    """The lines that this edition leaves out."""
    guarded: set[int] = field(default_factory=set)
    """The lines that it keeps under a condition that names their readers."""
    public: set[int] = field(default_factory=set)
    """The lines that are for `everyone`, where a mark of secrecy is only a label."""
