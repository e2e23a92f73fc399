"""Small PDFs written by hand, and readings of a printer's file that share no code with rulepress."""

import re
import subprocess
import zlib
from io import BytesIO

import pikepdf
from pikepdf import Array, Dictionary, Name, Stream
from PIL import Image, ImageChops, ImageMath, ImageStat

HELVETICA = {"/Type": Name.Font, "/Subtype": Name.Type1, "/BaseFont": Name.Helvetica}
FORBIDDEN_KEYS = {
    "/AA", "/AcroForm", "/Alternates", "/Annots", "/EmbeddedFiles", "/Encrypt", "/Group", "/HT", "/JS", "/JavaScript",
    "/OC", "/OCProperties", "/OPI", "/OpenAction", "/Ref", "/SMask", "/TR", "/TR2", "/ca", "/CA", "/BM",
}  # fmt: skip
FORBIDDEN_NAMES = {
    "/DeviceRGB", "/CalRGB", "/CalGray", "/Lab", "/ICCBased", "/LZWDecode", "/JBIG2Decode", "/JPXDecode", "/ObjStm",
    "/XRef", "/OpenType", "/PS",
}  # fmt: skip


def page_of(content, resources=lambda pdf: {}, size=(200, 200), trim=None, pages=1):
    """A PDF of one content stream on each page. /F is Helvetica, which is not embedded."""
    with pikepdf.new() as pdf:
        shared = pdf.make_indirect(Dictionary({"/Font": {"/F": HELVETICA}, **resources(pdf)}))
        for number in range(1, pages + 1):
            page = pdf.add_blank_page(page_size=size)
            page.obj.Contents = pdf.make_stream((content(number) if callable(content) else content).encode())
            page.obj.Resources = shared
            if trim:
                page.obj.TrimBox = list(trim(number) if callable(trim) else trim)
        pdf.save(file := BytesIO())
        return file.getvalue()


def image_object(pdf, picture):
    spaces = {"L": Name.DeviceGray, "RGB": Name.DeviceRGB, "RGBA": Name.DeviceRGB, "CMYK": Name.DeviceCMYK}
    data = zlib.compress((picture.convert("RGB") if picture.mode == "RGBA" else picture).tobytes())
    stream = pdf.make_stream(data, Subtype=Name.Image, Width=picture.width, Height=picture.height, BitsPerComponent=8)
    stream.ColorSpace, stream.Filter = spaces[picture.mode], Name.FlateDecode
    if picture.mode == "RGBA":
        stream.SMask = image_object(pdf, picture.getchannel("A"))
    return stream


def photograph(width, height):
    """Every hue, hard edges, and the deep shadows that take the most ink."""
    ramp = Image.linear_gradient("L").resize((width, height))
    detail = Image.effect_mandelbrot((width, height), (-1.6, -1, 0.6, 1), 40)
    picture = Image.merge("RGB", (detail, ramp, Image.radial_gradient("L").resize((width, height))))
    for place, colour in enumerate(["black", "navy", "white", "#200000"]):
        picture.paste(colour, (place * width // 4, 0, (place + 1) * width // 4, height // 5))
    return picture


def orb(size):
    """Solid in the middle, and clear at the corners."""
    picture = Image.new("RGB", (size, size), "#c02020")
    picture.putalpha(Image.radial_gradient("L").resize((size, size)).point(lambda level: min(255, 2 * (220 - level))))
    return picture


def encoded(picture, format):
    picture.save(file := BytesIO(), format)
    return file.getvalue()


def _output_of(command, data):
    return BytesIO(subprocess.run(command, input=data, capture_output=True, check=True).stdout)


def seen(data, number=1, ppi=72):
    return Image.open(_output_of(["pdftoppm", "-r", str(ppi), "-f", str(number), "-l", str(number), "-"], data))


def plates(data, ppi=72):
    """Each page in CMYK, as Ghostscript separates it."""
    output = _output_of(["gs", "-q", "-sDEVICE=pamcmyk32", f"-r{ppi}", "-o", "-", "-"], data)
    while header := b"".join(iter(lambda: output.readline().replace(b"ENDHDR\n", b""), b"")):
        size = tuple(int(re.search(rb"%s (\d+)" % word, header)[1]) for word in (b"WIDTH", b"HEIGHT"))
        yield Image.frombytes("CMYK", size, output.read(size[0] * size[1] * 4))


def ink_at(page, x, y):
    """In per cent, at a point counted from the lower left corner of a page at 72 ppi."""
    return tuple(round(level / 2.55) for level in page.getpixel((x, page.height - y)))


def heaviest_ink(data, ppi=72):
    sums = (
        ImageMath.lambda_eval(
            lambda i: i["c"] + i["m"] + i["y"] + i["k"], **dict(zip("cmyk", page.split(), strict=True))
        )
        for page in plates(data, ppi=ppi)
    )
    return max(total.getextrema()[1] for total in sums) / 2.55


def difference(one, other):
    """The mean difference of two pictures, of 255."""
    return max(ImageStat.Stat(ImageChops.difference(one, other)).mean)


def _everything_in(item):
    yield item
    children = (
        item.items() if isinstance(item, Dictionary | Stream) else enumerate(item) if isinstance(item, Array) else ()
    )
    for _, child in children:
        if not getattr(child, "is_indirect", False):
            yield from _everything_in(child)


def against_pdfx(data):
    """All that a walk of every object finds and PDF/X-1a:2001 forbids or misses."""
    found = set() if data.startswith(b"%PDF-1.3") else {"version"}
    with pikepdf.open(BytesIO(data)) as pdf:
        drawings = [page.obj for page in pdf.pages]
        for item in (item for top in [pdf.trailer, *pdf.objects] for item in _everything_in(top)):
            if isinstance(item, Name):
                found |= FORBIDDEN_NAMES & {str(item)}
            elif isinstance(item, Dictionary | Stream):
                found |= FORBIDDEN_KEYS & item.keys()
                if item.get("/Subtype") == Name.Form or item.get("/PatternType") == 1:
                    drawings.append(item)
                if item.get("/Type") == Name.FontDescriptor and not any("FontFile" in key for key in item):
                    found.add("font")
        for drawing in drawings:
            found |= {str(order.operator) for order in pikepdf.parse_content_stream(drawing, "rg RG BX EX ri PS")}
        for page in pdf.pages:
            media, trim = (pikepdf.Rectangle(page.obj[key]) for key in ("/MediaBox", "/TrimBox"))
            if not trim <= pikepdf.Rectangle(page.bleedbox) <= media or "/ArtBox" in page.obj:
                found.add("boxes")
        info, (intent,) = pdf.docinfo, pdf.Root.OutputIntents
        labels = info.GTS_PDFXVersion, info.GTS_PDFXConformance, info.Trapped, intent.S
        if labels != ("PDF/X-1:2001", "PDF/X-1a:2001", Name("/False"), Name.GTS_PDFX):
            found.add("labels")
        if not (
            info.Title and info.CreationDate and info.ModDate and pdf.trailer.ID and intent.OutputConditionIdentifier
        ):
            found.add("identifiers")
        if not {"/RegistryName", "/DestOutputProfile"} & intent.keys():
            found.add("intent")
    return found
