"""What macOS and Windows do differently, simulated."""

import os
from pathlib import Path

import pytest

from rulepress.diagnostics import Report, RulepressError
from rulepress.layout.engine import pango
from rulepress.outputs.keeping import clear_stale, write_outputs
from rulepress.source.files import Folder
from rulepress.source.writing import write_files
from support import ROOT, run, write_game


def test_a_locked_file_leaves_all_files_as_they_were(tmp_path, monkeypatch):
    write_game(tmp_path, {"book.zip": "old zip", "interior.pdf": "old interior"})
    replace = Path.replace

    def refuse_the_interior(draft, target):
        if target.name == "interior.pdf":
            raise PermissionError(13, "The process cannot access the file")
        return replace(draft, target)

    monkeypatch.setattr(Path, "replace", refuse_the_interior)
    with pytest.raises(RulepressError, match="Close the file if a viewer shows it"):
        write_files({tmp_path / name: b"new" for name in ("book.zip", "cover.pdf", "interior.pdf")})
    assert {file.name: file.read_text() for file in tmp_path.iterdir()} == {
        "book.zip": "old zip",
        "interior.pdf": "old interior",
    }


def test_outputs_that_differ_only_in_case_are_refused(tmp_path):
    with pytest.raises(RulepressError, match="differ only in their capitals"):
        write_files({tmp_path / "Moves.pdf": b"one", tmp_path / "moves.pdf": b"two"})
    assert list(tmp_path.iterdir()) == []


def test_an_output_renamed_only_in_case_is_not_swept_away(tmp_path):
    old, new = write_game(tmp_path, {"Moves.pdf": "same"}) / "Moves.pdf", tmp_path / "moves.pdf"
    write_outputs({old: b"same"}, Report())
    clear_stale(tmp_path, [new], lambda path: True, Report())
    assert old.exists()


@pytest.mark.parametrize("path", ["//server/share/a.png", r"\\server\share\a.png"])
def test_a_network_path_is_refused_before_the_system_is_asked(tmp_path, monkeypatch, path):
    folder, asked = Folder(tmp_path), []
    monkeypatch.setattr(os.path, "realpath", asked.append)
    assert not folder.exists(path)
    with pytest.raises(RulepressError, match="leads outside"):
        folder.data(path)
    assert asked == []


def test_read_writes_utf_8_without_a_shell(tmp_path):
    sheet = ROOT / "tests/format-1/filled.pdf"
    assert run("read", sheet, "-o", tmp_path / "héro.yaml").exit_code == 0
    assert (tmp_path / "héro.yaml").read_text(encoding="utf-8") == run("read", sheet).stdout
    assert run("read", sheet, "-o", tmp_path / "sheet.pdf").exit_code == 2


@pytest.fixture
def environment(monkeypatch):
    monkeypatch.setattr(os, "environ", {})
    monkeypatch.setattr("sys.prefix", "/nowhere")
    monkeypatch.setattr("sys.base_prefix", "/nowhere")
    monkeypatch.setattr(pango, "HOMEBREW", ())
    return os.environ


def test_homebrew_s_pango_is_found(tmp_path, environment, monkeypatch):
    monkeypatch.setattr(pango, "HOMEBREW", (str(write_game(tmp_path, {"lib/libpangoft2-1.0.dylib": ""})),))
    environment["DYLD_FALLBACK_LIBRARY_PATH"] = "/mine"
    (place,) = pango.places_with_pango("darwin")
    pango.point_at(place, "darwin")
    assert environment["DYLD_FALLBACK_LIBRARY_PATH"].startswith(f"/mine:{tmp_path}/lib:")
    told = str(pango.not_loaded(OSError("incompatible architecture"), [place], "darwin"))
    assert f"Pango is in `{place}`" in told and "incompatible architecture" in told and "conda env create" in told


def test_conda_s_pango_is_found_on_windows(tmp_path, environment, monkeypatch):
    write_game(tmp_path, {"conda-meta/history": "", "Library/bin/pangoft2-1.0-0.dll": ""})
    monkeypatch.setattr("sys.prefix", str(tmp_path))
    pango.point_at(next(pango.places_with_pango("win32")), "win32")
    assert environment["WEASYPRINT_DLL_DIRECTORIES"] == str(tmp_path / "Library/bin")


@pytest.mark.parametrize(("platform", "command"), [("darwin", "brew"), ("win32", "conda env"), ("linux", "apt-get")])
def test_a_missing_pango_names_one_command(environment, platform, command):
    assert command in pango.not_loaded(OSError(), [], platform).problems[0].hint
