"""A theme is a chain of folders: the game's own theme/, a bundled theme, and the base."""

import re
import traceback
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import cached_property
from types import CodeType
from typing import Any
from urllib.parse import quote

import jinja2
from jinja2 import nodes
from jinja2.bccache import Bucket
from jinja2.exceptions import SecurityError
from jinja2.sandbox import ImmutableSandboxedEnvironment
from markupsafe import Markup

from rulepress.book.parts import with_nested
from rulepress.diagnostics import Position, Report, RulepressError, fault
from rulepress.game.game import Edition
from rulepress.markdown.typography import curled
from rulepress.source import limits
from rulepress.source.files import TEMPLATES, Source, digest, read_source
from rulepress.source.fonts import files_named, packaged_files
from rulepress.source.pictures import checked_picture
from rulepress.source.yaml import parse_yaml
from rulepress.theme import fonts
from rulepress.theme.palette import dark_colors

CODE_FONT = "Source Code Pro"
"""The system's own would make page breaks differ between machines."""
LAYERS = {
    "book": ["text", "entries", "book"],
    "screen": ["text", "entries", "screen"],
    "sheet": ["sheet", "sheet-parts"],
}
ART_LAYERS = {"book": ["art", "book-art", "text-size"], "screen": ["art", "screen-art", "screen-app", "screen-sheet"]}
"""These come last. An author overrides them in the files of the other layers."""
_USUAL_START = 'A template usually starts with {% extends "theme/NAME.html" %} and overrides one block.'
_REFERENCES = (nodes.Extends, nodes.Include, nodes.Import, nodes.FromImport)


class _Sandbox(ImmutableSandboxedEnvironment):
    intercepted_binops = frozenset(["*", "**"])

    def call_binop(self, context: Any, operator: str, left: Any, right: Any) -> Any:
        repeats = operator == "*" and not all(isinstance(side, int | float) for side in (left, right))
        sizes = [abs(side) if isinstance(side, int | float) else len(side) for side in (left, right)]
        if (repeats and sizes[0] * sizes[1] > limits.TEXT_BYTES) or (operator == "**" and sizes[1] > 64):
            raise SecurityError("this result would be too large")
        return super().call_binop(context, operator, left, right)


class _CompiledTemplates(jinja2.BytecodeCache):
    """Each file of a build has a theme of its own, but a process compiles each template only once."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code


_COMPILED = _CompiledTemplates()


def mix(color: str, other: str, share: float) -> str:
    """`color` with a share of `other`, since WeasyPrint has no color-mix()."""
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(first + (second - first) * share) for first, second in pairs).hex()


def legible_on(color: str) -> str:
    red, green, blue = bytes.fromhex(color[1:])
    return "#111111" if 0.299 * red + 0.587 * green + 0.114 * blue > 150 else "#ffffff"


def svg_url(drawing: str) -> str:
    return Markup(f'url("data:image/svg+xml,{quote(" ".join(drawing.split()))}")')


class Theme:
    def __init__(
        self,
        name: str,
        edition: Edition,
        labels: Mapping[str, str],
        report: Report,
        ink_saver: bool,
        is_dark: bool = False,
    ) -> None:
        self.name, self.folder, self.ink_saver = name, edition.game.folder, ink_saver
        self._own: dict[str, Source] = {}
        book = edition.book
        defaults: Any = parse_yaml(read_source(TEMPLATES / name / "theme.yaml"), report)
        self.colors = {str(key): str(color) for key, color in (defaults["colors"] | dict(book.colors)).items()}
        if is_dark:
            self.colors = dark_colors(
                book.colors, {str(key): str(color) for key, color in defaults["dark_colors"].items()}
            )
        self.families = {str(role): str(family) for role, family in defaults["fonts"].items()}
        self.faces = self._find_faces(edition, report)
        stacks = {
            role: Markup(", ".join(f'"{name}"' for name in dict.fromkeys([family, fonts.LAST_RESORT])) + ", sans-serif")
            for role, family in self.families.items()
        }
        self._jinja = _Sandbox(
            loader=jinja2.FunctionLoader(self._load),
            autoescape=jinja2.select_autoescape(["html", "svg"]),
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            # Jinja applies filters to constants as it compiles, and `mix` is another in the dark.
            bytecode_cache=None if is_dark else _COMPILED,
        )
        self._jinja.filters.update(
            mix=self._mix_in_the_dark if is_dark else mix, legible_on=legible_on, svg_url=svg_url
        )
        logo = checked_picture(self.folder, book.logo, book.logo.at) if book.logo else ""
        book = replace(
            book, title=curled(book.title), subtitle=curled(book.subtitle), description=curled(book.description)
        )
        self._jinja.globals.update(
            book=book,
            labels=dict(labels),
            colors=self.colors,
            fonts=stacks,
            logo=logo,
            ink_saver=ink_saver,
            is_dark=is_dark,
        )

    def _mix_in_the_dark(self, color: str, other: str, share: float) -> str:
        """Styles fade a colour by mixing it with white, by which they mean the paper."""
        return mix(color, self.colors["paper"] if other == "#ffffff" else other, share)

    @cached_property
    def own_files(self) -> dict[str, str]:
        """The digest of each file in the game's theme/ that can be read."""
        digests = {}
        for path in self.folder.files("theme", ("",)):
            with suppress(RulepressError):
                digests[path] = digest(self.folder.data(path))
        return digests

    def _find_faces(self, edition: Edition, report: Report) -> dict[str, list[fonts.Face]]:
        files = {}
        for role, family in edition.book.fonts.items():
            with report.collecting():
                found = files_named(family, self.folder)
                self.families[role] = re.sub(r"[^\w -]", "", found[0].family)
                files[self.families[role]] = found
        families = dict.fromkeys([*self.families.values(), fonts.LAST_RESORT])
        faces = {family: fonts.faces_of(files.get(family) or packaged_files(family)) for family in families}
        code = [face for face in fonts.faces_of(packaged_files(CODE_FONT)) if face.weight in (400, 700)]
        return {CODE_FONT: code, **faces}

    def _load(self, name: str) -> tuple[str, str, Callable[[], bool]] | None:
        """`base/x` and `theme/x` skip the front of the chain, so that a template can extend the one it hides."""
        start, _, file = name.rpartition("/")
        if not re.fullmatch(r"\w[\w.-]*", file) or start not in ("", "theme", "base"):
            return None
        if not start and self.folder.exists(f"theme/{file}"):
            source = self.folder.source(f"theme/{file}")
            self._own[source.name] = source
            return source.text, source.name, lambda: True
        for theme in ("base",) if start == "base" else (self.name, "base"):
            if (path := TEMPLATES / theme / file).is_file():
                return path.read_text(encoding="utf-8"), str(path), lambda: True
        return None

    def render(self, template: str, **context: object) -> str:
        with self._blaming():
            html = self._jinja.get_template(template).render(context)
        return with_nested(html, lambda fragment: self.render(fragment.template, **fragment.data))

    def proofread(self, report: Report) -> None:
        """Compiles the author's templates: those that replace one of ours, and those that these name."""
        own = [path.removeprefix("theme/") for path in self.folder.files("theme", (".html", ".svg"))]
        waiting = [name for name in own if self._load(f"theme/{name}")]
        for name in waiting:
            with report.collecting(), self._blaming():
                self._jinja.get_template(name)
                source = self.folder.source(f"theme/{name}")
                for node in self._jinja.parse(source.text).find_all(_REFERENCES):
                    if not isinstance(named := getattr(node, "template", None), nodes.Const):
                        continue
                    if named.value in own and named.value not in waiting:
                        waiting.append(named.value)
                    elif not self._load(str(named.value)) and not getattr(node, "ignore_missing", False):
                        message = f"this template fails: there is no template `{named.value}`"
                        report.error(message, source.at(node.lineno), _USUAL_START)

    @contextmanager
    def _blaming(self) -> Iterator[None]:
        try:
            yield
        except RulepressError:
            raise
        except Exception as error:
            # An author's template can fail in any way that Python can.
            if not (at := self._blame(error)):
                raise
            cause = f"there is no template `{error}`" if isinstance(error, jinja2.TemplateNotFound) else str(error)
            raise fault(
                f"this template fails: {cause.splitlines()[0] if cause else 'too large'}", at, _USUAL_START
            ) from None

    def _blame(self, error: Exception) -> Position | None:
        for frame in reversed(traceback.extract_tb(error.__traceback__)):
            if frame.filename in self._own:
                return self._own[frame.filename].at(frame.lineno or 1)
        return next((source.at() for source in self._own.values()), None)

    def font_faces(self, url_of: Callable[[fonts.Face], str]) -> str:
        rules = []
        for family, faces in self.faces.items():
            for face in faces:
                style, weight = "italic" if face.file.italic else "normal", min(900, max(100, round(face.weight, -2)))
                described = f'font-family: "{family}"; font-weight: {weight}; font-style: {style}'
                rules.append(f"@font-face {{ {described}; src: url({url_of(face)}) }}\n")
        return "".join(rules)

    def css(self, kind: str, **context: object) -> str:
        """The bundled styles of one kind of page: the base's and then this theme's, of each layer."""
        names = []
        for layer in ("variables", *LAYERS.get(kind, [kind]), *ART_LAYERS.get(kind, [])):
            names.append(f"base/{layer}.css")
            if (TEMPLATES / self.name / f"{layer}.css").is_file():
                names.append(f"theme/{layer}.css")
        if self.ink_saver and kind == "sheet":
            names.append("base/ink-saver.css")
        return "\n".join(self.render(name, **context) for name in names)

    def own_css(self, kind: str) -> list[Source]:
        paths = [f"theme/{layer}.css" for layer in ("style", *LAYERS.get(kind, [kind]))]
        return [self.folder.source(path) for name in paths for path in self.folder.versions(name)]
