"""Draws what the simulation sees, over what the player sees: shapes, velocities and contacts."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, repeat
from typing import NamedTuple

import numpy as np
import pygame

from ecsarcade.core.columns import (
    CIRCLE,
    FORM,
    HALF_HEIGHT,
    HALF_SIZE,
    HALF_WIDTH,
    POSITION,
    START,
    Floats,
    Rows,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.frontend.shell.stage import Stage
from ecsarcade.frontend.shell.viewport import darken
from ecsarcade.physics.columns import SOLID
from ecsarcade.physics.contact_order import Pair
from ecsarcade.physics.contact_records import Contact
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.narrow_phase import meet
from ecsarcade.physics.shapes import corners
from ecsarcade.schema.types import Point

SHAPE, SOLID_SHAPE, NO_SHAPE = "#3dff6e", "#4db8ff", "#b8bfcc"
VELOCITY, CONTACT, SELECTED = "#ffe14d", "#ff3df2", "white"
#: In a crowd, only so many near the mouse get an arrow and an exact polygon.
DETAILED = 120
_MOST_MARKS = 60  # in one tick
_ARROW_SECONDS = 0.2
_LARGEST_STAMP = 48
_FAR = 20_000  # window pixels; SDL is slow with lines that are much longer


class Mark(NamedTuple):
    at: Point
    normal: Point


def marks_of(world: World) -> dict[Pair, Mark]:
    """The contacts of the latest tick."""
    contacts = world.resource(Contacts).current.items()
    return {pair: _mark(contact) for pair, contact in islice(contacts, _MOST_MARKS)}


def _mark(contact: Contact) -> Mark:
    """On the smaller party's rim, and pointing into it."""
    first, second, (x, y) = contact.first, contact.second, contact.normal
    has_shapes = all(entity.cells[FORM][entity.row] for entity in (first, second))
    if not (x or y) and has_shapes and (meeting := meet(first, second, None, None)):
        x, y = meeting.normal  # play left it out, since no rule reads it
    if sum(_halves(second)) < sum(_halves(first)):
        first, x, y = second, -x, -y
    (left, top), (across, down) = first.position, _halves(first)
    return Mark((left - x * across, top - y * down), (x, y))


def _halves(entity: Entity) -> Point:
    return entity.cells[HALF_WIDTH][entity.row], entity.cells[HALF_HEIGHT][entity.row]


@lru_cache(maxsize=512)
def _stamp(is_round: bool, width: int, height: int) -> pygame.Surface:
    stamp = pygame.Surface((width, height), 0, 32)
    (pygame.draw.ellipse if is_round else pygame.draw.rect)(stamp, SHAPE, stamp.get_rect(), 1)
    stamp.set_colorkey("black", pygame.RLEACCEL)
    return stamp


class DebugDraw:
    """One frame's drawing, in the view of the camera that the mouse is over."""

    def __init__(self, surface: pygame.Surface, stage: Stage, world: World, mouse: Point) -> None:
        self._surface, self._world, self._mouse = surface, world, mouse
        self._viewport = viewport = stage.viewport
        self._view = view = stage.composer.view_at(viewport.to_picture(mouse))
        self._scale = viewport.scale * view.zoom
        size = [side * viewport.scale for side in view.rect[2:]]
        self._rect = viewport.rect.clip(pygame.Rect(viewport.to_window(view.rect[:2]), size))
        self._data = data = world.columns.used
        places = view.project(data[START] + (data[POSITION] - data[START]) * stage.blend)
        x, y = (view.nearest_lap(places[axis], axis) for axis in (0, 1))
        self._centres: Floats = np.array(viewport.to_window((x, y)))
        self._halves: Floats = data[HALF_SIZE] * self._scale

    def draw(self, selected: Entity | None, marks: Sequence[dict[Pair, Mark]]) -> None:
        self._surface.set_clip(self._rect)
        darken(self._surface, 0.3)  # so that thin lines show on any art
        rows = self._visible()
        gaps = np.hypot(*(self._centres[:, rows] - np.array(self._mouse)[:, None]))
        gaps[self._halves[:, rows].max(axis=0) > _LARGEST_STAMP / 2] = 0.0
        rows, near = rows[gaps.argsort()], max(DETAILED, np.count_nonzero(gaps == 0))
        self._draw_crowd(rows[near:])
        for row in rows[:near].tolist():
            self._draw_entity(self._world.by_row[row])
        latest = {pair: mark for tick in marks for pair, mark in tick.items()}
        for mark in list(latest.values())[-2 * _MOST_MARKS :]:
            self._draw_mark(mark)
        if selected:
            self._draw_entity(selected, SELECTED)
        self._surface.set_clip(None)

    def _visible(self) -> Rows:
        rect = self._rect
        gaps = np.abs(self._centres - np.array(rect.center)[:, None]) - self._halves
        inside = (gaps <= np.array(rect.size)[:, None] / 2).all(axis=0)
        rows: Rows = (inside & (self._world.columns.ids[: len(inside)] > 0)).nonzero()[0]
        return rows

    def _draw_crowd(self, rows: Rows) -> None:
        """One picture for each size."""
        sizes = np.maximum(np.rint(2 * self._halves[:, rows]), 2).astype(int)
        codes = (sizes[0] * 1000 + sizes[1]) * 2 + (self._data[FORM, rows] == CIRCLE)
        places = np.rint(self._centres[:, rows] - sizes / 2).astype(int)
        for code in np.unique(codes).tolist():
            stamp = _stamp(bool(code % 2), *divmod(code // 2, 1000))
            xs, ys = places[:, codes == code].tolist()
            self._surface.fblits(zip(repeat(stamp), zip(xs, ys, strict=True)))

    def _draw_entity(self, entity: Entity, ink: str | None = None) -> None:
        surface, scale, cells, row = self._surface, self._scale, entity.cells, entity.row
        x, y = centre = self._centres[:, row].tolist()
        width, form = 2 if ink else 1, cells[FORM][row]
        ink = ink or (SOLID_SHAPE if cells[SOLID][row] else SHAPE if form else NO_SHAPE)
        if not form:
            pygame.draw.line(surface, ink, (x - 3, y), (x + 3, y), width)
            pygame.draw.line(surface, ink, (x, y - 3), (x, y + 3), width)
        elif form == CIRCLE:
            radius = min(max(1.0, cells[HALF_WIDTH][row] * scale), _FAR)
            pygame.draw.circle(surface, ink, centre, radius + width - 1, width)
        else:
            points = [(x + dx * scale, y + dy * scale) for dx, dy in corners(entity)]
            pygame.draw.lines(surface, ink, True, points, width)
        vx, vy = entity.velocity
        if vx or vy:
            length = min(math.hypot(vx, vy) * _ARROW_SECONDS * scale, _FAR)
            self._draw_arrow((x, y), math.atan2(vy, vx), length, VELOCITY, 1)

    def _draw_mark(self, mark: Mark) -> None:
        at, (x, y) = self._viewport.to_window(self._view.to_screen(mark.at)), mark.normal
        if self._rect.inflate(40, 40).collidepoint(at):
            pygame.draw.circle(self._surface, CONTACT, at, 3)
            if x or y:
                self._draw_arrow(at, math.atan2(y, x), 24, CONTACT, 2)

    def _draw_arrow(self, start: Point, angle: float, length: float, ink: str, width: int) -> None:
        tip = _along(start, angle, length)
        left, right = (_along(tip, angle + turn, min(6.0, length / 2)) for turn in (2.6, -2.6))
        pygame.draw.lines(self._surface, ink, False, [start, tip, left, tip, right], width)


def _along(point: Point, angle: float, length: float) -> Point:
    return point[0] + math.cos(angle) * length, point[1] + math.sin(angle) * length
