"""The stand-in for Pyodide's distribution, which scripts/build_web_runtime.py makes."""

import contextlib
import functools
import http.server
import os
import threading
from pathlib import Path

import pytest

from ecsarcade.export.runtime import fetch_runtime
from tests.support import lacks
from tests.web.browser import browser, export_site, new_page  # noqa: F401


class _Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def serve_folder():
    """Serves a folder on loopback for the rest of the session, and gives its address."""
    with contextlib.ExitStack() as servers:

        def serve(folder, handler=_Files):
            server = http.server.ThreadingHTTPServer(
                ("127.0.0.1", 0), functools.partial(handler, directory=folder)
            )
            threading.Thread(target=server.serve_forever, args=[0.05], daemon=True).start()
            servers.enter_context(server)
            servers.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}/"

        yield serve


@pytest.fixture(scope="session")
def stand_in():
    folder = os.environ.get("ECSARCADE_STAND_IN")
    if not folder or not Path(folder, "pyodide-lock.json").exists():
        lacks("ECSARCADE_STAND_IN, a folder built by scripts/build_web_runtime.py")
    return Path(folder).resolve()


@pytest.fixture(scope="session")
def runtime_url(stand_in, serve_folder):
    return serve_folder(stand_in)


@pytest.fixture(scope="session")
def runtime(runtime_url, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("ECSARCADE_HOME", str(tmp_path_factory.mktemp("runtime")))
        return fetch_runtime(runtime_url)
