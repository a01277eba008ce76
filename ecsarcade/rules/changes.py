"""Actions that change variables, properties and lists."""

from collections.abc import Callable

from ecsarcade.core.feature import Action, Feature
from ecsarcade.schema.errors import Fault, Place
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.fields import Expression, Field, MapOf
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar, describe
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.statements import Assign, Block, Change, Run, Statement
from ecsarcade.schema.targets import Target, target
from ecsarcade.schema.tree import Arithmetic, Items, Member, Tree, metered_if_sized
from ecsarcade.schema.types import ANY, LIST, NAME, NUMBER, VECTOR, Type, either, may_fit
from ecsarcade.schema.values import Value

ReadValue = Callable[[Target, Scalar, Node, Scope], Value]


def changer(name: str, doc: str, read_value: ReadValue, verb: str) -> Action:
    """An action of the form `name: {target: value, …}`, carried out in the order written."""

    def compile_(node: Map, scope: Scope) -> Block:
        written = node.values[name]
        if not isinstance(written, Map | Broken):
            raise Fault(f"expected {name}: {{game.score: 1}} or the like, not {describe(written)}")
        if isinstance(written, Map) and verb == "write":
            _warn_of_swap(written, scope)
        return [
            _change(key.place, verb, found, read_value(found, key, new, scope).tree)
            for key, new in (written.entries() if isinstance(written, Map) else ())
            if (found := target(key, scope, takes_locals=True))
        ]

    return Action(name, MapOf(Expression(ANY), doc), compile=compile_)


def _change(place: Place, verb: str, found: Target, value: Tree) -> Statement:
    if found.cell:
        return Run(place, "set", found.cell, [found.slot, value])
    if found.coordinate and verb in ("write", "add") and value.type == NUMBER:
        return _coordinate_change(place, verb, *found.coordinate, value)
    if (local := found.local) is None or verb not in ("write", "add"):
        return Change(place, verb, found, value)
    value = Arithmetic(local.type, "+", local, value) if verb == "add" else value
    return Assign(place, local.key, metered_if_sized(value))


def _coordinate_change(place: Place, verb: str, vector: Target, axis: int, value: Tree) -> Change:
    """It sets the whole vector, which both compilers do far sooner than they edit a list."""
    assert vector.whole is not None
    parts: list[Tree] = [Member(NUMBER, vector.whole, name) for name in "xy"]
    parts[axis] = Arithmetic(NUMBER, "+", parts[axis], value) if verb == "add" else value
    return Change(place, "write", vector, Items(VECTOR, parts))


def _warn_of_swap(written: Map, scope: Scope) -> None:
    earlier: set[tuple[str, str]] = set()
    for key, new in written.entries():
        if isinstance(new, Scalar):
            if (new.text, key.text) in earlier:
                scope.vocabulary.report.warn(
                    key.place,
                    f"targets are set in order, so '{new.text}' has changed by now; "
                    "to swap two, keep one in a 'let' first",
                )
            earlier.add((key.text, new.text))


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


FEATURE = Feature(
    "changes",
    actions=[
        changer(
            "set",
            "Sets each target, in order: a variable, a name from `let`, an item or a field of one, "
            "or a settable property.",
            _new_value,
            "write",
        ),
        changer(
            "add",
            "Adds an amount to each target.",
            _needing(either(NUMBER, LIST), "add to", lambda type_: type_),
            "add",
        ),
        changer(
            "append",
            "Puts an item at the end of each list.",
            _needing(LIST, "append to", lambda _: ANY),
            "append",
        ),
        changer(
            "remove",
            "Takes the first equal item, if any, out of each list.",
            _needing(LIST, "remove from", lambda _: ANY),
            "remove",
        ),
        changer(
            "remove_at",
            "Takes the item at an index out of each list: 0 is the first, -1 the last.",
            _needing(LIST, "remove from", lambda _: NUMBER),
            "remove_at",
        ),
    ],
)
