"""Draws a grid mover's line as one body: a tile for each cell, and discs at the gliding ends."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import pygame

from ecsarcade.core.columns import POSITION, RESTING_HEADING, Floats, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.frontend.drawing.picture import Rgb
from ecsarcade.frontend.drawing.view import View
from ecsarcade.gameplay.grid.board import WAY_VECTORS, WAYS, Board, ways_of
from ecsarcade.gameplay.grid.lines import GLIDE, Lines, glide_left
from ecsarcade.schema.colors import rgb

_NECK = 2  # cells at the front that are drawn with discs
_DISC_GAP = 2  # pixels
_TIP = 0.3  # of the full width
Blit = tuple[pygame.Surface, tuple[int, int]]


class Coat(NamedTuple):
    """One colour of a ribbon. Later coats cover earlier ones."""

    color: Rgb
    radius: float
    shift: int = 0  # down and to the right
    inset: float = 0.0  # stays the same where the radius tapers


def draw_ribbon(surface: pygame.Surface, world: World, mover: Entity, view: View) -> None:
    data, side = world.columns.data, world.resource(Board).side
    rows = world.resource(Lines).drawn_rows(mover)
    ends = rows[[0, -1]]
    front, rear = glide_left(data, ends, view.blend) * data[GLIDE].take(ends, axis=1).any(axis=0)
    places = data[POSITION].take(rows, axis=1) - np.array(view.corner)[:, None]
    is_new_cell = np.append(True, (places[:, 1:] != places[:, :-1]).any(axis=0))
    places, ways = places[:, is_new_cell], ways_of(data[RESTING_HEADING].take(rows[is_new_cell]))
    ribbon, last = mover.parts["ribbon"], len(ways) - 1
    coats, taper = _coats(ribbon, side), min(ribbon["taper"], last)
    # Distances along the body count cells back from the mover's.
    end, last_tile = last + rear, int(last - taper - 1)
    spans = [(front, _NECK), (last_tile, end)] if last_tile >= _NECK else [(front, end)]
    along = np.concatenate([_spaced(*span, side) for span in spans])
    shares = np.interp(end - along, [0, taper], [_TIP, 1]) if taper else np.ones(len(along))
    surface.fblits(_discs(coats, _points(along, places, ways, side), shares))
    if last_tile >= _NECK:
        joints = ways[_NECK - 1 : last_tile] * 4 + ways[_NECK : last_tile + 1]
        corners = _pixels(surface, places[:, _NECK : last_tile + 1] - side / 2)
        tiles = map(_tiles(coats, round(side)).__getitem__, joints.tolist())
        surface.fblits(zip(tiles, corners, strict=True))


def _pixels(surface: pygame.Surface, points: Floats) -> Iterator[tuple[int, int]]:
    far = 4 * max(1024, *surface.get_size())
    xs, ys = np.floor(points.clip(-far, far) + 0.5).astype(np.intp).tolist()
    return zip(xs, ys, strict=True)


def _coats(ribbon: dict[str, Any], side: float) -> tuple[Coat, ...]:
    radius, rim = round(ribbon["width"] * side / 2), max(1, round(side / 14))
    coats = [
        ("shadow", radius, max(0, min(2 * rim, int(side / 2 - radius))), 0),
        ("outline", radius, 0, 0),
        ("color", radius, 0, rim if ribbon["outline"] else 0),
        ("shine", radius / 2, 0, 0),
    ]
    return tuple(Coat(rgb(ribbon[name]), *rest) for name, *rest in coats if ribbon[name])


def _spaced(start: float, end: float, side: float) -> Floats:
    return np.linspace(start, end, int(abs(end - start) * min(side / _DISC_GAP, 32)) + 2)


def _points(along: Floats, places: Floats, ways: Rows, side: float) -> Floats:
    """Measured from the nearest cell, so that a body that wraps is in two pieces."""
    nearest = np.rint(along).astype(np.intp).clip(0, len(ways) - 1)
    ahead = nearest - along
    way = ways.take(np.where(ahead > 0, nearest - 1, nearest), mode="clip")
    points: Floats = places.take(nearest, axis=1) + WAY_VECTORS.take(way, axis=1) * ahead * side
    return points


def _discs(coats: tuple[Coat, ...], points: Floats, shares: Floats) -> Iterator[Blit]:
    xs, ys = np.floor(points.clip(-1e6, 1e6) + 0.5).astype(np.intp).tolist()
    for coat in coats:
        halves = np.rint(2 * (coat.radius * shares - coat.inset)).astype(np.intp).tolist()
        discs = {half: _disc(coat.color, half / 2) for half in set(halves) if half > 0}
        for half, x, y in zip(halves, xs, ys, strict=True):
            if half > 0:
                back = (half + 1) // 2 - coat.shift
                yield discs[half], (x - back, y - back)


def _painted(color: Rgb, distances: Floats, radius: float) -> pygame.Surface:
    picture = pygame.Surface(distances.shape, pygame.SRCALPHA)
    picture.fill(color)
    pygame.surfarray.pixels_alpha(picture)[:] = (radius + 0.5 - distances).clip(0, 1) * 255
    return picture


@lru_cache(maxsize=256)
def _disc(color: Rgb, radius: float) -> pygame.Surface:
    steps = np.arange(-np.ceil(radius), np.ceil(radius)) + 0.5
    return _painted(color, np.hypot(steps[:, None], steps), radius)


@lru_cache(maxsize=16)
def _tiles(coats: tuple[Coat, ...], side: int) -> list[pygame.Surface]:
    """By the way out times 4, plus the way in."""
    return [_tile(coats, side, (out, (into + 2) % 4)) for out in range(4) for into in range(4)]


def _tile(coats: tuple[Coat, ...], side: int, arms: tuple[int, int]) -> pygame.Surface:
    tile = pygame.Surface((side, side), pygame.SRCALPHA)
    for coat in coats:
        steps = np.arange(side) + 0.5 - side / 2 - coat.shift
        x, y = steps[:, None], steps[None, :]
        distances = [
            np.hypot(x * down - y * right, np.minimum(x * right + y * down, 0))
            for right, down in (WAYS[arm] for arm in arms)
        ]
        tile.blit(_painted(coat.color, np.minimum(*distances), coat.radius - coat.inset))
    return tile
