"""Cameras. They only decide what is drawn; play never reads them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import START_X, START_Y, Rows, X
from ecsarcade.core.entity_index import NO_ROWS
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.gameplay.grid.lines import GLIDE_LEFT, glide_offsets
from ecsarcade.maths import exp
from ecsarcade.physics.ring import short, short_way
from ecsarcade.presentation.camera_fields import MOST_CAMERAS, Camera, zoom_of
from ecsarcade.schema.types import Point


class Shot(NamedTuple):
    """What a camera shows at the end of a tick."""

    centre: Point  # on a ring it goes on past the seam, so that far layers never jump
    zoom: float
    #: The id of the entity that it follows, if there is just one, and where that is.
    followed: int = 0
    target: Point = (0.0, 0.0)
    jump: Point = (0.0, 0.0)  # how far a rule has moved that since the shot before


class Pan(NamedTuple):
    """A camera's way through the latest tick."""

    before: Shot
    now: Shot


def cameras_of(world: World) -> tuple[Camera, ...]:
    """Empty if the level has none. Its own `camera` replaces the game's `cameras`."""
    one, several = world.settings.get("camera"), world.settings.get("cameras")
    if one and several:
        own = world.level.bag.values
        return (one,) if "camera" in own and "cameras" not in own else several
    return (one,) if one else several or ()


def view_of(world: World, camera: Camera) -> tuple[int, int, int, int]:
    """Its part of the screen: left, top, width and height. What lies outside is cut off."""
    across, down = world.game.size
    if camera["view"] is None:
        return 0, 0, across, down
    left, top, width, height = camera["view"]
    left, top = min(left, across - 1), min(top, down - 1)
    return left, top, min(width, across - left), min(height, down - top)


@keeps(presentation=["_pans"])
class CameraRig:
    def __init__(self, world: World) -> None:
        self._world = world
        self._pans: dict[int, Pan] = {}
        self.learn_content()

    def learn_content(self) -> None:
        self._on_grid = self._world.having("grid_mover")

    def pan(self, index: int, camera: Camera) -> Pan:
        if index not in self._pans:
            shot = self._first_shot(camera, X)
            return Pan(shot, shot)
        return self._pans[index]

    def follow(self, index: int, camera: Camera) -> None:
        world, last = self._world, self._pans.get(index)
        rows = self._followed(camera)
        if last is None and camera["follow"] and not len(rows):
            return  # it starts on the first that comes, with no swoop
        before = last.now if last else self._first_shot(camera, START_X)
        (x, y), zoom = before.centre, zoom_of(world, camera)
        followed, target, jump = 0, before.target, (0.0, 0.0)
        if len(rows):
            followed = world.columns.id_of[rows.item(0)] if len(rows) == 1 else 0
            target, share = self._middle(rows, X), _share_of_a_tick(camera["lag"])
            (across, down), (ahead_x, ahead_y) = camera["dead_zone"], camera["offset"]
            gap_x, gap_y = short_way(world, (x, y), (target[0] + ahead_x, target[1] + ahead_y))
            x += (_beyond(gap_x, across) if across else gap_x) * share
            y += (_beyond(gap_y, down) if down else gap_y) * share
            if followed and followed == before.followed and not self._on_grid.count:
                row, cells = rows.item(0), world.columns.cells
                jump = short_way(world, before.target, (cells[START_X][row], cells[START_Y][row]))
        now = Shot(self._within_field(camera, x, y, zoom), zoom, followed, target, jump)
        self._pans[index] = Pan(before, now)

    def _first_shot(self, camera: Camera, x_column: int) -> Shot:
        zoom, rows = zoom_of(self._world, camera), self._followed(camera)
        if len(rows):
            (x, y), (ahead_x, ahead_y) = self._middle(rows, x_column), camera["offset"]
            return Shot(self._within_field(camera, x + ahead_x, y + ahead_y, zoom), zoom)
        _, _, width, height = view_of(self._world, camera)
        x, y = camera["at"] or (width / zoom / 2, height / zoom / 2)
        return Shot(self._within_field(camera, x, y, zoom), zoom)

    def _followed(self, camera: Camera) -> Rows:
        world = self._world
        rows = world.of_kind(camera["follow"]).ordered_rows if camera["follow"] else NO_ROWS
        if camera["seat"] is not None:
            seats = np.array([entity.seat for entity in world.by_row.many(rows)])
            rows = rows[seats == camera["seat"]]
        return rows

    def _middle(self, rows: Rows, x_column: int) -> Point:
        world = self._world
        cells, row = world.columns.cells, rows.item(0)
        if len(rows) == 1 and not cells[GLIDE_LEFT][row]:
            return cells[x_column][row], cells[x_column + 1][row]
        data = world.columns.data
        places = data[x_column : x_column + 2, rows] + glide_offsets(data, rows, 1.0)
        middle = []
        for along, period in zip(places, world.ring, strict=True):
            near = along[0] + short(along - along[0], period) if period else along
            middle.append(float(near.min() + near.max()) / 2)
        return middle[0], middle[1]

    def _within_field(self, camera: Camera, x: float, y: float, zoom: float) -> Point:
        world = self._world
        (left, top, right, bottom), (ring_x, ring_y) = world.field, world.ring
        _, _, width, height = view_of(world, camera)
        is_plain = camera["view"] is None and camera["zoom"] == 1
        return (
            x if ring_x else _within(x, width / zoom / 2, left, right, is_plain),
            y if ring_y else _within(y, height / zoom / 2, top, bottom, is_plain),
        )


@lru_cache(maxsize=MOST_CAMERAS)
def _share_of_a_tick(lag: float) -> float:
    """How much of a gap is closed in one tick."""
    return 1 - exp(-DT / lag) if lag else 1.0


def _beyond(gap: float, zone: float) -> float:
    """The part of a gap from the middle of a zone that lies outside it."""
    half = abs(zone) / 2
    return gap - half if gap > half else gap + half if gap < -half else 0.0


def _within(centre: float, half: float, start: float, end: float, is_plain: bool) -> float:
    low, high = start + half, end - half
    if high < low:
        # The view is the larger. A plain one moves only as far as shows the whole field.
        centre, low, high = half if is_plain else (start + end) / 2, high, low
    return low if centre < low else high if centre > high else centre


@keeps()
class CameraSystem(System):
    name = "camera"

    def learn_content(self) -> None:
        self._cameras = list(enumerate(cameras_of(self.world)))

    def process(self) -> None:
        for index, camera in self._cameras:
            self.world.resource(CameraRig).follow(index, camera)
