"""In: HTML and CSS. Out: pages and what lies on them. All use of WeasyPrint's insides is here."""

from rulepress.layout.engine.pango import load_weasyprint

load_weasyprint()

from weasyprint import CSS, Document, Page  # noqa: E402 (Pango must be found first)

__all__ = ["CSS", "Document", "Page"]
