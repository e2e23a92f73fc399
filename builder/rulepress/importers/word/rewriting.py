"""Rewrites what Mammoth would drop or misread as the plain runs, cells and styles that it knows."""

from typing import Any

from lxml import etree

from rulepress.importers.word.markup import MATH, RUBY_MARKS, WIDTH_MARK, W, child_at, make_text, value_at
from rulepress.importers.word.numbering import Numbering
from rulepress.importers.word.styles import Styles

PLACEMENT = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}"
UNITS_A_MILLIMETRE = 36_000


def rewrite(part: Any, styles: Styles, numbering: Numbering) -> None:
    etree.strip_tags(part, f"{W}fldSimple", f"{W}dir", f"{W}bdo")
    for old, new in (("cr", "br"), ("ptab", "tab")):
        for element in list(part.iter(f"{W}{old}")):
            element.tag = f"{W}{new}"
    _accept_changes(part)
    _join_drop_caps(part)
    styles.resolve(part)
    numbering.mark(part)
    _write_out_readings(part)
    _write_out_equations(part)
    _write_out_widths(part)
    _fill_late_rows(part)
    _name_headings(part, styles)


def _accept_changes(part: Any) -> None:
    """Mammoth knows deleted text, paragraphs and rows, but not a paragraph that was moved away, or a deleted cell."""
    for moved in part.iterfind(f".//{W}pPr/{W}rPr/{W}moveFrom"):
        moved.tag = f"{W}del"
    for cell in list(part.iter(f"{W}tc")):
        if child_at(cell, "tcPr/cellDel") is not None:
            cell.getparent().remove(cell)


def _join_drop_caps(part: Any) -> None:
    """Word keeps a drop cap in a paragraph of its own."""
    for frame in list(part.iterfind(f".//{W}p/{W}pPr/{W}framePr")):
        initial = frame.getparent().getparent()
        rest = next(initial.itersiblings(f"{W}p"), None)
        if frame.get(f"{W}dropCap") in ("drop", "margin") and rest is not None:
            start = 0 if child_at(rest, "pPr") is None else 1
            letters = [child for child in initial if child.tag != f"{W}pPr"]
            for run in letters:
                etree.strip_elements(run, f"{W}b", f"{W}i")  # Its weight was part of the ornament.
            rest[start:start] = letters
            initial.getparent().remove(initial)


def _write_out_readings(part: Any) -> None:
    opening, between, closing = RUBY_MARKS
    for ruby in list(part.iter(f"{W}ruby")):
        word, reading = (
            "".join(text.text or "" for text in ruby.iterfind(f"{W}{name}//{W}t")) for name in ("rubyBase", "rt")
        )
        make_text(ruby, f"{opening}{word}{between}{reading}{closing}")


def _write_out_equations(part: Any) -> None:
    for equation in [*part.iter(f"{MATH}oMathPara"), *part.iter(f"{MATH}oMath")]:
        text = _linear(equation)
        equation.clear(keep_tail=True)
        equation.tag = f"{W}r"
        etree.SubElement(equation, f"{W}t").text = text


def _linear(element: Any) -> str:
    """An equation on one line, with the brackets that its layout stood for."""

    def term(name: str) -> str:
        text = "".join(map(_linear, element.findall(f"{MATH}{name}"))).strip()
        return text if not text or text.isalnum() else f"({text})"

    def sign(path: str, usual: str) -> str:
        found = element.find(f"{MATH}dPr/{MATH}{path}")
        return usual if found is None else str(found.get(f"{MATH}val", ""))

    match str(element.tag).removeprefix(MATH):
        case "t":
            return str(element.text or "")
        case "f":
            fraction = f"{term('num')} / {term('den')}"
            # Straight after a factor or before one, 1 / 2 would run into it.
            beside = (_words(element.getprevious())[-1:], _words(element.getnext())[:1])
            return f"({fraction})" if any(letter.isalnum() for letter in beside) else fraction
        case "sup" | "sub" as place:
            text = "".join(map(_linear, element))
            return text and ("^" if place == "sup" else "_") + (text if text.isalnum() else f"({text})")
        case "rad":
            return f"{term('deg')}√{term('e')}"
        case "d":
            inside = sign("sepChr", "|").join(map(_linear, element.findall(f"{MATH}e")))
            return f"{sign('begChr', '(')}{inside}{sign('endChr', ')')}"
        case "naryPr":
            found = element.find(f"{MATH}chr")
            return "∫" if found is None else str(found.get(f"{MATH}val", ""))
    return "".join(map(_linear, element))


def _words(element: Any) -> str:
    return "" if element is None else "".join(text.text or "" for text in element.iter(f"{MATH}t"))


def _write_out_widths(part: Any) -> None:
    for extent in part.iter(f"{PLACEMENT}extent"):
        if (about := extent.getparent().find(f"{PLACEMENT}docPr")) is not None and extent.get("cx", "").isdecimal():
            width = round(int(extent.get("cx")) / UNITS_A_MILLIMETRE)
            about.set("descr", f"{width}{WIDTH_MARK}{about.get('descr') or about.get('title') or ''}")


def _fill_late_rows(part: Any) -> None:
    """A row may start some columns in. Without a cell there, its others would slide under the wrong headers."""
    for row in list(part.iter(f"{W}tr")):
        if (skipped := value_at(row, "trPr/gridBefore")).isdecimal() and int(skipped):
            row.find(f"{W}trPr").addnext(cell := etree.Element(f"{W}tc"))
            etree.SubElement(etree.SubElement(cell, f"{W}tcPr"), f"{W}gridSpan").set(f"{W}val", skipped)


def _name_headings(part: Any, styles: Styles) -> None:
    """An author's own style makes a heading by its outline level, which it may inherit."""
    for own in list(part.iterfind(f".//{W}p/{W}pPr")):
        id = value_at(own, "pStyle")
        if value_at(styles.get(id), "name").lower().startswith(("heading", "title", "subtitle", "toc")):
            continue
        levels = (value_at(holder, "pPr/outlineLvl") for holder in (own.getparent(), *styles.chain(id)))
        level = next(filter(None, levels), "")
        if level in tuple("012345678"):
            for named in own.findall(f"{W}pStyle"):
                own.remove(named)
            etree.SubElement(own, f"{W}pStyle").set(f"{W}val", f"heading {int(level) + 1}")
