"""Opens a .docx file within limits, and hands it to Mammoth with its list numbers written out."""

import zlib
from dataclasses import dataclass
from io import BytesIO
from typing import Any
from xml.parsers.expat import ExpatError
from zipfile import BadZipFile, ZipFile

from lxml import etree
from mammoth import docx

from rulepress.diagnostics import Position, fault
from rulepress.importers.word.numbering import Numbering
from rulepress.importers.word.rewriting import rewrite
from rulepress.importers.word.styles import Styles
from rulepress.source import limits

DRAWING = "{http://schemas.openxmlformats.org/drawingml/2006/main}"
DUBLIN_CORE = "{http://purl.org/dc/elements/1.1/}"
UNREADABLE = (
    *(BadZipFile, zlib.error, EOFError, OSError, NotImplementedError, RuntimeError, etree.XMLSyntaxError, ExpatError),
    *(LookupError, ValueError, AttributeError, TypeError),
)
"""What a damaged package can raise."""


@dataclass(frozen=True)
class WordFile:
    document: Any
    """Mammoth's tree of paragraphs, runs and tables."""
    title: str
    author: str
    unread: list[str]
    """Mammoth's words for what it passed over."""


def open_word_file(data: bytes, at: Position) -> WordFile:
    if not data.startswith(b"PK"):
        hint = "Open it in Word, remove any password, and save it as a Word Document (.docx)."
        raise fault("this is not a .docx file, or it has a password", at, hint)
    try:
        with ZipFile(BytesIO(data)) as package:
            _check_size(package, at)
            return _read(package)
    except UNREADABLE:
        raise fault("this Word file is damaged", at, "Open it in Word, and save it again.") from None


def _check_size(package: ZipFile, at: Position) -> None:
    members = package.infolist()
    text = sum(member.file_size for member in members if not member.filename.startswith("word/media/"))
    whole = sum(member.file_size for member in members)
    if len(members) > limits.FILES or text > limits.WORD_TEXT_BYTES or whole > limits.WORD_BYTES:
        hint = f"The limit is {limits.WORD_TEXT_BYTES // 10**6} MB of text, and {limits.WORD_BYTES // 10**6} MB in all."
        raise fault("this Word file is too large once it is unpacked", at, f"{hint} Split it.")


def _xml(package: ZipFile, name: str) -> Any:
    if name not in package.namelist():
        return etree.Element("none")
    return etree.fromstring(package.read(name), etree.XMLParser(resolve_entities=False, no_network=True))


def _read(package: ZipFile) -> WordFile:
    styles = Styles(_xml(package, "word/styles.xml"))
    numbering = Numbering(_xml(package, "word/numbering.xml"), styles)
    copy, unread = BytesIO(), []
    with ZipFile(copy, "w") as marked:
        for name in dict.fromkeys(package.namelist()):
            data = package.read(name)
            if name.endswith((".xml", ".rels")) and (b"<!DOCTYPE" in data or b"\0" in data):
                raise ValueError(name)  # Word writes neither, and entities could unpack to any size.
            if name.startswith(("word/document", "word/footnotes", "word/endnotes")) and name.endswith(".xml"):
                part = _xml(package, name)
                rewrite(part, styles, numbering)
                kinds = {one.get("uri", "").rpartition("/")[2] for one in part.iter(f"{DRAWING}graphicData")}
                unread += [f"A {kind} was ignored" for kind in sorted(kinds & {"chart", "diagram"})]
                data = etree.tostring(part)
            marked.writestr(name, data)
    result = docx.read(copy)
    core = _xml(package, "docProps/core.xml")
    title, author = (core.findtext(f"{DUBLIN_CORE}{key}") or "" for key in ("title", "creator"))
    return WordFile(result.value, title, author, [*unread, *(message.message for message in result.messages)])
