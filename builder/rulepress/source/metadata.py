"""A picture without what it does not show: a camera's data, comments, thumbnails, an editor's own notes.

The pixels are copied as they are. Saving a JPEG again would blur it, and saving a large PNG again is slow.
"""

import base64
import binascii
import re
import struct
import zlib
from collections.abc import Iterator
from io import BytesIO
from urllib.parse import unquote_to_bytes

from PIL import ExifTags, Image

from rulepress.source.layers import visible_drawing

PNG_CHUNKS = (b"IHDR", b"PLTE", b"IDAT", b"tRNS", b"gAMA", b"cHRM", b"sRGB", b"iCCP", b"sBIT", b"pHYs", b"cICP")
ANIMATION_CHUNKS = (b"acTL", b"fcTL", b"fdAT")
WEBP_CHUNKS = (b"VP8 ", b"VP8L", b"VP8X", b"ALPH", b"ICCP", b"ANIM", b"ANMF")
WEBP_HAS_EXIF, WEBP_HAS_XMP = 0x08, 0x04
JFIF, EXIF, ICC, ADOBE, COMMENT, SCAN, END = 0xE0, 0xE1, 0xE2, 0xEE, 0xFE, 0xDA, 0xD9
_MARKER = re.compile(rb"\xff([^\x00\xd0-\xd8\x01\xff])")


def without_metadata(data: bytes) -> bytes:
    """What says how to show it stays: its colour profile, and which way is up. Anything but a picture is unchanged."""
    try:
        if data.startswith(b"\xff\xd8"):
            return _jpeg(data)
        if data.startswith(b"\x89PNG"):
            return _png(data)
        if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
            return _webp(data)
        if data.startswith(b"GIF8"):
            return _gif(data)
    except (OSError, ValueError, SyntaxError, struct.error):
        return b""  # It is damaged, and whoever draws it says so.
    return visible_drawing(data, cleaned_data_url)


def cleaned_data_url(url: str) -> str:
    head, _, body = url.partition(",")
    data = unquote_to_bytes(body)
    try:
        data = base64.b64decode(data) if head.endswith(";base64") else data
    except binascii.Error:
        return "data:,"
    return f"{head.removesuffix(';base64')};base64,{base64.b64encode(without_metadata(data)).decode()}"


def _orientation(exif: bytes) -> bytes:
    """The camera's data with only that in it, or nothing if the picture is upright."""
    (written := Image.Exif()).load(exif)
    if (turn := written.get(ExifTags.Base.Orientation)) not in range(2, 9):
        return b""
    kept = Image.Exif()
    kept[ExifTags.Base.Orientation] = turn
    return kept.tobytes()


def _jpeg(data: bytes) -> bytes:
    """What follows its end, such as a phone's second picture or a clip, goes too."""
    pieces, place = [data[:2]], 2
    while (marker := _MARKER.search(data, place)) and (kind := marker[1][0]) != END:
        place = marker.end() + struct.unpack_from(">H", data, marker.end())[0]
        body = data[marker.end() + 2 : place]
        if kind == JFIF:
            body = body[:12] + b"\0\0" if body.startswith(b"JFIF\0") else b""
        elif kind == EXIF:
            body = _orientation(body) if body.startswith(b"Exif\0") else b""
        elif JFIF < kind <= COMMENT and kind != ADOBE and not (kind == ICC and body.startswith(b"ICC_PROFILE")):
            body = b""
        if body:
            pieces.append(marker[0] + struct.pack(">H", len(body) + 2) + body)
        if kind == SCAN:
            following = _MARKER.search(data, place)
            pieces.append(data[place : following.start() if following else None])
    return b"".join(pieces) + b"\xff\xd9"


def _png_chunk(name: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + name + body + struct.pack(">I", zlib.crc32(name + body))


def _png(data: bytes) -> bytes:
    pieces, place = [data[:8]], 8
    while place + 8 <= len(data) and (name := data[place + 4 : place + 8]) != b"IEND":
        end = place + 12 + struct.unpack_from(">I", data, place)[0]
        if name in (*PNG_CHUNKS, *ANIMATION_CHUNKS):
            pieces.append(data[place:end])
        elif name == b"eXIf" and (turn := _orientation(data[place + 8 : end - 4])):
            pieces.append(_png_chunk(name, turn.removeprefix(b"Exif\0\0")))
        place = end
    return b"".join(pieces) + _png_chunk(b"IEND", b"")


def _webp_chunks(data: bytes) -> Iterator[tuple[bytes, bytes]]:
    place = 12
    while place + 8 <= len(data):
        name, size = struct.unpack_from("<4sI", data, place)
        body = data[place + 8 : place + 8 + size]
        if name in WEBP_CHUNKS:
            yield name, body
        elif name == b"EXIF" and (turn := _orientation(body)):
            yield name, turn.removeprefix(b"Exif\0\0")
        place += 8 + size + size % 2


def _webp(data: bytes) -> bytes:
    chunks = list(_webp_chunks(data))
    gone = WEBP_HAS_XMP | (0 if b"EXIF" in dict(chunks) else WEBP_HAS_EXIF)
    pieces = [b"WEBP"]
    for name, body in chunks:
        own = bytes([body[0] & ~gone]) + body[1:] if name == b"VP8X" and body else body
        pieces.append(struct.pack("<4sI", name, len(own)) + own + b"\0" * (len(own) % 2))
    whole = b"".join(pieces)
    return b"RIFF" + struct.pack("<I", len(whole)) + whole


def _gif(data: bytes) -> bytes:
    """Its first frame, as a page shows it."""
    with Image.open(BytesIO(data)) as image:
        image.save(output := BytesIO(), "GIF", comment=b"")
    return output.getvalue()
