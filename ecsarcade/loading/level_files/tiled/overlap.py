"""Finds tiles of one layer that overlap, where one is an entity and the other is not."""

from collections.abc import Callable
from itertools import product

import numpy as np
from numpy.typing import NDArray

from ecsarcade.loading.level_files.tiled.cells import Gids
from ecsarcade.schema.types import Point

#: A tile's left, top, right and bottom, from its cell's bottom-left corner.
Edges = tuple[float, float, float, float]
Spots = NDArray[np.intp]  # in the flattened layer

_FARTHEST = 8  # cells between two tiles that are compared


def covers_an_entity(
    gids: Gids,
    cell: Point,
    edges: dict[int, Edges],
    entities: list[int],
    ranks: Callable[[Spots], Spots],
) -> bool:
    """Whether Tiled draws a plain tile over one of `entities`. A higher rank is drawn later."""
    if not 0 < len(entities) < len(edges):
        return False
    used, table = np.array(sorted(edges)), np.array([edges[gid] for gid in sorted(edges)]).T
    reach = np.ceil((table[2:].max(axis=1) - table[:2].min(axis=1)) / cell) - 1
    wide, tall = np.minimum(reach, _FARTHEST).astype(int).tolist()
    is_entity = np.isin(gids, entities)
    is_plain, spots = np.isin(gids, used) & ~is_entity, np.flatnonzero(is_entity)
    (rows, columns), (height, width) = np.divmod(spots, gids.shape[1]), gids.shape
    for down, right in product(range(-tall, tall + 1), range(-wide, wide + 1)):
        ys, xs = rows + down, columns + right
        ours = spots[(ys >= 0) & (ys < height) & (xs >= 0) & (xs < width)]
        theirs = ours + down * width + right
        is_later = is_plain.flat[theirs] & (ranks(theirs) > ranks(ours))
        under, over = (table[:, used.searchsorted(gids.flat[s[is_later]])] for s in (ours, theirs))
        over += np.array([right * cell[0], down * cell[1]] * 2)[:, None]
        if ((over[:2] < under[2:]) & (under[:2] < over[2:])).all(axis=0).any():
            return True
    return False
