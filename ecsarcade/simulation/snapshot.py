"""The state of a world as plain data, and its hash."""

import hashlib
from typing import Any

import numpy as np

from ecsarcade.core.columns import DECLARED, POSITION, VELOCITY, Floats
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World


def plain(value: Any) -> Any:
    """A value of content as JSON would have it. An entity becomes its id."""
    if type(value) is float:
        return int(value) if value.is_integer() and abs(value) < 2**53 else value
    if type(value) is tuple:
        return [plain(item) for item in value]
    return value.id if type(value) is Entity else value


def plain_variables(variables: dict[str, Any]) -> dict[str, Any]:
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


def hash_of(world: World) -> str:
    """Covers all that decides what happens next, and nothing that is only seen or heard."""
    digest = hashlib.blake2b(digest_size=8)
    entities = world.entities
    timers = sorted(
        (due, 0 if timer.owner is None else timer.owner.id, timer.rule.index)
        for due, timers_then in world.rules.timers.by_tick.items()
        for timer in timers_then
    )
    facts = [world.tick, world.level.name, world.status, world.game_vars, world.level_vars, timers]
    facts += [(e, e.vars, e.state, e.owner) if e.vars or e.state else e for e in entities]
    digest.update(repr(facts).encode(errors="replace"))
    digest.update(np.array(world.random.getstate()[1], np.uint32).tobytes())
    data = _numbers(world, entities)
    # Columns that nothing uses are left out, so that installing a plugin changes no hash.
    for info, values in sorted(zip(DECLARED, data, strict=False), key=lambda pair: pair[0].name):
        if info.hashed and (values != info.default).any():
            digest.update(info.name.encode() + values.tobytes())
    return digest.hexdigest()
