"""Pictures in fields. Such a field is a button, on which some viewers let a player choose a picture."""

from io import BytesIO

from pikepdf import Dictionary, Name, Object, Pdf, String

PUSH_BUTTON = 1 << 16
ICON_ONLY = 1
PICTURE, OURS = "/Picture", "/Rulepress"
CHOOSE = "if (event.target.buttonImportIcon) event.target.buttonImportIcon();"


class PictureStore:
    """Keeps one copy of each picture, however many sheets show it."""

    def __init__(self, pdf: Pdf) -> None:
        self.pdf = pdf
        self._stored: dict[bytes, tuple[str, Object]] = {}

    def stored(self, picture: bytes) -> tuple[str, Object]:
        """A name for a page's resources, and the drawing of a PDF's only page."""
        if picture not in self._stored:
            with Pdf.open(BytesIO(picture)) as source:
                page = source.pages[0]
                page.contents_coalesce()
                drawing = self.pdf.copy_foreign(page.as_form_xobject())
                # The copy reads from the source until it has data of its own.
                drawing.write(page.Contents.read_bytes())
                drawing[OURS] = True
            self._stored[picture] = f"{PICTURE}{len(self._stored)}", drawing
        return self._stored[picture]

    def show_in(self, field: Object, picture: bytes) -> None:
        """On a button, or as the look of a text that the fields' font cannot draw."""
        name, drawing = self.stored(picture)
        orders = f"/Tx BMC {name} Do EMC"
        if field.get("/FT") == Name.Btn:
            field.MK, orders = Dictionary(TP=ICON_ONLY, I=drawing), f"{name} Do"
        resources = Dictionary(XObject=Dictionary({name: drawing}))
        shown = self.pdf.make_stream(orders.encode(), Subtype=Name.Form, BBox=drawing.BBox, Resources=resources)
        field.AP = Dictionary(N=shown)

    def drawn_on(self, page: Object, picture: bytes) -> str:
        """The order that draws it on this page."""
        name, drawing = self.stored(picture)
        if "/XObject" not in page.Resources:
            page.Resources.XObject = Dictionary()
        page.Resources.XObject[name] = drawing
        return f"{name} Do"


def describe_button(entries: Object, path: str) -> None:
    """The path is kept as the button's value, for `read`."""
    entries.FT, entries.Ff, entries.V = Name.Btn, PUSH_BUTTON, String(path)
    entries.MK = Dictionary(TP=ICON_ONLY)
    entries.A = Dictionary(S=Name.JavaScript, JS=String(CHOOSE))
