"""Finds the members of a dense crowd that later ones hide completely, so that they need no blit.

A picture's *core* is a rectangle in it that is opaque. A coarse grid records, for each cell, the
last member whose core covers it. A member is hidden if a later one covers each cell that it meets.
"""

import numpy as np
import pygame
from numpy.typing import NDArray

from ecsarcade.core.columns import Floats, Rows
from ecsarcade.frontend.drawing.picture import pixels_of

Box = tuple[int, int, int, int]  # left, top, width, height
Grid = NDArray[np.integer]  # row after row, in one dimension
NO_CORE, UNKNOWN_CORE = (0, 0, 0, 0), (0, 0, -1, -1)

LEAST_AREA, _LONGEST_SIDE = 256, 256  # of a picture whose core is worth knowing
_LEAST_DEPTH = 5  # cores on the average pixel; with fewer, hardly anything is hidden
_CELL = 2  # pixels
_SAMPLES, _LEARNT_IN_A_FRAME = 64, 16


def learn_cores(pictures: Rows, surfaces: NDArray[np.object_], cores: Floats) -> None:
    """Fill in those of a few of a crowd's pictures that are unknown. Most are never in a crowd."""
    some = pictures[:: 1 + len(pictures) // _SAMPLES]
    for picture in set(some[cores[2].take(some) < 0][:_LEARNT_IN_A_FRAME].tolist()):
        cores[:, picture] = _core_of(surfaces[picture])


def _core_of(surface: pygame.Surface) -> Box:
    """The largest that crosses the middle column."""
    width, height = surface.size
    if width * height < LEAST_AREA or max(width, height) > _LONGEST_SIDE:
        return NO_CORE
    # A copy, since reading pixels would undo the run-length packing.
    opaque = pygame.mask.from_surface(surface.copy(), 254).to_surface()
    is_opaque = pixels_of(opaque) & 255 > 0
    middle = width // 2
    halves = is_opaque[:, :middle][:, ::-1], is_opaque[:, middle:]
    is_above = np.tri(height, k=-1, dtype=np.bool_)
    # By top row and bottom row: how far all the rows between are opaque, to each side.
    left, right = (
        np.minimum.accumulate(np.where(is_above, width, half.cumprod(axis=1).sum(axis=1)), axis=1)
        for half in halves
    )
    heights = np.arange(1, height + 1) - np.arange(height)[:, None]
    top, bottom = divmod(int(((left + right) * heights).argmax()), height)
    reach = left.item(top, bottom)
    return middle - reach, top, reach + right.item(top, bottom), bottom - top + 1


def not_hidden(
    corners: Floats, pictures: Rows, sizes: Floats, cores: Floats, clip: pygame.Rect
) -> Rows | None:
    """The members that may show; None if it would not pay to look.

    `corners` and `pictures` are by member, in order of drawing. `sizes` and `cores` are by picture.
    """
    # One size of core and one of picture serve for all. Members that do not fit take no part.
    count, some = len(pictures), pictures[:: 1 + len(pictures) // _SAMPLES]
    core = np.sort(cores[2:].take(some, axis=1))[:, len(some) // 4]
    if core.min() < 2 * _CELL:
        return None
    size = np.sort(sizes.take(some, axis=1))[:, -1 - len(some) // 8]
    low = np.maximum(corners.min(axis=1), np.subtract(clip.topleft, size))
    span = np.maximum(np.minimum(corners.max(axis=1), clip.bottomright) - low, 0)
    if count * core.prod() < _LEAST_DEPTH * (span + size).prod():
        return None
    covers = ((core - _CELL + 1) // _CELL).astype(int).tolist()  # cells, wherever it lies
    meets = ((size + _CELL - 2) // _CELL + 1).astype(int).tolist()  # cells, at most
    width, height = (span // _CELL + meets + 1).astype(int).tolist()
    places = corners - low[:, None]
    fits = (places >= 0) & (places <= span[:, None])
    is_small = (sizes <= size[:, None]).all(axis=0).take(pictures)
    members = (fits[0] & fits[1] & is_small).nonzero()[0]
    if len(members) < count:
        places, pictures = places.take(members, axis=1), pictures.take(members)

    def cells_at(points: Floats) -> Rows:
        x, y = (points * (1 / _CELL)).astype(np.intp)
        cells: Rows = y * width + x
        return cells

    ranks = (members + 1).astype(np.min_scalar_type(count))
    last = np.zeros(width * height, ranks.dtype)
    is_cover = (cores[2:] >= core[:, None]).all(axis=0).take(pictures)
    firsts = cells_at(places + (cores[:2] + (_CELL - 1)).take(pictures, axis=1))
    np.maximum.at(last, firsts, ranks * is_cover)
    for cells, step in zip(covers, (-1, -width), strict=True):
        last = _over_window(np.maximum, last, cells, step)
    for cells, step in zip(meets, (1, width), strict=True):
        last = _over_window(np.minimum, last, cells, step)
    shows = np.ones(count, np.bool_)
    shows[members] = last.take(cells_at(places)) <= ranks
    return shows.nonzero()[0]


def _over_window(combine: np.ufunc, grid: Grid, cells: int, step: int) -> Grid:
    """Each cell combined with the next ones along an axis, `cells` in all. It spoils `grid`."""
    done, spare = 1, np.empty_like(grid)
    while done < cells:
        more = min(done, cells - done)
        gap = more * abs(step)
        paired, rest = (np.s_[:-gap], np.s_[-gap:]) if step > 0 else (np.s_[gap:], np.s_[:gap])
        combine(grid[:-gap], grid[gap:], out=spare[paired])
        spare[rest] = grid[rest]
        grid, spare, done = spare, grid, done + more
    return grid
