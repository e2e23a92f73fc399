from base64 import b64decode

import pytest

from books import picture, read
from rulepress.book.model import Fit

RULES = (
    "constants: {bonus: 2, harm: 1d6}\nevery_attribute: {roll: 3d6}\nattributes: [Grit]\nderived: {Carry: grit * 2}\n"
)


@pytest.fixture
def chapter(make_game):
    return lambda text, **files: read(make_game({"one.md": f"# One\n\n{text}", **files}))


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("{{ bonus }} and {{ signed(bonus - 5) }}", "2 and −3"),
        ("{{ harm }}, {{ score }}, {{ carry }}", "1d6, 3d6, Grit × 2"),
        ("{{ percent(chance(score >= 11)) }}", "50%"),
        ("`{{ bonus }}` and \\{{ bonus }}", "{{ bonus }} and {{ bonus }}"),
        ("<div>{{ bonus * 2 }}</div>", "4"),
        ('{{ "<b>x</b>" }}', "<b>x</b>"),
        ("{{ ada.grit }} {{ ada.name }} {{ ada.carry }}", "15 Ada 30"),
    ],
)
def test_formulas(make_game, written, printed):
    files = {
        "game.yaml": RULES,
        "characters/ada.yaml": "name: Ada\nvalues: {grit: 15}",
        "one.md": f"# One\n\n{written}",
    }
    assert read(make_game(files)).words == f"One {printed}"


def test_unknown_formula_is_an_error_in_a_game_and_text_in_a_manuscript(make_game):
    text = "# One\n\nfirst\nthen {{ bonsu }}"
    game = read(make_game({"game.yaml": RULES, "one.md": text}))
    assert (game.messages, game.problems[0].at.column) == (["4: error: unknown name `bonsu`"], 9)
    bare = read(make_game({"one.md": text}, "bare"))
    assert bare.words.endswith("then {{ bonsu }}")
    assert bare.messages == ["4: warning: `{{ bonsu }}` is printed as typed"]


@pytest.mark.parametrize(
    ("written", "printed"),
    [
        ("Ask <name> about it", "Ask <name> about it"),
        ("if a <b and c> d", "if a <b and c> d"),
        ("<monster>\nGoblin\n</monster>", "<monster> Goblin </monster>"),
        ("before <!-- never closed\n\nafter", "before <!-- never closed after"),
        ("| a |\n|---|\n| b | surplus |", "a b | surplus"),
        ("<table>stray<tr><td>cell</td></tr></table>", "stray cell"),
        ("<textarea>kept</textarea>", "<textarea>kept</textarea>"),
        ("[Sword]: 1d6/hit\n\n[1]: gold", "[Sword]: 1d6/hit [1]: gold"),
        ("Title\n{: .big }\n\ntext{: .x}", "Title text"),
        ("- TOC\n{:toc}\n\ntext", "text"),
        ("a %%private%% b ==bright==", "a b bright"),
        ("a\x0cb\u2028c", "a b c"),
        ('"Roll 3-5," it\'s -1... 2020-01-02', "“Roll 3–5,” it’s −1… 2020-01-02"),
        ("text[^a]\n\n[^a]: outer\n    [^b]: inner\n\n    more[^b]", "text1 1outer more2 2inner"),
        ("`[^a]`\n\n[^a]: unused", "[^a] unused"),
        ("1d6*10 or 2d6*10", "1d6*10 or 2d6*10"),
        ("{: an aside, no markup}", "{: an aside, no markup}"),
        ("## A {-}\n\n## B {#b .unnumbered}\n\n## C {#c and more}", "A B C {#c and more}"),
        ('<div class="page-break">kept</div>', "kept"),
        ("%%\nprivate\n\nnotes\n%%\n\n{% comment %}\n\nx\n{% endcomment %}\ntext ^a1b2c3", "text"),
        ("%% private\nnotes %% kept\n\nalso %%x%%", "kept also"),
        ("<aside>\n**Mind** it\n\n</aside>", "Mind it"),
        ('<div markdown="1">\n*text*\n</div>', "text"),
        ("{{monster,frame\n**Armour** :: 12\n}}\n\n:\n\ntext", "Armour 12 text"),
        ('::: {#a .aside title="Mind it"}\ntext\n:::', "Mind it text"),
        ("> [!info|wide]- Mind\n> it", "Mind it"),
        ("- [ ] pack\n- [x] go", "pack go"),
        ("text[^a]\n\n[^a]: used\n\n[^b]: unused", "text1 unused 1used"),
        ("text[^a]\n\n[^a]: first\n\n[^a]: second", "text1 second 1first"),
    ],
)
def test_no_text_is_lost_and_no_markup_is_printed(chapter, written, printed):
    assert chapter(written).words == f"One {printed}"


@pytest.mark.parametrize("gap", ["", "\n"])
def test_a_drawing_in_the_text_is_a_picture(chapter, gap):
    book = chapter(f'<svg viewBox="0 0 9 9">{gap}<text y="5">A &amp; B</text><script>x</script>{gap}</svg>')
    drawing = b64decode(book.tree.xpath("//figure/img/@src")[0].partition(",")[2]).decode()
    assert ("A &amp; B" in drawing, "script" in drawing, book.messages) == (True, False, [])


def test_what_is_left_out_is_told(chapter):
    book = chapter("<script>alert(1)</script>\n\nsee {% include x %} <style>a{}</style>")
    assert book.words == "One see"
    assert sorted(book.messages) == [
        "3: warning: `<script>` is left out",
        "5: warning: `<style>` is left out",
        "5: warning: a site's `{% … %}` tag is left out",
    ]


def test_lines_that_all_open_with_a_bold_label_stay_lines(chapter):
    book = chapter("**Range:** far\n**Cost:** 2\n\n**Bold** prose that\nis wrapped")
    assert [len(paragraph.findall("br")) for paragraph in book.tree.findall("p")] == [1, 0]


def test_a_labelled_line_that_ends_in_a_break_gets_no_second_one(chapter):
    book = chapter("**AC** 12 <br>\n**HP** 32<BR/>\n**Speed** 30\\\n**Size** small  \n**Wits** 3")
    assert len(book.tree.findall("p/br")) == 4


def test_typed_bullets_start_lines(chapter):
    book = chapter("Pack this:\n• a rope that\nis long\n• a lamp")
    assert [line.tail.split() for line in book.tree.findall("p/br")] == [
        ["•", "a", "rope", "that", "is", "long"],
        ["•", "a", "lamp"],
    ]


@pytest.mark.parametrize(
    ("text", "starts"),
    [
        ("Roll 2d6:\n2. Eel\n3. Pike", ["2.", "3."]),
        ("1-2. Eel\n3-6. Pike that\nbites", ["3–6."]),
        ("Choose:\na) run\nb) hide", ["a)", "b)"]),
        ("The most is\n12. Then stop.", []),
    ],
)
def test_numbered_lines_that_make_no_list_stay_lines(chapter, text, starts):
    assert [line.tail.split()[0] for line in chapter(text).tree.findall("p/br")] == starts


def test_what_is_nearly_markdown_is_told(chapter):
    book = chapter("#Weird West\n\n![Map](art/city map.png)\n\n#tag\n\n::: read aloud\nHush.\n:::")
    assert book.messages == [
        "3: warning: this is not a heading, so it is printed as typed",
        "5: warning: this is not a picture, so it is printed as typed",
    ]
    assert book.texts("div[contains(@class, 'read-aloud')]") == ["Hush."]


def test_html_cannot_carry_script(chapter):
    book = chapter('<p onclick="x()"><a href="javascript:x()" rel="attachment">a</a> <img src=x onerror="x()"></p>')
    assert "x()" not in book.text
    assert "attachment" not in book.text


def test_boxes_nest_and_callouts_and_details_are_boxes(chapter):
    book = chapter(
        "::: example Outer\nfirst\n:::sidebar\ninner\n:::\nlast\n:::\n\n> [!warning] Mind\n> the gap\n\n"
        "<details>\n<summary>More</summary>\n\n*hidden*\n\n</details>"
    )
    assert book.texts("./div") == ["Example Outer first inner last", "Mind the gap", "More hidden"]
    assert book.texts("./div/div[contains(@class, 'plain')]") == ["inner"]


@pytest.mark.parametrize("format", ["PNG", "JPEG", "WEBP"])
def test_pictures_become_figures(chapter, format):
    book = chapter('![A map](<art/the map.img> "The flats"){.wide}', **{"art/the map.img": picture(format=format)})
    assert book.tree.xpath("figure/img/@alt") == ["A map"]
    assert book.texts("figure/figcaption") == ["The flats"]
    assert (book.blocks[1].fit, book.problems) == (Fit.WIDE, [])


def test_missing_remote_and_damaged_pictures_are_placeholders(chapter):
    book = chapter(
        "![Map](no.png)\n\n![Far](https://example.org/a.png)\n\n![Cut](cut.png)\n\n![[good.png|20]]",
        **{"cut.png": picture()[:60], "deep/good.png": picture()},
    )
    assert book.texts("figure/span") == ["Missing picture: Map", "Missing picture: Far", "Missing picture: Cut"]
    assert book.tree.xpath("figure/img/@src") == ["game/deep/good.png"]
    assert [problem.at.line for problem in book.problems] == [3, 5, 7]


def test_a_picture_that_would_run_another_program_is_refused(chapter):
    book = chapter("![x](x.png)", **{"x.png": picture(format="EPS")})
    assert book.messages == ["3: error: `x.png` is in the format EPS"]


@pytest.mark.parametrize("text", ["> " * 200 + "deep", "::: note\n" * 200, "<b>" * 500 + "deep", "[" * 500])
def test_deep_nesting_is_refused_not_cut_off(chapter, text):
    assert "nest" in chapter(text).messages[0]


@pytest.mark.parametrize(
    ("language", "printed"), [("de", "„ja“"), ("fr", "«\u00a0ja\u00a0»"), ("ru-RU", "«ja»"), ("nl", "“ja”")]
)
def test_quotes_follow_the_language(chapter, language, printed):
    assert printed in chapter('"ja"', **{"game.yaml": f"language: {language}"}).blocks[1].html.replace("&#160;", "\xa0")


def test_a_file_as_windows_saves_it_reads_the_same(make_game):
    text = "---\ntitle: First\n---\nSome *text*\n\n::: note Hi\n| a | b |\n|---|---|\n| 1 | 2 |\n:::\n"
    saved = b"\xef\xbb\xbf" + text.rstrip().replace("\n", " \r\n").encode()
    assert read(make_game({"a.md": saved}, "saved")).text == read(make_game({"a.md": text})).text


def test_a_formula_is_printed_without_its_limits(chapter):
    rules = "attributes: {Grit: 3d6}\nderived: {Carry: {formula: grit * 2, min: 8}}"
    assert chapter("{{ carry }}", **{"game.yaml": rules}).words == "One Grit × 2"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("<!-- plot", "3: error: this comment is never closed"),
        ("{% include_relative gear.md %}", "3: error: this tag brings in another file, which only its site can do"),
        ("<!-- open\n\ntext\n\n<!-- shut -->", "3: error: this comment would hide all text up to the end of the next"),
        ("| a |\n|---|\n\n| b |", "6: warning: this row is in no table, so it is printed as typed"),
        ("{{< youtube x >}}", "3: warning: a site's `{{< … >}}` tag is left out"),
        ("<div>\n<p>\n<img src=no.png>", "5: warning: there is no picture `no.png` in the game's folder"),
        ("<table><tr>" + "<td>x" * 61, "3: error: this table has over 60 columns"),
        ("<table><tr>" + "<td>x" * 60 + "<tr>" * 2000, "3: error: the tables of this file have over 120,000 cells"),
        (f"[a]: /{'x' * 50_000}\n\n" + "[a] " * 500, "3: error: the addresses of this file's links come to over 20 MB"),
    ],
    ids=range(9),
)
def test_what_goes_wrong_is_told_with_its_line(chapter, text, message):
    assert chapter(text).messages == [message]


@pytest.mark.parametrize(
    ("tag", "path", "text", "severity"),
    [
        ("{% include gear.html %}", "_includes/gear.html", "<p>Rope</p>", "error"),
        ("{%- include_relative parts/gear.txt -%}", "parts/gear.txt", "Rope", "error"),
        ('{{< readfile file="/gear.txt" >}}', "gear.txt", "Rope", "error"),
        (
            "{% include a.html x=1 %}",
            "_includes/a.html",
            "<script>go()</script><b>{{ include.x }}&nbsp;</b>",
            "warning",
        ),
        ("{% include absent.html %}", "_includes/gear.html", "Rope", "warning"),
    ],
)
def test_a_sites_include_is_refused_if_words_would_be_lost(chapter, tag, path, text, severity):
    (message,) = chapter(tag, **{path: text}).messages
    assert message.startswith(f"3: {severity}: ")


def test_a_sites_own_tag_is_told_of_and_a_blank_to_fill_in_is_not(chapter):
    told = chapter("Roll <dice>[+]</dice> for <name>, \\<x>so</x>.").messages
    assert told == ["3: warning: `<dice>` is no HTML for a page, so it is printed as typed"]


def test_a_drop_cap_takes_its_apostrophe(chapter):
    assert chapter("L'aventure commence ici, loin des routes. " * 8).texts("//span[@class='initial']") == ["L’"]
