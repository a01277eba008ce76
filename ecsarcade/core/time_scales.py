"""How fast time runs for each kind."""

from typing import TYPE_CHECKING

from ecsarcade.core.columns import RATE, TIME_SCALE
from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Prefab

if TYPE_CHECKING:
    from ecsarcade.core.world import World


def time_scale_of(world: "World", prefab: Prefab) -> float:
    scale = 1.0
    for kind in prefab.kinds:
        scale *= world.time_scales.get(kind, 1.0)
    return scale


def scale_time(world: "World", kind: str, scale: float) -> None:
    """Slow or freeze a kind for the rest of the level, later spawns included."""
    world.time_scales[kind] = scale
    for prefab, stamp in world.stamps.items():
        stamp.values[TIME_SCALE] = time_scale_of(world, prefab)
    world.spend(world.of_kind(kind).count)
    for entity in world.of_kind(kind).entities:
        set_time_scale(world, entity, time_scale_of(world, entity.prefab))


def set_time_scale(world: "World", entity: Entity, scale: float) -> None:
    entity.cells[TIME_SCALE][entity.row] = scale
    if entity.id <= world.last_old_id:
        entity.cells[RATE][entity.row] = scale
    world.rules.timers.rescale(entity, world.tick)
