"""What PDF/X-1a:2001 asks of a file beyond its colours: PDF 1.3, its identifiers and an output intent."""

from dataclasses import dataclass
from io import BytesIO

import pikepdf
from fontTools.ttLib import TTFont
from pikepdf import Array, Dictionary, Name, Pdf, Stream, String

DATE = "D:20000101000000Z"
"""The standard asks for dates. They are fixed, so that the same book is the same bytes."""
NEWEST_PROFILE = 2
"""PDF 1.3 cannot hold a profile of ICC version 4."""


@dataclass(frozen=True)
class Intent:
    """The press that a file is made for."""

    condition: str
    """Its name in the ICC's registry, which the standard takes in place of a profile."""
    profile: bytes | None = None

    @property
    def embeds_profile(self) -> bool:
        return self.profile is not None and self.profile[8] <= NEWEST_PROFILE


def saved_as_pdfx(pdf: Pdf, intent: Intent) -> bytes:
    entry = Dictionary(Type=Name.OutputIntent, S=Name.GTS_PDFX)
    if intent.profile and intent.embeds_profile:
        entry.OutputConditionIdentifier, entry.Info = "Custom", "The embedded profile"
        entry.DestOutputProfile = pdf.make_stream(intent.profile, N=4)
    else:
        # pikepdf would take a subclass of str, as the text from a YAML file is, for a list of letters.
        entry.OutputConditionIdentifier = entry.Info = String(intent.condition)
        entry.RegistryName = "http://www.color.org"
    pdf.Root.OutputIntents = Array([entry])
    info = pdf.docinfo
    info.Title = str(info.get("/Title", "")) or "Untitled"
    info.GTS_PDFXVersion, info.GTS_PDFXConformance = "PDF/X-1:2001", "PDF/X-1a:2001"
    info.CreationDate, info.ModDate, info.Trapped = DATE, DATE, Name("/False")
    for page in pdf.pages:
        page.obj.TrimBox = page.trimbox
    _unwrap_fonts(pdf)
    output = BytesIO()
    pdf.save(output, force_version="1.3", deterministic_id=True, object_stream_mode=pikepdf.ObjectStreamMode.disable)
    return output.getvalue()


def _unwrap_fonts(pdf: Pdf) -> None:
    """PDF 1.3 knows the outlines inside an OpenType font, but not the font around them, nor a font's family."""
    for item in pdf.objects:
        if isinstance(item, Dictionary) and item.get("/Type") == Name.FontDescriptor and "/FontFamily" in item:
            del item.FontFamily
        if isinstance(item, Stream) and item.get("/Subtype") == Name.OpenType:
            font = TTFont(BytesIO(item.read_bytes()))
            if "CFF " in font:
                item.write(font.getTableData("CFF "))
                item.Subtype = Name.CIDFontType0C
