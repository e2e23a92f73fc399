import os
import subprocess

import pytest

from rulepress.diagnostics import Position
from rulepress.source import cache
from rulepress.source.cache import recall, remember


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("RULEPRESS_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def test_a_damaged_or_half_written_entry_is_missing(folder):
    remember("key", value := {"at": Position("a.md", 3), "data": b"\0" * 99})
    assert recall("key") == value
    (entry,) = folder.iterdir()
    whole = entry.read_bytes()
    for damaged in (b"", whole[:20], whole[:-1], whole[:60] + b"?" + whole[61:], whole + b"."):
        entry.write_bytes(damaged)
        assert recall("key") is None


def test_only_data_is_read_back(folder):
    for code in (subprocess.CompletedProcess([], 0), os.getcwd, remember):
        remember("key", code)
        assert recall("key") is None


def test_a_cache_that_cannot_be_written_is_empty(folder):
    folder.write_text("a file in its place")
    remember("key", 1)
    assert recall("key") is None


def test_what_has_gone_unused_for_longest_is_dropped(folder, monkeypatch):
    monkeypatch.setattr(cache, "MOST_BYTES", 10_000)
    folder.mkdir()
    (mine := folder / "notes.txt").write_text("mine")
    os.utime(mine, (0, 0))
    for number in range(30):
        remember(f"key {number}", bytes(1000))
        os.utime(cache._path(f"key {number}"), (number + 1, number + 1))
        assert recall("key 0")
        assert sum(entry.stat().st_size for entry in folder.iterdir()) <= 10_000
    assert [number for number in range(30) if recall(f"key {number}")] == [0, *range(22, 30)]
    assert mine.exists()
