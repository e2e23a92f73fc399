"""What a printer's book has that the screen's has not."""

from dataclasses import dataclass


@dataclass(frozen=True)
class PrintMargins:
    """What a printer needs round the text, in millimetres. None of it moves a line or a page break."""

    bleed: float = 0
    gutter: float = 0
    """How far the text and its decorations move away from the spine."""
    clearance: float = 0
    """The least room above a running head and below a folio."""
