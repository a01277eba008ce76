"""Draws many pictures in a given order, each stretch of them by the cheapest means."""

from collections.abc import Sequence
from itertools import repeat
from typing import NamedTuple

import numpy as np
import pygame
from numpy.typing import NDArray

from ecsarcade.core.columns import Floats
from ecsarcade.frontend.drawing.picture import Picture
from ecsarcade.frontend.drawing.stamping import Ints, stamp

_LONG_RUN = 100  # fewer copies in a row are blitted without a second thought


class Batch(NamedTuple):
    """`pictures[which[i]]` at `(xs[i], ys[i])`, for each i in turn."""

    pictures: list[Picture]
    which: Ints
    xs: Floats
    ys: Floats

    def between(self, start: int, end: int | None) -> "Batch":
        return Batch(self.pictures, self.which[start:end], self.xs[start:end], self.ys[start:end])

    def draw(self, target: pygame.Surface) -> None:
        done = 0
        for start, end in _long_runs(self.which):
            _draw_mixed(target, *self.between(done, start))
            picture = self.pictures[self.which[start]]
            _draw_copies(target, picture, self.xs[start:end], self.ys[start:end])
            done = end
        _draw_mixed(target, *self.between(done, None))


def _long_runs(which: Ints) -> list[tuple[int, int]]:
    if len(which) < _LONG_RUN:
        return []
    bounds = np.concatenate(([0], np.flatnonzero(which[1:] != which[:-1]) + 1, [len(which)]))
    long = np.flatnonzero(bounds[1:] - bounds[:-1] >= _LONG_RUN)
    return list(zip(bounds[long].tolist(), bounds[long + 1].tolist(), strict=True))


def _draw_copies(target: pygame.Surface, picture: Picture, xs: Floats, ys: Floats) -> None:
    lefts, tops = np.floor(xs + (picture.left + 0.5)), np.floor(ys + (picture.top + 0.5))
    seen = _on_screen(target, lefts, tops, *picture.size)
    if not seen.all():
        lefts, tops = lefts[seen], tops[seen]
    columns, rows = lefts.astype(np.intp), tops.astype(np.intp)
    if picture.stencil is not None:
        rest = stamp(target, picture.stencil, columns, rows)
        columns, rows = columns[rest], rows[rest]
    corners = zip(columns.tolist(), rows.tolist(), strict=True)
    target.fblits(zip(repeat(picture.surface), corners), picture.blend)


def _draw_mixed(
    target: pygame.Surface, pictures: Sequence[Picture], which: Ints, xs: Floats, ys: Floats
) -> None:
    if not len(which):
        return
    boxes = np.array([(p.left + 0.5, p.top + 0.5, *p.size) for p in pictures]).take(which, axis=0)
    lefts, tops = np.floor(xs + boxes[:, 0]), np.floor(ys + boxes[:, 1])
    seen = _on_screen(target, lefts, tops, boxes[:, 2], boxes[:, 3])
    chosen = which[seen].tolist()
    columns, rows = lefts[seen].astype(np.intp), tops[seen].astype(np.intp)
    surfaces = map([picture.surface for picture in pictures].__getitem__, chosen)
    corners = zip(columns.tolist(), rows.tolist(), strict=True)
    blends = [picture.blend for picture in pictures]
    if len(set(blends)) == 1:
        target.fblits(zip(surfaces, corners, strict=True), blends[0])
    else:
        blits = zip(surfaces, corners, repeat(None), map(blends.__getitem__, chosen))
        target.blits(blits, doreturn=False)  # type: ignore[arg-type]  # None is the whole area


def _on_screen(
    target: pygame.Surface, lefts: Floats, tops: Floats, width: Floats | int, height: Floats | int
) -> NDArray[np.bool_]:
    right, bottom = target.get_size()
    return (lefts > -width) & (lefts < right) & (tops > -height) & (tops < bottom)
