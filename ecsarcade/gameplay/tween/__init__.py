"""Changing a number, a vector or a colour smoothly over time."""

from ecsarcade.core.feature import Action, Feature
from ecsarcade.gameplay.tween.easing import EASINGS
from ecsarcade.gameplay.tween.records import Range
from ecsarcade.gameplay.tween.starting import Starter
from ecsarcade.schema.errors import Fault, Place
from ecsarcade.schema.fields import Choice, Expression, JsonSchema, Number, Record
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.statements import Block, Let, Run
from ecsarcade.schema.targets import Target, target
from ecsarcade.schema.tree import Constant, Local, Member, Tree, is_me
from ecsarcade.schema.types import ANY
from ecsarcade.schema.values import Value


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


def _start(found: Target, goal: Tree, timing: Tree, place: Place) -> Run:
    starter, whole = Starter(_range_of(found.field), place), found.whole
    if type(whole) is Member and is_me(whole.owner):
        args = [goal, Constant(ANY, whole.name), whole, timing]
        return Run(place, "tween", starter.start_own, args, on_columns=starter.start_each)
    return Run(place, "tween", starter.start, [goal, found.slot, timing])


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
            block.append(_start(found, _goal(found, key, value, scope).tree, timing, key.place))
    return block


FEATURE = Feature("tween", actions=[Action("tween", TIMING, compile=_compile)])
