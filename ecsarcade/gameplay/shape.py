"""Shapes, and their rotation."""

from typing import Any

from ecsarcade.core.columns import (
    CIRCLE,
    FORM,
    HALF_HEIGHT,
    HALF_WIDTH,
    ROTATION,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Component, Feature
from ecsarcade.core.leading import let_lead
from ecsarcade.core.world import World
from ecsarcade.gameplay.movement import cell_reader
from ecsarcade.gameplay.ride import Ride, RideEdits
from ecsarcade.gameplay.shape_sizes import BoxSize, Radius
from ecsarcade.physics import shapes
from ecsarcade.physics.sweeps import Sweeps, minds_size
from ecsarcade.revisions import twists_riders
from ecsarcade.schema import limits
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import BoundedVector, Number, Record
from ecsarcade.schema.fields.points import PointList
from ecsarcade.schema.nodes import Map, Node
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import NUMBER
from ecsarcade.schema.values import Value

_FORMS = ("circle", "box", "polygon", "line", "chain")
MOST_CORNERS = 64
MOST_CHAIN_POINTS = 256


def _within_reach(points: shapes.Points) -> None:
    if any(abs(number) > limits.FIELD_SIDE for point in points for number in point):
        raise Fault(f"a corner lies past the size limit of {limits.FIELD_SIDE:,} pixels")


def _polygon(points: shapes.Points) -> shapes.Points:
    if not 3 <= len(set(points)) <= MOST_CORNERS:
        raise Fault(f"a polygon has from 3 to {MOST_CORNERS} different corners")
    if len(points) > MOST_CHAIN_POINTS:
        points = tuple(dict.fromkeys(points))
    _within_reach(points)
    shapes.split(points)
    return points


def _line(points: shapes.Points) -> shapes.Points:
    _within_reach(points)
    if len(points) != 2 or points[0] == points[1]:
        raise Fault("a line has two different ends, as in [[0, 0], [100, 50]]")
    return points


def _chain(points: shapes.Points) -> shapes.Points:
    if len(points) > MOST_CHAIN_POINTS:
        raise Fault(
            f"a chain has at most {MOST_CHAIN_POINTS} points, and this has {len(points):,}; "
            "split it between entities"
        )
    if len(set(points)) < 2:
        raise Fault("a chain needs 2 different points, as in [[0, 0], [40, -20], [80, 0]]")
    _within_reach(points)
    return points


def _one_form(shape: shapes.Shape) -> shapes.Shape:
    if sum(shape[form] is not None for form in _FORMS) != 1:
        raise Fault(f"a shape has exactly one of {', '.join(_FORMS)}, as in {{circle: 10}}")
    return shape


class _ShapeRecord(Record):
    def read(self, node: Node, scope: Scope) -> Value:
        keys = node.values.keys() if isinstance(node, Map) else set()
        if "thickness" in keys and not keys.isdisjoint(("circle", "box")):
            scope.vocabulary.note_use("shape", "unused thickness", node.place)
        return super().read(node, scope)


SHAPE = _ShapeRecord(
    {
        "circle": Number("The radius.", None, least=0, most=limits.FIELD_SIDE, settable=True),
        "box": BoundedVector(
            "The width and height.",
            None,
            (0, limits.FIELD_SIDE),
            f"a box's width and height lie between 0 and {limits.FIELD_SIDE:,}",
            settable=True,
        ),
        "polygon": PointList("Its corners in order, from the position.", None).then(_polygon),
        "line": PointList("Its two ends, from the position.", None).then(_line),
        "chain": PointList("An open line through these, from the position.", None).then(_chain),
        "thickness": Number("Of a line or a chain.", 2, above=0, most=limits.FIELD_SIDE),
    },
    "Contacts use this exact shape. Edges use the smallest upright box about the position.",
).then(_one_form)


def _reshaped(world: World, entity: Entity) -> None:
    world.columns.jumps += 1
    parts = entity.parts_column[entity.row]
    if minds_size(parts) or "body" in parts:  # physics keeps what it has found out about these
        world.version += 1
    if entity.cells[ROTATION][entity.row]:
        shapes.refresh(entity)


def turn_to(world: World, entity: Entity, degrees: Any) -> None:
    if turn := (degrees or 0.0) - entity.cells[ROTATION][entity.row]:
        world.resource(Sweeps).note_turn(entity, turn)
    entity.cells[ROTATION][entity.row] = degrees or 0.0
    world.columns.jumps += 1
    if entity.cells[FORM][entity.row] > CIRCLE:
        shapes.refresh(entity)


def _apply_rotation(world: World, entity: Entity, degrees: Any) -> None:
    """On a rider that turns with its carrier, it counts from the carrier's rotation."""
    ride = world.record(entity, Ride)
    if ride and entity.parts["attach"]["turn"] and twists_riders():
        ride.twist, world.resource(RideEdits).is_any = degrees or 0.0, True
    turn_to(world, entity, degrees)


let_lead("shape", {"circle": Radius(HALF_WIDTH), "box": BoxSize(HALF_WIDTH, HALF_HEIGHT)})

FEATURE = Feature(
    "shape",
    components=[
        Component(
            "shape",
            SHAPE,
            columns=lambda world, shape: shapes.shape_columns(shape),
            changed=_reshaped,
            replaces=True,
            implicit=True,
        ),
        Component(
            "rotation", Number("Turns the shape and the look clockwise.", 0), apply=_apply_rotation
        ),
    ],
    properties=[
        Property("rotation", NUMBER, cell_reader(ROTATION), "In degrees, clockwise.", turn_to),
        Property("width", NUMBER, lambda e: 2 * e.cells[HALF_WIDTH][e.row], "Of its shape."),
        Property("height", NUMBER, lambda e: 2 * e.cells[HALF_HEIGHT][e.row], "Of its shape."),
    ],
)
