"""All that a page may load: its fonts, data URLs and the game's own files."""

import mimetypes
from urllib.parse import quote, unquote, urlsplit
from urllib.request import DataHandler, Request

from weasyprint.urls import URLFetcher, URLFetcherResponse

from rulepress.diagnostics import fault
from rulepress.source.files import Folder
from rulepress.source.metadata import without_metadata
from rulepress.source.pictures import identify, in_eight_bits
from rulepress.theme.fonts import Face

BASE_URL = "http://rulepress.invalid/"
"""Never requested. Under a file: URL, WeasyPrint would open paths by itself."""


class Fetcher(URLFetcher):  # type: ignore[misc]
    def __init__(self, folder: Folder) -> None:
        super().__init__(allowed_protocols=())
        self.folder = folder
        self.faces: dict[str, Face] = {}

    def font_url(self, face: Face) -> str:
        url = f"{BASE_URL}font/{quote(face.file.family, safe='')}/{face.weight}{'i' if face.file.italic else ''}"
        self.faces[url] = face
        return url

    def fetch(self, url: str, headers: object = None) -> URLFetcherResponse:
        if url in self.faces:
            return URLFetcherResponse(url, self.faces[url].data())
        if url.startswith("data:"):
            with DataHandler().data_open(Request(url)) as response:
                name, data, media_type = "a data URL", response.read(), response.headers.get_content_type()
        elif url.startswith(f"{BASE_URL}game/"):
            name = unquote(urlsplit(url).path.removeprefix("/game/"))
            data, media_type = self.folder.data(name), mimetypes.guess_type(name)[0] or "application/octet-stream"
        else:
            raise fault("only files in the game's folder are loaded")
        picture = identify(data, name, None)
        if picture:
            data = without_metadata(data)
        if picture and picture.media_type == "image/png":
            data = in_eight_bits(data)
        return URLFetcherResponse(url, data, {"Content-Type": picture.media_type if picture else media_type})
