"""Makes entities from prefabs: one at a time for rules, a volley at a time for spawners."""

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from ecsarcade.core import motion
from ecsarcade.core.columns import POSITION, START, TIME_SCALE, VELOCITY, Floats, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Overlay, Prefab
from ecsarcade.core.states import change_state, lay_over
from ecsarcade.core.time_scales import time_scale_of
from ecsarcade.schema import operations
from ecsarcade.schema.errors import Fault, suggest
from ecsarcade.schema.types import type_of
from ecsarcade.schema.values import Frame

if TYPE_CHECKING:
    from ecsarcade.core.world import World


@dataclass(slots=True)
class Launch:
    """What a spawn says about the new entity, over what its type says."""

    velocity: tuple[float, float] | None = None
    speed: float | None = None
    heading: float | None = None
    vars: dict[str, Any] = field(default_factory=dict)
    overlay: Overlay | None = None


_NO_LAUNCH = Launch()


class Placed(NamedTuple):
    entity: Entity
    at: tuple[float, float]
    launch: Launch


@dataclass(slots=True)
class SpawnOverrides:
    """A record of what an entity's spawn laid over its type, which a reload must respect."""

    overlay: Overlay


class SpawnTemplate:
    """What is the same in every entity of one type, worked out once."""

    def __init__(self, world: "World", prefab: Prefab) -> None:
        registry = world.game.registry
        self.values: Floats = world.columns.defaults.copy()
        self.values[TIME_SCALE] = time_scale_of(world, prefab)
        self.flags = sum(registry.bits[name] for name in prefab.fixed_parts)
        self.hooks = []
        for name, value in prefab.fixed_parts.items():
            component = registry.components[name]
            for index, number in (
                component.columns(world, value).items() if component.columns else ()
            ):
                self.values[index] = number
            if component.apply:
                self.hooks.append((component.apply, value))
        self.varying = {n: v for n, v in prefab.components.items() if not v.constant}
        self.velocity = self.varying.pop("velocity", None)
        self.has_timers = any(rule.state is None for rule in prefab.rules.on("every", "after"))
        #: No rule runs at its spawn, and no expression.
        self.is_quiet = all(default.constant for default in prefab.vars.values()) and not (
            self.varying
            or self.velocity
            or prefab.states
            or self.has_timers
            or prefab.rules.on("spawn")
        )
        self.is_complete = self.is_quiet and not (self.hooks or prefab.vars)


def spawn(
    world: "World",
    prefab: Prefab,
    at: tuple[float, float],
    owner: Entity | None = None,
    launch: Launch | None = None,
) -> Entity:
    """Its `spawn` rules are queued; a system must then call `world.rules.drain()`."""
    stamp = world.stamp(prefab)
    world.spend(prefab.cost)
    entity = world.by_row[world.create(prefab, stamp, 1, owner)[0]]
    entity.jump(*at)
    launch = launch or Launch()
    if world.is_placing:
        world.placed.append(Placed(entity, at, launch))
    if not (stamp.is_complete and launch == _NO_LAUNCH):
        _finish(world, entity, stamp, launch)
    return entity


def spawn_volley(
    world: "World", prefab: Prefab, at: Floats, velocities: Floats | None, *owners: Entity | None
) -> Rows:
    """`at` and `velocities` have a row for x, a row for y and a column for each entity."""
    stamp, count = world.stamp(prefab), at.shape[1]
    taken = world.create(prefab, stamp, count, *owners)
    world.spend(count * (1 if stamp.is_complete else prefab.cost))
    data, rows = world.columns.data, np.array(taken, np.intp)
    data[POSITION, rows] = data[START, rows] = at
    if velocities is not None:
        data[VELOCITY, rows] = velocities
    if not stamp.is_complete:
        for entity in map(world.by_row.__getitem__, taken):
            _finish(world, entity, stamp, Launch(None if velocities is None else entity.velocity))
    return rows


def _finish(world: "World", entity: Entity, stamp: SpawnTemplate, launch: Launch) -> None:
    prefab, frame = entity.prefab, Frame(world, entity)
    entity.state = initial = next(iter(prefab.states), None)
    # Variables may read the velocity, unless it is itself worked out and so may read them.
    worked_out = stamp.velocity if launch.velocity is None else None
    if worked_out is None:
        _set_off(entity, launch.velocity, launch)
    if prefab.vars or launch.vars:
        _give_variables(entity, frame, launch.vars)
    if worked_out is not None:
        _set_off(entity, worked_out.get(frame), launch)
    for name, value in stamp.varying.items():
        world.put(entity, name, value.get(frame))
    for apply, fixed in stamp.hooks:
        apply(world, entity, fixed)
    if launch.overlay:
        world.attach(entity, SpawnOverrides(launch.overlay))
        lay_over(world, entity, launch.overlay)
    world.rules.post(entity, "spawn")
    entity.state = None  # there is no state to exit
    if stamp.has_timers:
        world.rules.later(partial(world.rules.start_timers, entity))
    if initial is not None:
        change_state(world, entity, initial)


def _set_off(entity: Entity, velocity: tuple[float, float] | None, launch: Launch) -> None:
    if velocity is not None:
        motion.set_velocity(entity, *velocity)
    if launch.speed is not None or launch.heading is not None:
        motion.aim(entity, launch.speed, launch.heading)


def _give_variables(entity: Entity, frame: Frame, given: dict[str, Any]) -> None:
    defaults = entity.prefab.vars
    for name, value in given.items():
        if name not in defaults:
            raise Fault(f"{entity.type} has no variable '{name}'{suggest(name, defaults)}")
        wanted = type_of(defaults[name].fixed) if defaults[name].constant else type_of(value)
        if type_of(value) != wanted:
            raise Fault(f"'{name}' holds {wanted}, so it cannot be {operations.mention(value)}")
    entity.vars = variables = {}
    for name, default in defaults.items():
        value = given[name] if name in given else default.get(frame)
        variables[name] = operations.metered(frame.world, value)
