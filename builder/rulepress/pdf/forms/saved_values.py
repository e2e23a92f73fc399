"""What stands in the fields of a PDF, however the program that saved it arranged them."""

import zlib
from collections.abc import Iterator

from pikepdf import Array, Dictionary, Name, Object, PasswordError, Pdf, PdfError, Stream, String

from rulepress.pdf.files import editing
from rulepress.pdf.forms.pictures import OURS, PICTURE
from rulepress.source import limits


def field_texts(pdf: Pdf) -> dict[str, str]:
    """By name. Some viewers leave the form's list of fields stale or cut short, so what the pages show comes first."""
    form = pdf.Root.get("/AcroForm")
    listed = _dictionaries(form.get("/Fields")) if isinstance(form, Dictionary) else []
    shown = [one for page in pdf.pages for one in _dictionaries(page.obj.get("/Annots")) if _is_widget(one)]
    return _by_name(listed + [kid for field in listed for kid in _dictionaries(field.get("/Kids"))]) | _by_name(shown)


def replaced_pictures(pdf: Pdf) -> list[str]:
    """The names of the picture fields that show something other than what we put there."""
    names = []
    for field in (one for page in pdf.pages for one in _dictionaries(page.obj.get("/Annots")) if _is_widget(one)):
        icon = field.MK.get("/I") if isinstance(field.get("/MK"), Dictionary) else None
        if isinstance(icon, Stream) and "/T" in field and OURS not in icon and not _is_drawn_by_us(icon, field):
            names.append(str(field.T))
    return names


def _is_drawn_by_us(icon: Object, field: Object) -> bool:
    """For a sheet whose pictures are not marked as ours."""
    try:
        drawn = field.AP.N.Resources.XObject.items()
    except AttributeError:
        return False
    return any(name.startswith(PICTURE) and drawing.objgen == icon.objgen for name, drawing in drawn)


def was_written_in(old: bytes, new: bytes) -> bool:
    """Whether a viewer has added to one of our PDFs, or it has entries that its successor lacks."""
    if old.count(b"startxref") > 1:
        return True
    try:
        with editing(old) as before, editing(new) as after:
            wanted = field_texts(after)
            return any(text and text != wanted.get(name) for name, text in field_texts(before).items())
    except (PdfError, PasswordError, ValueError, zlib.error):
        return True


def unpacked(stream: Object) -> bytes:
    """Cut short at the limit, since a small stream can unpack to any size."""
    filters = stream.get("/Filter", Array())
    data = stream.read_raw_bytes()
    for name in filters.as_list() if isinstance(filters, Array) else [filters]:
        if name != Name.FlateDecode:
            raise ValueError(name)
        data = zlib.decompressobj().decompress(data, limits.MANIFEST_BYTES)
    return data


def _dictionaries(array: object) -> list[Object]:
    return [one for one in array.as_list() if isinstance(one, Dictionary)] if isinstance(array, Array) else []


def _is_widget(annotation: Object) -> bool:
    return annotation.get("/Subtype") == Name.Widget


def _by_name(fields: list[Object]) -> dict[str, str]:
    """Of several with one name, the first that is filled in."""
    texts: dict[str, str] = {}
    for field in fields:
        family = list(_with_parents(field))
        name = next((str(one.T) for one in family if "/T" in one), "")
        if name and not texts.get(name):
            value = next((one.V for one in family if "/V" in one), None)
            # Some programs change only how a tick box looks.
            texts[name] = _text(value) or _text(field.get("/AS"))
    return texts


def _with_parents(field: object) -> Iterator[Object]:
    for _ in range(limits.NESTING):
        if not isinstance(field, Dictionary):
            return
        yield field
        field = field.get("/Parent")


def _text(value: object) -> str:
    if isinstance(value, Array):
        return ", ".join(str(item) for item in value.as_list() if isinstance(item, String))
    if isinstance(value, Name):
        return "" if value == Name.Off else str(value)[1:]
    text = str(String(unpacked(value)) if isinstance(value, Stream) else "" if value is None else value)
    return "\n".join(text.splitlines())
