"""Takes the space through a tick, in as many steps as its fastest part needs."""

import math
from typing import Any, NamedTuple

import numpy as np
import pymunk
import pymunk.batch

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import Floats, Mask
from ecsarcade.physics.rigid.changes import Change
from ecsarcade.physics.rigid.members import ANGLE, PLACE, SOLID_TYPE, SPEED, SPIN, Members
from ecsarcade.physics.rigid.pace import Pace
from ecsarcade.physics.rigid.seams import Seams
from ecsarcade.physics.rigid.sinking import lift_out
from ecsarcade.physics.rigid.touches import Touches, read_touches
from ecsarcade.schema import limits

#: The collision type of a body whose contacts with solids are looked at one by one.
_ALERT_TYPE = 2
#: Slower than this, a polygon or a circle has nothing to lose at a seam.
_POLYGON_AT_REST, _CIRCLE_AT_REST = 0.05, 5.0
#: How many more steps are taken than are needed.
_SPARE = 1.2
#: Until something has moved so far, nothing can have sunk in much deeper.
_DRIFT = 0.1


class Tick(NamedTuple):
    """`moments`, `places` and `touches` have an item for the end of each step."""

    state: Floats
    moments: list[float]
    places: list[Floats]
    touches: list[Touches]


class Stepper:
    def __init__(self, members: Members) -> None:
        self._members, self._seams = members, Seams(members.space)
        self._buffer = pymunk.batch.Buffer()
        self._steps, self._touch_count = 1, 0
        self._strikers: dict[pymunk.Body | None, Change] = {}
        self._listed: object = None
        self._lifted: Floats | None = None  # the state in which bodies were last lifted out
        self._is_alert: Mask = np.zeros(0, bool)
        members.space.on_collision(_ALERT_TYPE, SOLID_TYPE, pre_solve=self._meet_solid)

    def run(
        self, state: Floats, weights: Floats, pace: Pace, changes: list[Change], is_watched: bool
    ) -> Tick:
        """Unless contacts are watched, `touches` may be left out of a tick of one step."""
        members = self._members
        has_solids = not members.is_free.all()
        if has_solids:
            self._alert(pace)
        self._strikers = {each.member.body: each for each in changes if each.strikes}
        moments, places, touches = [], [], []
        left = self._plan(pace.steps_a_second(state) * DT, state, weights)
        while True:
            left -= 1
            moments.append(1 - left / self._steps)
            for change in changes:
                change.advance(moments[-1])
            self._step()
            state = members.read()
            may_have_sunk = has_solids and (bool(changes) or self._has_drifted(state))
            if may_have_sunk or is_watched or self._steps > 1:
                touches.append(read_touches(members, self._buffer))
                self._touch_count = len(touches[-1].depths)
            if may_have_sunk:
                lift_out(members, touches[-1], state, pace.speeds)
                self._lifted = state
            places.append(state[PLACE])
            if not left:
                break
            members.weigh_down(weights)
            if (needed := pace.steps_a_second(state) * DT) > self._steps:
                cuts = min(math.ceil(needed / self._steps), self._most_steps() // self._steps)
                if cuts > 1:
                    left *= cuts
                    self._retime(self._steps * cuts, state, weights)
        return Tick(state, moments, places, touches)

    def _has_drifted(self, state: Floats) -> bool:
        if self._lifted is None:
            return True
        drift = np.abs(state[: PLACE.stop] - self._lifted[: PLACE.stop])
        drift[ANGLE] *= self._members.reaches
        return bool(drift.max() > _DRIFT)

    def _plan(self, needed: float, state: Floats, weights: Floats) -> int:
        """The number of steps changes seldom, and falls by half at most: that unsettles a pile."""
        steps, most = self._steps, self._most_steps()
        ample = math.ceil(min(needed * _SPARE, most))
        if needed > steps or ample * _SPARE < steps:
            steps = max(ample, (steps + 1) // 2)
        if (steps := min(steps, most)) != self._steps:
            self._retime(steps, state, weights)
        return steps

    def _most_steps(self) -> int:
        load = len(self._members.all) + self._touch_count
        return max(1, min(limits.BODY_STEPS, limits.BODY_STEP_WORK // load))

    def _retime(self, steps: int, state: Floats, weights: Floats) -> None:
        """Take a step of the new length, and undo it.

        When the length changes, the solver repeats the last impulses scaled, but takes them back
        unscaled. In a real step that would throw a body which has just landed.
        """
        self._steps, still = steps, state.copy()
        still[SPEED] = still[SPIN] = 0.0
        self._members.write(still, weights)
        self._step()
        self._members.write(state, weights)

    def _step(self) -> None:
        self._seams.begin_step()
        self._members.space.step(DT / self._steps)

    def _alert(self, pace: Pace) -> None:
        """A call from pymunk is slow, so a body at rest is spared them."""
        members = self._members
        at_rest = np.where(members.reaches, _POLYGON_AT_REST, _CIRCLE_AT_REST)
        is_alert = members.is_free & (pace.speeds + pace.stir > at_rest)
        if self._listed is not members.all:
            is_alert, self._is_alert = members.is_free.copy(), np.zeros_like(is_alert)
            self._listed, self._lifted = members.all, None
        for own, _ in self._seams.dropped:
            if own.body is not None and own.body.id in members.index_by_id:
                is_alert[members.index_by_id[own.body.id]] = True
        for index in (is_alert != self._is_alert).nonzero()[0].tolist():
            for piece in members.all[index].pieces:
                piece.collision_type = _ALERT_TYPE if is_alert[index] else 0
        self._is_alert = is_alert

    def _meet_solid(self, arbiter: pymunk.Arbiter, space: pymunk.Space, data: Any) -> None:
        own, solid = arbiter.shapes
        arbiter.process_collision = self._seams.is_real(arbiter, own, solid)
        if self._strikers and (change := self._strikers.get(solid.body)):
            touch = arbiter.contact_point_set
            speed = change.growth_at(touch.points[0].point_b, -touch.normal)
            # The solver leaves a surface's own speed out of the rebound.
            arbiter.surface_velocity = -touch.normal * speed * (1 + arbiter.restitution)
