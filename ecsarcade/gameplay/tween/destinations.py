"""Which columns a tween writes, if it needs to do no more than that."""

from typing import NamedTuple

from ecsarcade.core.built_ins import PLAINLY_SET, PROPERTY_COLUMNS, field_column_of
from ecsarcade.core.leading import LED, LeadingField
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.world import World
from ecsarcade.crowds.leading import leading_field_of
from ecsarcade.gameplay.tween.records import Tween
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Field


class Destination(NamedTuple):
    """Where the values of one variable or property of one type go."""

    columns: tuple[int, ...] = ()  # empty if setting it takes more
    #: If it is a component's field that lives in those columns, that field.
    field: Field | None = None
    leading: LeadingField | None = None


def destination_of(world: World, prefab: Prefab, name: str) -> Destination:
    if name in prefab.vars:
        return Destination((prefab.number_columns[name],) if name in prefab.number_columns else ())
    if name in PLAINLY_SET or name == "rotation":
        return Destination(PROPERTY_COLUMNS[name])
    found = world.game.registry.properties.get(name)
    if (leading := leading_field_of(found)) and len(leading.columns) < 2:
        # A colour has no columns, and two colours must count as writing the same one.
        return Destination(leading.columns or (LED,), leading=leading)
    if found and (held := field_column_of(found)):
        world.fields_set.add(found.source[1])
        return Destination(held.columns, found.field)
    return Destination()


def may_look_around(world: World, prefab: Prefab, name: str) -> bool:
    """Whether setting it may read other entities, so that the order of tweens matters."""
    found = world.game.registry.properties.get(name)
    if found is None or name in prefab.vars:
        return False
    if found.source is None:
        return not found.is_built_in
    component = found.source[0]
    return not component.is_presentation and bool(component.apply or component.changed)


def passes_checks(field: Field, tween: Tween) -> bool:
    """Whether all that it will write is sure to. No easing overshoots by the whole of its way."""
    if not (field.has_checks and field.is_range and type(tween.start) is tuple):
        return not field.has_checks
    ends = list(zip(tween.start, tween.goal, strict=True))
    try:
        field.check(tuple([2 * start - goal for start, goal in ends]))
        field.check(tuple([2 * goal - start for start, goal in ends]))
    except Fault:
        return False
    return True
