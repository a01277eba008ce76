"""Functions and properties that find and describe entities."""

from collections.abc import Sequence
from operator import attrgetter
from typing import Any

from ecsarcade.core.entity import Entity, point_of
from ecsarcade.core.feature import Feature
from ecsarcade.core.world import NO_RING
from ecsarcade.maths import atan2, hypot
from ecsarcade.physics.nearest import nearest, nearest_among
from ecsarcade.physics.ring import short_way
from ecsarcade.schema.declarations import Function, Property
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.operations import finite
from ecsarcade.schema.types import (
    ANY,
    BOOLEAN,
    ENTITY,
    LIST,
    NAME,
    NUMBER,
    VECTOR,
    Type,
    either,
    list_of,
    name_of,
)
from ecsarcade.schema.values import Frame

_KIND = name_of("kind")
_GROUP = either(_KIND, LIST)
_POINT = either(ENTITY, VECTOR)
_ONLY_ENTITIES, _is_alive = frozenset({Entity}), attrgetter("alive")


# These two are as on a flat field. The compilers write them in line, and know of rings.
def _direction(start: Any, end: Any) -> float:
    (ax, ay), (bx, by) = point_of(start), point_of(end)
    return atan2(by - ay, bx - ax)


def _distance(start: Any, end: Any) -> float:
    (ax, ay), (bx, by) = point_of(start), point_of(end)
    return finite(hypot(bx - ax, by - ay))


def _all(frame: Frame, kind: str) -> tuple[Entity, ...]:
    group = frame.world.of_kind(kind)
    frame.world.spend(group.count // 4)
    return tuple(group.entities)


def _types(frame: Frame, kind: str) -> tuple[str, ...]:
    names: tuple[str, ...] = frame.world.game.vocabulary.types_of(kind)
    frame.world.spend(len(names) // 4)
    return names


def _living(frame: Frame, items: tuple[Any, ...]) -> list[Any]:
    frame.world.spend(len(items) // 8)
    return [item for item in items if type(item) is not Entity or item.alive]


def _count(frame: Frame, group: Any) -> float:
    return float(
        frame.world.of_kind(group).count if type(group) is str else len(_living(frame, group))
    )


def _first(frame: Frame, group: Any) -> Any:
    if type(group) is str:
        return frame.world.of_kind(group).first
    return next(iter(_living(frame, group)), None)


def _nearest(frame: Frame, group: Any, origin: Any = None) -> Any:
    world, me = frame.world, frame.me
    if origin is None and me is None:
        raise Fault("there is no self here to measure from; write nearest(kind, [x, y])")
    origin = me if origin is None else origin
    x, y = point_of(origin)
    if type(group) is str:
        return nearest(world, group, x, y, origin if type(origin) is Entity else None)
    if world.ring is NO_RING and _ONLY_ENTITIES.issuperset(map(type, group)):
        world.spend(len(group))
        return nearest_among(filter(_is_alive, group), x, y, origin)
    others = [item for item in _living(frame, group) if item is not origin]
    world.spend(len(others))

    def distance(item: Any) -> float:
        return hypot(*short_way(world, (x, y), point_of(item)))

    return min(others, key=distance, default=None)


def _member_type(given: Sequence[Type]) -> Type:
    if given[0].base == "name":
        return ENTITY
    item = given[0].item or ANY
    return item if item.base == "entity" else ANY  # an empty list gives none


FEATURE = Feature(
    "queries",
    functions=[
        Function(
            "distance",
            {"a": _POINT, "b": _POINT},
            NUMBER,
            _distance,
            "Between two entities or vectors; on a ring, the short way round.",
        ),
        Function(
            "direction",
            {"a": _POINT, "b": _POINT},
            NUMBER,
            _direction,
            "From a to b, in degrees; on a ring, the short way round.",
        ),
        Function(
            "all",
            {"kind": _KIND},
            lambda given: given[0] if given[0].item else list_of(ENTITY),
            _all,
            "The entities of a kind, in order of id.",
            needs_frame=True,
        ),
        Function(
            "count",
            {"kind_or_list": _GROUP},
            NUMBER,
            _count,
            "How many there are. Destroyed entities do not count.",
            needs_frame=True,
        ),
        Function(
            "first",
            {"kind_or_list": _GROUP},
            _member_type,
            _first,
            "The first, or `none`.",
            needs_frame=True,
        ),
        Function(
            "nearest",
            {"kind_or_list": _GROUP, "to": _POINT},
            _member_type,
            _nearest,
            "The nearest other one, or `none`. `to` is self by default.",
            optional=1,
            needs_frame=True,
        ),
        Function(
            "is_a",
            {"entity": ENTITY, "kind": _KIND},
            BOOLEAN,
            lambda entity, kind: entity is not None and kind in entity.prefab.kinds,
            "Whether an entity is of a kind.",
        ),
        Function(
            "types",
            {"kind": _KIND},
            list_of(name_of("type")),
            _types,
            "The names of the types of a kind that can be spawned, a mod's too, as written.",
            needs_frame=True,
        ),
        Function(
            "level_name",
            {},
            NAME,
            lambda frame: frame.world.level.name,
            "The name of this level.",
            needs_frame=True,
        ),
    ],
    properties=[
        Property(
            "owner", ENTITY, lambda entity: entity.owner, "The entity that spawned it, or `none`."
        ),
        Property("type", _KIND, lambda entity: entity.type, "The name of its type."),
        Property(
            "state",
            name_of("state"),
            lambda entity: entity.state,
            "Its state, or `none` if it has no states.",
        ),
        Property("id", NUMBER, lambda entity: float(entity.id), "From 1, and never reused."),
    ],
)
