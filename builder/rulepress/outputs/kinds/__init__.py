"""One module for each kind of output. They import late, so that a command with nothing to do starts at once."""

from collections.abc import Collection
from typing import TYPE_CHECKING

from rulepress.outputs.kinds.cards import CardsOutput
from rulepress.outputs.kinds.handout import HandoutOutput
from rulepress.outputs.kinds.reference import ReferenceOutput
from rulepress.outputs.kinds.rulebook import RulebookOutput
from rulepress.outputs.kinds.sheet import SheetOutput
from rulepress.outputs.kinds.web_page import WebPageOutput
from rulepress.outputs.orders import Output, Setup

if TYPE_CHECKING:
    from rulepress.game.game import Edition

OUTPUTS: tuple[type[Output], ...] = (
    RulebookOutput,
    WebPageOutput,
    ReferenceOutput,
    HandoutOutput,
    CardsOutput,
    SheetOutput,
)
ONLY_WORDS = tuple(dict.fromkeys(kind.only for kind in OUTPUTS if kind.only))


def built_outputs(edition: "Edition", setup: Setup, only: Collection[str] = ()) -> dict[str, Output]:
    """What `build` writes and the preview shows, by path in the edition's folder."""
    kinds = [kind for kind in OUTPUTS if kind.only in only or not (only or kind.on_request)]
    return {path: output for kind in kinds for path, output in kind.in_build(edition, setup).items()}


def released_outputs(edition: "Edition", setup: Setup, name: str) -> dict[str, Output]:
    """What goes into the zip for buyers, by path. `name` is the game's id with the edition's."""
    return {path: output for kind in OUTPUTS for path, output in kind.in_release(edition, setup, name).items()}
