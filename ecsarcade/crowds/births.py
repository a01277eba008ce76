"""What `core.spawning` does, for a crowd in which each spawns one entity."""

from typing import Any

import numpy as np

from ecsarcade.core.columns import RESTING_HEADING, START_X, START_Y, VX, VY, X, Y
from ecsarcade.core.spawning import SpawnOverrides, check_given
from ecsarcade.core.templates import SpawnTemplate, template_of
from ecsarcade.crowds import components, members, states
from ecsarcade.crowds.batch import Batch, Context, Litter, Task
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
    widened,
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
    at = order["at"]
    x, y = (batch.read(X, parents), batch.read(Y, parents)) if at is None else vectors(at)
    given = {name: value for name, value in given.items() if name not in template.decided}
    if template.is_complete and not order["with"] and given.keys() <= prefab.number_columns.keys():
        values = {X: x, Y: y} | {prefab.number_columns[n]: numbers(v) for n, v in given.items()}
        _put_off(batch, Litter(template, parents, batch.origin, values | _launch_of(order)))
        return
    deliver(batch)
    lanes = _reserve(batch, Litter(template, parents, batch.origin, {X: x, Y: y}))
    finish(batch, lanes, template, order)


def _launch_of(order: dict[str, Any]) -> dict[Any, Any]:
    values = {key: numbers(order[key]) for key in ("speed", "heading") if order[key] is not None}
    if order["velocity"] is None:
        return values
    return values | dict(zip((VX, VY), vectors(order["velocity"]), strict=True))


def _put_off(batch: Batch, litter: Litter) -> None:
    """Spawns that set nothing off wait for one another, since one large spawn is the quicker."""
    if batch.litters:
        first = batch.litters[0]
        is_alike = first.template is litter.template and first.values.keys() == litter.values.keys()
        if not is_alike or first.parents.prefab is not litter.parents.prefab:
            deliver(batch)
    batch.litters.append(litter)


def deliver(batch: Batch) -> None:
    """Carry out the spawns that were put off."""
    if not batch.litters:
        return
    litters, batch.litters = batch.litters, []
    template, parents, origin, values = litters[0]
    if len(litters) > 1:
        rows = np.concatenate([each.parents.rows for each in litters])
        # These ranks are out of order, which matters only to something that is queued.
        ranks = np.concatenate([each.parents.ranks for each in litters])
        parents, values = Lanes(parents.prefab, rows, ranks), {k: _join(litters, k) for k in values}
    speed, heading = values.pop("speed", None), values.pop("heading", None)
    lanes = _reserve(batch, Litter(template, parents, origin, values))
    if speed is not None or heading is not None:
        aim(batch, lanes, speed, heading)


def _join(litters: list[Litter], key: int | str) -> Any:
    values = [each.values[key] for each in litters]
    if len(set(map(id, values))) == 1 and type(values[0]) is not Array:
        return values[0]
    return np.concatenate([widened(each.values[key], len(each.parents)) for each in litters])


def _reserve(batch: Batch, litter: Litter) -> Lanes:
    (template, parents, origin, values), arrays = litter, batch.arrays
    batch.world.check_room(template.prefab, len(parents) + sum(len(e[0]) for e in batch.births))
    rows = batch.world.reserve(template, len(parents))
    lanes = Lanes(template.prefab, rows, parents.ranks, parents)
    batch.births.append((lanes, origin, template.parts))
    for index, value in (*values.items(), (START_X, values[X]), (START_Y, values[Y])):
        arrays[index][rows] = value
    return lanes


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
