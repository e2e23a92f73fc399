import os
import subprocess
import sys
from zipfile import ZipFile

from hatchling.builders.wheel import WheelBuilder

from books import prose
from support import ROOT


def test_a_wheel_works_outside_the_checkout(tmp_path):
    wheel = next(WheelBuilder(str(ROOT)).build(directory=str(tmp_path), versions=["standard"]))
    with ZipFile(wheel) as archive:
        archive.extractall(tmp_path / "site")
        packed = set(archive.namelist())
    scripts = {
        f"rulepress/{file.relative_to(ROOT / 'builder/rulepress')}" for file in ROOT.glob("builder/rulepress/*/*.js")
    }
    assert scripts | {"rulepress/bundled/templates/starter/game.yaml"} <= packed

    def python(*args):
        environment = {**os.environ, "PYTHONPATH": str(tmp_path / "site")}
        command = [sys.executable, *args]
        return subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True, text=True).stdout

    assert python("-c", "from rulepress.source.files import GAMES; print(GAMES)").startswith(str(tmp_path.resolve()))
    python("-m", "rulepress", "build", "generic-2d6", "--only", "reference")
    assert "2d6" in prose(tmp_path / "output/generic-2d6/standard/reference.pdf")
