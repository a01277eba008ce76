"""A page with the game of lamps.yaml, and ways to read what it shows."""

import contextlib
import functools
import shutil
import tempfile
import wave
from pathlib import Path

import numpy as np

from tests.assets import mp3
from tests.web.browser import run_frames, started, status, visitor, wait_for

_LAMPS = ["left", "right", "up", "down", "fire", "bomb"]
_PIXEL = """([x, y]) => {
    const canvas = document.getElementById("screen");
    const scale = canvas.width / 400;
    return [...canvas.getContext("2d").getImageData(x * scale, y * scale, 1, 1).data].slice(0, 3);
}"""


@functools.cache
def lamps_site(export_site):
    with tempfile.TemporaryDirectory() as parent:
        folder = Path(parent, "lamps")
        folder.mkdir()
        shutil.copy(Path(__file__).with_name("lamps.yaml"), folder / "game.yaml")
        shutil.copy(Path(__file__).parents[1] / "frontend/audio/tone.ogg", folder)  # 660 Hz
        whole = (folder / "tone.ogg").read_bytes()
        (folder / "damaged.ogg").write_bytes(whole[:100] + bytes(2000) + whole[2100:])
        (folder / "silence.mp3").write_bytes(mp3(50))
        with wave.open(str(folder / "tone.wav"), "wb") as file:  # 500 Hz
            file.setparams((1, 2, 8000, 0, "NONE", ""))
            file.writeframes((9000 * np.sin(np.pi * np.arange(4000) / 8)).astype("<i2").tobytes())
        return export_site(folder)


@contextlib.contextmanager
def lamps_page(browser, url, script="", **device):
    """`script` runs before the page's own."""
    with visitor(browser, **device) as context:
        context.add_init_script(script)
        yield started(context.new_page(), url)


def settle(page, frames=6):
    """Lets the page's own loop take the input, tick, and show the result."""
    page.evaluate("async (n) => { while (n--) await new Promise(requestAnimationFrame) }", frames)


def playing(page):
    """From any screen to play."""
    settle(page)
    while status(page)["mode"] != "playing":
        run_frames(page, 24, ticks=4)  # a screen that follows play waits for a fresh press
        key = "escape" if status(page)["screen"] in ("pause", None) else "enter"
        page.evaluate("(k) => arcade.frame(0.1, [['key', k, true], ['key', k, false]])", key)
    wait_for(page, mode="playing")
    run_frames(page, 24, ticks=4)  # the countdown after a pause
    return page


def pixel(page, x, y):
    settle(page)
    return tuple(page.evaluate(_PIXEL, [x, y]))


def lit(page):
    settle(page)
    return {name for n, name in enumerate(_LAMPS) if page.evaluate(_PIXEL, [10 + 20 * n, 10])[0]}


def on_picture(page, x, y):
    """Where a point of the game is in the page."""
    box = page.locator("#screen").bounding_box()
    return box["x"] + x * box["width"] / 400, box["y"] + y * box["height"] / 300
