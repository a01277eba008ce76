"""The parts that time an exported site in headless Chromium."""

import contextlib
import gzip
import http.server
import json
import os
import random
import shutil
import statistics
import tempfile
import threading
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from .figures import Failed, Figure, Skipped
from .running import Options, Result, in_turn, median, median_ratio, run, run_in_window

_FRAMES = 1200
#: From Pang's title to stage 25.
_MENU_KEYS = ["enter", "enter", "down", "down", "right", "right", "right", "right", "enter"]

#: Pyodide as its manual starts it, from the distribution's own files.
_BASELINE = """<link rel="icon" href="data:,"><script type="module">
import { loadPyodide } from "./pyodide.mjs";
const pyodide = await loadPyodide();
const bare = performance.now();
await pyodide.loadPackage(PACKAGES);
pyodide.runPython("import numpy, pygame, pymunk, yaml");
window.result = { bare, packages: performance.now() };
</script>"""

#: Gives each of the page's own frames one tick and the next input, and times all of it.
_PLAY = """(script) => new Promise((resolve) => {
    const frame = arcade.frame.bind(arcade), request = requestAnimationFrame, times = [];
    let mode;
    arcade.frame = () => {
        const status = frame(1 / 60 + 1e-9, script.shift());
        mode = status.mode;
        return status;
    };
    window.requestAnimationFrame = (callback) => request((now) => {
        if (!script.length || (times.length && mode !== "playing")) {
            return resolve({ times, replay: [...arcade.replay().bytes] });
        }
        const began = performance.now();
        callback(now);
        if (mode === "playing") times.push(performance.now() - began);
    });
})"""


class _Files(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_: object) -> None:
        pass


@contextlib.contextmanager
def _hosted() -> Iterator[tuple[Path, str]]:
    """A folder and its address. It holds Pang in `site/`, and plain Pyodide in `baseline/`."""
    import ecsarcade
    from ecsarcade.export.runtime import fetch_runtime
    from ecsarcade.export.site import write_site

    source = os.environ.get("ECSARCADE_RUNTIME_URL") or os.environ.get("ECSARCADE_STAND_IN")
    if not source or not shutil.which("chromium"):
        raise Skipped("it needs chromium, and ECSARCADE_STAND_IN or ECSARCADE_RUNTIME_URL")
    runtime = fetch_runtime(source)
    with tempfile.TemporaryDirectory() as name:
        top = Path(name)
        write_site([ecsarcade.load("pang")], top / "site", runtime_url=source)
        shutil.copytree(runtime.folder, top / "baseline")
        page = _BASELINE.replace("PACKAGES", json.dumps(list(runtime.wheels)))
        (top / "baseline/index.html").write_text(page)
        handler = partial(_Files, directory=name)
        with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
            threading.Thread(target=server.serve_forever, daemon=True).start()
            try:
                yield top, f"http://127.0.0.1:{server.server_port}/"
            finally:
                server.shutdown()


@contextlib.contextmanager
def _new_visitor() -> Iterator[Any]:
    """A tab of a new browser, with nothing cached."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as profile:
        launch = playwright.chromium.launch_persistent_context
        with launch(profile, executable_path=shutil.which("chromium")) as context:
            context.set_default_timeout(180_000)
            yield context.pages[0]


def _first_frame(page: Any, url: str) -> float:
    """Milliseconds from the start of the navigation."""
    page.goto(url)
    page.wait_for_selector("body[data-state=running], body[data-state=failed]")
    if page.get_attribute("body", "data-state") == "failed":
        raise Failed(page.text_content("#reason"))
    return float(page.evaluate("performance.getEntriesByName('first frame')[0].startTime"))


def _baseline(url: str) -> Result:
    with _new_visitor() as page:
        page.goto(f"{url}baseline/")
        return dict(page.wait_for_function("window.result", polling=200).json_value())


def _visits(top: Path, url: str) -> Result:
    with _new_visitor() as page:
        asked: set[str] = set()
        page.context.on("request", lambda request: asked.add(urlsplit(request.url).path))
        first = _first_frame(page, f"{url}site/index.html")
        page.wait_for_timeout(3000)
        files = [top / path.lstrip("/") for path in asked]
        size = sum(len(gzip.compress(file.read_bytes(), 6)) for file in files)
        page.goto("about:blank")
        later = _first_frame(page, f"{url}site/index.html")
    return {"first": first, "later": later, "bytes": size, "files": len(files)}


def web_start(options: Options) -> Iterator[Figure]:
    """Pang in Chromium: the first frame against Pyodide's own start, and a first visit's size"""
    with _hosted() as (top, url):
        plain, ours = in_turn(options.rounds, partial(_baseline, url), partial(_visits, top, url))
    for name, visit, baseline in (
        ("first frame / loadPyodide", "first", "bare"),
        ("first frame / that and the packages", "first", "packages"),
        ("a later visit's / loadPyodide", "later", "bare"),
    ):
        ratio = statistics.median(a[visit] / b[baseline] for a, b in zip(ours, plain, strict=True))
        detail = f"{median(ours, visit) / 1e3:.2f} s against {median(plain, baseline) / 1e3:.2f} s"
        yield Figure(f"web: {name}", ratio, "x", ("<=", 2), detail)
    megabytes, detail = median(ours, "bytes") / 1e6, f"{ours[0]['files']} files, by gzip"
    yield Figure("web: a first visit", megabytes, "MB", ("<", 15), detail)


def _script() -> list[list[list[object]]]:
    """The events of each frame: through the menus, and then walking about and shooting."""
    frames: list[list[list[object]]] = []
    for key in _MENU_KEYS:
        frames += [[["key", key, True], ["key", key, False]], *[[]] * 20]
    dice = random.Random(1)
    for _ in range(_FRAMES // 20):
        held = {"p1_fire": True} | {f"p1_{way}": dice.random() < 0.4 for way in ("left", "right")}
        frames += [[["control", *each] for each in held.items()], *[[]] * 9]
        frames += [[["control", "p1_fire", False]], *[[]] * 9]
    return frames


def _frames(top: Path, url: str) -> tuple[Result, Result, Result]:
    with _new_visitor() as page:
        _first_frame(page, f"{url}site/")
        page.keyboard.press("Shift")  # lets sound start
        played = page.evaluate(_PLAY, _script())
    (top / "run.replay").write_bytes(bytes(played["replay"]))
    times = played["times"][1:]  # the first also places the level, which the desktop does untimed
    browser = {"mean_ms": statistics.mean(times), "frames": len(times)}
    browser["p99_ms"] = statistics.quantiles(times, n=100)[-1]
    desktop = "desktop_frames", top / "run.replay"
    return browser, run_in_window(*desktop, "window"), run(*desktop, "offscreen")


def web_frame(options: Options) -> Iterator[Figure]:
    """a frame of Pang in Chromium, against the same run on the desktop"""
    with _hosted() as (top, url):
        rounds = [_frames(top, url) for _ in range(options.rounds)]
    browser, in_window, offscreen = zip(*rounds, strict=True)
    for name, desktop, target in (
        ("the desktop's", in_window, ("<=", 2)),
        ("one with no window", offscreen, None),
    ):
        detail = (
            f"{median(browser, 'mean_ms'):.2f} ms against {median(desktop, 'mean_ms'):.2f} ms; "
            f"p99 {median(browser, 'p99_ms'):.1f} ms; {median(browser, 'frames'):.0f} frames"
        )
        ratio = median_ratio(browser, desktop, "mean_ms")
        yield Figure(f"web: a Pang frame / {name}", ratio, "x", target, detail)
