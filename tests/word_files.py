"""Small .docx files, written part by part."""

from io import BytesIO
from zipfile import ZIP_DEFLATED, ZipFile

from PIL import Image

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
PACKAGE = "http://schemas.openxmlformats.org/package/2006/relationships"
NAMES = (
    f'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main" xmlns:r="{OFFICE}" '
    'xmlns:wp="http://schemas.openxmlformats.org/drawingml/2006/wordprocessingDrawing" '
    'xmlns:a="http://schemas.openxmlformats.org/drawingml/2006/main" '
    'xmlns:pic="http://schemas.openxmlformats.org/drawingml/2006/picture"'
)
PICTURE = (
    '<w:r><w:drawing><wp:inline><wp:extent cx="720000" cy="720000"/><wp:docPr id="1" name="p" descr="An eel"/>'
    '<a:graphic><a:graphicData><pic:pic><pic:blipFill><a:blip r:embed="eel"/></pic:blipFill></pic:pic>'
    "</a:graphicData></a:graphic></wp:inline></w:drawing></w:r>"
)


def words(text, look=""):
    return f'<w:r><w:rPr>{look}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


def paragraph(inside, style="", listed=None, level=0):
    numbered = f'<w:numPr><w:ilvl w:val="{level}"/><w:numId w:val="{listed}"/></w:numPr>' if listed else ""
    styled = f'<w:pStyle w:val="{style}"/>' if style else ""
    return f"<w:p><w:pPr>{styled}{numbered}</w:pPr>{inside if inside.startswith('<') else words(inside)}</w:p>"


def table(*rows):
    """A cell is its text, or its text and its properties."""
    cells = [[cell if isinstance(cell, tuple) else (cell, "") for cell in row] for row in rows]
    inside = ("".join(f"<w:tc><w:tcPr>{how}</w:tcPr>{paragraph(text)}</w:tc>" for text, how in row) for row in cells)
    return f"<w:tbl>{''.join(f'<w:tr>{row}</w:tr>' for row in inside)}</w:tbl>"


def _level(level, start, style, pattern):
    inside = f'<w:start w:val="{start}"/><w:numFmt w:val="{style}"/><w:lvlText w:val="{pattern}"/>'
    return f'<w:lvl w:ilvl="{level}">{inside}</w:lvl>'


def word_file(body, **more):
    """List 1 counts from 2 with letters under it, list 2 has bullets, and list 3 is list 1 begun again at 7."""
    lists = (
        f'<w:abstractNum w:abstractNumId="1">{_level(0, 2, "decimal", "%1.")}{_level(1, 1, "lowerLetter", "%2)")}'
        f'</w:abstractNum><w:abstractNum w:abstractNumId="2">{_level(0, 1, "bullet", "o")}</w:abstractNum>'
        '<w:num w:numId="1"><w:abstractNumId w:val="1"/></w:num><w:num w:numId="2"><w:abstractNumId w:val="2"/></w:num>'
        '<w:num w:numId="3"><w:abstractNumId w:val="1"/>'
        '<w:lvlOverride w:ilvl="0"><w:startOverride w:val="7"/></w:lvlOverride></w:num>'
    )
    styles = "".join(
        f'<w:style w:type="paragraph" w:styleId="{id}"><w:name w:val="{name}"/></w:style>'
        for id, name in (("Titel", "Title"), ("berschrift1", "heading 1"), ("Verzeichnis1", "toc 1"))
    )
    Image.new("RGB", (8, 8), "teal").save(picture := BytesIO(), "PNG")
    note = paragraph("Mostly.")
    parts = {
        "word/document.xml": f"<w:document {NAMES}><w:body>{body}</w:body></w:document>",
        "word/numbering.xml": f"<w:numbering {NAMES}>{lists}</w:numbering>",
        "word/styles.xml": f"<w:styles {NAMES}>{styles}</w:styles>",
        "word/footnotes.xml": f'<w:footnotes {NAMES}><w:footnote w:id="1">{note}</w:footnote></w:footnotes>',
        "word/_rels/document.xml.rels": f'<Relationships xmlns="{PACKAGE}">'
        f'<Relationship Id="eel" Type="{OFFICE}/image" Target="media/eel.png"/>'
        f'<Relationship Id="web" Type="{OFFICE}/hyperlink" Target="https://example.org/a"/></Relationships>',
        "word/media/eel.png": picture.getvalue(),
    }
    with ZipFile(output := BytesIO(), "w", ZIP_DEFLATED) as package:
        for name, data in (parts | more).items():
            package.writestr(name, data)
    return output.getvalue()
