"""Japanese and Chinese have no spaces to show where emphasis opens and closes, and get none where a line ends."""

from collections.abc import Callable
from functools import partial
from unicodedata import east_asian_width, name

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline, emphasis, strikethrough

WIDE = {"W", "F", "H"}


def east_asian_emphasis(parser: MarkdownIt) -> None:
    parser.inline.ruler.at("emphasis", partial(_delimiters, emphasis.tokenize))
    parser.inline.ruler.at("strikethrough", partial(_delimiters, strikethrough.tokenize))


def is_spaceless(letters: str) -> bool:
    """Korean letters and emoji are as wide, but stand between spaces."""
    return all(
        east_asian_width(letter) in WIDE and letter < "\U0001f000" and "HANGUL" not in name(letter, "")
        for letter in letters
    )


def _delimiters(tokenize: Callable[[StateInline, bool], bool], state: StateInline, silent: bool) -> bool:
    """CommonMark takes the stars of `は**【体力】**を` for text, since they stand between a letter and a bracket."""
    start, known = state.pos, len(state.delimiters)
    if not tokenize(state, silent):
        return False
    before = state.src[start - 1] if start else " "
    after = state.src[state.pos] if state.pos < state.posMax else " "
    if state.src[start] in "*~" and {east_asian_width(before), east_asian_width(after)} & WIDE:
        for delimiter in state.delimiters[known:]:
            delimiter.open, delimiter.close = not after.isspace(), not before.isspace()
    return True
