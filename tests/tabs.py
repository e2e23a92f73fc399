"""One way to work a tab of Chromium or of Firefox, so that a test can run in both.

Playwright cannot drive Firefox's long-term release, so that is driven through its own Marionette port.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from browser import chromium

PATIENCE = 120
FIREFOX_ON_MAC = "/Applications/Firefox.app/Contents/MacOS/firefox"
WEBDRIVER_KEYS = {
    **{"Tab": "\ue004", "Enter": "\ue006", "Shift": "\ue008", "Control": "\ue009", "Escape": "\ue00c"},
    **{"End": "\ue010", "ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015"},
}


def eventually(read, wanted=bool):
    """What `read` gives, as soon as it is as wanted."""
    end = time.monotonic() + PATIENCE
    while not wanted(value := read()):
        assert time.monotonic() < end, f"it stayed at {value!r}"
        time.sleep(0.05)
    return value


class Tab:
    def of(self, selector, expression):
        """An expression about `it`, the first element that matches. None if there is none."""
        return self.evaluate(f"s => {{ const it = document.querySelector(s); return it && ({expression}) }}", selector)

    def all(self, selector, expression="it.textContent"):
        return self.evaluate(f"s => [...document.querySelectorAll(s)].map(it => {expression})", selector)

    def until(self, selector, expression="true"):
        return eventually(lambda: self.of(selector, expression))

    def until_text(self, selector, text):
        return eventually(lambda: self.of(selector, "it.innerText"), lambda shown: shown and text in shown)

    def until_value(self, selector, value):
        eventually(lambda: self.of(selector, "it.value"), lambda shown: shown == value)

    def box(self, selector):
        return self.until(selector, "it.getBoundingClientRect().toJSON()")

    def spot(self, selector, across=0.5, down=0.5):
        box = self.box(selector)
        return round(box["x"] + across * box["width"]), round(box["y"] + down * box["height"])

    def click(self, selector):
        self.drag(self.spot(selector))

    def choose(self, selector, text):
        """A line of a menu."""
        option = self.until(selector, f"[...it.options].find(one => one.text === {json.dumps(text)})?.value")
        self.of(selector, f"it.value = {json.dumps(option)}, it.dispatchEvent(new Event('change'))")


class ChromiumTab(Tab):
    def __init__(self, page):
        self.page, self.evaluate, self.goto, self.reload = page, page.evaluate, page.goto, page.reload
        self._devtools = page.context.new_cdp_session(page)

    def resize(self, width, height, zoom=1):
        """To a page, the browser's zoom is a smaller window with finer pixels."""
        size = {"width": round(width / zoom), "height": round(height / zoom), "deviceScaleFactor": zoom}
        self._devtools.send("Emulation.setDeviceMetricsOverride", size | {"mobile": False})

    def press(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def drag(self, start, *path):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        for spot in path:
            self.page.mouse.move(*spot)
        self.page.mouse.up()


class FirefoxTab(Tab):
    def __init__(self, connection):
        self._stream = connection.makefile("rwb")
        self._receive()
        self._send("NewSession")

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1) or b":", b":"))
        return json.loads(self._stream.read(int(length)))

    def _send(self, command, **arguments):
        message = json.dumps([0, 1, command if ":" in command else f"WebDriver:{command}", arguments]).encode()
        self._stream.write(b"%d:%b" % (len(message), message))
        self._stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result

    def goto(self, url):
        self._send("Navigate", url=url)

    def reload(self):
        self._send("Refresh")

    def evaluate(self, function, argument=None):
        return self._send("ExecuteScript", script=f"return ({function})(arguments[0])", args=[argument])["value"]

    def resize(self, width, height, zoom=1):
        self._send("SetWindowRect", width=width, height=height)
        self._send("Marionette:SetContext", value="chrome")
        self.evaluate("zoom => { gBrowser.selectedBrowser.fullZoom = zoom }", zoom)
        self._send("Marionette:SetContext", value="content")

    def press(self, *keys):
        actions = []
        for key in keys:
            held = [WEBDRIVER_KEYS.get(name, name) for name in (key.split("+") if len(key) > 1 else key)]
            actions += [{"type": "keyDown", "value": one} for one in held]
            actions += [{"type": "keyUp", "value": one} for one in reversed(held)]
        self._send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": actions}])

    def drag(self, *path):
        start, *moves = ({"type": "pointerMove", "x": x, "y": y} for x, y in path)
        actions = [start, {"type": "pointerDown", "button": 0}, *moves, {"type": "pointerUp", "button": 0}]
        self._send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": actions}])


@contextmanager
def firefox_tab():
    program = shutil.which("firefox-esr") or shutil.which("firefox") or FIREFOX_ON_MAC
    with TemporaryDirectory(ignore_cleanup_errors=True) as profile:
        Path(profile, "user.js").write_text('user_pref("marionette.port", 0);')
        # System access lets the test set the browser's own zoom.
        command = [program, "--headless", "--marionette", "--remote-allow-system-access", "--profile", profile]
        with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process:
            try:
                note = Path(profile, "MarionetteActivePort")
                port = int(eventually(lambda: note.exists() and note.read_text()))
                with socket.create_connection(("127.0.0.1", port), PATIENCE) as connection:
                    yield FirefoxTab(connection)
            finally:
                process.terminate()


@contextmanager
def browser_tab():
    """Of the browser that TEST_BROWSER names."""
    if os.environ.get("TEST_BROWSER") == "firefox":
        with firefox_tab() as tab:
            yield tab
    else:
        with chromium() as page:
            yield ChromiumTab(page)


def drawn(tab, number, other_than=""):
    """Waits until the preview shows the newest picture of that page, and returns its version."""
    newest = "it.complete && it.src.endsWith(it.dataset.version) && it.dataset.version"
    return eventually(lambda: tab.of(f"[alt='Page {number}']", newest), lambda shown: shown and shown != other_than)


def go_to(tab, number):
    tab.press("Escape", "g", *str(number), "Enter")
    return drawn(tab, number)


def open_afresh(tab, url):
    """In a window that leaves half of a screen to an editor, with nothing remembered."""
    tab.resize(900, 900)
    tab.goto(f"{url}viewer.css")
    tab.evaluate("() => localStorage.clear()")
    tab.goto(url)


def find(tab, words):
    tab.press("Escape", "/", *words, "Enter")
    return eventually(lambda: tab.of("#matches", "it.textContent"), lambda text: text not in ("", "Searching…"))
