"""Finds the Pango library where Homebrew and conda put it, which Python does not search by itself."""

import ctypes.util
import os
import sys
from collections.abc import Iterator
from contextlib import AbstractContextManager, nullcontext, redirect_stdout, suppress
from io import StringIO
from pathlib import Path

from rulepress.diagnostics import RulepressError, fault
from rulepress.layout.engine.swapping import swapped

HOMEBREW = ("/opt/homebrew", "/usr/local")
"""On Apple silicon, and on Intel."""
MAC_DEFAULTS = ("~/lib", "/usr/local/lib", "/lib", "/usr/lib")
LINUX_LIBRARIES = (
    *("libgobject-2.0.so.0", "libharfbuzz.so.0", "libharfbuzz-subset.so.0"),
    *("libfontconfig.so.1", "libpango-1.0.so.0", "libpangoft2-1.0.so.0"),
)
CONDA = "conda env create --file builder/environment.yml"


def load_weasyprint() -> None:
    found = list(places_with_pango(sys.platform))
    if found:
        point_at(found[0], sys.platform)
    try:
        with redirect_stdout(StringIO()), _without_searching():
            import weasyprint  # noqa: F401 (it loads Pango)
    except OSError as error:
        raise not_loaded(error, found, sys.platform) from None


def _without_searching() -> AbstractContextManager[None]:
    """On Linux the libraries load by name. The search would run a compiler for each name from another system."""
    return swapped(ctypes.util, "find_library", lambda name: None) if sys.platform == "linux" else nullcontext()


def _conda_prefixes() -> list[Path]:
    """That of this Python, and the active one."""
    prefixes = (Path(prefix) for prefix in (sys.prefix, sys.base_prefix, os.environ.get("CONDA_PREFIX")) if prefix)
    return [prefix for prefix in dict.fromkeys(prefixes) if (prefix / "conda-meta").is_dir()]


def places_with_pango(platform: str) -> Iterator[Path]:
    prefixes = _conda_prefixes()
    if platform == "darwin":
        prefixes += [Path(prefix) for prefix in (os.environ.get("HOMEBREW_PREFIX"), *HOMEBREW) if prefix]
    for prefix in dict.fromkeys(prefixes):
        place = prefix / "Library" / "bin" if platform == "win32" else prefix / "lib"
        if any(place.glob("*pangoft2-1.0*")):
            yield place


def point_at(place: Path, platform: str) -> None:
    """What the user has set still comes first."""
    if platform == "win32":
        _append("WEASYPRINT_DLL_DIRECTORIES", ";", str(place))
        os.environ.setdefault("FONTCONFIG_PATH", str(place.parent / "etc" / "fonts"))
    elif platform == "darwin":
        # The system reads this only when a program starts, but Python's own search reads it each time.
        _append("DYLD_FALLBACK_LIBRARY_PATH", ":", str(place), *(str(Path(one).expanduser()) for one in MAC_DEFAULTS))
    else:
        # Linux has no such setting for a running program, but it reuses a library that is loaded already.
        for name in LINUX_LIBRARIES:
            with suppress(OSError):
                ctypes.CDLL(str(place / name))


def _append(variable: str, separator: str, *places: str) -> None:
    given = os.environ.get(variable, "").split(separator)
    os.environ[variable] = separator.join(filter(None, dict.fromkeys([*given, *places])))


def not_loaded(error: OSError, found: list[Path], platform: str) -> RulepressError:
    if found:
        # Mostly a Python for another kind of processor than Pango's. conda's two always match.
        cause = str(error).partition(".  Additionally")[0][:300]
        in_conda = any(found[0].is_relative_to(prefix) for prefix in _conda_prefixes())
        command = "conda install --force-reinstall --channel conda-forge pango" if in_conda else CONDA
        return fault(f"Pango is in `{found[0]}`, but this Python cannot load it ({cause})", hint=f"Run: {command}")
    if _conda_prefixes():
        command = "conda install --channel conda-forge pango"
    elif platform == "darwin":
        command = "brew install pango"
    elif platform == "win32":
        command = CONDA
    else:
        command = "sudo apt-get install libpango-1.0-0 libpangoft2-1.0-0 libharfbuzz-subset0"
    message = "making PDFs needs the Pango library, and none was found in the system, in conda or in Homebrew"
    return fault(message, hint=f"Run: {command}")
