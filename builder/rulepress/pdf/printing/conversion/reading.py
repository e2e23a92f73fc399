"""Reads a content stream as marks."""

from collections.abc import Callable
from typing import Any

import pikepdf
from pikepdf import Array, Dictionary, Matrix, Name, Object, Pdf

from rulepress.pdf.printing.conversion.glyphs import GlyphWidths
from rulepress.pdf.printing.conversion.inks import channels_of, lab_as_rgb
from rulepress.pdf.printing.conversion.marks import (
    INVISIBLE,
    Bitmap,
    Figure,
    FormMark,
    GlyphRun,
    Gradient,
    Mark,
    Paint,
    Pattern,
    Segment,
    SoftMask,
    State,
    box_of,
    matrix_of,
    outline,
)
from rulepress.pdf.printing.conversion.pictures import filters_of

PEN = {"w": "width", "J": "cap", "j": "join", "M": "mitre"}
PEN_IN_STATE = {"/LW": "w", "/LC": "J", "/LJ": "j", "/ML": "M"}
LETTERING = {"Tc": "letter_space", "Tw": "word_space", "Tz": "stretch", "Ts": "rise", "TL": "leading", "Tr": "mode"}
DEVICE_COLOURS = {"g": Name.DeviceGray, "rg": Name.DeviceRGB, "k": Name.DeviceCMYK}
MALFORMED = (pikepdf.PdfError, AttributeError, LookupError, TypeError, ValueError, OSError)
"""What reading an author's PDF raises where it breaks the rules in a way that viewers forgive."""


class UnusualContentError(Exception):
    """Marks cannot say it: a spot colour, an inline picture, or text that clips. Its whole form becomes a picture."""


class MarkReader:
    def __init__(self, pdf: Pdf) -> None:
        self.pdf = pdf
        self._fonts: dict[tuple[int, int], GlyphWidths] = {}
        self._read: dict[object, list[Mark]] = {}

    def forget(self) -> None:
        self._read.clear()

    def font(self, source: Object) -> GlyphWidths:
        if source.objgen not in self._fonts:
            self._fonts[source.objgen] = GlyphWidths(source)
        return self._fonts[source.objgen]

    def inside(self, source: Object, outer: State) -> list[Mark]:
        """The marks of a form or a tile, in its own coordinates."""
        inherited = State(fill=outer.fill, stroke=outer.stroke, pen=outer.pen, lettering=outer.lettering)
        key = self.key(source, outer)
        if key not in self._read:
            self._read[key] = _Interpreter(self, source, inherited).run()
        return self._read[key]

    @staticmethod
    def key(source: Object, outer: State) -> object:
        """Stands for all that decides `inside`."""
        return source.objgen, outer.fill, outer.stroke, outer.pen, outer.lettering

    def in_place(self, drawing: FormMark, state: State) -> list[Mark]:
        """The marks of a form, in the coordinates of what draws it."""
        entered = state._replace(matrix=drawing.own_matrix @ state.matrix)
        return _Interpreter(self, drawing.source, entered.clipped(outline(box_of(drawing.source.BBox)))).run()


class _Interpreter:
    def __init__(self, reader: MarkReader, source: Object, state: State) -> None:
        self.reader, self.source, self.state, self.base = reader, source, state, state.matrix
        self.resources = source.get("/Resources", Dictionary())
        self.spaces: dict[str, Object] = {"fill": Name.DeviceGray, "stroke": Name.DeviceGray}
        self.saved: list[tuple[State, dict[str, Object]]] = []
        self.marks: list[Mark] = []
        self.path: list[Segment] = []
        self.clipping = ""
        self.line = Matrix()
        self.last_run: GlyphRun | None = None

    def run(self) -> list[Mark]:
        try:
            for instruction in pikepdf.parse_content_stream(self.source):
                operator = str(instruction.operator)
                if step := _STEPS.get(operator):
                    step(self, operator, instruction.operands)
        except MALFORMED as error:
            raise UnusualContentError from error
        return self.marks

    def resource(self, kind: str, name: Name) -> Object:
        named = self.resources.get(kind, Dictionary())
        if name not in named:
            raise UnusualContentError
        if not named[name].is_indirect:
            named[name] = self.reader.pdf.make_indirect(named[name])
        return named[name]

    def change(self, **changes: Any) -> None:
        self.state = self.state._replace(**changes)

    def save(self, operator: str, operands: Any) -> None:
        self.saved.append((self.state, self.spaces))

    def restore(self, operator: str, operands: Any) -> None:
        if self.saved:
            self.state, self.spaces = self.saved.pop()

    def transform(self, operator: str, operands: Any) -> None:
        self.change(matrix=Matrix(*map(float, operands)) @ self.state.matrix)

    def set_pen(self, operator: str, operands: Any) -> None:
        if operator == "d":
            changes: dict[str, Any] = {
                "dashes": f"{operands[0].unparse(resolved=True).decode()} {float(operands[1]):f}"
            }
        else:
            changes = {PEN[operator]: float(operands[0])}
        self.change(pen=self.state.pen._replace(**changes))

    def set_state(self, operator: str, operands: Any) -> None:
        for key, value in self.resource("/ExtGState", operands[0]).items():
            if key in ("/ca", "/CA"):
                if float(value) != (self.state.fill_alpha if key == "/ca" else self.state.stroke_alpha):
                    self.change(**{"fill_alpha" if key == "/ca" else "stroke_alpha": float(value)})
            elif key == "/SMask":
                self.change(mask=SoftMask(value, self.state.matrix) if isinstance(value, Dictionary) else None)
            elif key == "/BM":
                mode = str(value[0] if isinstance(value, Array) else value)
                self.change(blend="" if mode in ("/Normal", "/Compatible") else mode)
            elif key in PEN_IN_STATE:
                self.set_pen(PEN_IN_STATE[key], [value])
            elif key == "/D":
                self.set_pen("d", value)
            elif key == "/Font":
                raise UnusualContentError

    def set_space(self, operator: str, operands: Any) -> None:
        name, role = operands[0], "fill" if operator.islower() else "stroke"
        space = name if name in (*DEVICE_COLOURS.values(), Name.Pattern) else self.resource("/ColorSpace", name)
        self.spaces = self.spaces | {role: space}
        self.change(**{role: (0,)})

    def set_colour(self, operator: str, operands: Any) -> None:
        role = "fill" if operator.islower() else "stroke"
        if device := DEVICE_COLOURS.get(operator.lower()):
            self.spaces = self.spaces | {role: device}
            self.change(**{role: tuple(map(float, operands))})
        else:
            self.change(**{role: self._paint(self.spaces[role], operands)})

    def _paint(self, space: Object, operands: Any) -> Paint:
        if isinstance(operands[0], Name):
            source = self.resource("/Pattern", operands[0])
            return Pattern(source, matrix_of(source) @ self.base)
        if channels_of(space) == len(operands):
            return tuple(map(float, operands))
        if isinstance(space, Array) and space[0] == Name.Lab:
            return lab_as_rgb(*map(float, operands))
        raise UnusualContentError

    def add_segment(self, operator: str, operands: Any) -> None:
        self.path.append((operator, tuple(map(float, operands))))

    def add_rectangle(self, operator: str, operands: Any) -> None:
        left, bottom, width, height = map(float, operands)
        self.path += outline((left, bottom, left + width, bottom + height))

    def clip(self, operator: str, operands: Any) -> None:
        self.clipping = operator

    def end_path(self, operator: str, operands: Any) -> None:
        if self.path and operator != "n":
            fills = operator[0] in "fFbB" and self.state.fill_alpha > 0
            strokes = operator[0] in "sSbB" and self.state.stroke_alpha > 0
            path = [*self.path, ("h", ())] if operator[0] in "sb" else self.path
            if fills:
                self.marks.append(Figure(self.state, path, ("B" if strokes else "f") + operator[1:]))
            elif strokes:
                self.marks.append(Figure(self.state, path, "S"))
        if self.path and self.clipping:
            self.state = self.state.clipped(self.path, self.clipping == "W*")
        self.path, self.clipping = [], ""

    def set_lettering(self, operator: str, operands: Any) -> None:
        if operator == "Tf":
            font = self.reader.font(self.resource("/Font", operands[0]))
            changes: dict[str, Any] = {"font": font, "size": float(operands[1])}
        elif operator == "Tr" and operands[0] > INVISIBLE:
            raise UnusualContentError
        else:
            changes = {LETTERING[operator]: float(operands[0])}
        self.change(lettering=self.state.lettering._replace(**changes))

    def start_line(self, operator: str, operands: Any) -> None:
        if operator in ("BT", "Tm"):
            self.line = Matrix(*map(float, operands))
        else:
            across, up = map(float, operands) if operator in ("Td", "TD") else (0, -self.state.lettering.leading)
            if operator == "TD":
                self.set_lettering("TL", [-up])
            self.line = Matrix(1, 0, 0, 1, across, up) @ self.line
        self.last_run = None

    def show(self, operator: str, operands: Any) -> None:
        if operator == '"':
            self.set_lettering("Tw", [operands[0]])
            self.set_lettering("Tc", [operands[1]])
        if operator in ("'", '"'):
            self.start_line("T*", [])
        start = Matrix(1, 0, 0, 1, self.last_run.advance, 0) @ self.last_run.line if self.last_run else self.line
        pieces = operands[0] if operator == "TJ" else Array([operands[len(operands) - 1]])
        self.last_run = GlyphRun(self.state, start, pieces)
        self.marks.append(self.last_run)

    def draw(self, operator: str, operands: Any) -> None:
        if operator == "sh":
            self.marks.append(Gradient(self.state, self.resource("/Shading", operands[0])))
        elif (source := self.resource("/XObject", operands[0])).Subtype == Name.Image:
            self.marks.append(Bitmap(self.state, source, "/DCTDecode" in filters_of(source)))
        elif source.Subtype == Name.Form:
            if "/Resources" not in source:
                source.Resources = self.resources
            self.marks.append(FormMark(self.state, source))

    def give_up(self, operator: str, operands: Any) -> None:
        raise UnusualContentError


_OPERATORS: dict[Callable[[_Interpreter, str, Any], None], list[str]] = {
    _Interpreter.save: ["q"],
    _Interpreter.restore: ["Q"],
    _Interpreter.transform: ["cm"],
    _Interpreter.set_pen: [*PEN, "d"],
    _Interpreter.set_state: ["gs"],
    _Interpreter.set_space: ["cs", "CS"],
    _Interpreter.set_colour: ["g", "G", "rg", "RG", "k", "K", "sc", "SC", "scn", "SCN"],
    _Interpreter.add_segment: ["m", "l", "c", "v", "y", "h"],
    _Interpreter.add_rectangle: ["re"],
    _Interpreter.clip: ["W", "W*"],
    _Interpreter.end_path: ["n", "f", "F", "f*", "S", "s", "B", "B*", "b", "b*"],
    _Interpreter.set_lettering: [*LETTERING, "Tf"],
    _Interpreter.start_line: ["BT", "Tm", "Td", "TD", "T*"],
    _Interpreter.show: ["Tj", "TJ", "'", '"'],
    _Interpreter.draw: ["Do", "sh"],
    _Interpreter.give_up: ["INLINE IMAGE"],
}
_STEPS = {operator: step for step, operators in _OPERATORS.items() for operator in operators}
