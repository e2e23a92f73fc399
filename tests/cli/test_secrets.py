"""A marked word wherever an author can type, under every way of hiding it, is in no file for the players."""

import base64
import re
from io import BytesIO
from itertools import count
from zipfile import ZipFile

import openpyxl
import pikepdf
import pytest
from PIL import ExifTags, Image, PngImagePlugin

from books import page_texts
from rulepress.diagnostics import Report
from rulepress.outputs.publish import publish
from rulepress.web.page import web_page
from support import load_edition, run_json, write_game

WORD = re.compile(r"(?i)zqxj[a-z]{3,}\d+")
FOR_THE_GM = [
    "::: only gm\n{}\n:::",
    "::: except standard\n{}\n:::",
    "::: gm\n{}\n:::",
    "::: note GM only\n{}\n:::",
    "> [!gm]\n{quoted}",
    "<details>\n<summary>GM only</summary>\n\n{}\n\n</details>",
    '<div class="gm">\n\n{}\n\n</div>',
    "### Twist (GM only)\n\n{}\n\n### Open",
]
FOR_NOBODY = ["<div hidden>\n\n{}\n\n</div>", '<div style="display:none">\n\n{}\n\n</div>', "word%%\n{}\n%%"]
PLACES = (
    "#### WORD\n\n[WORD]{.index} [WORD](https://example.org/WORD) ![WORD](m.png 'WORD') a^[WORD] b[^WORD]\n\n"
    "[^WORD]: WORD\n\n| WORD |\n|---|\n| WORD |\n\n- WORD\n\n::clock 4 title=WORD"
)


class Words:
    """Each is new, and says where it was typed. Those for the GM are remembered."""

    def __init__(self):
        self.numbers, self.gms = count(), []

    def hidden(self, place):
        return f"zqxj{place}{next(self.numbers)}"

    def gm(self, place):
        self.gms.append(self.hidden(place))
        return self.gms[-1]

    def text(self, place, places=PLACES):
        blocks = []
        for way in (*FOR_THE_GM, *FOR_NOBODY):
            text = places.replace("WORD", self.gm(place) if way in FOR_THE_GM else self.hidden(place))
            blocks.append(way.format(text, quoted="\n".join(f"> {line}" for line in text.split("\n"))))
        row = f"| Open | {self.gm('column')} | |\n| {self.gm('row')} | | gm |"
        inline = f"Open [{self.gm('span')}]{{.gm}} <!-- {self.hidden('comment')} -->"
        return "\n\n".join([*blocks, f"| Room | GM only | Only |\n|-|-|-|\n{row}", inline])


def photograph(format, words):
    camera, texts = Image.Exif(), PngImagePlugin.PngInfo()
    camera[ExifTags.Base.Artist], camera[ExifTags.Base.Orientation] = words.hidden(format), 1
    camera.get_ifd(ExifTags.IFD.GPSInfo)[ExifTags.GPS.GPSAreaInformation] = words.hidden("gps").encode()
    texts.add_text("Comment", words.hidden(format))
    extra = {"pnginfo": texts, "comment": words.hidden(format), "xmp": words.hidden(format).encode()}
    Image.new("RGB", (40, 30), "teal").save(file := BytesIO(), format, exif=camera, **extra)
    return file.getvalue() + (words.hidden("trailer").encode() if format == "JPEG" else b"")


def drawing(words):
    inside = base64.b64encode(photograph("JPEG", words)).decode()
    return f"""<svg xmlns="http://www.w3.org/2000/svg" xmlns:i="http://www.inkscape.org/namespaces/inkscape"
        viewBox="0 0 90 30" i:export-filename="/home/{words.hidden("path")}.png"><!-- {words.hidden("svg")} -->
        <metadata>{words.hidden("svg")}</metadata><style>.off {{ display: none }}</style>
        <g id="{words.hidden("name")}"><image width="9" height="9" href="data:image/jpeg;base64,{inside}"/></g>
        <g style="display:none"><text y="9">{words.hidden("layer")}</text></g>
        <g class="off"><text y="9">{words.hidden("layer")}</text></g>
        <text y="9" opacity="0">{words.hidden("layer")}</text>
        <g i:label="GM only"><text y="20">{words.gm("layer")}</text></g></svg>"""


def workbook(words):
    book = openpyxl.Workbook()
    for row in (["Name", "Price", "Plan"], ["Lamp", 2, words.hidden("workbook")]):
        book.active.append(row)
    book.active.column_dimensions["C"].hidden = True
    book.save(file := BytesIO())
    return file.getvalue()


def game_files(words):
    indented = "\n".join(f"          {line}" for line in words.text("entry", "WORD").split("\n"))
    rules = f"""title: Salt %%{words.hidden("title")}%%
paper: a5
language: en
pregens: 1
cover: a.jpg
logo: a.png
credits: "Ada %%{words.hidden("credits")}%%"
handouts: [handouts]
attributes: {{Grit: {{roll: 3d6, description: "Nerve <!-- {words.hidden("description")} -->"}}}}
choices: {{Tool: {{collection: tools}}, Ware: {{collection: wares}}}}
derived: {{Load: tool.weight + ware.price}}
cards: {{Foes: {{collection: foes}}}}
tables: {{Fates: {{rows: {{6 or less: {words.gm("table")}, 7+: Spared}}}}}}
rolls: {{doom: {{roll: 2d6, outcomes: fates}}}}
collections:
  wares: {{from: wares.xlsx}}
  tools: {{from: tools.csv}}
  foes:
    entries:
      {words.gm("name")}: {{only: gm, text: {words.gm("entry")}}}
      Rat:
        text: |
{indented}
"""
    pictures = " ".join(f"![A](a.{ending})" for ending in ("jpg", "png", "webp", "gif", "svg"))
    embedded = f"![A](data:image/png;base64,{base64.b64encode(photograph('PNG', words)).decode()})"
    printed = "::entries foes\n\n::entries tools\n\n::entries wares\n\n::table attributes\n\n::pregens"
    files = {
        "game.yaml": rules,
        "editions/gm.yaml": "tags: [gm]",
        "tools.csv": f"Name,Weight,Only\nRope,1,\n{words.gm('csv')},2,gm",
        "wares.xlsx": workbook(words),
        "chapters/a.md": f"# Rules\n\n{pictures}\n\n{embedded}\n\n{printed}\n\n::: gm\n::table fates\n:::",
        "chapters/b.md": f"# More\n\n{words.text('chapter')}",
        "reference.md": words.text("reference", "WORD"),
        "handouts/moves.md": f"# Moves\n\n{words.text('handout', 'WORD')}",
        "m.png": photograph("PNG", words),
        "a.svg": drawing(words),
        **{f"a.{ending}": photograph(format, words) for ending, format in ENDINGS.items()},
    }
    for folder in ("chapters", "handouts"):
        for line in ("only: gm", "tags: [gm]", "gm_only: true", "draft: true", "publish: false", "published: false"):
            word = words.gm("file") if "gm" in line else words.hidden("draft")
            files[f"{folder}/{word}.md"] = f"---\n{line}\n---\n# {word}"
    return files


ENDINGS = {"jpg": "JPEG", "png": "PNG", "webp": "WEBP", "gif": "GIF"}


def words_in(data):
    """In its bytes, in all that is packed into it, and on its pages."""
    found = set(WORD.findall(re.sub(rb"\0|base64,[\w+/]+", b"", data).decode("latin-1") if is_plain(data) else ""))
    if data.startswith(b"PK"):
        with ZipFile(BytesIO(data)) as archive:
            for name in archive.namelist():
                found |= {*WORD.findall(name), *words_in(archive.read(name))}
    elif data.startswith(b"%PDF"):
        found |= set(WORD.findall(" ".join(page_texts(data))))
        with pikepdf.open(BytesIO(data)) as pdf:
            for item in pdf.objects:
                if isinstance(item, pikepdf.Stream):
                    is_jpeg = item.get("/Filter") == "/DCTDecode"
                    found |= words_in(item.read_raw_bytes() if is_jpeg else item.read_bytes())
                elif isinstance(item, pikepdf.Dictionary | pikepdf.Array):
                    text = re.sub(
                        rb"<((?:[0-9a-f]{2})+)>", lambda hex: bytes.fromhex(hex[1].decode()), item.unparse(True)
                    )
                    found |= words_in(text)
    for packed in re.findall(rb"data:image/[\w+]+;base64,([\w+/=]+)", data):
        found |= words_in(base64.b64decode(packed))
    return {word.lower() for word in found}


def is_plain(data):
    return not data.startswith((b"PK", b"%PDF"))


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    words = Words()
    return write_game(tmp_path_factory.mktemp("secrets") / "salt", game_files(words)), set(words.gms)


def test_no_file_of_the_players_release_holds_a_secret(game):
    folder, _ = game
    paths = publish(folder, folder.parent / "out", report=Report())
    names = " ".join(ZipFile(paths[0]).namelist())
    assert all(part in names for part in (".html", "sheets/", "cards/", "handouts/", "reference"))
    assert {path.name: found for path in paths if (found := words_in(path.read_bytes()))} == {}


def test_no_command_prints_one(game):
    party = run_json("roll", game[0], "-n", 20, "--seed", 1)
    assert {character["values"]["tool"] for character in party} == {"Rope"}
    assert not WORD.findall(repr(party))


def test_the_gm_gets_what_is_theirs_and_no_more(game):
    folder, gms = game
    assert words_in(web_page(load_edition(folder, "gm"), 1, Report())) == gms
