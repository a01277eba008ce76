"""Headless Chromium, and exported sites to open in it. conftest.py offers the fixtures."""

import contextlib
import os
import shutil
from urllib.parse import urlsplit

import pytest

import ecsarcade
from ecsarcade.export.site import write_site
from tests.support import lacks

DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {
    "viewport": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
#: With this script, the page's own loop runs only when `step` says so.
STEPPED = """{
    const due = [];
    let now = 0;
    window.requestAnimationFrame = (callback) => due.push(callback);
    window.step = (frames, ticks) => {
        while (frames--) {
            now += (ticks * 1000) / 60 + 1e-6;
            for (const callback of due.splice(0)) callback(now);
        }
    };
}"""
PATIENCE = 180_000  # milliseconds; a busy machine takes long to start Python


@pytest.fixture(scope="module")
def browser():
    """For one module only, since asyncio cannot be used while Playwright runs."""
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or lacks("chromium on the PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@contextlib.contextmanager
def visitor(browser, **device):
    """A profile of its own. It must ask only loopback, and no script may raise."""
    context, faults = browser.new_context(**(device or DESKTOP)), []
    context.set_default_timeout(PATIENCE)

    def check(request):
        url = urlsplit(request.url)
        if url.scheme not in ("blob", "data") and url.hostname not in ("127.0.0.1", "localhost"):
            faults.append(f"asked for {request.url}")

    context.on("request", check)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    with contextlib.closing(context):
        yield context
    assert not faults, faults


@pytest.fixture
def new_page(browser):
    """Gives a tab of a new visitor, with a device such as `**PHONE`."""
    with contextlib.ExitStack() as visitors:
        yield lambda **device: visitors.enter_context(visitor(browser, **device)).new_page()


@pytest.fixture(scope="session")
def export_site(runtime_url, tmp_path_factory):
    """Exports games, given as `load` takes them or loaded, and gives the site's folder."""
    home = tmp_path_factory.mktemp("exporter")

    def export(*games, folder=None, **options):
        folder = folder or tmp_path_factory.mktemp("site")
        loaded = [ecsarcade.load(g) if isinstance(g, str | os.PathLike) else g for g in games]
        with pytest.MonkeyPatch.context() as patch:
            patch.setenv("ECSARCADE_HOME", str(home))
            write_site(loaded, folder, runtime_url=runtime_url, **options)
        return folder

    return export


def started(page, url=None):
    """Waits for the first frame, in a page or a frame. Fails with what the visitor is told."""
    if url:
        page.goto(url)
    page.wait_for_selector("body[data-state=running], body[data-state=failed]", state="attached")
    state = page.get_attribute("body", "data-state")
    assert state == "running", page.text_content("#reason") + page.text_content("#detail")
    return page


def status(page):
    return page.evaluate("arcade.frame(0, [])")


def run_frames(page, frames, events=(), ticks=1):
    """At once, beside the page's own frames. The events come in the first. Gives the status."""
    return page.evaluate(
        """([frames, events, ticks]) => {
            let status = arcade.frame(ticks / 60, events);
            while (--frames) status = arcade.frame(ticks / 60, []);
            return status;
        }""",
        [frames, list(events), ticks],
    )


def step(page, frames=1, ticks=2):
    """Frames of a `STEPPED` page, which take its keys and touches. Gives the status."""
    return page.evaluate(f"step({frames}, {ticks}), arcade.frame(0, [])")


def press(page, *keys):
    """Taps each key, named as in gameplay/inputs.py. Gives the status."""
    for key in keys:
        run_frames(page, 2, [["key", key, True, key if len(key) == 1 else ""]])
        run_frames(page, 2, [["key", key, False, ""]])
    return status(page)


def wait_for(page, **wanted):
    """Until the status has these values, such as `screen="title"` or `mode="playing"`."""
    page.wait_for_function(
        """(wanted) => {
            const status = arcade.frame(0, []);
            return Object.entries(wanted).every(([name, value]) => status[name] === value);
        }""",
        arg=wanted,
    )
