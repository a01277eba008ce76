"""pymunk shapes that stand at the origin, in no space, to be asked where a path meets them."""

from functools import lru_cache

import pymunk

from ecsarcade.core.columns import BOX, FORM, HALF_HEIGHT, HALF_WIDTH
from ecsarcade.core.entity import Entity
from ecsarcade.physics.shapes import Points, convex_pieces


@lru_cache(maxsize=2048)
def probe(points: Points, radius: float = 0.0) -> pymunk.Shape:
    """The convex hull of some points, grown by a radius."""
    distinct = list(dict.fromkeys(points))
    shape: pymunk.Shape
    if len(distinct) == 1:
        shape = pymunk.Circle(None, radius, distinct[0])
    else:
        shape = pymunk.Poly(None, distinct, radius=radius)
    shape.update(pymunk.Transform.identity())  # outside a space it reports false hits until then
    return shape


@lru_cache(maxsize=1024)
def box_probes(x: float, y: float) -> tuple[pymunk.Shape, ...]:
    return (probe(((-x, -y), (x, -y), (x, y), (-x, y))),)


def probes_of(entity: Entity) -> tuple[pymunk.Shape, ...]:
    cells, row = entity.cells, entity.row
    if cells[FORM][row] == BOX:
        return box_probes(cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row])
    pieces, radius = convex_pieces(entity)
    return tuple(probe(piece, radius) for piece in pieces)
