"""Large rings as dots, since a picture of one would be megabytes of nothing."""

import math
from functools import lru_cache

import numpy as np

from ecsarcade.core.columns import Floats, Rows
from ecsarcade.drawlist.draw_list import check_instances

#: Pixels across. A ring up to this size is one picture.
LARGEST_WHOLE = 256
DOT = 2  # the side of a dot, and the width of any ring's line


def dotted(places: Floats, diameters: Rows) -> tuple[Floats, Rows]:
    """Replace each place that has a diameter by the dots of a ring around it.

    Returns the new places, and how many stand for each of the old.
    """
    rings = diameters.nonzero()[0]
    check_instances(int(diameters.sum() * math.pi / DOT))
    dots = [_dots(diameter) for diameter in diameters[rings].tolist()]
    counts = np.ones(len(diameters), np.intp)
    counts[rings] = [each.shape[1] for each in dots]
    places = places.repeat(counts, axis=1)
    places[:, (diameters > 0).repeat(counts)] += np.concatenate(dots, axis=1)
    return places, counts


@lru_cache(maxsize=64)
def _dots(diameter: int) -> Floats:
    """From the centre. None overlaps another, so a ring that fades stays even."""
    radius = (diameter - DOT) / 2
    along = np.arange(DOT / 2, radius / math.sqrt(2), DOT)
    out = np.rint(np.sqrt(radius * radius - along * along))
    is_clear = out - along >= DOT  # of the next eighth of the ring
    along, out = along[is_clear], out[is_clear]
    corner = along[-1] + DOT
    quarter = np.concatenate([[along, out], [out, along], [[corner], [corner]]], axis=1)
    return np.concatenate([quarter * [[x], [y]] for x in (1, -1) for y in (1, -1)], axis=1)
