"""Changing a number, a vector or a colour smoothly over time."""

from dataclasses import dataclass
from typing import Any

from ecsarcade.core.clock import ticks
from ecsarcade.core.columns import RATE, START_X, START_Y
from ecsarcade.core.feature import Action, Feature
from ecsarcade.core.game import Step
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.gameplay.easing import EASINGS
from ecsarcade.schema.colors import hex_color, is_color, rgb
from ecsarcade.schema.errors import Fault, Place
from ecsarcade.schema.fields import Choice, Expression, JsonSchema, Number, Record
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar
from ecsarcade.schema.operations import mention
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.targets import Slot, Target, target
from ecsarcade.schema.values import FAILURES, Frame, Value, failure

_PLACES = {("x",), ("y",), ("position",)}
_WORK = 10


@dataclass(slots=True)
class Tween:
    slot: Slot
    start: Any
    goal: Any
    timing: dict[str, Any]
    limits: Number | None
    place: Place
    began: int
    passed: float = 0.0  # in its owner's ticks

    def advance(self, rate: float) -> bool:
        """Write the next value, and tell whether there is more to come."""
        self.passed += rate
        share, repeat = self.passed / ticks(self.timing["time"]), self.timing["repeat"]
        if repeat == "once" and share >= 1 - 1e-9:
            self._write(self.goal)
            return False
        share = 1 - abs(share % 2 - 1) if repeat == "yoyo" else share % 1
        value = _between(self.start, self.goal, EASINGS[self.timing["ease"]](share))
        if self.limits:  # an easing may overshoot
            least = self.limits.least if self.limits.above is None else self.limits.above + 1e-9
            value = float(min(max(value, least), self.limits.most))
            value = float(round(value)) if self.limits.whole else value
        self._write(value)
        return True

    def _write(self, value: Any) -> None:
        owner = self.slot.owner
        if self.slot.path not in _PLACES:
            self.slot.write(value)
            return
        # A glide, unlike a set position, touches things on its way and carries walkers.
        cells, row = owner.cells, owner.row
        start = cells[START_X][row], cells[START_Y][row]
        self.slot.write(value)
        cells[START_X][row], cells[START_Y][row] = start


def _between(start: Any, goal: Any, share: float) -> Any:
    if type(start) is float:
        return start + (goal - start) * share
    if type(start) is tuple:
        return tuple([_between(a, b, share) for a, b in zip(start, goal, strict=True)])
    share = min(max(share, 0.0), 1.0)
    channels = zip(rgb(start), rgb(goal), strict=True)
    return hex_color(*(a + (b - a) * share for a, b in channels))


def _can_blend(start: Any, goal: Any) -> bool:
    if type(start) is tuple and type(goal) is tuple:
        return len(start) == len(goal) and all(map(_can_blend, start, goal))
    if type(start) is str and type(goal) is str:
        return is_color(start) and is_color(goal)
    return type(start) is float and type(goal) is float


class Tweens:
    """A resource of the world: at most one tween for each slot."""

    def __init__(self, _world: World) -> None:
        self.running: dict[tuple[Any, ...], Tween] = {}


class TweenSystem(System):
    name = "tweens"

    def process(self) -> None:
        running = self.world.resource(Tweens).running
        if running:
            self.world.spend(len(running) * _WORK)
            for key, tween in list(running.items()):
                if not self._step(tween):
                    del running[key]

    def _step(self, tween: Tween) -> bool:
        owner = tween.slot.owner
        if owner is not None and not owner.alive:
            return False
        rate = 1.0 if owner is None else owner.cells[RATE][owner.row]
        if not rate or tween.began == self.world.tick:
            return True
        try:
            return tween.advance(rate)
        except FAILURES as error:
            raise failure(error, tween.place) from None

    def workload(self) -> int:
        return len(self.world.resource(Tweens).running)


class _Timing(Record):
    def summary(self) -> str:
        return "a map of targets and a time, such as {self.x: 100, time: 1}"

    def json_schema(self) -> JsonSchema:
        return super().json_schema() | {"patternProperties": {r"\.": {}}}


TIMING = _Timing(
    {
        "time": Number("In seconds of the target's own time.", least=0),
        "ease": Choice(" ".join(EASINGS), "How its pace changes on the way.", "linear"),
        "repeat": Choice("once loop yoyo", "`loop` starts over; `yoyo` goes to and fro.", "once"),
    },
    "Takes each target, a number, vector or colour, smoothly to a value: "
    "`{self.look.alpha: 0, time: 0.5}`. It replaces an earlier tween of that target, and ends "
    "with the target's entity or the level. The list of actions runs on at once.",
)


def _goal(found: Target, key: Scalar, node: Node, scope: Scope) -> Value:
    kind = found.type
    is_word = kind.base == "name" and found.field is not None and kind.of != "colour"
    if is_word or kind.base in ("boolean", "entity"):
        advice = "only numbers, vectors and colours can; use set"
        scope.error(key.place, f"cannot tween '{key.text}', which is {kind}; {advice}")
    value: Value = (found.field or Expression(kind)).parse(node, scope)
    return value


def _start(frame: Frame, found: Target, goal: Any, timing: dict[str, Any], place: Place) -> None:
    slot, world = found.find(frame), frame.world
    start = slot.read()
    if not _can_blend(start, goal):
        raise Fault(f"cannot tween from {mention(start)} to {mention(goal)}")
    world.spend(_WORK)
    limits = found.field if isinstance(found.field, Number) else None
    running, key = world.resource(Tweens).running, (slot.owner, *slot.path)
    running.pop(key, None)  # the newest writes last
    running[key] = Tween(slot, start, goal, timing, limits, place, world.tick)


def _compile(node: Map, scope: Scope) -> Step:
    written = node.values["tween"]
    if isinstance(written, Broken):
        return lambda frame: None
    if not isinstance(written, Map) or not any("." in key for key in written.values):
        raise Fault(f"expected {TIMING.summary()}")
    keys = [key for key in written.values if "." in key]
    timing = TIMING.parse(written.without(*keys), scope)
    changes = [
        (found, _goal(found, key, value, scope), key.place)
        for key, value in written.only(*keys).entries()
        if (found := target(key, scope))
    ]

    def run(frame: Frame) -> None:
        when = timing.get(frame)
        for found, goal, place in changes:
            try:
                _start(frame, found, goal.get(frame), when, place)
            except FAILURES as error:
                raise failure(error, place) from None

    return run


FEATURE = Feature("tween", actions=[Action("tween", TIMING, compile=_compile)])
