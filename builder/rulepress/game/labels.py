"""The product's own words, in the book's language."""

from functools import cache

from rulepress.diagnostics import Report, nearest
from rulepress.schema.book import Book
from rulepress.source.files import TEMPLATES, read_source
from rulepress.source.yaml import Map, parse_yaml


@cache
def _supplied(language: str) -> dict[str, str]:
    """The book's words, and those of the web edition."""
    words: dict[str, str] = {}
    for file in (file for file in sorted((TEMPLATES / "labels").rglob("*.yaml")) if file.stem == language):
        labels = parse_yaml(read_source(file), Report())
        assert isinstance(labels, Map)
        words |= {str(key): str(text) for key, text in labels.items()}
    return words


def labels_of(language: str) -> dict[str, str]:
    own = _supplied(language.lower().replace("_", "-").partition("-")[0])
    # English words can stand in for another language's, but its articles cannot.
    return _supplied("en") | {"articles": ""} | own


def load_labels(book: Book, report: Report) -> dict[str, str]:
    labels = labels_of(book.language)
    for key, text in book.labels.items():
        if key not in labels:
            report.error(f"there is no label `{key}`", text.at, nearest(key, labels, "labels"))
    return labels | {str(key): str(text) for key, text in book.labels.items()}
