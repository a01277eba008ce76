"""Looking ahead for collisions, so that a bot or an enemy can dodge a crowd."""

import numpy as np

from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, TIME_SCALE, VX, VY, X, Y
from ecsarcade.core.feature import Feature
from ecsarcade.maths.columns import hypot
from ecsarcade.physics.ring import short
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.operations import is_vector, mention
from ecsarcade.schema.types import LIST, NUMBER, list_of, name_of
from ecsarcade.schema.values import Frame

_WIDE_OPEN = 100.0
_PAIRS_A_STEP = 16  # of the tick's work limit


def _clearances(
    frame: Frame, kind: str, velocities: tuple[tuple[float, float], ...], seconds: float
) -> tuple[float, ...]:
    world, me, data = frame.world, frame.me, frame.world.columns.data
    for velocity in velocities:
        if not is_vector(velocity):
            raise Fault(f"expected a list of velocities, and this holds {mention(velocity)}")
    rows = world.of_kind(kind).rows
    rows = rows[rows != me.row] if me.alive else rows
    world.spend(10 + len(velocities) * (1 + len(rows) // _PAIRS_A_STEP))
    if not len(rows) or not velocities:
        return (_WIDE_OPEN,) * len(velocities)
    own, seconds = np.array(velocities), max(0.0, seconds)
    across, down = world.ring
    x = short(data[X].take(rows) - me.position[0], across)
    y = short(data[Y].take(rows) - me.position[1], down)
    vx, vy = (data[axis].take(rows) * data[TIME_SCALE].take(rows) for axis in (VX, VY))
    radii = np.maximum(data[HALF_WIDTH].take(rows), data[HALF_HEIGHT].take(rows))
    radii += max(me.cells[HALF_WIDTH][me.row], me.cells[HALF_HEIGHT][me.row])
    reach = (np.sqrt(vx * vx + vy * vy) + hypot(*own.T).max()) * seconds + radii + _WIDE_OPEN
    near = x * x + y * y < reach * reach
    x, y, vx, vy = x[near], y[near], vx[near] - own[:, :1], vy[near] - own[:, 1:]
    closest = np.clip(-(x * vx + y * vy) / (vx * vx + vy * vy + 1e-12), 0, seconds)
    x, y = x + vx * closest, y + vy * closest
    gaps = np.sqrt(x * x + y * y) - radii[near]
    return tuple(gaps.min(axis=1, initial=_WIDE_OPEN).tolist())


FEATURE = Feature(
    "clearance",
    functions=[
        Function(
            "clearances",
            {"kind": name_of("kind"), "velocities": LIST, "seconds": NUMBER},
            list_of(NUMBER),
            _clearances,
            "For each velocity, the narrowest gap that self would have to any of a kind if all "
            "flew straight for so long. Shapes count as circles. At most 100; below 0 is a hit.",
            needs_frame=True,
            needs_self=True,
        )
    ],
)
