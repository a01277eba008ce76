"""Lifts bodies out of solids. The solver only eases them out, and yields to a heavy load."""

import numpy as np
import pymunk

from ecsarcade.core.columns import Floats
from ecsarcade.physics.rigid.members import PLACE, Members
from ecsarcade.physics.rigid.touches import Touches

#: How deep a body may lie in a solid: in pixels, and as a share of its girth.
_DEEPEST, _DEEPEST_SHARE = 0.5, 0.25
_PASSES = 8

#: How far a body must still go along a direction, after how fast the solid there moves.
_Demand = tuple[float, float, float, float]


def lift_out(members: Members, touches: Touches, state: Floats, speeds: Floats) -> None:
    """Moves the bodies, and their places in `state`. `speeds` are those of members' surfaces."""
    first, second, normals, depths = touches
    is_first_free = members.is_free.take(first)
    chosen = (
        (is_first_free != members.is_free.take(second)) & (first >= 0) & (second >= 0)
    ).nonzero()[0]
    if not len(chosen) or depths.take(chosen).max() <= _DEEPEST_SHARE:
        return
    first, second, is_first_free = first[chosen], second[chosen], is_first_free[chosen]
    bodies, solids = np.where(is_first_free, [first, second], [second, first])
    allowed = (members.girths[bodies] * _DEEPEST_SHARE).clip(_DEEPEST_SHARE, _DEEPEST)
    excess = depths[chosen] - allowed
    demands: dict[int, list[_Demand]] = {body: [] for body in bodies[excess > 0].tolist()}
    if not demands:
        return
    outward = normals[chosen].T * np.where(is_first_free, -1.0, 1.0)
    rows = zip(speeds[solids].tolist(), excess.tolist(), *outward.tolist(), strict=True)
    for index, demand in zip(bodies.tolist(), rows, strict=True):
        if index in demands:
            demands[index].append(demand)
    for index, own in demands.items():
        body = members.all[index].body
        pymunk.Body.update_position(body, 0.0)  # drops the solver's own correction
        state[PLACE, index] += _way_out(own)
        body.position = tuple(state[PLACE, index].tolist())


def _way_out(demands: list[_Demand]) -> tuple[float, float]:
    """In a pinch, the stillest solid has the last word: a press pushes nothing through a floor."""
    demands.sort(reverse=True)
    x = y = 0.0
    for _ in range(_PASSES):
        before = x, y
        for _, excess, nx, ny in demands:
            if (left := excess - x * nx - y * ny) > 1e-9:
                x, y = x + nx * left, y + ny * left
        if (x, y) == before:
            break
    return x, y
