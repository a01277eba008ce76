"""A running tween, and its step through one tick."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ecsarcade.core.clock import cached_ticks
from ecsarcade.core.columns import X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.gameplay.tween.easing import EASINGS
from ecsarcade.physics.sweeps import Sweeps
from ecsarcade.schema.colors import blended, is_color
from ecsarcade.schema.errors import Place
from ecsarcade.schema.slots import Slot

_PLACES = {"x", "y", "position"}
_SWEPT = {"rotation", "shape.circle", "shape.box"}
#: What one tween costs in a tick, of the limit on work.
WORK = 10
#: A share of its time that is this near to 1 ends it.
WHOLE = 1 - 1e-9


class Range(NamedTuple):
    """The numbers that a field takes."""

    least: float
    most: float
    is_whole: bool


@keeps(
    state=["slot", "start", "goal", "timing", "limits", "began", "passed"], presentation=["place"]
)
@dataclass(slots=True)
class Tween:
    slot: Slot
    start: Any
    goal: Any
    timing: dict[str, Any]
    limits: Range | None
    place: Place
    began: int
    passed: float = 0.0  # in its owner's ticks

    def advance(self, world: World, rate: float) -> bool:
        """Write the next value, and tell whether there is more to come."""
        timing, start, goal = self.timing, self.start, self.goal
        self.passed += rate
        length, repeat = cached_ticks(timing["time"]), timing["repeat"]
        share, glides = self.passed / length, True
        if repeat == "yoyo":
            share = 1.0 - abs(share % 2.0 - 1.0)
        elif repeat == "loop":
            share, glides = share % 1, share // 1 == (self.passed - rate) / length // 1
        elif share >= WHOLE:
            self.write(world, goal, glides)
            return False
        share = EASINGS[timing["ease"]](share)
        value = start + (goal - start) * share if type(start) is float else _mix(start, goal, share)
        if self.limits:  # an easing may overshoot
            least, most, is_whole = self.limits
            value = float(least if value < least else most if value > most else value)
            value = float(round(value)) if is_whole else value
        self.write(world, value, glides)
        return True

    def write(self, world: World, value: Any, glides: bool) -> None:
        owner, name, indices = self.slot
        is_property = type(owner) is Entity and not indices and name not in owner.prefab.vars
        if is_property and name in _PLACES:  # unlike a jump, it touches things and carries walkers
            cells, row = owner.cells, owner.row
            if name == "position":
                cells[X][row], cells[Y][row] = value
            else:
                cells[X if name == "x" else Y][row] = value
            world.columns.jumps += 1
        elif glides and name in _SWEPT:
            world.resource(Sweeps).glide(self.write, world, value, False)
        elif is_property and (found := world.game.registry.properties.get(name)) and found.set:
            found.set(world, owner, value)
        else:  # a reload may have taken its variable away, which the slot then reports
            self.slot.write(world, value)


def _mix(start: Any, goal: Any, share: float) -> Any:
    if type(start) is float:
        return start + (goal - start) * share
    if type(start) is not tuple:
        return blended(start, goal, min(max(share, 0.0), 1.0))
    if len(start) == 2 and type(start[0]) is type(start[1]) is float:
        return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share
    return tuple([_mix(a, b, share) for a, b in zip(start, goal, strict=True)])


def can_blend(start: Any, goal: Any) -> bool:
    if type(start) is float:
        return type(goal) is float
    if type(start) is tuple and type(goal) is tuple:
        return len(start) == len(goal) and all(map(can_blend, start, goal))
    return type(start) is str and type(goal) is str and is_color(start) and is_color(goal)


@dataclass(slots=True)
class Tweens:
    """A record: an entity's tweens, at most one for each slot, the newest last."""

    running: dict[Slot, Tween] = field(default_factory=dict)
