"""A landscape page on its side, to be bound among upright ones."""

from typing import Any

from weasyprint import Page


class TurnedPage(Page):  # type: ignore[misc]
    """Its top is at the left."""

    def __init__(self, page: Page) -> None:
        self.__dict__.update(vars(page))
        self.width, self.height = page.height, page.width
        self.anchors = dict.fromkeys(page.anchors, (0, 0, 0, 0))
        self.links: list[object] = []
        self.forms = {
            form: [(box, self._turned(*rectangle)) for box, rectangle in inputs] for form, inputs in page.forms.items()
        }

    def _turned(self, left: float, top: float, right: float, bottom: float) -> tuple[float, ...]:
        return top, self.height - right, bottom, self.height - left

    def paint(self, stream: Any, scale: float = 1) -> None:
        # WeasyPrint clips background pictures to this rectangle, which it takes to lie as the drawing does.
        left, top, width, height = upright = stream.page_rectangle
        stream.page_rectangle = (top, left, height, width)
        with stream.stacked():
            stream.transform(a=0, b=-1, c=1, d=0, f=self.height * scale)
            super().paint(stream, scale)
        stream.page_rectangle = upright
