"""Sets one number of a crowd's steering in the columns, as `columns_of` would for each."""

import math
from typing import Any

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import DECLARED, Mask, Rows
from ecsarcade.core.leading import LeadingField, Writes
from ecsarcade.core.world import World
from ecsarcade.gameplay.steering import columns as c
from ecsarcade.maths import TO_DEGREES, TO_RADIANS
from ecsarcade.maths.columns import cos_sin

#: A step is asked for if any of its columns has something other than the default.
_COLUMNS_OF_STEPS = {
    c.TURNS: (c.TURN,),
    c.FORCED: (c.FORCE_X, c.FORCE_Y),
    c.PACED: (c.ACCELERATE, c.MIN_SPEED, c.MAX_SPEED),
    c.SPINS: (c.SPIN,),
    c.DRAGS: (c.DRAG,),
    c.THRUSTS: (c.THRUST,),
    c.WEAVES: (c.WEAVE,),
}


class _SteeringField(LeadingField):
    countdown = c.TICKS_TO_STEER

    def fits(self, world: World, rows: Rows) -> Mask:
        arrays = world.columns.arrays
        fits: Mask = arrays[c.TICKS_TO_STEER].take(rows) == math.inf  # it steers, and for ever
        fits &= arrays[self.columns[0]].take(rows) != math.inf  # which stands for no `max_speed`
        return fits

    def writes(self, world: World, rows: Rows, numbers: list[Any]) -> Writes:
        arrays, new = world.columns.arrays, dict(super().writes(world, rows, numbers))
        for step, columns in _COLUMNS_OF_STEPS.items():
            if self.columns[0] in columns:
                steps = arrays[c.STEPS].take(rows).astype(np.intp) & ~step
                for index in columns:
                    values = new[index] if index in new else arrays[index].take(rows)
                    steps |= (values != DECLARED[index].default) * step
                new[c.STEPS] = steps
        if c.TURN in new:
            turns = np.asarray(new[c.TURN]) * DT * TO_RADIANS * TO_DEGREES
            new[c.TURN_COS], new[c.TURN_SIN] = cos_sin(turns)
        return list(new.items())


FIELDS: dict[str | None, LeadingField] = {
    **{name: _SteeringField(index) for name, index in c.NUMBERS.items()},
    "max_speed": _SteeringField(c.MAX_SPEED),
    "force": _SteeringField(c.FORCE_X, c.FORCE_Y),
}
