"""A small game with one of everything that the web edition makes something of."""

from rulepress.diagnostics import Report
from rulepress.web.page import web_page
from support import load_edition, write_game
from tabs import eventually

FILES = {
    "game.yaml": """
        title: Salt Road
        version: "1"
        language: en
        pregens: 0
        attributes: {Grit: {roll: 3d6}}
        derived: {Carry: grit * 2}
        fields: {Motto: , Level: {type: number, start: 1, max: 5}}
        advancement: {level: {each: {known: {pick: 1}}}}
        choices:
          Calling: [Witch, Priest]
          Known: {collection: spells, pick: 2, where: "has(orders, calling)"}
        tables:
          Gems: {roll: d2, rows: {1: 1d4 rubies, 2: A pearl}}
          Finds: {roll: d6, rows: {1-5: Coins, 6: {table: gems}}}
          Ends: {rows: {8 or less: Costly, 9+: Clean}}
        rolls: {risk(bonus): {roll: 2d6 + bonus, outcomes: ends}}
        collections:
          Spells: {from: spells.csv, fields: {author: {hide: yes}}}
        """,
    "spells.csv": """
        Name,Circle,Orders,Author,Text
        Balm,1,Priest,Ada,It soothes.
        Ward,1,Priest,Ada,It guards.
        Éclair,1,Witch,Ada,It flashes.
        Knot,1,"Witch, Priest",Bo,It binds.
        Hush,2,"Witch, Priest",Bo,It stills.
        Mire,2,Witch,Bo,It holds.
        Dawn,2,Priest,Bo,It wakes.
        Toll,3,Priest,Bo,It calls.
        """,
    "book.md": """
        # Rules

        A fall deals 2d6 + 1 harm.

        ::odds risk bonus=0..2

        ## Weather

        | d4 | Sky |
        |---|---|
        | 1-3 | Rain, with an [[Éclair]] |
        | 4 | Roll on [the omens](#omens) |

        ## Treasure

        ::table finds

        ## Omens

        | d66 | Sign |
        |---|---|
        | 11-36 | A crow |
        | 41-66 | A bell |

        ## Spells

        ::entries spells
        """,
}


def write_page(folder, files=None, **overrides):
    game = write_game(folder / "salt", FILES | (files or {}))
    page = folder / "rulebook.html"
    page.write_bytes(web_page(load_edition(game, **overrides), 1, Report()))
    return page


def visit(tab, url, place="", width=320):
    tab.resize(width, 640)
    tab.goto("about:blank")
    tab.goto(url + place)
    tab.until(".app-bar")
    return tab


def tap(tab, selector, text=""):
    """The first of them that holds the text."""
    click = """([selector, text]) => {
        const it = [...document.querySelectorAll(selector)].find(one => one.textContent.includes(text));
        it?.click();
        return Boolean(it);
    }"""
    eventually(lambda: tab.evaluate(click, [selector, text]))
