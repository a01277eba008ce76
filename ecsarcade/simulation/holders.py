"""Everything in a world that lasts from tick to tick, beside its entities.

The snapshot and the hash both go by this list and by `core.roles`, so neither can miss anything
that the other has.
"""

from collections.abc import Iterator
from dataclasses import is_dataclass
from typing import Any

from ecsarcade.core.columns import Columns
from ecsarcade.core.entity_index import Group
from ecsarcade.core.roles import Role, is_declared, roles_of
from ecsarcade.core.world import World
from ecsarcade.schema.fields import REQUIRED


def holders(world: World) -> Iterator[tuple[tuple[str, Any], object]]:
    """Each with what it is: the world, its timers, or the class of a system or a resource."""
    yield ("world", World), world
    yield ("timers", type(world.timers)), world.timers
    yield from ((("system", type(system)), system) for system in world.systems)
    yield from ((("resource", kind), each) for kind, each in world.resources.items())


def lasting(holder: object, world: World, *roles: Role) -> dict[str, Any]:
    """Its attributes with these roles. A plugin's shortcuts to parts of the world are left out."""
    values = {
        name: getattr(holder, name) for name, role in roles_of(holder).items() if role in roles
    }
    if is_declared(type(holder)) or is_dataclass(holder):
        return values
    shortcuts = {id(world), *map(id, world.resources.values()), *map(id, world.systems)}
    return {
        name: value
        for name, value in values.items()
        if id(value) not in shortcuts and not isinstance(value, Group | Columns)
    }


def constant_settings(world: World) -> dict[str, Any]:
    """The level's settings that are known at load."""
    fields = world.game.registry.settings
    defaults = {name: None if f.default is REQUIRED else f.default for name, f in fields.items()}
    return defaults | {name: value.fixed for name, value in world.level.settings.items()}


def worked_out_settings(world: World) -> dict[str, Any]:
    """The rest: those that its start has worked out, or that a rule has changed."""
    constant = constant_settings(world)
    return {name: value for name, value in world.settings.items() if value != constant[name]}
