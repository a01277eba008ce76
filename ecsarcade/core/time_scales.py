"""How fast time runs for each kind."""

from ecsarcade.core.columns import RATE, TIME_SCALE
from ecsarcade.core.entity import Entity
from ecsarcade.core.templates import Templates, time_scale_of
from ecsarcade.core.world import World


def scale_time(world: World, kind: str, scale: float) -> None:
    """Slow or freeze a kind for the rest of the level, later spawns included."""
    world.time_scales[kind] = scale
    for prefab, template in world.resource(Templates).items():
        template.values[TIME_SCALE] = time_scale_of(world, prefab)
        template.variants.clear()
    world.spend(world.of_kind(kind).count)
    for entity in world.of_kind(kind).entities:
        set_time_scale(world, entity, time_scale_of(world, entity.prefab))


def set_time_scale(world: World, entity: Entity, scale: float) -> None:
    cells, row = entity.cells, entity.row
    world.timers.rescale(entity, cells[TIME_SCALE][row], scale, world.tick)
    cells[TIME_SCALE][row] = scale
    if entity.id <= world.last_old_id:
        cells[RATE][row] = scale
