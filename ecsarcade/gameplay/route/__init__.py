"""Flights along a smooth curve."""

from typing import Any

from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Component, Feature, Section, Trigger
from ecsarcade.core.world import World
from ecsarcade.gameplay.route.curve import distinct
from ecsarcade.gameplay.route.following import set_out
from ecsarcade.physics.shapes import Points
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Boolean, Expression, Number, Record
from ecsarcade.schema.fields.points import PointList
from ecsarcade.schema.types import VECTOR, either, list_of, name_of

MOST_POINTS = 1000


def _points(points: Points) -> Points:
    if len(points) > MOST_POINTS:
        raise Fault(f"a route has at most {MOST_POINTS:,} points, and this has {len(points):,}")
    if any(abs(number) > limits.FIELD_SIDE for point in points for number in point):
        raise Fault(f"a point lies past the size limit of {limits.FIELD_SIDE:,} pixels")
    if len(distinct(points)) < 2:
        raise Fault("a route needs 2 different points, as in [[0, 0], [100, 200]]")
    return points


def _along(along: Any) -> Any:
    return along if isinstance(along, str) else _points(along)


def mirror_route(world: World, entity: Entity) -> None:
    if route := entity.parts.get("route"):
        world.put(entity, "route", route | {"mirror": not route["mirror"]})


ROUTE = Record(
    {
        "along": Expression(
            either(name_of("route"), list_of(VECTOR)),
            "A name from `routes`, or a list of points such as `self.path`.",
            settable=True,
        ).then(_along),
        "speed": Number("In pixels a second.", 100, least=0, most=1_000_000, settable=True),
        "mirror": Boolean("Left and right change places.", False, settable=True),
        "relative": Boolean(
            "The curve is moved, to begin where the entity is.", False, settable=True
        ),
        "loop": Boolean("The curve is closed, and it goes round for ever.", False, settable=True),
    },
    "It flies along a smooth curve at an even speed, and stops at the end.",
    shorthand="along",
)

FEATURE = Feature(
    "route",
    components=[Component("route", ROUTE, apply=set_out, excludes=("walker", "grid_mover"))],
    triggers=[Trigger("arrive", "It reaches the end of its `route`, or of a lap.")],
    sections=[
        Section(
            "routes",
            "route",
            PointList("The points that a `route` goes through.").then(_points),
        )
    ],
)
