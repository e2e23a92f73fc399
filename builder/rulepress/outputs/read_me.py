"""The text that opens a release's zip, and tells a buyer which file is for what."""

import posixpath
from collections.abc import Iterator, Mapping
from os.path import commonprefix
from textwrap import fill

from rulepress.game.game import Edition
from rulepress.outputs.orders import Output

WIDTH = 78


def read_me(
    edition: Edition, labels: Mapping[str, str], title: str, files: Mapping[str, Output | str]
) -> dict[str, bytes]:
    """By its name. `files` has, by its path in the zip, each one's output or else the key of the label for it."""
    groups: dict[str, dict[str, list[str]]] = {}
    for path, output in files.items():
        key, name = (output, "") if isinstance(output, str) else output.purpose(edition, labels)
        groups.setdefault(key, {}).setdefault(name, []).append(path)
    version = f", {labels['version']} {edition.book.version}" if edition.book.version else ""
    paragraphs = [f"{title}{version}"]
    if edition.base:
        paragraphs.append(labels["read_me_base"].replace("#", edition.base.book.title))
    paragraphs += ["\n".join([fill(labels[key], WIDTH), *_lines(named)]) for key, named in groups.items()]
    name = "".join(letter for letter in labels["read_me"] if letter.isalnum() or letter in " -") or "read me"
    return {f"{name}.txt": ("\n\n".join(paragraphs) + "\n").encode()}


def _lines(named: Mapping[str, list[str]]) -> Iterator[str]:
    """Files that differ only in their paper and their fields share a line."""
    for name, paths in named.items():
        start = commonprefix(paths)  # noqa: RUF071 (it is the start of their names that is wanted)
        shown = paths[0] if len(paths) == 1 else f"{start}*{posixpath.splitext(paths[0])[1]}"
        yield f"    {name}: {shown}" if name else f"    {shown}"
