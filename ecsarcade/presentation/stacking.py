"""Where a Tiled map's entities lie among its layers, and how they scroll. It is only shown."""

from dataclasses import dataclass

from ecsarcade.core.columns import Floats, column
from ecsarcade.core.world import World
from ecsarcade.schema.types import Point

#: An entity's turn in its map's order of drawing, counted up to -1. All others have 0.
MAP_TURN = column("map_turn", hashed=False, only_with="look")
SETTING = "stacking"


@dataclass(frozen=True, eq=False)
class Stacking:
    """Each array is indexed by `MAP_TURN`, so its first item is for entities that are no map's."""

    #: While an entity's look has the layer that it was spawned with, it is drawn in the other.
    spawned_layers: Floats
    drawn_layers: Floats
    parallax: Floats | None  # a row for x and a row for y; None if all are 1
    parallax_origin: Point | None


def stacking_of(world: World) -> Stacking | None:
    return world.settings.get(SETTING)
