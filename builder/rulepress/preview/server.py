"""Serves the preview on loopback. It answers a fixed set of addresses, and none of them names a file."""

import json
import queue
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import parse_qsl, quote, urlsplit

from rulepress.diagnostics import RulepressError, fault
from rulepress.preview import answers
from rulepress.preview.session import Session
from rulepress.preview.views import BOOK
from rulepress.preview.watching import saves

T = TypeVar("T")
MEDIA_TYPES = {".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css"}
VIEWER = {f"/{file.name}": file for file in Path(__file__).with_name("viewer").iterdir() if file.suffix in MEDIA_TYPES}
VIEWER["/"] = VIEWER.pop("/viewer.html")
LONGEST_WAIT = 25
NAP = 0.25
"""Seconds. On Windows, Ctrl-C does not end a wait that has no end of its own."""


@dataclass(frozen=True)
class Reply:
    body: bytes
    media_type: str
    file_name: str = ""
    policy: str = "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'"


def _as_json(value: object) -> Reply | None:
    return None if value is None else Reply(json.dumps(value).encode(), "application/json")


class Preview(ThreadingHTTPServer):
    request_queue_size = 64

    def __init__(self, session: Session, port: int) -> None:
        # On Windows this option lets a second server take a port that is in use.
        self.allow_reuse_address = sys.platform != "win32"
        try:
            super().__init__(("127.0.0.1", port), _Handler)
        except OSError as error:
            raise fault(f"cannot listen on port {port}: {error.strerror}", hint="Choose another with --port.") from None
        self.session, self._generation, self._changes = session, 0, threading.Condition()
        self._root = session.folder.root.resolve()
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
                with suppress(queue.Empty):
                    self._do(*self._jobs.get(timeout=NAP))
        finally:
            stop.set()
            watcher.join(1)

    def _do(self, job: Callable[[], T], future: Future[T]) -> None:
        try:
            future.set_result(job())
        except Exception as error:
            future.set_exception(error)

    def submit(self, job: Callable[[], T]) -> Future[T]:
        future: Future[T] = Future()
        self._jobs.put((job, future))
        return future

    def generation_after(self, since: str | None) -> int:
        """The count of saves, once it is another than `since` or some time has passed."""
        with self._changes:
            self._changes.wait_for(lambda: str(self._generation) != since, LONGEST_WAIT)
            return self._generation

    def _watch(self, stop: threading.Event) -> None:
        for paths in saves(self._root, stop, lambda: self.session.roots()[1:]):
            self.submit(partial(self.session.changed, paths))
            with self._changes:
                self._generation += 1
                self._changes.notify_all()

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
        elif file := VIEWER.get(url.path):
            self._send(Reply(file.read_bytes(), MEDIA_TYPES[file.suffix]))
        else:
            try:
                self._send(self._answer(url.path, dict(parse_qsl(url.query))))
            except RulepressError as error:
                self._send(Reply(str(error).encode(), "text/plain; charset=utf-8"), HTTPStatus.UNPROCESSABLE_ENTITY)

    def _answer(self, path: str, query: dict[str, str]) -> Reply | None:
        """Waiting is done here, and all that touches the session is handed to its thread."""
        server, session = self.server, self.server.session
        if path == "/saves":
            return _as_json(server.generation_after(query.get("since")))
        generation = server.generation_after(query.get("since")) if path == "/state" else None
        edition, view = query.get("edition", session.first_edition), query.get("view", BOOK)
        if "nearest" in query:
            edition, view = server.submit(partial(session.nearest, edition, view)).result()
        if path == "/web":
            # The page has a policy of its own, which names its script.
            page = server.submit(partial(session.web_page, edition)).result()
            return Reply(page, MEDIA_TYPES[".html"], policy="frame-ancestors 'none'")
        if path == "/state":
            return _as_json(server.submit(partial(session.state, edition, view)).result() | {"generation": generation})
        if path == "/problems":
            background_build = server.submit(partial(session.background_build, edition)).result()
            background_build.wait()
            if background_build.problems is None:
                return None
            return _as_json(server.submit(partial(session.problems, edition, view)).result())
        return server.submit(partial(_about_pages, session, edition, view, path, query)).result()

    def _send(self, reply: Reply | None, status: HTTPStatus = HTTPStatus.OK) -> None:
        if reply is None:
            self.send_error(HTTPStatus.NOT_FOUND)
            return
        self.send_response(status)
        self.send_header("Content-Type", reply.media_type)
        self.send_header("Content-Length", str(len(reply.body)))
        self.send_header("Cache-Control", "max-age=86400" if reply.media_type == "image/png" else "no-store")
        self.send_header("X-Content-Type-Options", "nosniff")
        if reply.file_name:
            self.send_header("Content-Disposition", f"inline; filename*=UTF-8''{quote(reply.file_name, safe='')}")
        if reply.media_type.startswith("text/"):
            self.send_header("Content-Security-Policy", reply.policy)
        self.end_headers()
        self.wfile.write(reply.body)

    def log_message(self, format: str, *args: object) -> None:
        """The terminal is for problems, not for requests."""


def _about_pages(session: Session, edition: str, view: str, path: str, query: dict[str, str]) -> Reply | None:
    if path == "/pdf":
        session.refuse_if_broken(edition, view)
    if not (good := session.good(edition, view)):
        return None
    asked = answers.Question(session, good, query)
    if path == "/pdf" and good.view.leaves:
        return Reply(good.view.pdf(), "application/pdf", answers.file_name(good, view))
    if path == "/page" and (picture := answers.picture(asked)):
        return Reply(picture, "image/png")
    return _as_json(answers.AS_JSON[path](asked)) if path in answers.AS_JSON else None
