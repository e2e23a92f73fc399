"""The manual, taken apart into its examples."""

import re
import shlex
from dataclasses import dataclass

from books import picture
from rulepress.cli import main
from support import ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```(\w+) ?(\S*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
UNNAMED = {"yaml": "game.yaml", "markdown": "chapters/example.md", "css": "theme/style.css", "html": "theme/sheet.html"}
_FILE_NAME = re.compile(r"(?:#|<!--|\{#|/\*) (\S+\.\w+)(?: -->| #\}| \*/)?\n")
_PICTURE = re.compile(r"(?<![\w/.-])\w[\w/-]*\.(png|jpg|webp|svg)\b")
_DRAWING = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0h9v9z"/></svg>'


@dataclass(frozen=True)
class Section:
    page: str
    title: str
    text: str

    def blocks(self, kind):
        return [body for language, _, body in BLOCK.findall(self.text) if language == kind]

    @property
    def files(self):
        """A block is named by its first line, or after its language on the fence, or else by its language."""
        files = {}
        for language, path, body in BLOCK.findall(self.text):
            named = _FILE_NAME.match(body) if language in UNNAMED else None
            if path := path or (named[1] if named else UNNAMED.get(language)):
                is_front_matter = named and language == "markdown"
                files[path] = body[named.end() :] if is_front_matter else body
        return files

    @property
    def spans(self):
        """Each piece of code in prose or in a table, with the paragraph or row that it stands in."""
        for passage in re.split(r"\n\n|\n(?=\|)", BLOCK.sub("", self.text)):
            for span in re.findall(r"(?<!`)`([^`]+)`(?!`)", passage):
                yield " ".join(span.replace("\\|", "|").split()), passage


def sections_of(page):
    text = page.read_text(encoding="utf-8")
    fenced = [range(*block.span()) for block in BLOCK.finditer(text)]
    heads = [head.start() for head in re.finditer(r"(?m)^## ", text) if not any(head.start() in at for at in fenced)]
    parts = [text[start:end] for start, end in zip([0, *heads], [*heads, len(text)], strict=True)]
    return [Section(page.stem, part.partition("\n")[0].lstrip("# "), part) for part in parts]


def pictures_named(text):
    formats = {"png": "PNG", "jpg": "JPEG", "webp": "WEBP"}
    return {
        found[0]: _DRAWING if found[1] == "svg" else picture(format=formats[found[1]])
        for found in _PICTURE.finditer(text)
        if not found[0].startswith(("theme/", "base/"))
    }


def options_of(name):
    command = main.get_command(None, name)
    return command and {"--help", *(flag for given in command.params for flag in (*given.opts, *given.secondary_opts))}


def unknown_options(line):
    """Of a command line that starts with the command's name."""
    name, *words = shlex.split(re.sub(r"[\[\]]", " ", line), comments=True)
    known = options_of(name)
    return [word for word in words if re.match(r"--?[a-z]", word) and word not in known] if known else [name]
