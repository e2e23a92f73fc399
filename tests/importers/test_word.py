import pytest

from importing import imported
from support import run
from word_files import PICTURE, paragraph, table, word_file, words


def converted(body, tmp_path):
    (tmp_path / "book.docx").write_bytes(word_file(paragraph("Top", "berschrift1") + body))
    chapters, _ = imported(tmp_path / "book.docx", tmp_path / "game")
    checked = run("check", tmp_path / "game", "--strict")
    assert checked.exit_code == 0, checked.stderr
    return chapters["01-top.md"].removeprefix("# Top\n").strip()


def test_title_headings_links_notes_and_pictures(tmp_path):
    note = '<w:r><w:footnoteReference w:id="1"/></w:r>'
    body = (
        paragraph("The Mill", "Titel")
        + paragraph("Eels 2", "Verzeichnis1")
        + paragraph(f'<w:hyperlink w:anchor="_Ref1">{words("Below")}</w:hyperlink>{words(" it is safe.")}{note}')
        + paragraph(f'<w:hyperlink r:id="web">{words("Site")}</w:hyperlink>')
        + paragraph(PICTURE)
        + paragraph(f'<w:bookmarkStart w:name="_Ref1"/>{words("Eels")}', "berschrift1")
    )
    assert converted(body, tmp_path) == (
        "[Below](#word-ref1) it is safe.[^1]\n\n[Site](https://example.org/a)\n\n"
        "![An eel](art/picture-1.png){width=20mm}\n\n[^1]: Mostly."
    )
    assert "title: The Mill" in (tmp_path / "game/game.yaml").read_text()
    assert (tmp_path / "game/chapters/02-eels.md").read_text() == "# Eels {#word-ref1}\n"


def test_lists_keep_their_numbers(tmp_path):
    body = paragraph("Eel", listed=1) + paragraph("big", listed=1, level=1) + paragraph("Between.")
    body += paragraph("Pike", listed=1) + paragraph("Then.") + paragraph("Heron", listed=3) + paragraph("Net", listed=2)
    assert converted(body, tmp_path) == "2. Eel\n\n    a) big\n\nBetween.\n\n3. Pike\n\nThen.\n\n7. Heron\n- Net"


def test_merged_cells_become_spans(tmp_path):
    top, below, across = '<w:vMerge w:val="restart"/>', "<w:vMerge/>", '<w:gridSpan w:val="2"/>'
    body = table([("Level", top), ("Slots", across)], [("", below), "1st", "2nd"], ["1", "2", "a|b"])
    assert converted(body, tmp_path) == "| Level | Slots ||\n| ^| 1st | 2nd |\n|---|---|---|\n| 1 | 2 | a\\|b |"


def test_words_stay_words(tmp_path):
    body = paragraph("1. Not *a* list {{ x }} [^2]") + paragraph("::: box")
    body += paragraph(words("Bold: ", "<w:b/>") + words("plain") + words("(odd)", "<w:i/>"))
    assert converted(body, tmp_path) == (
        "1\\. Not \\*a\\* list \\{{ x }} \\[\\^2\\]\n\n\\::: box\n\n**Bold:** plain<em>(odd)</em>"
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"\xd0\xcf\x11\xe0 locked", "not a .docx file, or it has a password"),
        (word_file(paragraph("Cut"))[:400], "is damaged"),
        (word_file("<w:p>"), "is damaged"),
        (word_file("", **{"word/styles.xml": '<!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>'}), "is damaged"),
        (word_file(" " * 31_000_000), "too large once it is unpacked"),
        (word_file(""), "no text to bring over"),
    ],
    ids=["password", "cut short", "bad XML", "entities", "huge", "empty"],
)
def test_a_bad_file_is_refused(data, message, tmp_path):
    (tmp_path / "bad.docx").write_bytes(data)
    result = run("import", tmp_path / "bad.docx", "-o", tmp_path / "game")
    assert result.exit_code == 1
    assert message in result.stderr
    assert not (tmp_path / "game").exists()


NOTE = '<w:r><w:footnoteReference w:id="1"/></w:r>'
RUBY = f"<w:r><w:ruby><w:rt>{words('たい')}</w:rt><w:rubyBase>{words('体')}</w:rubyBase></w:ruby></w:r>"


@pytest.mark.parametrize(
    ("inside", "ours"),
    [
        (words("Table ") + f'<w:fldSimple w:instr="SEQ Table">{words("7")}</w:fldSimple>', "Table 7"),
        (RUBY, "<ruby>体<rt>たい</rt></ruby>"),
        (words("Seen.") + words(" Secret.", "<w:vanish/>") + words(" Too.", '<w:vanish w:val="0"/>'), "Seen. Too."),
        (words("Go!") + f'<w:hyperlink r:id="web">{words("Here")}</w:hyperlink>', "Go\\![Here](https://example.org/a)"),
        (words("Safe") + NOTE + words("(ish)"), "Safe[^1]\\(ish)\n\n[^1]: Mostly."),
        (f'<w:hyperlink r:id="web">{words("Go ")}</w:hyperlink>{words("on")}', "[Go](https://example.org/a) on"),
        (words("One") + "<w:r><w:cr/></w:r>" + words("Two"), "One<br>Two"),
        (
            words("See area") + f'<w:hyperlink w:anchor="a"><w:r><w:tab/></w:r>{words("12")}</w:hyperlink>',
            "See area 12",
        ),
    ],
)
def test_what_stands_within_a_paragraph(inside, ours, tmp_path):
    assert converted(paragraph(inside), tmp_path) == ours


def test_an_equation_keeps_its_meaning_on_one_line(tmp_path):
    def m(tag, *inside):
        return f"<m:{tag}>{''.join(x if x[0] == '<' else f'<m:r><m:t>{x}</m:t></m:r>' for x in inside)}</m:{tag}>"

    half, square = m("f", m("num", "a+b"), m("den", "2")), m("sSup", m("e", "3"), m("sup", "2"))
    inside = m("oMath", half, "+", square, "×", m("d", m("e", "x+1")))
    body = f'<w:p xmlns:m="http://schemas.openxmlformats.org/officeDocument/2006/math">{inside}</w:p>'
    assert converted(body, tmp_path) == "(a+b) / 2+3\\^2×(x+1)"


def test_a_row_that_starts_late_stays_under_its_header(tmp_path):
    late = f'<w:tr><w:trPr><w:gridBefore w:val="1"/></w:trPr><w:tc>{paragraph("5")}</w:tc></w:tr></w:tbl>'
    body = table(["Name", "Cost"]).replace("</w:tbl>", late)
    assert converted(body, tmp_path) == "| Name | Cost |\n|---|---|\n|  | 5 |"


def test_an_outline_level_makes_a_heading(tmp_path):
    body = f'<w:p><w:pPr><w:outlineLvl w:val="1"/></w:pPr>{words("Room #")}</w:p>'
    assert converted(body, tmp_path) == "## Room \\#"
