"""An index of the solids, one-way platforms and ladders, kept for as long as they lie still."""

from collections.abc import Hashable
from functools import cached_property
from typing import NamedTuple

import numpy as np

from ecsarcade.core.column_watch import ColumnWatch
from ecsarcade.core.columns import (
    BOX,
    FORM,
    HALF_HEIGHT,
    HALF_WIDTH,
    POLYGON,
    POSITION,
    ROTATION,
    START,
    START_X,
    START_Y,
    Floats,
    Rows,
    X,
    Y,
)
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.physics.broad_phase import swept_boxes, within
from ecsarcade.physics.columns import SOLID
from ecsarcade.physics.ground import ground_in
from ecsarcade.physics.pieces import (
    BELT,
    CLIMBABLE,
    ONE_WAY,
    Piece,
    box_of,
    is_terrain,
    pieces_of,
    travel,
)
from ecsarcade.physics.ring import images_within, laps_of, shifted
from ecsarcade.physics.shapes import Box, Shape
from ecsarcade.physics.sweeps import TURNED, Sweeps
from ecsarcade.schema.types import Point

_BLOCK = 64.0  # pixels; what lies in each run of blocks is looked up once
_KEPT_BLOCKS = 1 << 14
_FEW_MOVERS = 12
_TICKS_TO_SETTLE = 256  # so often, movers that have come to rest count as still again


class Entry(NamedTuple):
    id: int
    entity: Entity
    box: Box
    pieces: list[Piece]
    polygon: Shape | None = None  # the shape that the pieces came from, if it is one


def _images_near_field(world: World, boxes: Floats) -> tuple[Rows, Rows, Floats]:
    """`images_within` half a lap of a ring."""
    ring = world.ring
    margins = np.array([period / 2 if period else np.inf for period in ring])
    bounds = np.array(world.field) + np.concatenate([-margins, margins])
    return images_within(boxes, laps_of(ring), bounds)


class StillTerrain:
    """The part of the terrain that does not move. A change to any of it makes a new one."""

    def __init__(self, world: World, rows: Rows) -> None:
        self._world, data = world, world.columns.data
        self.boxes = swept_boxes(world.columns.copy_geometry(rows))
        self._laps, self._lap_of = laps_of(world.ring), np.zeros(len(rows), np.intp)
        if len(self._laps) > 1:
            which, self._lap_of, self.boxes = _images_near_field(world, self.boxes)
            rows = rows.take(which)
        #: In order of id. On a ring a row comes once for each of its images.
        self.rows = rows
        #: For each of `rows`: it is an upright box and no belt.
        self.is_plain = (data[FORM].take(rows) == BOX) & (data[BELT].take(rows) == 0)
        self.has_others = not self.is_plain.all()
        self._entries: dict[int, Entry] = {}
        self._blocks: dict[Box, list[Entry]] = {}
        #: The pieces that a ladder pierces, and those whose ids are in the key, to keep them alive.
        self.pierced: dict[Hashable, tuple[list[Piece], list[Piece]]] = {}

    def entry(self, index: int) -> Entry:
        if index not in self._entries:
            entity = self._world.by_row[self.rows.item(index)]
            shape = entity.parts["shape"] if entity.cells[FORM][entity.row] == POLYGON else None
            with shifted(entity, self._laps[self._lap_of.item(index)]):
                box, pieces = box_of(entity), pieces_of(entity)
            self._entries[index] = Entry(entity.id, entity, box, pieces, shape)
        return self._entries[index]

    def is_plain_box(self, entity: Entity) -> bool:
        return entity.row in self._plain_rows

    @cached_property
    def _plain_rows(self) -> set[int]:
        return set(self.rows[self.is_plain].tolist())

    def count_near(self, box: Box) -> int:
        return len(within(self.boxes, box))

    def near(self, box: Box) -> list[Entry]:
        left, top, right, bottom = box
        key = left // _BLOCK, top // _BLOCK, right // _BLOCK + 1, bottom // _BLOCK + 1
        entries = self._blocks.get(key)
        if entries is None:
            if len(self._blocks) >= _KEPT_BLOCKS:
                self._blocks.clear()
            around = key[0] * _BLOCK, key[1] * _BLOCK, key[2] * _BLOCK, key[3] * _BLOCK
            indices = within(self.boxes, around).tolist()
            self._world.spend(len(self.rows) // 512 + len(indices) // 8)
            entries = self._blocks[key] = [self.entry(index) for index in indices]
        found = []
        for entry in entries:
            its = entry.box
            if its[0] <= right and its[2] >= left and its[1] <= bottom and its[3] >= top:
                # A polygon's corners can change with no sign of it in the columns.
                if entry.polygon and entry.entity.parts["shape"] is not entry.polygon:
                    self._entries, self._blocks = {}, {}
                    return self.near(box)
                found.append(entry)
        return found


@keeps()
class Terrain:
    """A resource of the world. Call `refresh` before asking it anything."""

    def __init__(self, world: World) -> None:
        self._world = world
        self.learn_content()

    def learn_content(self) -> None:
        self._version, self._settles_at = -1, 0
        has_surfaces = "surface" in self._world.game.components
        surfaces = (ONE_WAY, CLIMBABLE, BELT) if has_surfaces else ()
        self._surfaces = ColumnWatch(self._world.columns, SOLID, *surfaces)
        self._watched: Rows = np.zeros(0, np.intp)  # all but the movers
        self._geometry = self._labels = b""
        self._restless: set[int] = set()  # rows that have changed lately
        self.still = StillTerrain(self._world, self._watched)
        #: In order of id: the rows of those that move or may do so.
        self.moving = self._members = self._watched
        self._movers: list[Entity] = []
        self._places: dict[Entity, int] = {}  # among the movers
        self._sweeps = self._world.resource(Sweeps)
        self.has_movers = self.has_walkers = False
        #: The movers that turned, changed size or took a bent path, with the boxes that they swept.
        self.swerving: dict[Entity, Box] = {}
        self._few_swept: list[tuple[float, float, float, float, Entity]] = []
        self._laps = laps_of(self._world.ring)[1:]
        #: The solid cells of boards. They are in no index, so only `near` finds them.
        self.ground = ground_in(self._world)

    def refresh(self) -> None:
        """Compares the columns with those that it indexed, since anything may write to them."""
        world = self._world
        world.columns.sweep()
        if (
            self._surfaces.has_changed()
            or self._read_geometry() != self._geometry
            or (world.version != self._version and self._read_labels() != self._labels)
            or (self._movers and world.tick >= self._settles_at)
        ):
            self._index()
        self._version = world.version
        if self._sweeps.is_active or self.swerving:
            self._notice_swerves()
        if len(self._movers) > _FEW_MOVERS:
            self._swept = self._swept_boxes()
        elif self._movers:
            swerving = self.swerving
            self._few_swept = [
                (*swerving[each], each) if each in swerving else _swept_box(each)
                for each in self._movers
            ]

    def moving_boxes(self) -> Floats:
        """Those that the movers have swept, and on a ring their images."""
        boxes = self._swept_boxes()
        return _images_near_field(self._world, boxes)[2] if self._laps else boxes

    def near(self, box: Box, but: Entity) -> list[Piece]:
        """The pieces of each entity whose box met this one in this tick, in order of id."""
        entries = self.still.near(box)
        if self._movers:
            for mover in self._movers_near(box):
                if mover is not but and mover.cells[FORM][mover.row]:
                    self._world.spend(4)
                    entries.append(Entry(mover.id, mover, box, pieces_of(mover)))
            for mover, lap in self._images_near(box) if self._laps else ():
                if mover is not but and mover.cells[FORM][mover.row]:
                    self._world.spend(8)
                    with shifted(mover, lap):
                        entries.append(Entry(mover.id, mover, box, pieces_of(mover)))
                    for piece in entries[-1].pieces:
                        piece.lap = lap
            entries.sort(key=by_id)
        pieces = []
        for entry in entries:
            pieces += entry.pieces
        return pieces + self.ground.pieces_near(box) if self.ground else pieces

    def has_mover_near(self, x: float, y: float, across: float, down: float) -> bool:
        box = x - across, y - down, x + across, y + down
        return bool(self._movers_near(box) or (self._laps and self._images_near(box)))

    def has_stirred_in(self, box: Box, but: Entity) -> bool:
        """Whether any has really moved there. Which count as movers depends on earlier ticks."""
        movers = self._movers_near(box) + [mover for mover, _ in self._images_near(box)]
        return any(
            each is not but and (each in self.swerving or any(travel(each))) for each in movers
        )

    def _notice_swerves(self) -> None:
        world, sweeps, members = self._world, self._sweeps, self._members
        turned = world.by_row.many(members[world.columns.data[TURNED].take(members).nonzero()[0]])
        self.swerving = {
            each: sweeps.swept_box(each)
            for each in (*turned, *sweeps.resized(), *sweeps.paths)
            if each.alive and is_terrain(each)
        }
        if strays := self.swerving.keys() - self._places.keys():
            self._restless.update(each.row for each in strays)
            self._settles_at = max(self._settles_at, world.tick + 1)
            self._index()

    def _swept_boxes(self) -> Floats:
        boxes = swept_boxes(self._world.columns.copy_geometry(self.moving))
        for mover, box in self.swerving.items():
            boxes[:, self._places[mover]] = box
        return boxes

    def _images_near(self, box: Box) -> list[tuple[Entity, Point]]:
        """The movers that are near across a seam, each with its shift."""
        left, top, right, bottom = box
        return [
            (mover, (dx, dy))
            for dx, dy in self._laps
            for mover in self._movers_near((left - dx, top - dy, right - dx, bottom - dy))
        ]

    def _movers_near(self, box: Box) -> list[Entity]:
        if len(self._movers) > _FEW_MOVERS:
            self._world.spend(len(self._movers) // 512)
            return [self._movers[index] for index in within(self._swept, box).tolist()]
        return [
            mover
            for left, top, right, bottom, mover in self._few_swept
            if left <= box[2] and right >= box[0] and top <= box[3] and bottom >= box[1]
        ]

    def _read_geometry(self) -> bytes:
        return (
            self._world.columns.data[: ROTATION + 1].take(self._watched, 1, None, "clip").tobytes()
        )

    def _read_labels(self) -> bytes:
        columns = self._world.columns
        return columns.ids[self._members].tobytes() + columns.flags[self._members].tobytes()

    def _index(self) -> None:
        world, columns = self._world, self._world.columns
        data = columns.used
        if world.tick >= self._settles_at:
            self._restless, self._settles_at = set(), world.tick + _TICKS_TO_SETTLE
        if len(self._watched):
            before = np.frombuffer(self._geometry).reshape(ROTATION + 1, -1)
            has_changed = (data[: ROTATION + 1].take(self._watched, axis=1) != before).any(axis=0)
            self._restless.update(self._watched[has_changed].tolist())
        rows = (data[SOLID] + data[ONE_WAY] + data[CLIMBABLE]).nonzero()[0]
        self._members = rows = rows[columns.ids[rows].argsort()]
        is_moving = (data[POSITION] != data[START]).any(axis=0)
        is_moving[list(self._restless)] = True
        # These change while their own systems are using the index.
        is_moving[world.having("walker").rows] = is_moving[world.having("grow").rows] = True
        self.moving, self._watched = rows[is_moving[rows]], rows[~is_moving[rows]]
        self._movers, self.has_movers = world.at(self.moving), len(self.moving) > 0
        self.has_walkers = any("walker" in each.parts for each in self._movers)
        self._few_swept, self._places = [], {each: nth for nth, each in enumerate(self._movers)}
        self.still = StillTerrain(world, self._watched[data[FORM].take(self._watched) != 0])
        self._geometry, self._labels = self._read_geometry(), self._read_labels()


def _swept_box(entity: Entity) -> tuple[float, float, float, float, Entity]:
    cells, row = entity.cells, entity.row
    left, right = cells[START_X][row], cells[X][row]
    top, bottom = cells[START_Y][row], cells[Y][row]
    if left > right:
        left, right = right, left
    if top > bottom:
        top, bottom = bottom, top
    across, down = cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row]
    return left - across, top - down, right + across, bottom + down, entity
