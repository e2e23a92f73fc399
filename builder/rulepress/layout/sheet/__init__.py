"""In: rules and characters. Out: their sheets, as pages with a form, or as a PDF."""

from rulepress.layout.sheet.printing import lay_out_sheet, sheet_pdf

__all__ = ["lay_out_sheet", "sheet_pdf"]
