from textwrap import dedent

import pytest
import yaml

from importing import imported
from support import run

BREW = r"""```metadata
title: Untitled brew
description: Eels and worse.
renderer: V3
theme: 5ePHB
```

```css
.page { width: 210mm; height: 296.8mm }
```

{{frontCover}}
{{logo ![](/assets/logo.svg)}}

# The Drowned Mill
## A damp adventure
___
{{banner HOMEBREW}}
{{footnote
  For four heroes
}}
![Fog](https://example.org/fog.png){position:absolute,bottom:0}

\page

{{toc,wide
# Contents
- #### [{{ The Race}}{{ 3}}](#p3)
}}

\page

# The Race
The wheel {{pen,color:red,font-family:"old type" still *turns*}}. See [the eel](#p4).
{color:blue}

{{note
##### Wet floors
Everyone slips.
}}

{{classTable,frame,wide
##### The Miller
| Level | Slots ||
|      ^| 1st | 2nd |
|:-----:|:---:|:---:|
| 1st   | 2   | —   |
}}

{{pageNumber 1}}
{{footnote PART 1 | THE RACE}}
\page

# Foes
{{monster,frame
## Mill Eel
*Large beast*
___
**Vigour**  :: 9
**Threat**  :: 2 {{bonus **Bite** +3}}
___
***Slick.*** It cannot be held.
:
***Cold.*** It never sleeps.
}}
"""


def converted(text, tmp_path):
    (tmp_path / "brew.txt").write_text(f"# Top\n\n{dedent(text)}\n", encoding="utf-8")
    chapters, _ = imported(tmp_path / "brew.txt", tmp_path / "game")
    return "\n".join(line.rstrip() for line in chapters["01-top.md"].removeprefix("# Top\n").strip().split("\n"))


def test_a_brew_becomes_a_game(tmp_path):
    (tmp_path / "mill.md").write_text(BREW, encoding="utf-8")
    chapters, report = imported(tmp_path / "mill.md", tmp_path / "game")
    assert yaml.safe_load((tmp_path / "game/game.yaml").read_text(encoding="utf-8")) == {
        "title": "The Drowned Mill",
        "subtitle": "A damp adventure",
        "description": "Eels and worse.",
        "credits": "HOMEBREW\n\nFor four heroes",
        "theme": "fantasy",
        "paper": "a4",
    }
    assert list(chapters) == ["01-the-race.md", "02-foes.md"]
    assert "The wheel still *turns*. See [the eel](#foes).\n\n::: note Wet floors\n" in chapters["01-the-race.md"]
    assert "| Level | Slots ||\n|  ^| 1st | 2nd |\n" in chapters["01-the-race.md"]
    assert "::: statblock\n### Mill Eel\n" in chapters["02-foes.md"]
    assert "**Vigour** 9  \n**Threat** 2 **Bite** +3  \n" in chapters["02-foes.md"]
    assert not any(sign in text for text in chapters.values() for sign in ("{{", "}}", "\\page", "{color"))
    assert "mill.md:22:1: the picture https://example.org/fog.png is on the web" in report
    assert "mill.md:24:1: a page break is left out" in report
    assert "the footer “PART 1 | THE RACE” is left out" in report
    assert run("check", tmp_path / "game", "--strict").exit_code == 0


@pytest.mark.parametrize(
    ("typed", "ours"),
    [
        ("<div class='descriptive'>\n**Mist** rises.\n</div>", "::: read-aloud\n**Mist** rises.\n:::"),
        ("<br/>\n**Mist** rises.", "**Mist** rises."),
        ("One.\n```\n```\nTwo.", "One.\n\nTwo."),
        ("One.\n\\pagebreakNum\nTwo.\n\\columnbreak\nThree.", "One.\n\nTwo.\n\nThree."),
        ("<style>\n.phb { color: red }\n</style>\nText.", "Text."),
        ("<div style='margin-top:9px'></div>\n\n##Deep", "## Deep"),
        ("> ##### Ropes\n> They fray.", "::: note Ropes\nThey fray.\n:::"),
        (
            "___\n> ## Rat\n>*Tiny*\n> ___\n> - **Armor** 10\n> - **Bite** 1\n>___\n>|A|B|\n>|:-:|:-:|\n>|1|2|\n>___",
            "::: statblock\n### Rat\n\n*Tiny*\n\n---\n\n**Armor** 10\n**Bite** 1\n\n---\n\n"
            "| A | B |\n| :---: | :---: |\n| 1 | 2 |\n\n---\n:::",
        ),
        ("|A||B|\n|-|-|-|\n|1||2|\nAfter.", "| A | B |\n| --- | --- |\n| 1 | 2 |\n\nAfter."),
        ("Range :: 60 feet", "**Range** 60 feet"),
        ("**Speed** :: 30 | swim 40", "**Speed** 30 | swim 40"),
        ("Prone\n::You crawl.\n::You are hit.", "**Prone**\nYou crawl.\nYou are hit."),
        ("<hr>\n**Mist** rises.", "**Mist** rises."),
        (
            "___\n> ## Rat\n> One.\n> ```\n> ```\n> Two.\n> \\columnbreak\n> Three.",
            "::: statblock\n### Rat\n\nOne.\n\nTwo.\n\nThree.\n:::",
        ),
        ("[foe]: Mill Eel\n\nThe $[foe] waits.", "The Mill Eel waits."),
        ("The 1^st^ H^^2^^O :df_d20:", "The 1<sup>st</sup> H<sub>2</sub>O d20"),
        ("Type `{{note x}}` or {curly words}.", "Type `{{note x}}` or {curly words}."),
        ("```\n{{note\n\\page\n```", "```\n{{note\n\\page\n```"),
        ("{{note\nNever closed.\n\\page\nFree.", "::: box\nNever closed.\n:::\n\nFree."),
        ("{{quote\nSo.\n\n{{attribution Ada}}\n}}", "> So.\n>\n> — Ada"),
    ],
)
def test_each_construct(typed, ours, tmp_path):
    assert converted(typed, tmp_path) == ours


def test_a_local_picture_is_copied_with_its_width(tmp_path):
    (tmp_path / "Eel Map.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    assert converted("![Map](Eel%20Map.svg) {width:100px,float:right}", tmp_path) == (
        "![Map](art/eel-map.svg){.right width=100px}"
    )
    assert (tmp_path / "game/art/eel-map.svg").is_file()


@pytest.mark.parametrize("typed", ["![Map]", "![Map][map]"])
def test_a_picture_given_by_name_is_copied(typed, tmp_path):
    (tmp_path / "eel.svg").write_text('<svg xmlns="http://www.w3.org/2000/svg"/>')
    assert converted(f"{typed}{{width:9px}}\n\n[map]: eel.svg", tmp_path).startswith("![Map](art/eel.svg){width=9px}")


def test_the_page_number_is_no_lost_variable(tmp_path):
    assert converted("Text.\n\n{{pageNumber $[HB_pageNumber]}}", tmp_path) == "Text."
    assert "HB_pageNumber" not in (tmp_path / "game/import-report.txt").read_text(encoding="utf-8")
