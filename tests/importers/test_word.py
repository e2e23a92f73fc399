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
