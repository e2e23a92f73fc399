"""Which elements of an HTML or SVG tree a browser would not show."""

from collections.abc import Iterator
from contextlib import suppress

import cssselect2
import tinycss2
from lxml import etree

INHERITED = ("visibility", "font-size")
"""An element inside may set these back."""
HIDING = ("display", "opacity", *INHERITED)


def unseen_elements(root: etree._Element, css: str) -> list[etree._Element]:
    """The outermost of them, by their attributes, their own styles and the rules in `css`."""
    styles = _styles(root, css)
    unseen: list[etree._Element] = []
    waiting = list(root)
    while waiting:
        element = waiting.pop()
        if any(_hides_all(element, name, styles) for name in styles.get(element, ())):
            unseen.append(element)
        else:
            waiting += element
    return unseen[::-1]


def _hides(value: str) -> bool:
    return value in ("none", "hidden", "collapse") or ("0" in value and not value.rstrip("emptxr%").strip("0."))


def _hides_all(element: etree._Element, name: str, styles: dict[etree._Element, dict[str, str]]) -> bool:
    if not _hides(styles[element][name]):
        return False
    inner = (styles.get(other, {}).get(name, "inherit") for other in element.iterdescendants())
    return name not in INHERITED or all(value == "inherit" or _hides(value) for value in inner)


def _styles(root: etree._Element, css: str) -> dict[etree._Element, dict[str, str]]:
    styles: dict[etree._Element, dict[str, str]] = {}
    for element in root.iter(etree.Element):
        if own := {name: element.get(name, "").strip() for name in HIDING if name in element.attrib}:
            styles[element] = own
    for element, declared in _matches(root, css):
        styles.setdefault(element, {}).update(declared)
    for element in root.iter(etree.Element):
        if any(name in element.get("style", "").lower() for name in HIDING):
            styles.setdefault(element, {}).update(_declared(element.get("style", "")))
    return styles


def _matches(root: etree._Element, css: str) -> Iterator[tuple[etree._Element, dict[str, str]]]:
    """The weakest rule first. Rules for some media alone are passed over."""
    matcher, hides = cssselect2.Matcher(), False
    for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
        if rule.type == "qualified-rule" and (declared := _declared(rule.content)):
            hides = hides or any(map(_hides, declared.values()))
            with suppress(cssselect2.SelectorError):
                for selector in cssselect2.compile_selector_list(rule.prelude):
                    matcher.add_selector(selector, declared)
    for wrapper in cssselect2.ElementWrapper.from_xml_root(root).iter_subtree() if hides else ():
        for _, _, pseudo_element, declared in matcher.match(wrapper):
            if not pseudo_element:
                yield wrapper.etree_element, declared


def _declared(style: object) -> dict[str, str]:
    return {
        part.lower_name: tinycss2.serialize(part.value).strip().lower()
        for part in tinycss2.parse_blocks_contents(style, skip_comments=True)
        if part.type == "declaration" and part.lower_name in HIDING
    }
