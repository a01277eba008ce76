"""Makes one entity from its type and from what a spawn says about it."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ecsarcade.core import motion
from ecsarcade.core.entity import Entity
from ecsarcade.core.prefab import Overlay, Prefab
from ecsarcade.core.roles import keeps
from ecsarcade.core.states import enter, inputs_of, lay_over
from ecsarcade.core.templates import SpawnTemplate, Templates
from ecsarcade.core.world import World
from ecsarcade.schema.errors import Fault, suggest
from ecsarcade.schema.operations import mention, metered
from ecsarcade.schema.types import ANY, Point, type_of
from ecsarcade.schema.values import Frame


@dataclass(slots=True)
class Launch:
    """What a spawn says about the new entity, over what its type says."""

    velocity: Point | None = None
    speed: float | None = None
    heading: float | None = None
    vars: dict[str, Any] = field(default_factory=dict)
    overlay: Overlay | None = None


class Placed(NamedTuple):
    entity: Entity
    at: Point
    launch: Launch


@keeps()
class Placements:
    """A resource of the world: what the level's placements spawned, for a reload to compare."""

    def __init__(self, _world: World) -> None:
        self.placed: list[Placed] = []
        self.is_placing = False


@keeps()
@dataclass(slots=True)
class SpawnOverrides:
    """A record of what an entity's spawn laid over its type, which a reload must respect."""

    overlay: Overlay


_NO_LAUNCH = Launch()


def spawn(
    world: World,
    prefab: Prefab,
    at: Point,
    owner: Entity | None = None,
    launch: Launch = _NO_LAUNCH,
) -> Entity:
    """Its `spawn` rules are queued; a system must then call `world.rules.drain()`."""
    template = world.resource(Templates)[prefab]
    if template.deciding is not None:
        template = template.variant(launch.vars)
    world.spend(prefab.cost)
    entity = world.create(template, owner, at)
    if owner is None and (placements := world.resource(Placements)).is_placing:
        placements.placed.append(Placed(entity, at, launch))
    finish(world, entity, template, launch)
    return entity


def carry_out(frame: Frame, order: dict[str, Any], at: Point | None = None) -> Entity:
    """Spawn what the fields of a spawn gave."""
    world, me = frame.world, frame.me
    launch = Launch(
        order["velocity"], order["speed"], order["heading"], order["vars"], order["with"]
    )
    at = at or place_of(world, me, order)
    return spawn(world, world.game.prefabs[order["type"]], at, me, launch)


def place_of(world: World, me: Entity | None, order: dict[str, Any]) -> Point:
    return order["at"] or (middle_of_field(world) if me is None else me.position)


def middle_of_field(world: World) -> Point:
    left, top, right, bottom = world.field
    return (left + right) / 2, (top + bottom) / 2


def finish(world: World, entity: Entity, template: SpawnTemplate, launch: Launch) -> None:
    """Give a bare entity all that its template cannot hold. `crowds.births` does so in bulk."""
    prefab, rules = entity.prefab, world.rules
    has_velocity = launch.velocity is not None
    if has_velocity or template.velocity is None:
        _set_off(entity, launch.velocity, launch)
    for name, value in launch.vars.items():
        if type(value) is float and name in prefab.number_columns:
            entity.cells[prefab.number_columns[name]][entity.row] = value
        else:
            check_given(prefab, name, value)
            entity.set_variable(name, metered(world, value))
    if template.is_complete and not launch.overlay:
        return
    for kind, name, value in template.steps(launch.vars, has_velocity):
        if kind == "component":
            inputs = inputs_of(value, world, entity)
            world.apply(
                entity, world.changes.give(entity.parts_column[entity.row], name, value, inputs)
            )
        elif kind == "variable" and name not in launch.vars:
            entity.set_variable(name, metered(world, value.get(Frame(world, entity))))
        elif kind == "velocity" and not has_velocity:
            _set_off(entity, value.get(Frame(world, entity)), launch)
        elif kind == "hook" and (apply := world.game.registry.components[name].apply):
            apply(world, entity, value)
    if launch.overlay:
        world.attach(entity, SpawnOverrides(launch.overlay))
        lay_over(world, entity, launch.overlay, is_state=False)
    rules.post(entity, "spawn")
    if template.has_timers:
        rules.queue.append((rules.start_timers, entity, None))
    if prefab.states and entity.alive:
        enter(world, entity, prefab.in_state[1.0])


def _set_off(entity: Entity, velocity: Point | None, launch: Launch) -> None:
    if velocity is not None:
        motion.set_velocity(entity, *velocity)
    if launch.speed is not None or launch.heading is not None:
        motion.aim(entity, launch.speed, launch.heading)


def check_given(prefab: Prefab, name: str, value: Any) -> None:
    """Refuse a variable that a spawn gives, if the type has none such."""
    if name not in prefab.vars:
        raise Fault(f"{prefab.name} has no variable '{name}'{suggest(name, prefab.vars)}")
    default = prefab.vars[name]
    is_in_column = name in prefab.number_columns or name in prefab.flag_columns
    wanted = prefab.var_types[name] if is_in_column else ANY
    wanted = type_of(default.fixed) if default.constant else wanted
    if wanted not in (ANY, type_of(value)):
        raise Fault(f"'{name}' holds {wanted}, so it cannot be {mention(value)}")
