"""A box that grows from one end: a rope, a beam, a tongue."""

import math
from typing import Any

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import RATE, ROTATION, START_X, START_Y, X, Y, column
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Component, Feature, Trigger
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import GroupSystem
from ecsarcade.core.world import World
from ecsarcade.gameplay.ride import Ride, RideEdits
from ecsarcade.maths import polar
from ecsarcade.physics.columns import SOLID
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.pieces import FLUSH, Piece, box_of, polygon
from ecsarcade.physics.ring import edges_of
from ecsarcade.physics.shapes import rotated
from ecsarcade.physics.sweeps import Sweeps
from ecsarcade.physics.terrain import Terrain
from ecsarcade.revisions import sweeps_all_motion
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Boolean, Choice, Number, Record
from ecsarcade.schema.nodes import Map
from ecsarcade.schema.types import ENTITY, Point

_STOPPED = column("grow_stopped", only_with="grow")
_HEADINGS = {"right": 0.0, "down": 90.0, "left": 180.0, "up": 270.0}


@keeps()
class GrowSystem(GroupSystem):
    """Runs after all motion, so that what blocks a tip is where it really is."""

    name, components = "grow", ("grow",)
    takes_pushers = False

    def process(self) -> None:
        world, group = self.world, self.group
        if not (group.count and (growers := list(filter(self._is_due, group.entities)))):
            return
        terrain = world.resource(Terrain)
        terrain.refresh()
        stops = [(entity, self._grow(entity, terrain)) for entity in growers]
        for entity, stoppers in stops:
            is_news = stoppers is not None and not entity.cells[_STOPPED][entity.row]
            entity.cells[_STOPPED][entity.row] = float(stoppers is not None)
            if is_news:
                world.resource(Sweeps).is_late = not self.takes_pushers
                world.rules.fire(entity, "grown", names={"other": next(iter(stoppers or ()), None)})

    def _is_due(self, entity: Entity) -> bool:
        cells, row = entity.cells, entity.row
        is_pusher = bool(cells[SOLID][row] or "surface" in entity.parts_column[row])
        if (is_pusher and sweeps_all_motion(self.world.game.revision)) != self.takes_pushers:
            return False
        parts = entity.parts
        has_box = "shape" in parts and parts["shape"]["box"] is not None
        return bool(has_box and parts["grow"]["speed"] and cells[RATE][row])

    def _grow(self, entity: Entity, terrain: Terrain) -> list[Entity] | None:
        """None if it grew freely; or else the solids that stopped it, if any did."""
        parts, cells, row = entity.parts, entity.cells, entity.row
        grow = parts["grow"]
        heading, axis = _HEADINGS[grow["toward"]] + cells[ROTATION][row], _axis(grow)
        length, way = parts["shape"]["box"][axis], polar(1.0, heading)
        wanted = grow["speed"] * DT * cells[RATE][row]
        room = grow["length"] - length if wanted > 0 else -length
        gaps: list[tuple[float, Entity]] = []
        if wanted > 0 and grow["blocked"]:
            gaps = _gaps_ahead(self.world, entity, heading, wanted, terrain)
            to_edge = _to_edge(self.world, entity.position, way) - length / 2
            room = min(room, to_edge, *(gap for gap, _ in gaps))
        change = max(0.0, min(wanted, room)) if wanted > 0 else max(wanted, room)
        if change:
            self._lengthen(entity, axis, change, heading)
        if abs(room) > abs(wanted) and room * wanted > 0:
            return None
        stoppers = [solid for gap, solid in gaps if gap <= change + FLUSH]
        for solid in stoppers:
            self.world.resource(Contacts).report(entity, solid, polar(-1.0, heading))
        return stoppers

    def _lengthen(self, entity: Entity, axis: int, change: float, heading: float) -> None:
        parts, cells, row = entity.parts, entity.cells, entity.row
        size = list((shape := parts["shape"])["box"])
        size[axis] += change
        sweeps = self.world.resource(Sweeps)
        sweeps.glide(self.world.put, entity, "shape", {**shape, "box": tuple(size)})
        dx, dy = unturned = polar(change / 2, heading)
        if rotation := cells[ROTATION][row]:
            unturned = polar(change / 2, heading - rotation)
        sweeps.note_recentring(entity, *unturned)
        # Its start shifts too: the longer box swept from the old centre would reach behind it.
        for index, amount in ((X, dx), (START_X, dx), (Y, dy), (START_Y, dy)):
            cells[index][row] += amount
        if "attach" in parts and (ride := self.world.record(entity, Ride)):
            ride.last_reach = ride.last_reach[0] + dx, ride.last_reach[1] + dy
            if parts["attach"]["turn"]:
                dx, dy = polar(change / 2, heading - cells[ROTATION][row] + ride.twist)
            ride.offset = ride.offset[0] + dx, ride.offset[1] + dy
            self.world.resource(RideEdits).is_any = True


@keeps()
class GrowSolids(GrowSystem):
    """Solids grow early, so that balls, bodies and walkers meet them as they really are."""

    name, takes_pushers = "grow solids", True


def _axis(grow: dict[str, Any]) -> int:
    return int(grow["toward"] in ("up", "down"))


def _to_edge(world: World, start: Point, way: Point) -> float:
    (left, top, right, bottom), (x, y), (dx, dy) = edges_of(world), start, way
    across = ((right if dx > 0 else left) - x) / dx if dx else math.inf
    return min(across, ((bottom if dy > 0 else top) - y) / dy if dy else math.inf)


def _gaps_ahead(
    world: World, entity: Entity, heading: float, reach: float, terrain: Terrain
) -> list[tuple[float, Entity]]:
    """How far beyond its tip each solid begins. Those that the tip has passed do not count."""
    left, top, right, bottom = box_of(entity)
    pieces = terrain.near((left - reach, top - reach, right + reach, bottom + reach), entity)
    if not pieces:
        return []
    world.spend(8 * len(pieces))
    size, axis = entity.parts["shape"]["box"], _axis(entity.parts["grow"])
    tip, half_width, gaps = size[axis] / 2, size[1 - axis] / 2, []
    for piece in pieces:
        solid = piece.entity
        if solid is not None and solid.cells[SOLID][solid.row] and solid is not entity.owner:
            ahead = _seen_from(entity, heading, piece).extent(0, -half_width, half_width)
            if ahead is not None and ahead[1] > tip:
                gaps.append((max(0.0, ahead[0] - tip), solid))
    return gaps


def _seen_from(entity: Entity, heading: float, piece: Piece) -> Piece:
    """The piece, with the entity at the origin and growing to the right."""
    (x, y), (left, top, right, bottom) = entity.position, piece.box
    points = piece.points or ((left, top), (right, top), (right, bottom), (left, bottom))
    nearby = tuple([(a - x, b - y) for a, b in points])
    return polygon(entity, rotated(nearby, -heading), piece.radius)


def _needs_box(bag: Map) -> None:
    shape = bag.values.get("shape")
    if isinstance(shape, Map) and shape.values.keys() & {"circle", "polygon", "line", "chain"}:
        raise Fault("only a box grows; write shape: {box: [4, 10]}, or tween shape.circle")


GROW = Record(
    {
        "toward": Choice("up down left right", "Which end moves, before any `rotation`.", "up"),
        "speed": Number("In pixels a second. 0 holds it, and below 0 it shrinks.", settable=True),
        "length": Number(
            "It grows no longer.", limits.FIELD_SIDE, least=0, most=limits.FIELD_SIDE, settable=True
        ),
        "blocked": Boolean("Solids and the field's edges stop its tip.", True, settable=True),
    },
    "One end of its box moves and the other stays, like a rope. All of it touches.",
)

FEATURE = Feature(
    "grow",
    components=[Component("grow", GROW, needs=("shape",), verify=_needs_box, reads_owner=True)],
    triggers=[
        Trigger(
            "grown",
            "It can grow or shrink no further. `other` is the solid in its way, or `none`.",
            gives={"other": ENTITY},
        )
    ],
)
