"""What `Simulation.state` and `run --json` tell of a run."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ecsarcade.core.columns import POSITION, VELOCITY, Floats
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.schema.types import RecordValue
from ecsarcade.simulation.hashing import hash_of


def plain(value: Any) -> Any:
    """A value of content as JSON would have it. An entity becomes its id."""
    if type(value) is float:
        return int(value) if value.is_integer() and abs(value) < 2**53 else value
    if type(value) is tuple:
        return [plain(item) for item in value]
    if type(value) is RecordValue:
        return plain_variables(value)
    return value.id if type(value) is Entity else value


def plain_variables(variables: Mapping[str, Any]) -> dict[str, Any]:
    return {name: plain(value) for name, value in variables.items()}


def _numbers(world: World, entities: list[Entity]) -> Floats:
    rows = np.array([entity.row for entity in entities], np.intp)
    return world.columns.copy_of(rows) + 0.0  # no -0.0


def state_of(world: World) -> dict[str, Any]:
    entities = world.entities
    data = _numbers(world, entities)
    motion = zip(entities, data[POSITION].T.tolist(), data[VELOCITY].T.tolist(), strict=True)
    return {
        "tick": world.tick,
        "level": world.level.name,
        "status": world.status,
        "hash": hash_of(world),
        "vars": plain_variables(world.game_vars),
        "level_vars": plain_variables(world.level_vars),
        **({"saved": plain_variables(world.saved_vars)} if world.saved_vars else {}),
        "entities": [
            {
                "id": entity.id,
                "type": entity.type,
                "kinds": list(entity.prefab.kinds),
                "position": position,
                "velocity": velocity,
                "vars": plain_variables(entity.vars),
                "state": entity.state,
            }
            for entity, position, velocity in motion
        ],
    }
