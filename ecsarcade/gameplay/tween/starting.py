"""What the `tween` action does for each of its targets."""

from typing import Any

from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.crowds.batch import Context
from ecsarcade.crowds.values import Spread, is_number, is_vector
from ecsarcade.gameplay.tween.records import WORK, Range, Tween, can_blend
from ecsarcade.gameplay.tween.system import TweenSystem
from ecsarcade.schema.errors import Fault, Place
from ecsarcade.schema.operations import mention
from ecsarcade.schema.slots import Slot
from ecsarcade.schema.values import Frame

Timing = dict[str, Any]


class Starter:
    """For one target, written at `place`."""

    def __init__(self, limits: Range | None, place: Place) -> None:
        self._limits, self._place = limits, place

    def start(self, frame: Frame, goal: Any, slot: Slot, timing: Timing) -> None:
        self._begin(frame.world, slot, slot.read(frame.world), goal, timing)

    def start_own(self, frame: Frame, goal: Any, name: str, now: Any, timing: Timing) -> None:
        """For a whole variable or property of self, whose value is `now`."""
        self._begin(frame.world, Slot(frame.me, name), now, goal, timing)

    def start_each(self, context: Context, goal: Any, name: str, now: Any, timing: Any) -> None:
        """`start_own`, for a crowd. No rule can tell that a tween has begun, so that can wait."""

        def begin(world: World, entity: Entity, given: tuple[Any, Any, Timing]) -> None:
            self._begin(world, Slot(entity, name), *given)

        if not ((is_number(now) and is_number(goal)) or (is_vector(now) and is_vector(goal))):
            context.each_lane(_check, now, goal)  # while the batch can still be undone
        context.batch.later(begin, context.lanes, Spread([now, goal, timing]))

    def _begin(self, world: World, slot: Slot, start: Any, goal: Any, timing: Timing) -> None:
        _check(start, goal)
        world.spend(WORK)
        running = world.system(TweenSystem).to_change(slot.owner).running
        running.pop(slot, None)  # the newest writes last
        running[slot] = Tween(slot, start, goal, timing, self._limits, self._place, world.tick)


def _check(start: Any, goal: Any) -> None:
    if not can_blend(start, goal):
        raise Fault(f"cannot tween from {mention(start)} to {mention(goal)}")
