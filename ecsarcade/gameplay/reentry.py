"""The rest of a tick, for something that has wrapped from one edge of the field to the other."""

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, RATE, START_X, START_Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.physics.ring import edges_of
from ecsarcade.physics.terrain import Terrain
from ecsarcade.physics.ways import Ways
from ecsarcade.schema.types import Point

#: Solids stop those that have one of these.
BLOCKED = frozenset({"bounce", "walker", "body"})
_GRAZE = 0.01


def come_in(world: World, entity: Entity, axis: int) -> None:
    """It has just jumped. Give it the way that it took from the edge, so that it touches things.

    Solids have had their turn in this tick, so one that may meet a solid waits at the edge.
    """
    cells, row, edges = entity.cells, entity.row, edges_of(world)
    span, half = DT * cells[RATE][row], (cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row])
    (x, y), way = entity.position, (entity.velocity[0] * span, entity.velocity[1] * span)
    if not way[axis]:
        return
    edge = edges[axis] - half[axis] if way[axis] > 0 else edges[axis + 2] + half[axis]
    inside = min(max((entity.position[axis] - edge) / way[axis], 0.0), 1.0)  # of the tick
    entry = x - way[0] * inside, y - way[1] * inside
    if not BLOCKED.isdisjoint(entity.parts) and _is_barred(world, entity, entry, half):
        entity.jump(*entry)
        return
    cells[START_X][row], cells[START_Y][row] = x - way[0], y - way[1]
    entries = world.resource(Ways).entries
    entries[entity] = max(1 - inside, entries.get(entity, 0.0))


def _is_barred(world: World, entity: Entity, entry: Point, half: Point) -> bool:
    if not (world.having("solid").count or world.having("surface").count):
        return False
    (left, right), (top, bottom) = map(sorted, zip(entry, entity.position, strict=True))
    across, down = half[0] - _GRAZE, half[1] - _GRAZE
    box = left - across, top - down, right + across, bottom + down
    terrain = world.resource(Terrain)
    terrain.refresh()
    return any(
        its[0] <= box[2] and its[2] >= box[0] and its[1] <= box[3] and its[3] >= box[1]
        for its in (piece.box for piece in terrain.near(box, entity))
    )
