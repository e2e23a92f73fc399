"""An SVG drawing without its hidden layers, and without all that only its editor reads."""

import re
from collections.abc import Callable, Collection

from lxml import etree

from rulepress.source.drawings import names_of
from rulepress.source.styles import unseen_elements

NAMESPACES = (
    None,
    "http://www.w3.org/2000/svg",
    "http://www.w3.org/1999/xlink",
    "http://www.w3.org/1999/xhtml",
    "http://www.w3.org/XML/1998/namespace",
)
NEVER_DRAWN = ("metadata", "title", "desc", "script")
DRAWN_IF_NAMED = ("symbol", "pattern", "mask", "clipPath", "marker")
_NAMING = re.compile(r"data-.*|aria-.*|content|name")
"""draw.io keeps the whole diagram in `content`."""
_REFERENCE = re.compile(r"#([^\s#()'\"{},;>]+)")


def _parsed(data: bytes) -> etree._Element | None:
    parser = etree.XMLParser(resolve_entities="internal", no_network=True, remove_comments=True, remove_pis=True)  # type: ignore[arg-type]
    try:
        root = etree.fromstring(data, parser)
    except etree.XMLSyntaxError:
        return None
    return root if etree.QName(root).localname == "svg" else None


def _css(root: etree._Element) -> str:
    return "\n".join(style.text or "" for style in root.iter("{*}style"))


def _hidden(root: etree._Element) -> list[etree._Element]:
    never_shown_anyway = ("style", "defs", "stop", "linearGradient", "radialGradient", "filter", *DRAWN_IF_NAMED)
    return [one for one in unseen_elements(root, _css(root)) if etree.QName(one).localname not in never_shown_anyway]


def has_hidden_layers(data: bytes) -> bool:
    root = _parsed(data)
    return root is not None and any(etree.QName(one).localname == "g" and len(one) for one in _hidden(root))


def layer_names(data: bytes) -> list[str]:
    """Of the groups that are shown."""
    if (root := _parsed(data)) is None:
        return []
    _take_out(root, _hidden(root))
    return list(dict.fromkeys(name for group in root.iter("{*}g") for name in names_of(group)))


def without_layers(data: bytes, names: Collection[str]) -> bytes:
    if (root := _parsed(data)) is None:
        return data
    _take_out(root, [group for group in root.iter("{*}g") if set(names_of(group)) & set(names)])
    return etree.tostring(root)


def visible_drawing(data: bytes, cleaned_url: Callable[[str], str]) -> bytes:
    """`cleaned_url` is given the address of each picture that is embedded in it."""
    if (root := _parsed(data)) is None:
        return data
    for element in list(root.iterdescendants(etree.Element)):
        name = etree.QName(element)
        if name.namespace not in NAMESPACES or name.localname in NEVER_DRAWN:
            _remove(element)
    _take_out(root, _hidden(root))
    while unused := _unused(root):
        for element in unused:
            _remove(element)
    wanted = _references(root)
    for element in root.iter(etree.Element):
        for key, value in element.items():
            name = etree.QName(key)
            is_idle_id = key == "id" and value not in wanted
            if name.namespace not in NAMESPACES or _NAMING.fullmatch(name.localname) or is_idle_id:
                del element.attrib[key]
            elif name.localname == "href" and str(value).lstrip().startswith("data:"):
                element.set(key, cleaned_url(str(value).strip()))
            elif name.localname == "href" and re.match(r"file:|[A-Za-z]:[\\/]|/(?!/)", str(value)):
                del element.attrib[key]  # A path on the artist's computer, which nobody could load.
    etree.cleanup_namespaces(root)
    return etree.tostring(root)


def _references(root: etree._Element) -> set[str]:
    values = (str(value) for element in root.iter(etree.Element) for value in element.values())
    texts = [_css(root), *(value for value in values if not value.startswith("data:"))]
    return {
        name for text in texts for found in _REFERENCE.findall(text) for name in (found, re.split("[.:]", found)[0])
    }


def _unused(root: etree._Element) -> list[etree._Element]:
    """Definitions that nothing names, such as the picture that only a hidden layer showed."""
    wanted = _references(root)
    held = [child for defs in root.iter("{*}defs") for child in defs]
    held += [one for one in root.iter(*(f"{{*}}{tag}" for tag in DRAWN_IF_NAMED)) if one not in held]
    return [
        one
        for one in held
        if etree.QName(one).localname not in ("style", "font", "font-face")
        and not any(inner.get("id") in wanted for inner in one.iter())
    ]


def _take_out(root: etree._Element, hidden: list[etree._Element]) -> None:
    """A shape or gradient inside them that is used elsewhere moves to the definitions."""
    inside = [inner for element in hidden for inner in element.iterdescendants() if inner.get("id") or _is_style(inner)]
    for element in hidden:
        _remove(element)
    while needed := _needed(root, inside):
        definitions = etree.SubElement(root, str(root.tag).removesuffix("svg") + "defs")
        definitions.append(needed[0])
        inside = [inner for inner in inside if definitions not in inner.iterancestors()]


def _needed(root: etree._Element, elements: list[etree._Element]) -> list[etree._Element]:
    wanted = _references(root) if elements else set()
    return [element for element in elements if element.get("id") in wanted or _is_style(element)]


def _is_style(element: etree._Element) -> bool:
    return etree.QName(element).localname == "style"


def _remove(element: etree._Element) -> None:
    """The text after it stays."""
    parent, before = element.getparent(), element.getprevious()
    if parent is None:
        return
    if before is None:
        parent.text = (parent.text or "") + (element.tail or "")
    else:
        before.tail = (before.tail or "") + (element.tail or "")
    parent.remove(element)
