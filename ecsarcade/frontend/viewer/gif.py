"""Saves part of a replay as a GIF, a frame at a time, so that a long clip takes no more memory."""

import shutil
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import IO

import numpy as np
import pygame
from PIL import GifImagePlugin, Image

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.frontend.drawing import Renderer
from ecsarcade.simulation.replay import Playback

TICKS_PER_FRAME = 2
_UNCHANGED = 255  # the transparent entry of each frame's palette


def save_gif(playback: Playback, path: Path, first: int, last: int, scale: float) -> int:
    """Returns the number of frames. An earlier file stays as it is until the clip is whole."""
    return sum(1 for _ in gif_in_steps(playback, path, first, last, scale))


def gif_in_steps(
    playback: Playback, path: Path, first: int, last: int, scale: float
) -> Iterator[None]:
    """`save_gif`, a frame at a time."""
    width, height = (max(1, round(side * scale)) for side in playback.game.size)
    previous = None
    with tempfile.TemporaryFile(dir=path.absolute().parent) as draft:
        blank = Image.new("P", (width, height))
        draft.writelines(GifImagePlugin.getheader(blank, info={"loop": 0})[0])
        for count, frame in enumerate(_frames(playback, first, last, (width, height)), 1):
            _write_frame(draft, frame, previous, _milliseconds(count) - _milliseconds(count - 1))
            previous = frame
            yield
        draft.write(b";")
        draft.seek(0)
        with path.open("wb") as file:
            shutil.copyfileobj(draft, file)


def _frames(
    playback: Playback, first: int, last: int, size: tuple[int, int]
) -> Iterator[Image.Image]:
    renderer = Renderer(playback.game)
    is_whole_multiple = size[0] % playback.game.size[0] == 0
    resize = pygame.transform.scale if is_whole_multiple else pygame.transform.smoothscale
    playback.run_to(first)
    while True:
        picture = resize(renderer.draw(playback.sim), size)
        yield Image.frombytes("RGB", size, pygame.image.tobytes(picture, "RGB"))
        if playback.is_over or playback.tick >= last:
            return
        playback.run_to(min(last, playback.tick + TICKS_PER_FRAME))


def _milliseconds(frames: int) -> int:
    """GIF counts in hundredths of a second, so frames differ a little to keep the true speed."""
    return 10 * round(frames * TICKS_PER_FRAME * 100 / TICKS_PER_SECOND)


def _write_frame(
    file: IO[bytes], frame: Image.Image, previous: Image.Image | None, milliseconds: int
) -> None:
    """Only what changed is written; the rest shows through from the frames before."""
    pixels = np.asarray(frame)
    changed = np.ones(pixels.shape[:2], bool)
    if previous is not None:
        unlike = pixels != np.asarray(previous)
        changed = unlike[..., 0] | unlike[..., 1] | unlike[..., 2]
    if not changed.any():
        changed[0, 0] = True  # a frame cannot be empty
    # The palette is made from the changed pixels alone, laid out in one row.
    colors = Image.fromarray(pixels[changed][None])
    is_few = colors.getcolors(_UNCHANGED) is not None
    method = Image.Quantize.MEDIANCUT if is_few or previous is None else Image.Quantize.FASTOCTREE
    colors = colors.quantize(_UNCHANGED, method)
    indices = np.full(changed.shape, _UNCHANGED, np.uint8)
    indices[changed] = np.asarray(colors)[0]
    rows, columns = np.flatnonzero(changed.any(1)), np.flatnonzero(changed.any(0))
    part = Image.fromarray(indices[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1])
    part.putpalette(bytes(colors.getpalette() or ()).ljust(768, b"\0"))
    file.writelines(
        GifImagePlugin.getdata(
            part,
            (int(columns[0]), int(rows[0])),
            duration=milliseconds,
            transparency=_UNCHANGED,
            disposal=1,
            include_color_table=True,
        )
    )
