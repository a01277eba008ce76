"""A box that grows from one end: a rope, a beam, a tongue."""

import math
from typing import Any

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import RATE, ROTATION, START_X, START_Y, X, Y, column
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Component, Feature, Trigger
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.gameplay.attach import Ride
from ecsarcade.maths import polar
from ecsarcade.physics.columns import SOLID
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.shapes import rotated
from ecsarcade.physics.terrain import FLUSH, Piece, Terrain, box_of, pieces_of, polygon
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Boolean, Choice, Number, Record
from ecsarcade.schema.nodes import Map
from ecsarcade.schema.types import ENTITY, Point

_STOPPED = column("grow_stopped", only_with="grow")
_HEADINGS = {"right": 0.0, "down": 90.0, "left": 180.0, "up": 270.0}


class GrowSystem(System):
    name, components = "grow", ("grow",)

    def process(self) -> None:
        world = self.world
        growers = [e for e in world.having("grow").entities if _is_growing(e)]
        if not growers:
            return
        terrain = Terrain(world)
        stops = [(entity, self._grow(entity, terrain)) for entity in growers]
        for entity, stoppers in stops:
            is_news = stoppers is not None and not entity.cells[_STOPPED][entity.row]
            entity.cells[_STOPPED][entity.row] = float(stoppers is not None)
            if is_news:
                world.rules.fire(entity, "grown", names={"other": next(iter(stoppers or ()), None)})

    def _grow(self, entity: Entity, terrain: Terrain) -> list[Entity] | None:
        """None if it grew freely; or else the solids that stopped it, if any did."""
        grow, cells, row = entity.parts["grow"], entity.cells, entity.row
        heading = _HEADINGS[grow["toward"]] + cells[ROTATION][row]
        length = entity.parts["shape"]["box"][_axis(grow)]
        wanted = grow["speed"] * DT * cells[RATE][row]
        room = grow["length"] - length if wanted > 0 else -length
        gaps: list[tuple[float, Entity]] = []
        if wanted > 0 and grow["blocked"]:
            gaps = _gaps_ahead(entity, heading, wanted, terrain)
            to_edge = _to_edge(self.world, entity.position, polar(1.0, heading)) - length / 2
            room = min(room, to_edge, *(gap for gap, _ in gaps))
        change = max(0.0, min(wanted, room)) if wanted > 0 else max(wanted, room)
        if change:
            self._lengthen(entity, change, heading)
        if abs(room) > abs(wanted) and room * wanted > 0:
            return None
        stoppers = [solid for gap, solid in gaps if gap <= change + FLUSH]
        for solid in stoppers:
            self.world.resource(Contacts).report(entity, solid, polar(-1.0, heading))
        return stoppers

    def _lengthen(self, entity: Entity, change: float, heading: float) -> None:
        shape, cells, row = entity.parts["shape"], entity.cells, entity.row
        size = list(shape["box"])
        size[_axis(entity.parts["grow"])] += change
        self.world.put(entity, "shape", {**shape, "box": tuple(size)})
        # Its start shifts too: the longer box swept from the old centre would reach behind it.
        dx, dy = polar(change / 2, heading)
        for index, amount in ((X, dx), (START_X, dx), (Y, dy), (START_Y, dy)):
            cells[index][row] += amount
        if ride := self.world.record(entity, Ride):
            ride.last_reach = ride.last_reach[0] + dx, ride.last_reach[1] + dy
            if entity.parts["attach"]["turn"]:
                dx, dy = polar(change / 2, heading - cells[ROTATION][row] + ride.twist)
            ride.offset = ride.offset[0] + dx, ride.offset[1] + dy


def _is_growing(entity: Entity) -> bool:
    has_box = "shape" in entity.parts and entity.parts["shape"]["box"] is not None
    return bool(has_box and entity.parts["grow"]["speed"] and entity.cells[RATE][entity.row])


def _axis(grow: dict[str, Any]) -> int:
    return int(grow["toward"] in ("up", "down"))


def _to_edge(world: World, start: Point, way: Point) -> float:
    gaps = [
        (world.field[axis + 2 * (way[axis] > 0)] - start[axis]) / way[axis]
        for axis in (0, 1)
        if way[axis]
    ]
    return float(min(gaps, default=math.inf))


def _gaps_ahead(
    entity: Entity, heading: float, reach: float, terrain: Terrain
) -> list[tuple[float, Entity]]:
    """How far beyond its tip each solid begins. Those that the tip has passed do not count."""
    size, axis = entity.parts["shape"]["box"], _axis(entity.parts["grow"])
    tip, half_width = size[axis] / 2, size[1 - axis] / 2
    left, top, right, bottom = box_of(entity)
    gaps = []
    for solid in terrain.near((left - reach, top - reach, right + reach, bottom + reach)):
        is_in_the_way = solid.cells[SOLID][solid.row] and solid not in (entity, entity.owner)
        for piece in pieces_of(solid) if is_in_the_way else ():
            ahead = _seen_from(entity, heading, piece).extent(0, -half_width, half_width)
            if ahead is not None and ahead.high > tip:
                gaps.append((max(0.0, ahead.low - tip), solid))
    return gaps


def _seen_from(entity: Entity, heading: float, piece: Piece) -> Piece:
    """The piece, with the entity at the origin and growing to the right."""
    (x, y), (left, top, right, bottom) = entity.position, piece.box
    points = piece.points or ((left, top), (right, top), (right, bottom), (left, bottom))
    nearby = tuple([(a - x, b - y) for a, b in points])
    return polygon(entity, rotated(nearby, -heading), piece.radius)


def _needs_box(bag: Map) -> None:
    shape = bag.values.get("shape")
    if isinstance(shape, Map) and shape.values.keys() & {"circle", "polygon", "line"}:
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
    components=[Component("grow", GROW, needs=("shape",), verify=_needs_box)],
    triggers=[
        Trigger(
            "grown",
            "It can grow or shrink no further. `other` is the solid in its way, or `none`.",
            gives={"other": ENTITY},
        )
    ],
)
