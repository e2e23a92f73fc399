"""Writes in the page numbers that a unit cites, and closes its lines up behind them."""

import re
from collections.abc import Mapping, Sequence

from pikepdf import Name, Object

from rulepress.pdf.joining.model import LINK_MOVES, POINTS_A_PIXEL, FolioSlot

_MARK = re.compile(rb"^%(folio|move|kern) (.*)$", re.MULTILINE)


class PageNumberWriter:
    def __init__(self, slots: Sequence[FolioSlot], folios: Mapping[str, int]) -> None:
        self.slots = slots
        self._digits = [[slot.digits[int(digit)] for digit in str(folios.get(slot.target, 0))] for slot in slots]
        self._growths = [
            sum(digit.width for digit in digits) * slot.font_size - slot.width
            for slot, digits in zip(slots, self._digits, strict=True)
        ]
        self.printed: dict[int, str] = {}
        """How each slot reads, once it is written."""

    def written_in(self, content: bytes) -> bytes:
        return _MARK.sub(self._replacement, content)

    def _replacement(self, mark: re.Match[bytes]) -> bytes:
        if mark[1] == b"move":
            return f"1 0 0 1 {self._sum(mark[2].decode()):.3f} 0 cm".encode()
        if mark[1] == b"kern":
            return f"{self._sum(mark[2].decode()):.1f}".encode()
        digits = self._digits[int(mark[2])]
        self.printed[int(mark[2])] = "".join(digit.meaning for digit in digits)
        return f"[<{''.join(digit.code for digit in digits)}>] TJ".encode()

    def _sum(self, terms: str) -> float:
        pairs = (term.split(":") for term in terms.split())
        return sum(self._growths[int(slot)] * float(factor) for slot, factor in pairs)

    def write_into_groups(self, resources: Object) -> None:
        """Translucent text is drawn apart from its page."""
        for _, group in sorted(resources.get("/XObject", {}).items()):
            if group.Subtype == Name.Form:
                if _MARK.search(content := group.read_bytes()):
                    group.write(self.written_in(content))
                self.write_into_groups(group.Resources)

    def link_moves(self, annotation: Object) -> tuple[float, float]:
        """How far its left and right ends move, in points."""
        key = f"/{LINK_MOVES}"
        if key not in annotation:
            return 0, 0
        left, right = (self._sum(str(terms)) * POINTS_A_PIXEL for terms in annotation[key].as_list())
        del annotation[key]
        return left, right
