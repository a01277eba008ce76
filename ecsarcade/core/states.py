"""States, and the laying of components over an entity's own."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from ecsarcade.core.changes import Inputs
from ecsarcade.core.columns import STATE, VISIT
from ecsarcade.core.entity import Entity
from ecsarcade.core.parts import FIELD_COLUMNS, FIELD_LAG, LAG, FieldColumn
from ecsarcade.core.prefab import Overlay, State
from ecsarcade.core.world import World
from ecsarcade.schema.errors import Fault, suggest
from ecsarcade.schema.tree import Fields
from ecsarcade.schema.values import Frame, Value


@dataclass(slots=True)
class TrueWhens:
    """A record: the index of each `when` rule with no column whose test was last true."""

    indices: set[int] = field(default_factory=set)


def inputs_of(value: Value | None, world: World, entity: Entity) -> Inputs:
    if value is None or value.constant:
        return ()
    frame = Frame(world, entity)
    return tuple([each.get(frame) for each in value.inputs])


def replaced(name: str, value: Value | None) -> dict[str, FieldColumn]:
    """Those of a component's fields in columns that an overlay may replace, and so must save.

    To bring the rest up to date would give each entity that spins or fades a look of its own.
    """
    fields, named = FIELD_COLUMNS[name], _named_by(value)
    return fields if named is None else {key: fields[key] for key in named if key in fields}


def saves_fields(value: Value | None, is_state: bool) -> bool:
    """Whether an overlay's component is sure to save just the fields that it names."""
    return is_state and _named_by(value) is not None


def _named_by(value: Value | None) -> Iterable[str] | None:
    if value and value.constant:
        return value.fixed  # type: ignore[no-any-return]
    return value.tree.fixed if value and type(value.tree) is Fields else None


def lay_over(world: World, entity: Entity, overlay: Overlay, is_state: bool) -> None:
    for name, value in overlay.items():
        inputs = inputs_of(value, world, entity)
        parts, ahead = entity.parts_for(name), None
        if name in FIELD_COLUMNS and entity.cells[LAG][entity.row] == FIELD_LAG:
            reading = entity.cells, entity.row, name, replaced(name, value)
            if saves_fields(value, is_state):
                ahead = parts.fields_ahead(*reading)
            else:
                parts = parts.with_fields_read(*reading)
        change = world.changes.lay_over(parts, entity.prefab, name, value, inputs, is_state)
        if ahead:
            change = change._replace(parts=change.parts.saving(name, ahead))
        world.apply(entity, change)


def no_such_state(name: str, states: tuple[str, ...], owner: str) -> Fault:
    hint = suggest(name, states) or "; add it to its states"
    return Fault(f"{owner} has no state '{name}'{hint}")


def change_state(world: World, entity: Entity, name: str) -> None:
    """The fields change at once; the `exit` and `enter` rules queue."""
    prefab = entity.prefab
    if name not in prefab.state_numbers:
        raise no_such_state(name, tuple(prefab.states), prefab.name)
    world.spend(prefab.cost)
    if entity.alive:
        _leave(world, entity, prefab.in_state[entity.cells[STATE][entity.row]])
        enter(world, entity, prefab.in_state[prefab.state_numbers[name]])


def _leave(world: World, entity: Entity, state: State) -> None:
    cells, row, rules = entity.cells, entity.row, world.rules
    for rule in state.by_trigger.get("exit", ()):
        rules.queue.append((rules.execute, rule, entity))
    for name in entity.parts_column[row].saved:
        world.apply(entity, world.changes.restore(entity.parts_for(name), name))
    for index, value in state.resets:
        cells[index][row] = value
    if state.has_records and row in world.ecs.holder_of:
        forget_state_records(world, entity, state)


def forget_state_records(world: World, entity: Entity, state: State) -> None:
    """End the timers and `when` rules of a state that are in records. A `wait` outlasts it."""
    timers = world.timers.of(entity)
    world.timers.cancel(entity, [t for t in timers if t.rule.state and t.rest is None])
    if whens := world.record(entity, TrueWhens):
        whens.indices -= {rule.index for rule in state.whens if rule.state}


def enter(world: World, entity: Entity, state: State) -> None:
    cells, row, rules = entity.cells, entity.row, world.rules
    cells[STATE][row] = state.number
    visit = cells[VISIT][row] = cells[VISIT][row] + 1.0
    if state.overlay:
        lay_over(world, entity, state.overlay, is_state=True)
    for rule in state.by_trigger.get("enter", ()):
        rules.queue.append((rules.execute, rule, entity))
    if state.timers:
        rules.queue.append((rules.start_timers, entity, visit))
