"""What `core.spawning` does, for a crowd in which each spawns one entity."""

from typing import Any

import numpy as np

from ecsarcade.core.columns import RESTING_HEADING, START_X, START_Y, VX, VY, X, Y
from ecsarcade.core.spawning import SpawnOverrides, check_given
from ecsarcade.core.templates import SpawnTemplate, template_of
from ecsarcade.crowds import components, members, states
from ecsarcade.crowds.batch import Batch, Context, Task
from ecsarcade.crowds.expressions import evaluate
from ecsarcade.crowds.functions import polar
from ecsarcade.crowds.operations import metered
from ecsarcade.crowds.values import (
    VARYING,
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

NO_LAUNCH: dict[str, Any] = {
    "velocity": None,
    "speed": None,
    "heading": None,
    "vars": {},
    "with": None,
}


def spawn(context: Context, order: dict[str, Any]) -> None:
    """`order` is what the fields of a spawn gave."""
    batch, parents = context.batch, context.lanes
    if type(order["type"]) is Array:
        for name in dict.fromkeys(order["type"].tolist()):
            index = (order["type"] == name).nonzero()[0]
            spawn(Context(batch, parents.subset(index)), subset(order, index) | {"type": name})
        return
    world = batch.world
    prefab = world.game.prefabs[order["type"]]
    template, given = template_of(world, prefab), order["vars"]
    if template.deciding:
        deciding = {name: same_in_all(given[name]) for name in template.deciding if name in given}
        if VARYING.isdisjoint(map(type, deciding.values())):
            template = template.variant(deciding)
    world.spend(prefab.cost * context.size)
    world.check_room(prefab, context.size + sum(len(each[0]) for each in batch.births))
    at = order["at"]
    x, y = (batch.read(X, parents), batch.read(Y, parents)) if at is None else vectors(at)
    rows, arrays = world.reserve(template, context.size), batch.arrays
    lanes = Lanes(prefab, rows, parents.ranks, parents)
    batch.births.append((lanes, batch.origin, template.parts))
    arrays[X][rows] = arrays[START_X][rows] = x
    arrays[Y][rows] = arrays[START_Y][rows] = y
    finish(batch, lanes, template, order)


def finish(batch: Batch, lanes: Lanes, template: SpawnTemplate, launch: dict[str, Any]) -> None:
    prefab, world, context = lanes.prefab, batch.world, Context(batch, lanes)
    worked_out = template.velocity if launch["velocity"] is None else None
    if worked_out is None:
        _set_off(batch, lanes, launch["velocity"], launch)
    for name, value in launch["vars"].items():
        if not (name in prefab.number_columns and is_number(value)):
            context.each_lane(lambda each: check_given(prefab, name, each), value)  # noqa: B023
        if name not in template.decided:
            set_variable(context, name, value)
    for name, default in template.varying_variables.items():
        if name not in launch["vars"]:
            set_variable(context, name, evaluate(default.tree, context))
    if worked_out is not None:
        _set_off(batch, lanes, evaluate(worked_out.tree, context), launch)
    give = world.changes.give
    for name, part in template.varying.items():
        inputs = components.inputs_of(part, context)
        components.change(batch, lanes, inputs, lambda p, given: give(p, name, part, given))  # noqa: B023
    for component, fixed in template.hooks:
        components.run_hooks(batch, lanes, component, [fixed] * len(lanes), is_change=False)
    if overlay := launch["with"]:
        batch.later(lambda w, entity, _: w.attach(entity, SpawnOverrides(overlay)), lanes, None)
        components.lay_over(batch, lanes, overlay, is_state=False)
    states.post(batch, lanes, "spawn")
    if template.has_timers:
        batch.queue.append(Task(prefab.in_state[0.0], lanes))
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
        batch.store(lanes, name, batch.per_lane(metered(context, value), context.size))
    elif is_flag(value := repacked(value)):
        batch.write(prefab.flag_columns[name], lanes.rows, np.asarray(value, float))
    else:
        raise OneByOne("it fails")
    batch.writes.append((name, lanes.rows))
