"""Actions that change variables, properties and lists."""

from collections.abc import Callable
from typing import Any

from ecsarcade.core.feature import Action, Feature
from ecsarcade.core.game import Step
from ecsarcade.schema import operations
from ecsarcade.schema.errors import Fault, Place
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.fields import Expression, Field, MapOf
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar, describe
from ecsarcade.schema.operations import finite
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.targets import Slot, Target, target
from ecsarcade.schema.types import ANY, LIST, NAME, NUMBER, Type, either, may_fit
from ecsarcade.schema.values import FAILURES, Frame, Value, failure

Change = Callable[[Frame, Slot, Any], None]
ReadValue = Callable[[Target, Scalar, Node, Scope], Value]


def changer(name: str, doc: str, read_value: ReadValue, change: Change) -> Action:
    """An action of the form `name: {target: value, …}`, carried out in the order written."""

    def compile_(node: Map, scope: Scope) -> Step:
        written = node.values[name]
        if not isinstance(written, Map | Broken):
            raise Fault(f"expected {name}: {{game.score: 1}} or the like, not {describe(written)}")
        steps = [
            _change(name, change, found, read_value(found, key, new, scope), key.place)
            for key, new in (written.entries() if isinstance(written, Map) else ())
            if (found := target(key, scope))
        ]

        def run(frame: Frame) -> None:
            for step in steps:
                step(frame)

        return steps[0] if len(steps) == 1 else run

    return Action(name, MapOf(Expression(ANY), doc), compile=compile_)


def _change(verb: str, change: Change, found: Target, value: Value, place: Place) -> Step:
    def in_general(frame: Frame) -> None:
        try:
            change(frame, found.find(frame), value.get(frame))
        except FAILURES as error:
            raise failure(error, place) from None

    if found.home is None or not found.type == value.type == NUMBER or verb not in ("set", "add"):
        return in_general
    (home, name), adds = found.home, verb == "add"

    def on_number(frame: Frame) -> None:
        """Most changes are of this sort, and need none of the general checks."""
        variables = home(frame)
        try:
            new = value.get(frame)
            variables[name] = finite(variables[name] + new) if adds else new
        except FAILURES as error:
            raise failure(error, place) from None

    return on_number


def _new_value(found: Target, key: Scalar, node: Node, scope: Scope) -> Value:
    field: Field = found.field or Expression(found.type)
    return field.parse(node, scope)


def _needing(wanted: Type, verb: str, value_type: Callable[[Type], Type]) -> ReadValue:
    def read(found: Target, key: Scalar, node: Node, scope: Scope) -> Value:
        if not may_fit(found.type, wanted) or found.type.base == "name":
            advice = "; use set" if found.type.base in ("boolean", NAME.base) else ""
            scope.error(key.place, f"cannot {verb} '{key.text}', which is {found.type}{advice}")
        return expression(node, scope, value_type(found.type))

    return read


def _add(frame: Frame, slot: Slot, amount: Any) -> None:
    slot.write(operations.arithmetic(frame.world, "+", slot.read(), amount))


def _items(slot: Slot) -> tuple[Any, ...]:
    items = slot.read()
    if type(items) is not tuple:
        raise Fault(f"expected a list, not {operations.mention(items)}")
    return items


def _remove(frame: Frame, slot: Slot, item: Any) -> None:
    items = _items(slot)
    if operations.contains(frame.world, items, item):
        index = items.index(item)
        slot.write(items[:index] + items[index + 1 :])


def _remove_at(frame: Frame, slot: Slot, index: float) -> None:
    items = list(_items(slot))
    del items[operations.position_in(_items(slot), index)]
    slot.write(tuple(items))


FEATURE = Feature(
    "changes",
    actions=[
        changer(
            "set",
            "Sets each target: a variable, an item of one, or a settable property.",
            _new_value,
            lambda frame, slot, value: slot.write(value),
        ),
        changer(
            "add",
            "Adds an amount to each target.",
            _needing(either(NUMBER, LIST), "add to", lambda type_: type_),
            _add,
        ),
        changer(
            "append",
            "Puts an item at the end of each list.",
            _needing(LIST, "append to", lambda _: ANY),
            lambda frame, slot, item: slot.write((*_items(slot), item)),
        ),
        changer(
            "remove",
            "Takes the first equal item, if any, out of each list.",
            _needing(LIST, "remove from", lambda _: ANY),
            _remove,
        ),
        changer(
            "remove_at",
            "Takes the item at an index out of each list: 0 is the first, -1 the last.",
            _needing(LIST, "remove from", lambda _: NUMBER),
            _remove_at,
        ),
    ],
)
