"""Rewrites what Mammoth would drop or misread as the plain runs, cells and styles that it knows."""

from typing import Any

from lxml import etree

from rulepress.importers.word.numbering import W, value_at

MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"
PLACEMENT = "{http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing}"
UNITS_A_MILLIMETRE = 36_000
WIDTH_MARK = "\ue002"
"""Ends the width that is put before a picture's description, since Mammoth keeps only that."""
RUBY_MARKS = {"\ue003": "<ruby>", "\ue004": "<rt>", "\ue005": "</rt></ruby>"}
HIDDEN_MARK = "\ue006"
"""Stands where hidden text was."""


def rewrite(part: Any, styles: Any) -> None:
    etree.strip_tags(part, f"{W}fldSimple", f"{W}dir", f"{W}bdo")
    for old, new in (("cr", "br"), ("ptab", "tab")):
        for element in list(part.iter(f"{W}{old}")):
            element.tag = f"{W}{new}"
    _take_out_hidden_text(part)
    _write_out_readings(part)
    _write_out_equations(part)
    _write_out_widths(part)
    _fill_late_rows(part)
    _name_headings(part, {style.get(f"{W}styleId"): style for style in styles.iter(f"{W}style")})


def _make_text(element: Any, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = f"{W}t", text


def _take_out_hidden_text(part: Any) -> None:
    for run in list(part.iter(f"{W}r")):
        if run.find(f"{W}rPr/{W}vanish") is not None and value_at(run, "rPr/vanish") not in ("0", "false", "off"):
            for text in run.findall(f"{W}t"):
                text.text = HIDDEN_MARK


def _write_out_readings(part: Any) -> None:
    opening, between, closing = RUBY_MARKS
    for ruby in list(part.iter(f"{W}ruby")):
        word, reading = (
            "".join(text.text or "" for text in ruby.iterfind(f"{W}{name}//{W}t")) for name in ("rubyBase", "rt")
        )
        _make_text(ruby, f"{opening}{word}{between}{reading}{closing}")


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


def _name_headings(part: Any, styles: dict[str, Any]) -> None:
    """An author's own style makes a heading by its outline level, which it may inherit."""
    for own in list(part.iterfind(f".//{W}p/{W}pPr")):
        style = styles.get(value_at(own, "pStyle"))
        if value_at(style, "name").lower().startswith(("heading", "title", "subtitle", "toc")):
            continue
        level, seen = value_at(own, "outlineLvl"), set()
        while not level and style is not None and style not in seen:
            seen.add(style)
            level, style = value_at(style, "pPr/outlineLvl"), styles.get(value_at(style, "basedOn"))
        if level in tuple("012345678"):
            for named in own.findall(f"{W}pStyle"):
                own.remove(named)
            etree.SubElement(own, f"{W}pStyle").set(f"{W}val", f"heading {int(level) + 1}")
