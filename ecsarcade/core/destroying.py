"""What the `destroy` action takes: an entity, `none`, or lists of them."""

from typing import Any

from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.operations import mention


def entities_in(value: Any) -> list[Entity]:
    if type(value) is tuple:
        return [entity for item in value for entity in entities_in(item)]
    if value is not None and type(value) is not Entity:
        advice = f"; write all({value})" if type(value) is str else ""
        raise Fault(f"only entities can be destroyed, not {mention(value)}{advice}")
    return [] if value is None else [value]


def destroy_all(world: World, value: Any) -> None:
    world.destroy(entities_in(value))
