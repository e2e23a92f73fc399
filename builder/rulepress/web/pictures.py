"""Puts the game's pictures into the page itself."""

import re
from base64 import b64encode
from urllib.parse import unquote

from rulepress.source.files import Folder
from rulepress.source.metadata import without_metadata
from rulepress.source.photographs import MOST_BYTES, is_turned_webp, small_copy
from rulepress.source.pictures import identify, in_eight_bits

_PICTURE = re.compile(r'(<img [^>]*?src=")(game/[^"]+)')
_WRAPPED = re.compile(r'(<figure[^>]*)><img src="(data:[\w/+;,=]+)"([^>]* data-wrap=""[^>]*></figure>)')


def data_url(media_type: str, data: bytes) -> str:
    return f"data:{media_type};base64,{b64encode(data).decode()}"


def with_pictures(html: str, folder: Folder) -> str:
    return _WRAPPED.sub(_shaped, _PICTURE.sub(lambda img: img[1] + _at_url(folder, img[2]), html))


def _at_url(folder: Folder, url: str) -> str:
    return embedded(folder, unquote(url.removeprefix("game/")))


def embedded(folder: Folder, path: str) -> str:
    data = without_metadata(folder.data(path))
    picture = identify(data, path, None)
    if picture and picture.width and (len(data) > MOST_BYTES or is_turned_webp(data)):
        data = small_copy(in_eight_bits(data) if picture.media_type == "image/png" else data)
        picture = identify(data, path, None)
    return data_url(picture.media_type if picture else "application/octet-stream", data)


def _shaped(figure: re.Match[str]) -> str:
    """Text follows the outline of the picture, which must be named a second time for that."""
    return f'{figure[1]} data-shaped><img src="{figure[2]}" style="shape-outside: url({figure[2]})"{figure[3]}'
