"""Serves the preview on loopback. It answers a fixed set of addresses, and none of them names a file."""

import json
import queue
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import parse_qsl, urlsplit

import watchfiles

from rulepress.diagnostics import RulepressError, fault
from rulepress.preview.session import WATCHED, Session
from rulepress.preview.views import BOOK

T = TypeVar("T")
VIEWER = {
    "/": ("viewer.html", "text/html; charset=utf-8"),
    "/viewer.js": ("viewer.js", "text/javascript"),
    "/viewer.css": ("viewer.css", "text/css"),
}
LONGEST_WAIT = 25
SETTLE_MS = 20
"""Editors save in several steps."""


class Preview(ThreadingHTTPServer):
    def __init__(self, session: Session, port: int) -> None:
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise fault(f"cannot listen on port {port}: {error.strerror}", hint="Choose another with --port.") from None
        self.session, self.generation, self.changes = session, 0, threading.Condition()
        self._jobs: queue.SimpleQueue[tuple[Callable[[], Any], Future[Any]]] = queue.SimpleQueue()

    def run(self, announce: Callable[[], None]) -> None:
        """Does all layout on the calling thread, until it is interrupted."""
        stop = threading.Event()
        watcher = threading.Thread(target=self._watch, args=[stop], daemon=True)
        watcher.start()
        threading.Thread(target=self.serve_forever, daemon=True).start()
        try:
            announce()
            while True:
                job, future = self._jobs.get()
                try:
                    future.set_result(job())
                except Exception as error:
                    future.set_exception(error)
        finally:
            stop.set()
            watcher.join(1)

    def submit(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._jobs.put((job, future))
        return future

    def _watch(self, stop: threading.Event) -> None:
        root = self.session.folder.root.resolve()

        def matters(change: watchfiles.Change, path: str) -> bool:
            steps = Path(path).relative_to(root).parts if Path(path).is_relative_to(root) else ()
            hidden = any(step.startswith((".", "~$")) for step in steps) or steps[:1] == ("output",)
            # A name with no suffix may be a folder that was moved or deleted.
            return not hidden and (path.lower().endswith(WATCHED) or not Path(path).suffix)

        for changes in watchfiles.watch(
            root, watch_filter=matters, step=SETTLE_MS, stop_event=stop, raise_interrupt=False
        ):
            self.submit(partial(self.session.changed, {path for _, path in changes}))
            with self.changes:
                self.generation += 1
                self.changes.notify_all()

    def handle_error(self, request: Any, client_address: Any) -> None:
        if not isinstance(sys.exception(), ConnectionError):
            super().handle_error(request, client_address)


class _Handler(BaseHTTPRequestHandler):
    server: Preview

    def do_GET(self) -> None:
        url, port = urlsplit(self.path), self.server.server_port
        # Another site could reach this port through its own name, or from a page of its own.
        foreign = self.headers["Sec-Fetch-Site"] in ("cross-site", "same-site") and url.path != "/"
        if foreign or self.headers["Host"] not in (f"127.0.0.1:{port}", f"localhost:{port}"):
            self.send_error(HTTPStatus.FORBIDDEN)
        elif url.path in VIEWER:
            name, media_type = VIEWER[url.path]
            self._send(Path(__file__).with_name(name).read_bytes(), media_type)
        else:
            try:
                self._answer(url.path, dict(parse_qsl(url.query)))
            except RulepressError as error:
                self._send(str(error).encode(), "text/plain; charset=utf-8", HTTPStatus.UNPROCESSABLE_ENTITY)

    def _answer(self, path: str, query: dict[str, str]) -> None:
        server, session = self.server, self.server.session
        shown = query.get("edition", session.first_edition), query.get("view", BOOK)
        if path == "/state":
            with server.changes:
                server.changes.wait_for(lambda: str(server.generation) != query.get("since"), LONGEST_WAIT)
                generation = server.generation
            state = server.submit(lambda: session.state(*shown)).result()
            self._send(json.dumps({**state, "generation": generation}).encode(), "application/json")
        elif path == "/page":
            self._send(server.submit(lambda: session.picture(*shown, query.get("version", ""))).result(), "image/png")
        elif path == "/pdf":
            self._send(server.submit(lambda: session.pdf(*shown)).result(), "application/pdf")
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _send(self, body: bytes | None, media_type: str, status: HTTPStatus = HTTPStatus.OK) -> None:
        if body is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(status)
        self.send_header("Content-Type", media_type)
        self.send_header("Content-Length", str(len(body)))
        self.send_header("Cache-Control", "max-age=86400" if media_type == "image/png" else "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        if media_type.startswith("text/"):
            self.send_header(
                "Content-Security-Policy", "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"
            )
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for problems, not for requests."""
