"""Word's XML, and the marks that carry through Mammoth what it would drop."""

import re
from typing import Any

from lxml import etree

W = "{http://schemas.openxmlformats.org/wordprocessingml/2006/main}"
MATH = "{http://schemas.openxmlformats.org/officeDocument/2006/math}"

LIST_MARK = re.compile("\ue000([0-8]):([^\ue001]*)\ue001")
"""Opens a numbered paragraph, with its level and label. A bullet's label is empty."""
WIDTH_MARK = "\ue002"
"""Ends the width that is put before a picture's description, since Mammoth keeps only that."""
RUBY_MARKS = {"\ue003": "<ruby>", "\ue004": "<rt>", "\ue005": "</rt></ruby>"}
HIDDEN_MARK = "\ue006"
"""Stands where hidden text was."""


def child_at(element: Any, path: str) -> Any:
    return None if element is None else element.find("/".join(f"{W}{step}" for step in path.split("/")))


def value_at(element: Any, path: str) -> str:
    found = child_at(element, path)
    return "" if found is None else str(found.get(f"{W}val", ""))


def make_text(element: Any, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = f"{W}t", text


def text_run(text: str) -> Any:
    run = etree.Element(f"{W}r")
    etree.SubElement(run, f"{W}t").text = text
    return run
