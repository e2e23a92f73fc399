"""Makes pages that have their size and bleed into the file that one printer takes."""

from io import BytesIO

from PIL import ImageCms

from rulepress.diagnostics import fault
from rulepress.game.printers import PrintRun
from rulepress.pdf.printing.conversion import converted
from rulepress.pdf.printing.conversion.inks import GreyInks, Inks, ProcessInks
from rulepress.pdf.printing.conversion.pdfx import Intent
from rulepress.source.files import Folder


def intent_of(run: PrintRun, folder: Folder) -> Intent | None:
    """None for a printer who takes sRGB, and has no use for a profile."""
    if run.printer.color != "cmyk":
        return None
    if not run.profile:
        return Intent(run.printer.condition)
    data = folder.data(run.profile, run.profile.at)
    hint = f"Use the .icc file that {run.printer.name} names for its press, or leave `profile` out."
    try:
        profile = ImageCms.ImageCmsProfile(BytesIO(data))
        if (space := profile.profile.xcolor_space.strip()) != "CMYK":
            raise fault(f"`{run.profile}` is a profile for {space}, not for CMYK", run.profile.at, hint)
        ImageCms.buildTransform(ImageCms.createProfile("sRGB"), profile, "RGB", "CMYK")
    except (OSError, ImageCms.PyCMSError):
        raise fault(f"`{run.profile}` is damaged, or not a press's colour profile", run.profile.at, hint) from None
    return Intent(run.printer.condition, data)


def print_ready(data: bytes, run: PrintRun, folder: Folder, grey: bool = False) -> bytes:
    intent = intent_of(run, folder)
    if grey:
        inks: Inks = GreyInks()
    else:
        inks = ProcessInks(run.printer.ink_limit, intent.profile) if intent else Inks()
    return converted(data, inks, run.printer.most_ppi, intent)
