"""Finds the entities at a point."""

import numpy as np

from ecsarcade.core.columns import HALF_SIZE, POSITION
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.schema.types import Point


def entities_at(world: World, point: Point, reach: float) -> list[Entity]:
    """Smallest first, and then nearest. Each counts as its box, of at least `reach` each way."""
    data = world.columns.used
    halves = np.maximum(data[HALF_SIZE], reach)
    gaps = np.abs(data[POSITION] - np.array(point)[:, None])
    rows = ((gaps <= halves).all(axis=0) & (world.columns.ids[: data.shape[1]] > 0)).nonzero()[0]
    order = np.lexsort((np.hypot(*gaps[:, rows]), halves[:, rows].prod(axis=0)))
    return [world.by_row[row] for row in rows[order].tolist()]
