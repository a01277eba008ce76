"""Many copies of one flat, hard-edged picture, painted by NumPy exactly as blits would.

A blit costs about 250 ns however small it is. Copies of one colour may be painted in any order,
which allows two cheaper ways: a write for each run of pixels, and for a crowd, one pass over the
screen through a bit mask of all that the copies cover.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import lru_cache
from typing import TypeAlias

import numpy as np
import pygame
from numpy.typing import NDArray

from ecsarcade.frontend.drawing.picture import alphas_of, view_of

Ints: TypeAlias = NDArray[np.intp]
_Words: TypeAlias = NDArray[np.uint64]

_MAX_SIDE = 48
# Rough costs in nanoseconds, to choose a way. A wrong choice changes no pixel.
_BLIT, _RUN, _NUMPY_CALL, _SCREEN_PIXEL = 260, 9, 2000, 0.7
_BAND = 64  # rows painted at a time, so that they stay in the processor's cache
# For each byte of the bit mask, eight pixels: all ones where the old pixel stays.
_KEEP = (np.arange(256)[:, None] >> np.arange(8) & 1 == 0) * np.uint32(0xFFFFFFFF)


@dataclass(frozen=True, slots=True)
class Stencil:
    """A picture of one opaque colour, as the rows in which each (start, length) run lies."""

    color: tuple[int, int, int]
    size: tuple[int, int]
    runs: dict[tuple[int, int], list[int]]
    run_count: int


def is_flat(pixels: NDArray[np.uint32]) -> bool:
    """Whether a hard-edged picture is small, and all of one colour."""
    if max(pixels.shape) > _MAX_SIDE:
        return False
    return bool(np.count_nonzero(pixels == pixels.max()) == np.count_nonzero(pixels))


@lru_cache(maxsize=64)
def stencil_of(flat: pygame.Surface) -> Stencil:
    image = flat.copy()  # reading pixels would undo the run-length packing
    covered = alphas_of(image) > 0
    colors = pygame.surfarray.array3d(image)[covered.T]
    rows, edges = np.nonzero(np.diff(covered, axis=1, prepend=False, append=False))
    runs = defaultdict(list)
    for row, (start, end) in zip(rows[::2].tolist(), edges.reshape(-1, 2).tolist(), strict=True):
        runs[start, end - start].append(row)
    red, green, blue = colors[0].tolist()
    return Stencil((red, green, blue), image.get_size(), dict(runs), len(rows) // 2)


def stamp(target: pygame.Surface, stencil: Stencil, xs: Ints, ys: Ints) -> Ints:
    """Paint copies at these top-left corners, each at least partly on the target.

    Returns the indices of the copies that are left for the caller to blit.
    """
    width, height = target.get_size()
    by_runs = stencil.run_count * (len(xs) * _RUN + _NUMPY_CALL)
    by_mask = width * height * _SCREEN_PIXEL + stencil.run_count * 3 * _NUMPY_CALL
    is_plain = target.get_bytesize() == 4 and target.get_pitch() == 4 * width
    if not is_plain or len(xs) * _BLIT < min(by_runs, by_mask):
        return np.arange(len(xs))
    pixels = view_of(target)
    color = np.uint32(target.map_rgb(stencil.color) & 0xFFFFFFFF)
    if by_mask < by_runs:
        _paint_through(pixels, _coverage(stencil, xs, ys, width, height), color)
        return np.arange(0)
    whole = (xs >= 0) & (ys >= 0)
    whole &= (xs <= width - stencil.size[0]) & (ys <= height - stencil.size[1])
    if whole.any():
        _write_runs(pixels, stencil, np.sort((ys * pixels.shape[1] + xs)[whole]), color)
    return np.flatnonzero(~whole)


def _write_runs(
    pixels: NDArray[np.uint32], stencil: Stencil, corners: Ints, color: np.uint32
) -> None:
    for (start, length), rows in stencil.runs.items():
        run = np.full(length, color).view(f"V{4 * length}")
        # Item i of this view is the `length` pixels from pixel i on; the items overlap.
        windows = np.ndarray((pixels.size - length + 1,), run.dtype, pixels.data, strides=(4,))
        for row in rows:
            windows[row * pixels.shape[1] + start :][corners] = run


def _coverage(stencil: Stencil, xs: Ints, ys: Ints, width: int, height: int) -> NDArray[np.uint8]:
    """A bit for each pixel of the screen, set where some copy covers it."""
    margin_x, margin_y = -(-stencil.size[0] // 8) * 8, stencil.size[1]
    words = -(-(width + 2 * margin_x) // 64)
    seeds = np.zeros((height + margin_y) * words * 64, np.bool_)
    places = ys * (words * 64)
    places += xs
    places += margin_y * words * 64 + margin_x
    seeds[places] = True
    corners = np.packbits(seeds, bitorder="little").view("<u8")
    covered = np.zeros_like(corners)
    for (start, length), rows in stencil.runs.items():
        run = _smeared(_shifted(corners, start), length)
        for row in rows:
            covered[row * words :] |= run[: len(run) - row * words]
    grid = covered.view(np.uint8).reshape(-1, words * 8)
    return grid[margin_y:, margin_x // 8 : (margin_x + width + 7) // 8]


def _shifted(bits: _Words, by: int) -> _Words:
    if not by:
        return bits
    moved = bits << np.uint64(by)
    moved[1:] |= bits[:-1] >> np.uint64(64 - by)
    return moved


def _smeared(bits: _Words, length: int) -> _Words:
    done = 1
    while done < length:
        step = min(done, length - done)
        bits = bits | _shifted(bits, step)
        done += step
    return bits


def _paint_through(
    pixels: NDArray[np.uint32], covered: NDArray[np.uint8], color: np.uint32
) -> None:
    for top in range(0, len(pixels), _BAND):
        band = pixels[top : top + _BAND]
        keep = _KEEP.take(covered[top : top + _BAND], axis=0).reshape(len(band), -1)
        band ^= color
        band &= keep[:, : band.shape[1]]
        band ^= color
