import re
from collections import Counter
from random import Random

import pytest
from weasyprint import HTML

from books import build_book, page_texts, picture
from rulepress.layout.engine.makeup import flow
from rulepress.layout.engine.measuring.guarantee import find_faults
from support import run


class RandomChapter:
    """Every word is different, so a loss or a repeat shows."""

    def __init__(self, seed):
        self.random, self.count, self.notes = Random(seed), 0, []

    def words(self, fewest, most):
        first, self.count = self.count, self.count + self.random.randint(fewest, most)
        return " ".join(f"w{number}x" for number in range(first, self.count))

    def table(self):
        columns = self.random.choice([2, 3, 9, 14])
        rows = [
            "|".join(self.words(1, 2) for _ in range(columns)) for _ in range(self.random.randint(1, 50 // columns))
        ]
        return "\n".join(
            ["|" + "|".join(["head"] * columns) + "|", "|-" * columns + "|", *(f"|{row}|" for row in rows)]
        )

    def note(self):
        self.notes.append(f"[^{len(self.notes)}]: {self.words(3, 20)}")
        return f"{self.words(3, 30)} [^{len(self.notes) - 1}]"

    def block(self, depth=0):
        def box():
            kind = self.random.choice(["note", "example", "wide", "read-aloud", "odd"])
            inner = "\n\n".join(self.block(depth + 1) for _ in range(self.random.randint(1, 4)))
            return f"::: {kind} {self.words(0, 3)}\n{inner}\n:::"

        makers = [
            lambda: self.words(5, 150),
            lambda: f"{'#' * self.random.randint(2, 4)} Part\n\n{self.words(5, 40)}",
            lambda: "\n".join(f"- {self.words(1, 20)}" for _ in range(self.random.randint(1, 8))),
            lambda: f'![a](a.png "{self.words(1, 5)}"){self.random.choice(["", "{.wide}", "{.left}", "{.right}"])}',
            self.table,
            self.note,
        ]
        return self.random.choice(makers + [box, box, lambda: "\\column"] * (depth == 0))()

    def text(self):
        blocks = [self.block() for _ in range(22)]
        return "\n\n".join(["# Chapter", *blocks, *self.notes])


@pytest.mark.parametrize("seed", range(6))
def test_each_word_of_a_random_chapter_is_printed_once(make_game, seed):
    chapter = RandomChapter(seed)
    game = make_game({"a.md": chapter.text(), "a.png": picture((300, 100 + 150 * seed))})
    pages = page_texts(build_book(game, "--paper", "a5" if seed % 3 == 2 else "letter"))
    assert Counter(re.findall(r"w(\d+)x", "".join(pages))) == Counter(map(str, range(chapter.count)))


@pytest.mark.parametrize(
    ("css", "harm"),
    [
        (".note { display: none }", "be lost"),
        (".note p { visibility: hidden }", "be lost"),
        (".note { font-size: 0 }", "be lost"),
        (".note { position: relative; left: 900px }", "run off the page"),
        (".note { transform: translateY(-900px) }", "run off the page"),
        (".note { height: 4px; overflow: hidden }", "run off the page"),
    ],
)
def test_a_loss_forced_by_css_is_an_error_and_replaces_no_pdf(make_game, css, harm):
    game = make_game({"a.md": "# A\n\nFirst.\n\n::: note\nThe key is under the mat.\n:::"})
    book = build_book(game)
    before = book.read_bytes()
    (game / "theme").mkdir()
    (game / "theme/book.css").write_text(css)
    result = run("build", game, "-o", game.parent / "out")
    assert result.exit_code == 1
    assert f"a.md:6:1: error: this text would {harm}: “The key is under the mat.”" in result.stderr
    assert book.read_bytes() == before


def test_text_over_the_next_column_is_repaired_by_a_wider_layout(make_game):
    rows = "|a|b|\n|-|-|\n|left|farright|"
    css = "td { padding-left: 70mm }"
    layout = page_texts(
        build_book(make_game({"a.md": f"# A\n\n{rows}\n\nafter " * 2, "theme/book.css": css})), "-layout"
    )
    assert [line.split() for line in layout[-1].splitlines() if "left" in line] == [["left", "farright"]] * 2


def test_only_a_word_too_long_for_its_line_is_split(make_game):
    lines = "\n\n".join(f"*{'on ' * count}**Regular failure***" for count in range(16, 34))
    pages = page_texts(build_book(make_game({"a.md": f"# A\n\n{lines}\n\n{'7' * 78}"}), "--paper", "a5"))
    assert "".join(pages).count("Regular") == 18
    assert [len(run) < 70 for run in re.findall("77+", "".join(pages))] == [True, True]


def test_css_that_crashes_the_engine_is_told_without_a_traceback(make_game):
    css = "p { border: 2px solid; border-image: linear-gradient(red, blue) 1 / 1rem }"
    game = make_game({"a.md": "# A\n\nText.", "theme/book.css": css})
    result = run("build", game, "-o", game.parent / "out")
    assert (result.exit_code, "theme/book.css:1:1: error: the layout engine failed" in result.stderr) == (1, True)


def faults_of(html):
    return [(fault.kind, fault.text) for fault in find_faults(HTML(string=html).render())]


def test_weasyprint_s_own_loss_after_column_span_is_seen():
    style = "@page{size:400px 134px;margin:0} body{margin:0;font:13px/17px serif} p{margin:0 0 7px}"
    text = "<p>a<br>b<br>c</p><p>d<br>e<br>f<br>g</p><p>h<br>i<br>j<br>k<br>l</p><h2>lost</h2><p>too</p>"
    html = f"<style>{style} div{{columns:2}} h2{{column-span:all}}</style><div>{text}</div>"
    assert faults_of(html) == [("lost", "lost"), ("lost", "too")]


def test_overprinted_and_doubled_text_is_seen():
    wide = (
        "<div style='columns:2'><p style='white-space:nowrap;break-after:column'>" + "far " * 20 + "</p><p>b</p></div>"
    )
    assert {kind for kind, _ in faults_of(wide)} == {"over the next column", "over other text"}
    assert faults_of("<p style='position:fixed;top:90px'>twice</p><br><p style='break-before:page'>b") == [
        ("doubled", "twice")
    ]


def test_text_on_text_or_on_a_picture_is_seen_but_not_a_shadow_or_a_watermark():
    def over(style, text="above", under="<p>below</p>"):
        return faults_of(f"<style>* {{margin:0}}</style>{under}<p style='position:absolute;top:0;{style}'>{text}</p>")

    assert [kind for kind, _ in over("")] == ["over other text"]
    assert over("", under="<svg width=90 height=90></svg>") == [("over a picture", "above")]
    assert over("", under="<svg width=90 height=90 style='position:relative;z-index:-1'></svg>") == []
    assert over("left:1px", "below") == over("opacity:0.2") == over("transform:rotate(9deg)") == []


@pytest.mark.parametrize(
    ("css", "status", "told"),
    [
        (".note { position: relative; top: -38px }", 1, "error: this text would run over other text"),
        ("figcaption { margin-top: -30px }", 0, "a.md:9:1: warning: this text would run over a picture: “Words”"),
        (
            ".note { float: left } .note:not([data-plain]) p { font-size: 0 }",
            0,
            "a.md:5:1: warning: this is set plainly",
        ),
    ],
)
def test_overprinting_and_a_fallback_are_told_with_their_line(make_game, css, status, told):
    text = '# A\n\nFirst<br>Second<br>Third\n\n::: note\nThe key.\n:::\n\n![a](a.png "Words")'
    game = make_game({"a.md": text, "a.png": picture(), "theme/book.css": css})
    result = run("build", game, "--paper", "a5", "-o", game.parent / "out")
    assert (result.exit_code, told in result.stderr) == (status, True), result.stderr


def test_a_failure_in_columns_is_a_warning_that_names_the_unit(make_game, monkeypatch):
    monkeypatch.setattr(flow, "plan_pages", lambda *given: 1 / 0)
    game = make_game({"a.md": "# A\n\n" + "Some text. " * 90})
    result = run("build", game, "--strict", "-j1", "--no-cache", "-o", game.parent / "out")
    assert result.exit_code == 1
    assert "a.md:1:1: warning: the pages from here on are set plainly in one column" in result.stderr
