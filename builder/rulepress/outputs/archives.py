"""Zip files that are the same bytes for the same contents."""

from collections.abc import Iterator, Mapping
from io import BytesIO
from zipfile import ZIP_DEFLATED, ZIP_STORED, ZipFile, ZipInfo


def zipped(contents: Mapping[str, bytes]) -> bytes:
    """A path that ends in `/` is a folder, and its bytes are a zip of what it holds."""
    output = BytesIO()
    with ZipFile(output, "w") as archive:
        for name, data in _files(contents):
            entry = ZipInfo(name)  # Its date is fixed.
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, data, ZIP_STORED if name.endswith(".png") else ZIP_DEFLATED)
    return output.getvalue()


def _files(contents: Mapping[str, bytes]) -> Iterator[tuple[str, bytes]]:
    for path, data in contents.items():
        if path.endswith("/"):
            with ZipFile(BytesIO(data)) as folder:
                yield from ((path + name, folder.read(name)) for name in folder.namelist())
        else:
            yield path, data
