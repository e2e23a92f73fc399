"""The whole book as one HTML file that needs no other."""

import re
from base64 import b64encode
from html import unescape

from rulepress.book.handouts import handouts_of, with_appendix
from rulepress.book.manuscript import INDEX_ID
from rulepress.book.order import chapter_files
from rulepress.book.scope import Setting
from rulepress.layout.engine.press import Press
from rulepress.theme.fonts import cut_to
from rulepress.theme.reading import read_book, read_handout

# This comes before any template's text, so no template can undo it.
PREAMBLE = """<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; font-src data:; \
style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
"""


def _data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def web_page(press: Press, setting: Setting) -> bytes:
    theme = press.theme()
    manuscript = read_book(theme, setting, press.report, paged=False)
    for handout in handouts_of(setting.edition, press.report).values():
        # One that is a chapter too is there already.
        if handout.source.path not in (file.path for file in chapter_files(setting.edition)):
            manuscript = with_appendix(manuscript, read_handout(handout, theme, setting, press.report))
    press.report.stop_on_errors()

    def page(css: str) -> str:
        context = {"manuscript": manuscript, "index_id": INDEX_ID, "css": css.replace("</", "<\\/")}
        return re.sub(r' data-line="\d+"', "", theme.render("screen.html", **context))

    css = theme.css("screen", page=setting.geometry)
    css += "".join(source.text for source in theme.own_css("screen"))
    text = unescape(page(css))
    characters = set(text + text.upper() + "0123456789•◦▪.")
    faces = theme.font_faces(lambda face: _data_url("font/ttf", cut_to(face, characters)))
    whole = re.sub(
        r'(<img [^>]*?src=")(game/[^"]+)', lambda match: match[1] + _data_url(*press.load(match[2])), page(faces + css)
    )
    return (PREAMBLE + whole).encode()
