"""Headless Chromium and a running preview, for tests and the benchmark."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
ON_MAC = Path("/Applications/Chromium.app/Contents/MacOS/Chromium")


def chromium_path():
    return next(filter(None, map(shutil.which, NAMES)), ON_MAC)


@contextmanager
def chromium():
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=chromium_path()) as browser:
        page = browser.new_page()
        page.set_default_timeout(120_000)
        yield page


@contextmanager
def serving(game, port=0):
    """Runs `rulepress serve`, and gives its address."""
    command = [sys.executable, "-m", "rulepress", "serve", str(game), "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield re.search(r"http://\S+", process.stdout.readline())[0]
        finally:
            process.terminate()


def shown_version(page, number, other_than=""):
    """Waits until the browser shows the newest picture of that page, and returns its version."""
    ready = """([index, old]) => {
        const page = document.querySelectorAll("main img")[index];
        const version = page?.dataset.version;
        return page?.complete && page.src.endsWith(version) && version !== old && version;
    }"""
    # The viewer's policy forbids the eval that wait_for_function needs.
    for _ in range(2_000):
        if version := page.evaluate(ready, [number - 1, other_than]):
            return version
        page.wait_for_timeout(15)
    raise TimeoutError(f"page {number} never came")
