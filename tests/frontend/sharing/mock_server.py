"""A score server on loopback that proves nothing, and says what a test wants it to."""

import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs, urlsplit


class MockServer(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/arcade/"
        self.content_hash, self.tables = "", {}
        self.requests, self.uploads = [], []
        #: By method: the status, body and headers to give instead of the usual answer.
        self.instead = {}
        #: Requests of these methods are answered only while `is_awake` is set.
        self.drowsy_methods = {"GET", "POST"}
        self.is_awake = threading.Event()
        self.is_awake.set()
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def fill(self, scores, table=""):
        self.tables[table] = [_row(100 + n, f"RIVAL {n}", score) for n, score in enumerate(scores)]

    def answer(self, method, names):
        if method in self.instead:
            return self.instead[method]
        if method == "GET":
            return 200, {"content_hash": self.content_hash, "tables": self.tables}, {}
        rows = self.tables.setdefault("", [])
        new = [_row(len(rows) + n, name, 10) for n, name in enumerate(names) if name]
        rows[:] = sorted(rows + new, key=lambda row: -row["score"])
        return 201, {"entries": [row | {"rank": rows.index(row) + 1} for row in new]}, {}

    def stop(self):
        self.is_awake.set()
        self.shutdown()
        self.server_close()

    def handle_error(self, request, client_address):
        """A client that has given up is no failure."""


def _row(id_, name, score):
    return {"id": id_, "name": name, "score": score, "detail": ""}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server, url = self.server, urlsplit(self.path)
        names = parse_qs(url.query, keep_blank_values=True).get("name", [])
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        server.requests.append(f"{self.command} {url.path}")
        if self.command == "POST":
            server.uploads.append((names, body))
        if self.command in server.drowsy_methods:
            server.is_awake.wait()
        status, content, headers = server.answer(self.command, names)
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(content if isinstance(content, bytes) else json.dumps(content).encode())

    do_POST = do_GET

    def log_message(self, *arguments):
        pass
