"""The whole book as one HTML file that needs no other."""

import re
from base64 import b64encode
from html import unescape
from urllib.parse import unquote

from rulepress.book.index import INDEX_ID, Term
from rulepress.book.manuscript import Manuscript
from rulepress.book.model import Block, ContentsLine
from rulepress.book.scope import Setting
from rulepress.book.tree import BookTree
from rulepress.book.units import Unit
from rulepress.diagnostics import Report
from rulepress.game.game import Edition
from rulepress.game.geometry import geometry_of
from rulepress.game.labels import load_labels
from rulepress.markdown.elements import to_html
from rulepress.source.files import Folder
from rulepress.source.metadata import without_metadata
from rulepress.source.photographs import MOST_BYTES, is_turned_webp, small_copy
from rulepress.source.pictures import identify, in_eight_bits
from rulepress.theme.reading import read_tree
from rulepress.theme.theme import CODE_FONT, Theme
from rulepress.web.fonts import cut_to
from rulepress.web.tables import frame_tables

# This comes before any template's text, so no template can undo it.
PREAMBLE = """<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; font-src data:; \
style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
"""
_WRAPPED = re.compile(r'(<figure[^>]*)><img src="(data:[\w/+;,=]+)"([^>]* data-wrap=""[^>]*></figure>)')


def _data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def _picture(folder: Folder, url: str) -> str:
    path = unquote(url.removeprefix("game/"))
    data = without_metadata(folder.data(path))
    picture = identify(data, path, None)
    if picture and picture.width and (len(data) > MOST_BYTES or is_turned_webp(data)):
        data = small_copy(in_eight_bits(data) if picture.media_type == "image/png" else data)
        picture = identify(data, path, None)
    return _data_url(picture.media_type if picture else "application/octet-stream", data)


def _shaped(figure: re.Match[str]) -> str:
    """Text follows the outline of the picture, which must be named a second time for that."""
    return f'{figure[1]} data-shaped><img src="{figure[2]}" style="shape-outside: url({figure[2]})"{figure[3]}'


def _places(term: Term) -> dict[str, str]:
    """The sections that a term is found in, each with the id of its first place there."""
    places: dict[str, str] = {}
    for mark in term.marks:
        places.setdefault(mark.section or term.text, mark.id)
    return places


def _manuscript(tree: BookTree, index_title: str) -> Manuscript:
    """What a theme's `screen.html` is given."""
    units = []
    for text in tree.texts:
        frame_tables(text)
        units.append(Unit(tuple(Block(to_html(block), text.source.at()) for block in text.root)))
    credits = "\n".join(map(to_html, tree.credits.root)) if tree.credits else ""
    index = [ContentsLine(1, index_title, INDEX_ID)] if tree.index and tree.contents else []
    return Manuscript(tree.title, credits, tuple(units), (*tree.contents, *index), tree.index)


def web_page(edition: Edition, seed: int, report: Report) -> bytes:
    book, labels = edition.book, load_labels(edition.book, report)
    setting = Setting(edition, geometry_of(book.paper, book.columns, book.margins), labels, seed)
    theme = Theme(book.theme, edition, labels, report, ink_saver=False)
    manuscript = _manuscript(read_tree(theme, setting, report), labels["index"])
    places = {term.text: _places(term) for term in manuscript.index}

    def page(css: str) -> str:
        context = {"manuscript": manuscript, "index_id": INDEX_ID, "places": places}
        return re.sub(r' data-line="\d+"', "", theme.render("screen.html", css=css.replace("</", "<\\/"), **context))

    css = theme.css("screen", page=setting.geometry)
    css += "".join(source.text for source in theme.own_css("screen"))
    text = unescape(page(css))
    characters = set(text + text.upper() + "0123456789•◦▪.")
    if not re.search(r"<(?:code|kbd|pre)\b", text) and CODE_FONT not in theme.families.values():
        theme.faces.pop(CODE_FONT)
    faces = theme.font_faces(lambda face: _data_url("font/ttf", cut_to(face, characters)))
    folder = edition.game.folder
    whole = re.sub(r'(<img [^>]*?src=")(game/[^"]+)', lambda img: img[1] + _picture(folder, img[2]), page(faces + css))
    return (PREAMBLE + _WRAPPED.sub(_shaped, whole)).encode()
