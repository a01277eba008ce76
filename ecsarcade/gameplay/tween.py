"""Changing a number, a vector or a colour smoothly over time."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, NamedTuple

from ecsarcade.core.clock import ticks
from ecsarcade.core.columns import RATE, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Action, Feature
from ecsarcade.core.game import Game
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.gameplay.easing import EASINGS
from ecsarcade.physics.sweeps import Sweeps
from ecsarcade.schema.colors import blended, is_color
from ecsarcade.schema.errors import Fault, Place
from ecsarcade.schema.fields import Choice, Expression, JsonSchema, Number, Record
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar
from ecsarcade.schema.operations import mention
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.slots import Slot
from ecsarcade.schema.statements import Block, Let, Run
from ecsarcade.schema.targets import Target, target
from ecsarcade.schema.tree import Constant, Local
from ecsarcade.schema.types import ANY
from ecsarcade.schema.values import FAILURES, Frame, Value, failure

_PLACES = {"x", "y", "position"}
_SWEPT = {"rotation", "shape.circle", "shape.box"}
_WORK = 10
_ticks = lru_cache(maxsize=256)(ticks)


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
        length, repeat = _ticks(timing["time"]), timing["repeat"]
        share, glides = self.passed / length, True
        if repeat == "yoyo":
            share = 1 - abs(share % 2 - 1)
        elif repeat == "loop":
            share, glides = share % 1, share // 1 == (self.passed - rate) / length // 1
        elif share >= 1 - 1e-9:
            self._write(world, goal, glides)
            return False
        share = EASINGS[timing["ease"]](share)
        value = start + (goal - start) * share if type(start) is float else _mix(start, goal, share)
        if self.limits:  # an easing may overshoot
            least, most, is_whole = self.limits
            value = float(least if value < least else most if value > most else value)
            value = float(round(value)) if is_whole else value
        self._write(world, value, glides)
        return True

    def _write(self, world: World, value: Any, glides: bool) -> None:
        owner, name, indices = self.slot
        if glides and name in _SWEPT:
            world.resource(Sweeps).glide(self._write, world, value, False)
            return
        is_property = type(owner) is Entity and not indices and name not in owner.prefab.vars
        # A reload may have taken its variable away, which the slot then reports.
        found = world.game.registry.properties.get(name) if is_property else None
        if found is None or found.set is None:
            self.slot.write(world, value)
        elif name in _PLACES:  # a glide, unlike a jump, touches things and carries walkers
            cells, row = owner.cells, owner.row
            if name == "position":
                cells[X][row], cells[Y][row] = value
            else:
                cells[X if name == "x" else Y][row] = value
            world.columns.jumps += 1
        else:
            found.set(world, owner, value)


def _mix(start: Any, goal: Any, share: float) -> Any:
    if type(start) is float:
        return start + (goal - start) * share
    if type(start) is not tuple:
        return blended(start, goal, min(max(share, 0.0), 1.0))
    if len(start) == 2 and type(start[0]) is type(start[1]) is float:
        return start[0] + (goal[0] - start[0]) * share, start[1] + (goal[1] - start[1]) * share
    return tuple([_mix(a, b, share) for a, b in zip(start, goal, strict=True)])


def _can_blend(start: Any, goal: Any) -> bool:
    if type(start) is tuple and type(goal) is tuple:
        return len(start) == len(goal) and all(map(_can_blend, start, goal))
    if type(start) is str and type(goal) is str:
        return is_color(start) and is_color(goal)
    return type(start) is float and type(goal) is float


@dataclass(slots=True)
class Tweens:
    """A record: an entity's tweens, at most one for each slot, the newest last."""

    running: dict[Slot, Tween] = field(default_factory=dict)


@keeps(state=["unowned"])
class TweenSystem(System):
    name = "tweens"

    @classmethod
    def is_needed(cls, game: Game) -> bool:
        return game.uses("action", "tween")

    def start_level(self) -> None:
        #: Those of the game's and the level's variables.
        self.unowned = Tweens()

    def learn_content(self) -> None:
        #: While this is false no entity has any, which is quicker to tell than by a query.
        self.may_be_owned = True

    def process(self) -> None:
        world = self.world
        if self.unowned.running:
            self._advance(self.unowned, 1.0)
        if not self.may_be_owned:
            return
        owned = world.ecs.holders(Tweens)
        self.may_be_owned = bool(owned)
        for entity, tweens in owned:
            self._advance(tweens, entity.cells[RATE][entity.row])
            if not tweens.running:
                world.detach(entity, Tweens)

    def _advance(self, tweens: Tweens, rate: float) -> None:
        world = self.world
        world.spend(len(tweens.running) * _WORK)
        for tween in list(tweens.running.values()) if rate else ():
            try:
                if tween.began != world.tick and not tween.advance(world, rate):
                    del tweens.running[tween.slot]
            except FAILURES as error:
                raise failure(error, tween.place) from None

    def workload(self) -> int:
        owned = self.world.ecs.holders(Tweens)
        return len(self.unowned.running) + sum(len(tweens.running) for _, tweens in owned)


def _tweens_of(world: World, owner: Any) -> Tweens:
    if type(owner) is not Entity:
        return world.system(TweenSystem).unowned
    tweens = world.record(owner, Tweens)
    if tweens is None:
        world.attach(owner, tweens := Tweens())
        world.system(TweenSystem).may_be_owned = True
    return tweens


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


def _range_of(number: object) -> Range | None:
    if not isinstance(number, Number):
        return None
    return Range(
        number.least if number.above is None else number.above + 1e-9, number.most, number.whole
    )


def _start(
    frame: Frame, goal: Any, slot: Slot, timing: dict[str, Any], limits: Range | None, place: Place
) -> None:
    world = frame.world
    start = slot.read(world)
    if not _can_blend(start, goal):
        raise Fault(f"cannot tween from {mention(start)} to {mention(goal)}")
    world.spend(_WORK)
    running = _tweens_of(world, slot.owner).running
    running.pop(slot, None)  # the newest writes last
    running[slot] = Tween(slot, start, goal, timing, limits, place, world.tick)


def _compile(node: Map, scope: Scope) -> Block:
    written = node.values["tween"]
    if isinstance(written, Broken):
        return []
    if not isinstance(written, Map) or not any("." in key for key in written.values):
        raise Fault(f"expected {TIMING.summary()}")
    keys = [key for key in written.values if "." in key]
    timing = Local(ANY, "tween timing")  # no bare name can have this key
    block: Block = [Let(node.place, timing.key, TIMING.parse(written.without(*keys), scope).tree)]
    for key, value in written.only(*keys).entries():
        if found := target(key, scope):
            goal = _goal(found, key, value, scope).tree
            fixed = Constant(ANY, _range_of(found.field)), Constant(ANY, key.place)
            block.append(Run(key.place, "tween", _start, [goal, found.slot, timing, *fixed]))
    return block


FEATURE = Feature("tween", actions=[Action("tween", TIMING, compile=_compile)])
