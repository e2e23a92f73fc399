"""The whole game as one HTML file that needs no other: the book, and a script that makes an app of it."""

import re
from base64 import b64encode
from dataclasses import replace
from hashlib import sha256
from html import unescape
from typing import Any

from rulepress.book.index import INDEX_ID, Term
from rulepress.book.manuscript import Manuscript
from rulepress.book.model import Block, ContentsLine
from rulepress.book.scope import Setting
from rulepress.book.tree import BookTree
from rulepress.book.units import Unit
from rulepress.book.withheld import withheld_tables
from rulepress.diagnostics import Position, Report
from rulepress.game.game import Edition
from rulepress.game.geometry import geometry_of
from rulepress.game.labels import load_labels
from rulepress.markdown.elements import to_html
from rulepress.source.pictures import checked_picture
from rulepress.theme.reading import read_tree
from rulepress.theme.theme import CODE_FONT, Theme
from rulepress.web.characters import WebSheets, web_sheets
from rulepress.web.filters import collections_data
from rulepress.web.fonts import cut_to
from rulepress.web.joining import joined
from rulepress.web.packing import packed
from rulepress.web.pictures import data_url, with_pictures
from rulepress.web.rolling import Rollables
from rulepress.web.tables import frame_tables

POLICY = (
    "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'"
)
COVER_SIZE = (148, 185)
"""Millimetres of the page for which the theme draws the cover: about a phone's width, and most of its height."""
TYPED_LETTERS = "".join(map(chr, range(0x20, 0x7F))) + "•◦▪−…·→×–’"
"""A player may type these, or the script print them. Others come from the device's own fonts."""
_OWN_COLOR = re.compile(r"(?:color|background)[\w-]*\s*:(?![^;}]*var\()\s*(?!none|inherit|transparent)\S")


def web_page(edition: Edition, seed: int, report: Report) -> bytes:
    book, labels = edition.book, load_labels(edition.book, report)
    setting = Setting(edition, geometry_of(book.paper, book.columns, book.margins), labels, seed)
    theme = Theme(book.theme, edition, labels, report, ink_saver=False)
    tree = read_tree(theme, setting, report)
    for text in tree.texts:
        frame_tables(text)
    withheld = withheld_tables(edition) if edition.game.has_rules else set()
    sheets = web_sheets(tree, theme, setting, withheld, report)
    rollables = Rollables(edition, labels, withheld)
    sheets = replace(sheets, html=list(map(rollables.with_dice, sheets.html)))
    data: dict[str, Any] = {
        "id": edition.game.id,
        "edition": edition.id,
        "title": tree.title,
        "version": book.version,
        "words": labels,
        "collections": collections_data(tree, labels),
        **rollables.data(tree),
        "rules": sheets.data,
    }
    report.stop_on_errors()
    manuscript = _manuscript(tree, sheets, labels["index"])
    css = _styles(theme, setting, report)
    width, height = COVER_SIZE
    context = {
        "manuscript": manuscript,
        "index_id": INDEX_ID,
        "title": tree.title,
        "places": {term.text: _places(term) for term in tree.index},
        "page": geometry_of(replace(book.paper, width=width, height=height), 1),
        "picture": checked_picture(theme.folder, book.cover, book.cover.at) if book.cover else "",
    }

    def page(css: str) -> str:
        return re.sub(r' data-line="\d+"', "", theme.render("screen.html", css=css.replace("</", "<\\/"), **context))

    game_data = packed(data)
    html = page(_fonts(theme, unescape(page(css)) + game_data) + css)
    return _with_script(with_pictures(html, theme.folder), game_data).encode()


def _with_script(html: str, game_data: str) -> str:
    """The policy comes before any template's text, so no template can undo it. It lets only this one script run."""
    script = joined()
    hash = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"""<meta http-equiv="Content-Security-Policy" content="{POLICY}; script-src 'sha256-{hash}'">"""
    scripts = f'<script type="application/json" id="game-data">{game_data}</script>\n<script>{script}</script>\n'
    before, end, after = html.rpartition("</body>")
    body = before + scripts + end + after if end else html + scripts
    return f'<!doctype html>\n<meta charset="utf-8">\n{policy}\n{body}'


def _styles(theme: Theme, setting: Setting, report: Report) -> str:
    """Light, and then dark, unless the author's CSS has colours of its own that might not read on a dark page."""
    own = "".join(source.text for source in theme.own_css("screen"))
    css = theme.css("screen", page=setting.geometry)
    if _OWN_COLOR.search(own) and "prefers-color-scheme" not in own:
        return f"{css}\nhtml {{ color-scheme: only light }}\n{own}"
    dark = Theme(theme.name, setting.edition, setting.labels, report, ink_saver=False, is_dark=True)
    dark_css = dark.css("screen", page=setting.geometry)
    return f"{css}\n@media screen and (prefers-color-scheme: dark) {{\n{dark_css}\n}}\n{own}"


def _fonts(theme: Theme, text: str) -> str:
    characters = set(text + text.upper() + TYPED_LETTERS)
    if not re.search(r"<(?:code|kbd|pre)\b", text) and CODE_FONT not in theme.families.values():
        theme.faces.pop(CODE_FONT)
    return theme.font_faces(lambda face: data_url("font/ttf", cut_to(face, characters)))


def _places(term: Term) -> dict[str, str]:
    """The sections that a term is found in, each with the id of its first place there."""
    places: dict[str, str] = {}
    for mark in term.marks:
        places.setdefault(mark.section or term.text, mark.id)
    return places


def _manuscript(tree: BookTree, sheets: WebSheets, index_title: str) -> Manuscript:
    """What a theme's `screen.html` is given."""
    units = [Unit(tuple(Block(to_html(block), text.source.at()) for block in text.root)) for text in tree.texts]
    units.append(Unit(tuple(Block(html, Position("")) for html in sheets.html)))
    credits = "\n".join(map(to_html, tree.credits.root)) if tree.credits else ""
    index = [ContentsLine(1, index_title, INDEX_ID)] if tree.index else []
    contents = (*tree.contents, *sheets.contents, *index) if tree.contents else ()
    return Manuscript(tree.title, credits, tuple(units), contents, tree.index)
