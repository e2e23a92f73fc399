"""Works out how Word shows each run, from its own properties and its styles, and takes out what Word hides."""

from collections.abc import Iterator
from typing import Any

from lxml import etree

from rulepress.importers.word.markup import HIDDEN_MARK, MATH, W, child_at, make_text, text_run, value_at
from rulepress.importers.word.symbols import SYMBOL_FONTS, symbol_text

EMPHASES = ("b", "i", "strike", "dstrike")
_LOOKS_ARE_OURS = ("heading", "title", "subtitle", "toc", "quote")
"""The theme decides how paragraphs of these styles look."""


class Styles:
    def __init__(self, styles: Any) -> None:
        self._by_id = {style.get(f"{W}styleId"): style for style in styles.iter(f"{W}style")}

    def get(self, id: str) -> Any:
        return self._by_id.get(id)

    def chain(self, id: str) -> Iterator[Any]:
        """The style, and then those that it is based on."""
        seen = set()
        while id in self._by_id and id not in seen:
            seen.add(id)
            yield self._by_id[id]
            id = value_at(self._by_id[id], "basedOn")

    def setting(self, id: str, path: str) -> Any:
        """The element that this style has or inherits."""
        return next((found for style in self.chain(id) if (found := child_at(style, path)) is not None), None)

    def resolve(self, part: Any) -> None:
        """Writes into each run what its styles make of it, since Mammoth reads only a run's own properties."""
        for run in list(part.iter(f"{W}r", f"{MATH}r")):
            own = value_at(run, "rPr/rStyle")
            paragraph = value_at(next(run.iterancestors(f"{W}p"), None), "pPr/pStyle")
            table = value_at(next(run.iterancestors(f"{W}tbl"), None), "tblPr/tblStyle")
            if self._is_hidden(run, (own, paragraph, table)):
                _hide(run)
            elif run.tag == f"{W}r":
                name = value_at(self.get(paragraph), "name").lower()
                is_ours = any(word in name for word in _LOOKS_ARE_OURS)
                self._write_emphasis(run, (own,) if is_ours else (own, paragraph))
                self._write_symbols(run, (own, paragraph))
        for row in list(part.iter(f"{W}tr")):
            if _is_on(child_at(row, "trPr/hidden")) or is_all_hidden(row):
                _hide_row(row)

    def _is_hidden(self, run: Any, ids: tuple[str, ...]) -> bool:
        if (own := child_at(run, "rPr/vanish")) is not None:
            return _is_on(own)
        return any(_is_on(self.setting(id, "rPr/vanish")) for id in ids)

    def _write_emphasis(self, run: Any, ids: tuple[str, ...]) -> None:
        """A character's style and its paragraph's each switch a look over: italics within italics are upright."""
        if (properties := child_at(run, "rPr")) is None:
            run.insert(0, properties := etree.Element(f"{W}rPr"))
        looks = set()
        for look in EMPHASES:
            own = child_at(properties, look)
            switches = [own] if own is not None else [self.setting(id, f"rPr/{look}") for id in ids]
            if sum(map(_is_on, switches)) % 2:
                looks.add(look.removeprefix("d"))
        etree.strip_elements(properties, *(f"{W}{look}" for look in EMPHASES))
        properties.extend(etree.Element(f"{W}{look}") for look in looks)
        raised = self.setting(ids[0], "rPr/vertAlign")
        if raised is not None and child_at(properties, "vertAlign") is None:
            etree.SubElement(properties, raised.tag, raised.attrib)

    def _write_symbols(self, run: Any, ids: tuple[str, ...]) -> None:
        named = (child_at(run, "rPr/rFonts"), *(self.setting(id, "rPr/rFonts") for id in ids))
        font = next((one.get(f"{W}ascii") for one in named if one is not None and one.get(f"{W}ascii")), "")
        for text in run.findall(f"{W}t") if font in SYMBOL_FONTS else ():
            text.text = symbol_text(font, text.text or "")
        for symbol in run.findall(f"{W}sym"):
            character = chr(int(symbol.get(f"{W}char", "20")[-4:], 16))
            make_text(symbol, symbol_text(symbol.get(f"{W}font", ""), character))


def _is_on(switch: Any) -> bool:
    return switch is not None and switch.get(f"{W}val") not in ("0", "false", "off")


def _hide(run: Any) -> None:
    """Its pictures, notes and text boxes go with its words. The ends of a field must still pair up."""
    shown = [child for child in run if child.tag not in (f"{W}rPr", f"{W}fldChar", f"{W}instrText")]
    for child in shown:
        run.remove(child)
    if shown and run.tag == f"{W}r":
        etree.SubElement(run, f"{W}t").text = HIDDEN_MARK


def is_all_hidden(element: Any) -> bool:
    texts = {text.text for text in element.iter(f"{W}t")}
    return texts == {HIDDEN_MARK} and element.find(f".//{W}drawing") is None


def _hide_row(row: Any) -> None:
    table = next(row.iterancestors(f"{W}tbl"))
    table.addprevious(paragraph := etree.Element(f"{W}p"))
    paragraph.append(text_run(HIDDEN_MARK))
    row.getparent().remove(row)
