"""The web edition in Chromium, on a screen of a phone's size and with the processor slowed."""

import shutil
from statistics import median

from browser import chromium
from generated_spells import write_spell_book
from rulepress.diagnostics import Report
from rulepress.web.page import web_page
from support import load_edition

SLOWER = 4
RUNS = 5
SPELLS = 340
PAINTED = "await new Promise(done => requestAnimationFrame(() => setTimeout(done)));"
USABLE = f"""async () => {{ {PAINTED} return document.querySelector(".app-bar") && performance.now(); }}"""
ANSWERED = f"""async words => {{
    const input = document.querySelector("[type=search]"), start = performance.now();
    input.value = words;
    input.dispatchEvent(new Event("input", {{bubbles: true}}));
    {PAINTED}
    return document.querySelector(".app-results a") && performance.now() - start;
}}"""


def _written(game, path):
    path.write_bytes(web_page(load_edition(game), 1, Report()))
    return path


def web_figures(scratch, spells=None):
    """Rows of what was measured, the figure and the target. `spells` is a CSV file to use for generated ones."""
    write_spell_book(scratch / "web-spells", SPELLS)
    if spells:
        shutil.copy(spells, scratch / "web-spells" / "spells.csv")
        (scratch / "web-spells" / "chapters" / "1.md").unlink()
    game, book = (
        _written("barrowlight", scratch / "game.html"),
        _written(scratch / "web-spells", scratch / "spells.html"),
    )
    with chromium() as page:
        page.set_viewport_size({"width": 390, "height": 780})
        page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": SLOWER})
        loads = []
        for _ in range(RUNS):
            page.goto("about:blank")
            page.goto(game.as_uri())
            loads.append(page.evaluate(USABLE))
        page.goto(f"{book.as_uri()}#/search")
        page.evaluate(USABLE)
        words = page.text_content("main .entry-name").lower()
        searches = [page.evaluate(ANSWERED, words[:end]) for end in range(1, len(words) + 1)]
    html = game.read_bytes()
    added = len(html) - html.index(b'<script type="application/json"')
    return [
        ("Barrowlight's web edition, until it is usable", f"{median(loads) / 1000:.2f} s", "2 s"),
        ("A search of the spells, the slowest letter", f"{max(searches):.0f} ms", "100 ms"),
        ("Its script and rules", f"{added / 1000:.0f} KB", "300 KB"),
    ]
