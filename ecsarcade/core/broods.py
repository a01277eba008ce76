"""The spawns of a loop that does nothing else, made as one."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from ecsarcade.core.columns import POSITION, RESTING_HEADING, START, VELOCITY, VX, VY, X, Y
from ecsarcade.core.spawning import carry_out, place_of
from ecsarcade.core.templates import SpawnTemplate, template_of
from ecsarcade.maths import hypot, polar
from ecsarcade.schema import limits
from ecsarcade.schema.values import Frame

#: Fewer than this are quicker one by one. Tests set it to force a way.
FEWEST: float = 8
_MOTION = X, Y, VX, VY, RESTING_HEADING


class Brood:
    """Its spawns are of one type and name the same variables. Nothing may look for them yet."""

    def __init__(self, frame: Frame, type_name: str, count: int) -> None:
        world, self._frame = frame.world, frame
        #: For each that waits: its `_MOTION`, and then its variables.
        self._waiting: list[tuple[float, ...]] = []
        self._given: Iterable[str] = ()
        self._template: SpawnTemplate | None = None
        if FEWEST <= count <= limits.ENTITIES - world.count:
            template = template_of(world, world.game.prefabs[type_name]).variant({})
            if template.is_complete:
                self._template, self._velocity = template, template.values[VELOCITY].tolist()
                self._columns = template.prefab.number_columns.copy()
                for name in template.decided:
                    self._columns.pop(name, None)

    def add(self, order: dict[str, Any]) -> None:
        """`carry_out`, at once or at `deliver`."""
        if self._template and (numbers := self._numbers(order)):
            self._frame.world.spend(self._template.prefab.cost)
            self._waiting.append(numbers)
            self._given = order["vars"]
        else:
            self.deliver()
            carry_out(self._frame, order)

    def _numbers(self, order: dict[str, Any]) -> tuple[float, ...] | None:
        """None if a spawn says more than columns can hold."""
        velocity, speed, heading = order["velocity"], order["speed"], order["heading"]
        if order["with"] or (speed if heading is None else velocity) is not None:
            return None
        for name, value in order["vars"].items():
            if type(value) is not float or name not in self._columns:
                return None
        if heading is None:
            velocity, heading = velocity or self._velocity, 0.0
        else:
            velocity = polar(hypot(*self._velocity) if speed is None else speed, heading)
        return *place_of(self._frame, order), *velocity, heading, *order["vars"].values()

    def deliver(self) -> None:
        if not (self._template and self._waiting):
            return
        world, count, numbers = self._frame.world, len(self._waiting), np.array(self._waiting).T
        span, columns = world.reserve(self._template, count), world.columns
        indices = *_MOTION, *map(self._columns.__getitem__, self._given)
        for index, values in zip(indices, numbers, strict=True):
            columns.arrays[index][span] = values
        columns.data[START, span] = columns.data[POSITION, span]
        world.admit(self._template, span, [self._frame.me] * count)
        self._waiting = []
