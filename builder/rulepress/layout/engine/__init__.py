"""In: HTML and CSS. Out: pages and what lies on them. All use of WeasyPrint's insides is here."""

import sys
from contextlib import redirect_stdout
from io import StringIO

from rulepress.diagnostics import fault

INSTALL_PANGO = {
    "linux": "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0",
    "darwin": "brew install weasyprint",
}

try:
    with redirect_stdout(StringIO()):
        from weasyprint import CSS, Document, Page
except OSError:
    _command = INSTALL_PANGO.get(sys.platform)
    _hint = f"Run: {_command}" if _command else "Install it as WeasyPrint's First Steps page describes."
    raise fault("making PDFs needs the Pango library, which is not installed", hint=_hint) from None

__all__ = ["CSS", "Document", "Page"]
