"""Rulebooks, fillable character sheets and exact odds from one Markdown and YAML source."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from rulepress.api import Game, load
    from rulepress.diagnostics import RulepressError

__all__ = ["Game", "RulepressError", "load"]


def __getattr__(name: str) -> object:
    # Late, so that the command line starts fast.
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module("rulepress.diagnostics" if name == "RulepressError" else "rulepress.api"), name)
