"""What `core.spawning` does, for a crowd in which each spawns one entity."""

from typing import Any

import numpy as np

from ecsarcade.core.columns import POSITION, RESTING_HEADING, START, VX, VY, X, Y
from ecsarcade.core.rows import every_nth, rows_in
from ecsarcade.core.spawning import SpawnOverrides, check_given
from ecsarcade.core.templates import SpawnTemplate, template_of
from ecsarcade.crowds import components, members, states
from ecsarcade.crowds.batch import Batch, Birth, Context
from ecsarcade.crowds.expressions import evaluate
from ecsarcade.crowds.functions import polar
from ecsarcade.crowds.operations import metered
from ecsarcade.crowds.values import (
    ZERO,
    Array,
    Lanes,
    OneByOne,
    is_flag,
    is_number,
    numbers,
    repacked,
    same_in_all,
    subset,
    vectors,
)
from ecsarcade.maths import hypot
from ecsarcade.maths.columns import cos_sin

NO_LAUNCH: dict[str, Any] = {
    "velocity": None,
    "speed": None,
    "heading": None,
    "vars": {},
    "with": None,
}


def spawn(context: Context, order: dict[str, Any], here: Any) -> None:
    """`order` is what the fields of a spawn gave, and `here` where the parents are."""
    batch, parents = context.batch, context.lanes
    if type(order["type"]) is Array:
        for name in dict.fromkeys(order["type"].tolist()):
            index = (order["type"] == name).nonzero()[0]
            own = subset(order, index) | {"type": name}
            spawn(Context(batch, parents.subset(index)), own, subset(here, index))
        return
    world = batch.world
    prefab = world.game.prefabs[order["type"]]
    template = template_of(world, prefab)
    if template.deciding:
        template = template.variant(order["vars"], same_in_all)
    world.spend(prefab.cost * context.size)
    x, y = here if order["at"] is None else vectors(order["at"])
    litter, waiting = {X: x, Y: y}, batch.put_off
    is_whole = template.is_complete and _as_columns(template, order, litter)
    is_aimed = RESTING_HEADING in litter
    if waiting:
        is_alike = waiting.template is template and waiting.is_aimed == is_aimed
        if is_whole and is_alike and waiting.parents is parents:
            waiting.litters.append(litter)
            return
        deliver(batch)
    # Spawns that set nothing off wait for one another, since one large spawn is the quicker.
    birth = batch.put_off = Birth(template, parents, batch.origin, [litter], is_aimed)
    if not is_whole:
        deliver(batch)
        finish(batch, Lanes(prefab, rows_in(birth.span), parents.ranks, parents), template, order)


def _as_columns(template: SpawnTemplate, order: dict[str, Any], values: dict[int, Any]) -> bool:
    """Add what a spawn says to `values`, if it is all just numbers for columns."""
    velocity, speed, heading = order["velocity"], order["speed"], order["heading"]
    if order["with"] or (speed if heading is None else velocity) is not None:
        return False
    columns, given = template.prefab.number_columns, {}
    for name, value in order["vars"].items():
        if name not in template.decided:
            if name not in columns:
                return False
            given[columns[name]] = numbers(value)
    values |= given
    if velocity is not None:
        values[VX], values[VY] = vectors(velocity)
    elif heading is not None:
        speed = hypot(*template.usual_velocity) if speed is None else numbers(speed)
        values[VX], values[RESTING_HEADING] = speed, numbers(heading)
    return True


def deliver(batch: Batch) -> None:
    """Give the birth that was put off its rows."""
    birth, batch.put_off, arrays = batch.put_off, None, batch.arrays
    assert birth is not None
    count = len(birth.parents.rows) * len(birth.litters)
    span = birth.span = batch.world.reserve(birth.template, count, batch.born)
    batch.births.append(birth)
    batch.born += count
    for turn, litter in enumerate(birth.litters):
        rows = every_nth(span, turn, len(birth.litters))
        for index, value in litter.items():
            arrays[index][rows] = value
    batch.columns.data[START, span] = batch.columns.data[POSITION, span]
    if birth.is_aimed:
        speed, (x, y) = arrays[VX][span], cos_sin(arrays[RESTING_HEADING][span])
        arrays[VX][span], arrays[VY][span] = speed * x + ZERO, speed * y + ZERO


def finish(batch: Batch, lanes: Lanes, template: SpawnTemplate, launch: dict[str, Any]) -> None:
    prefab, world, context = lanes.prefab, batch.world, Context(batch, lanes)
    has_velocity = launch["velocity"] is not None
    if has_velocity or template.velocity is None:
        _set_off(batch, lanes, launch["velocity"], launch)
    for name, value in launch["vars"].items():
        if not (name in prefab.number_columns and is_number(value)):
            context.each_lane(lambda each: check_given(prefab, name, each), value)  # noqa: B023
        if name not in template.decided:
            set_variable(context, name, value)
    give = world.changes.give
    for kind, name, part in template.steps(launch["vars"], has_velocity):
        if kind == "component":
            inputs = components.inputs_of(part, context)
            components.change(batch, lanes, name, inputs, lambda p, new: give(p, name, part, new))  # noqa: B023
        elif kind == "variable" and name not in launch["vars"]:
            set_variable(context, name, evaluate(part.tree, context))
        elif kind == "velocity" and not has_velocity:
            _set_off(batch, lanes, evaluate(part.tree, context), launch)
        elif kind == "hook":
            component = world.game.registry.components[name]
            components.run_hooks(batch, lanes, component, [part] * len(lanes), is_change=False)
    if overlay := launch["with"]:
        batch.later(lambda w, entity, _: w.attach(entity, SpawnOverrides(overlay)), lanes, None)
        components.lay_over(batch, lanes, overlay, is_state=False)
    states.post(batch, lanes, "spawn")
    if template.has_timers:
        batch.queue.append((prefab.in_state[0.0], lanes, None))
    if prefab.states:
        states.enter(batch, lanes, prefab.in_state[1.0])


def _set_off(batch: Batch, lanes: Lanes, velocity: Any, launch: dict[str, Any]) -> None:
    if velocity is not None:
        set_velocity(batch, lanes, velocity)
    if launch["speed"] is not None or launch["heading"] is not None:
        aim(batch, lanes, launch["speed"], launch["heading"])


def set_velocity(batch: Batch, lanes: Lanes, velocity: Any) -> None:
    for index, values in zip((VX, VY), vectors(velocity), strict=True):
        batch.write(index, lanes.rows, values)


def aim(batch: Batch, lanes: Lanes, speed: Any = None, heading: Any = None) -> None:
    heading = members.heading(batch, lanes) if heading is None else numbers(heading)
    speed = members.speed(batch, lanes) if speed is None else numbers(speed)
    batch.write(RESTING_HEADING, lanes.rows, heading)
    for index, values in zip((VX, VY), polar(speed, heading), strict=True):
        batch.write(index, lanes.rows, values)


def set_variable(context: Context, name: str, value: Any) -> None:
    """The caller has checked the type of one that has no column."""
    batch, lanes = context.batch, context.lanes
    prefab = lanes.prefab
    if name in prefab.number_columns:
        batch.write(prefab.number_columns[name], lanes.rows, numbers(value))
    elif name not in prefab.flag_columns:
        batch.store(lanes, name, metered(context, value))
    elif is_flag(value := repacked(value)):
        batch.write(prefab.flag_columns[name], lanes.rows, np.asarray(value, float))
    else:
        raise OneByOne("it fails")
    batch.writes.append((name, lanes.rows))
