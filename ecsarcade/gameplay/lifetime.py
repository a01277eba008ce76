"""Entities that last only so long."""

import math
from collections.abc import Iterable

from ecsarcade.core.clock import DT, ticks
from ecsarcade.core.columns import RATE, TICKS_LEFT
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Component, Feature
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import GroupSystem
from ecsarcade.crowds.actions import destroy
from ecsarcade.crowds.turns import take_turns
from ecsarcade.schema.declarations import Property
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Seconds
from ecsarcade.schema.types import NUMBER

_OVER = 1e-9
_FEW = 14  # up to here, plain Python beats NumPy's cost for each call


@keeps()
class LifetimeSystem(GroupSystem):
    name, components = "lifetime", ("lifetime",)

    def process(self) -> None:
        if self.group.count > _FEW:
            self._age_together()
        elif self.group.count:
            self._age_each()

    def _age_each(self) -> None:
        cells, expired = self.world.columns.cells, []
        left, rate = cells[TICKS_LEFT], cells[RATE]
        for entity in self.group.entities:
            left[entity.row] = ticks_left = left[entity.row] - rate[entity.row]
            if ticks_left <= _OVER:
                expired.append(entity)
        if expired:
            self._end(expired)

    def _age_together(self) -> None:
        world = self.world
        left, rate = world.columns.views_of((TICKS_LEFT, RATE))
        left -= rate
        expired = (left <= _OVER).nonzero()[0]
        if not len(expired):
            return
        if not world.listening("destroy").count:
            world.destroy_rows(expired)
            return
        take_turns(world, world.by_id(expired), "lifetime", destroy, self._end, weight=2)

    def _end(self, entities: Iterable[Entity]) -> None:
        """Each `destroy` rule sees the later ones still alive."""
        for entity in entities:
            if entity.alive:
                self.world.destroy_one(entity)
                self.world.rules.drain()


def ticks_of_life(seconds: float | None) -> float:
    return math.inf if seconds is None else float(ticks(seconds))


def _seconds_left(entity: Entity) -> float:
    left: float = entity.cells[TICKS_LEFT][entity.row]
    if left == math.inf:
        raise Fault(f"{entity.type} has no lifetime")
    return max(0.0, left * DT)


FEATURE = Feature(
    "lifetime",
    components=[
        Component(
            "lifetime",
            Seconds("It is destroyed this many seconds after its spawn."),
            columns=lambda world, seconds: {TICKS_LEFT: ticks_of_life(seconds)},
            in_states=False,
        )
    ],
    properties=[
        Property(
            "lifetime", NUMBER, _seconds_left, "The seconds it has left.", component="lifetime"
        )
    ],
)
