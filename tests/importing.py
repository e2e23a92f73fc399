"""Helpers for the importers' tests."""

from support import run


def imported(source, out):
    """The text of each chapter by its path in chapters/, and the report."""
    result = run("import", source, "-o", out)
    assert result.exit_code == 0, result.stderr
    files = sorted((out / "chapters").rglob("*.md"))
    chapters = {file.relative_to(out / "chapters").as_posix(): file.read_text(encoding="utf-8") for file in files}
    return chapters, (out / "import-report.txt").read_text(encoding="utf-8")
