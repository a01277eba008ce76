"""How long a step may be, so that no body gets halfway through anything in it."""

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import Floats, Mask, Rows
from ecsarcade.core.world import Bounds
from ecsarcade.physics.broad_phase import overlapping
from ecsarcade.physics.rigid.members import PLACE, SPEED, SPIN, Members

#: A body's *stride* is how far it may go in a step: this share of its girth, within these bounds.
_STRIDE_SHARE, _SHORTEST_STRIDE, _LONGEST_STRIDE = 0.7, 0.7, 6.0
_FARTHEST_REBOUND = 200.0
#: More fast bodies than these are not compared with other bodies, which could take too long.
_MOST_COMPARED = 256


class Pace:
    """For one tick. `halves` are members' half sizes, and `strays` are those of their `Change`."""

    def __init__(
        self, members: Members, state: Floats, halves: Floats, strays: Floats, edges: Bounds
    ) -> None:
        self._members, self._began, self._halves, self._strays = members, state, halves, strays
        is_free = members.is_free
        strides = (members.girths * _STRIDE_SHARE).clip(_SHORTEST_STRIDE, _LONGEST_STRIDE)
        self._strides, self._steps_per_pixel = strides * is_free, is_free / strides
        #: How fast any part of each member moves as the tick begins.
        self.speeds = self._surface_speeds(state)
        #: The speed of the fastest solid that a body may meet.
        self.stir = self._fastest_solid()
        is_fast = is_free & (self.speeds * DT > strides)
        #: The fast bodies that have nothing in their way.
        self._clear: Rows = is_fast.nonzero()[0]
        if len(self._clear):
            self._clear = self._clear[~self._may_hit(self._clear, edges)]

    def steps_a_second(self, state: Floats) -> float:
        speeds = self.speeds.copy() if state is self._began else self._surface_speeds(state)
        if len(clear := self._clear):
            swerves = _lengths(state[SPEED, clear] - self._began[SPEED, clear])
            self._clear = clear[swerves * DT < self._strides[clear]]
            speeds[self._clear] = 0.0
        return float(((speeds + self.stir) * self._steps_per_pixel).max())

    def _surface_speeds(self, state: Floats) -> Floats:
        turning: Floats = np.abs(state[SPIN]) * self._members.reaches
        return _lengths(state[SPEED]) + turning + self._strays / DT

    def _boxes(self) -> Floats:
        """Round all that each member would cover if nothing hit it."""
        state, reaches = self._began, self._members.reaches
        swing = reaches * np.minimum(np.abs(state[SPIN]) * DT, 2.0)
        halves = self._halves + (swing + self._strays + self._strides)
        start, end = state[PLACE], state[PLACE] + state[SPEED] * DT
        return np.vstack([np.minimum(start, end) - halves, np.maximum(start, end) + halves])

    def _fastest_solid(self) -> float:
        is_free = self._members.is_free
        movers = (self.speeds * ~is_free).nonzero()[0]
        if not len(movers):
            return 0.0
        boxes = self._boxes()
        rebound = min(2 * self.speeds.max() * DT, _FARTHEST_REBOUND)
        wide = boxes[:, movers] + [[-rebound], [-rebound], [rebound], [rebound]]
        return float(self.speeds[movers[overlapping(wide, boxes[:, is_free])[0]]].max(initial=0.0))

    def _may_hit(self, fast: Rows, edges: Bounds) -> Mask:
        members, boxes = self._members, self._boxes()
        own, sides = boxes[:, fast], np.array(edges)[:, None]
        is_past = np.vstack([own[:2] < sides[:2], own[2:] > sides[2:]])
        may_hit: Mask = (is_past & members.walled[:, fast]).any(axis=0)
        if not members.is_free.all():
            may_hit[overlapping(own, boxes[:, ~members.is_free])[0]] = True
        rest = (~may_hit).nonzero()[0]
        if 0 < len(rest) <= _MOST_COMPARED:
            bodies = members.is_free.nonzero()[0]
            in_rest, in_bodies = overlapping(own[:, rest], boxes[:, bodies])
            a, b = fast[rest[in_rest]], bodies[in_bodies]
            velocities = self._began[SPEED]
            in_place = self.speeds - _lengths(velocities)
            closing = _lengths(velocities[:, a] - velocities[:, b]) + in_place[a] + in_place[b]
            is_sudden = (closing * DT > self._strides[a] + self._strides[b]) & (a != b)
            may_hit[rest[in_rest[is_sudden]]] = True
        return may_hit


def _lengths(vectors: Floats) -> Floats:
    lengths: Floats = np.sqrt(vectors[0] * vectors[0] + vectors[1] * vectors[1])
    return lengths
