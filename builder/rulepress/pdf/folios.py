"""Makes a viewer's page numbers match the printed ones."""

import pikepdf
from pikepdf import Array, Dictionary, Name


def label_pages(pdf: pikepdf.Pdf) -> None:
    """The cover is page 1, so that the number typed into any viewer or print dialog is the folio."""
    pdf.Root.PageLabels = Dictionary(Nums=Array([0, Dictionary(S=Name.D, St=1)]))
    pdf.Root.PageLayout = Name.TwoPageRight
    if "/Outlines" in pdf.Root:
        pdf.Root.PageMode = Name.UseOutlines
