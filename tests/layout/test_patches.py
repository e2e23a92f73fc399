"""Each change to WeasyPrint is tried with and without, so that one which is no longer needed shows."""

import subprocess
import sys
from io import BytesIO
from types import SimpleNamespace

import pikepdf
import pydyf
import pyphen
import pytest
from PIL import Image, ImageStat
from weasyprint import HTML
from weasyprint.layout import page
from weasyprint.text import line_break

from rulepress.layout.engine import patches
from rulepress.pdf.raster import page_picture


@pytest.fixture
def both(monkeypatch):
    """What `work` gives with all patches, and with all but that of one name in one module."""

    def compare(module, name, work):
        with patches.patched({}):
            ours = work()
        every = patches._changes({})
        others = [change for change in every if (change[0].__name__.rpartition(".")[2], change[1]) != (module, name)]
        assert len(others) == len(every) - 1
        monkeypatch.setattr(patches, "_changes", lambda word_widths: others)
        with patches.patched({}):
            return ours, work()

    return compare


@pytest.fixture
def count_calls(monkeypatch):
    def counted(owner, name, work):
        calls, stock = [], getattr(owner, name)
        with monkeypatch.context() as patch:
            patch.setattr(owner, name, lambda *given, **named: calls.append(name) or stock(*given, **named))
            work()
        return len(calls)

    return counted


def text_boxes(html):
    pages = HTML(string=html).render().pages
    found = (getattr(box, "_box", box) for page in pages for box in page._page_box.descendants(placeholders=True))
    return [box for box in found if hasattr(box, "text")]


def test_no_line_ends_early_before_a_link(both):
    text = "One two three four five six <a href='#a'>seven eight</a>"
    html = "".join(f"<p style='width:{width}px;font:16px sans-serif'>{text}</p>" for width in range(180, 260))
    ours, stock = both("inline", "split_first_line", lambda: [box.text.strip() for box in text_boxes(html)])
    assert ("One" in ours, "One" in stock) == (False, True)


def test_no_line_ends_early_at_a_hyphen_between_bold_words(both):
    text = "<b>Damage</b> is normally one die, off the Health that fits. <b>Recover</b> daily."
    style = "font:16px sans-serif;hyphens:auto"
    html = "".join(f"<p lang=en style='width:{width}px;{style}'>{text}</p>" for width in range(320, 480, 2))
    ours, stock = both(
        "inline", "split_first_line", lambda: sum("is normally one" in box.text for box in text_boxes(html))
    )
    assert stock < ours == 80


def test_a_marker_keeps_off_a_float(both):
    html = "<body style='margin:0'><div style='float:left;width:100px;height:50px'></div><ol><li>item</ol>"
    ours, stock = both("block", "block_box_layout", lambda: text_boxes(html)[0].position_x)
    assert stock < 100 <= ours


STYLES = [
    *("", "font-weight:700", "font-style:italic", "font-size:21px", "font-family:monospace", "letter-spacing:2px"),
    *("word-spacing:9px", "white-space:nowrap", "white-space:pre-wrap", "hyphens:auto", "overflow-wrap:anywhere"),
    *("hyphens:auto;hyphenate-limit-chars:9 6 3", "word-break:break-all", "font-kerning:none"),
    *("font-variant-caps:small-caps", "text-transform:uppercase", "hyphens:auto;hyphenate-character:'~~~'"),
]
CELLS = [
    *("AVATAR Wave", "Wave AVATAR", "incomprehensible a", "half-elf ranger", "go ! now", "1,000 gp", "a\u00a0b c"),
    *("soft\u00adware x", "Schifffahrt und", "<b>Wave</b>s of x", "длинное слово", "“Quoted” (word)"),
]


def test_remembered_word_widths_give_the_tables_of_stock_weasyprint(both):
    row = "".join(f"<td>{cell}" for cell in CELLS)
    html = "".join(
        f'<table lang={language} style="width:1px;{style}"><tr>{row}</table>'
        for language in ("en", "de")
        for style in STYLES
    )
    ours, stock = both(
        "preferred", "split_first_line", lambda: [(box.text, box.position_x, box.width) for box in text_boxes(html)]
    )
    assert ours == stock


def test_a_word_in_a_table_is_measured_once(both, count_calls):
    html = f"<table>{'<tr><td>salt road dune well salt road' * 20}</table>"
    ours, stock = both(
        "preferred", "split_first_line", lambda: count_calls(line_break, "create_layout", lambda: text_boxes(html))
    )
    assert ours < stock / 2


def test_a_language_s_hyphenation_is_looked_up_once(both, count_calls):
    html = f"<p lang=en-CA style='width:90px;hyphens:auto'>{'incomprehensible ' * 30}"

    def lookups():
        before = patches._PYPHEN.language_fallback.cache_info().misses
        direct = count_calls(pyphen, "language_fallback", lambda: text_boxes(html))
        return direct + patches._PYPHEN.language_fallback.cache_info().misses - before

    ours, stock = both("line_break", "pyphen", lookups)
    assert ours <= 3 < 30 <= stock


def test_the_list_of_pages_is_not_made_for_every_tag(both, monkeypatch):
    reads, stock_property = [], pydyf.PDF.page_references
    monkeypatch.setattr(pydyf.PDF, "page_references", property(lambda pdf: reads.append(1) or stock_property.fget(pdf)))

    def count():
        reads.clear()
        HTML(string=f"<html lang=en><title>T</title>{'<p>word' * 50}").write_pdf(pdf_variant="pdf/ua-1")
        return len(reads)

    ours, stock = both("pdf", "add_tags", count)
    assert ours < 5 < 50 < stock


@pytest.mark.skipif(sys.platform != "linux", reason="needs Droid Sans Fallback, which has no bold")
def test_bold_is_thickened_where_an_east_asian_font_has_none(both):
    def ink():
        data = HTML(string='<b style="font: bold 90px Droid Sans Fallback">体力</b>').write_pdf()
        return 255 - ImageStat.Stat(page_picture(data, 0, 400).convert("L")).mean[0]

    ours, stock = both("text", "draw_first_line", ink)
    assert ours > 1.2 * stock


def test_poppler_draws_the_gradient_of_an_svg(both):
    stops = '<stop stop-color="blue"/><stop offset="1" stop-color="navy"/>'
    drawing = f'<linearGradient id="g">{stops}</linearGradient><rect width="400" height="280" fill="url(#g)"/>'
    html = f'<style>@page {{size: 300px}}</style><svg viewBox="0 0 400 280" width="140" height="98">{drawing}</svg>'

    def tiles_touch(data):
        with pikepdf.open(BytesIO(data)) as pdf:
            (tile,) = [item for item in pdf.objects if isinstance(item, pikepdf.Stream) and "/XStep" in item]
            return tile.XStep <= pikepdf.Rectangle(tile.BBox).width + 0.01

    ours, stock = both("svg", "draw_gradient", lambda: HTML(string=html).write_pdf())
    # Not every version of Poppler fails on tiles that touch, so the file is read for them.
    assert (tiles_touch(ours), tiles_touch(stock)) == (False, True)
    drawn = subprocess.run(["pdftoppm", "-r", "70", "-png"], input=ours, capture_output=True, check=True)
    assert Image.open(BytesIO(drawn.stdout)).getpixel((110, 95))[0] == 0


def test_pages_that_bring_no_progress_are_stopped(monkeypatch):
    context = SimpleNamespace(broken_out_of_flow={"figure": (None, None, None, {1: None})})
    monkeypatch.setattr(patches, "remake_page", lambda *given: ("page", {0: {4: None}}))
    with patches.patched({}), pytest.raises(RuntimeError, match="fits on no page"):
        for index in range(10):
            page.remake_page(index, context, None, None)
