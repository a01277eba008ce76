"""Works out an expression's tree for a crowd, an array operation at a time."""

import operator
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ecsarcade.core.built_ins import aimed_between
from ecsarcade.core.columns import Rows
from ecsarcade.core.entity import Entity
from ecsarcade.crowds import functions
from ecsarcade.crowds.batch import Context
from ecsarcade.crowds.members import member, note_lives
from ecsarcade.crowds.values import (
    VARYING,
    Array,
    Lanes,
    OneByOne,
    Spread,
    SpreadRecord,
    finite,
    is_flag,
    is_number,
    is_vector,
    list_of,
    numbers,
    packed,
    subset,
)
from ecsarcade.schema import lists, operations
from ecsarcade.schema import tree as t

_COMPARISONS = {
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_LISTS = (tuple, Spread)


def evaluate(tree: t.Tree, context: Context) -> Any:
    return _EVALUATORS[type(tree)](tree, context)


def test(tree: t.Tree, context: Context) -> Any:
    """Whether it is true in a condition: a flag, or an array of them."""
    if type(tree) is t.Located:
        context.batch.place, tree = tree.place, tree.value
    if type(tree) is t.Logic:
        return _either(tree, context, test)
    return _truth(evaluate(tree, context), context)


def _truth(value: Any, context: Context) -> Any:
    kind = type(value)
    if kind is Array and value.dtype.kind != "O":
        return value if value.dtype.kind == "b" else value != 0.0
    if kind is Lanes:
        return context.batch.alive(value)
    if kind is Array:
        note_lives(context.batch, items := value.tolist())
        return np.array(list(map(bool, items)))
    if kind is Entity:
        note_lives(context.batch, [value])
    return bool(value)


def split(flags: Any, context: Context) -> tuple[Rows, Rows] | bool:
    """The lanes where a flag is true and where it is not; or the flag, if all agree."""
    if type(flags) is not Array:
        return bool(flags)
    yes = flags.nonzero()[0]
    return (yes, (~flags).nonzero()[0]) if 0 < len(yes) < context.size else bool(len(yes))


def _merged(context: Context, lanes: tuple[Rows, Rows], first: Any, second: Any) -> Any:
    """One value from those of two parts of the lanes."""
    if type(first) not in VARYING and first is second:
        return first
    if (is_number(first) and is_number(second)) or (is_flag(first) and is_flag(second)):
        merged = np.empty(context.size, float if is_number(first) else bool)
        merged[lanes[0]], merged[lanes[1]] = first, second
        return merged
    if type(first) in _LISTS and type(second) in _LISTS and len(first) == len(second) == 2:
        return list_of([_merged(context, lanes, *pair) for pair in zip(first, second, strict=True)])
    values: list[Any] = [None] * context.size
    for index, part in zip(lanes, (first, second), strict=True):
        for lane, value in zip(
            index.tolist(), context.batch.per_lane(part, len(index)), strict=True
        ):
            values[lane] = value
    return packed(values)


def _conditional(tree: t.Conditional, context: Context) -> Any:
    lanes = split(test(tree.test, context), context)
    if isinstance(lanes, bool):
        return evaluate(tree.yes if lanes else tree.no, context)
    yes = evaluate(tree.yes, context.subset(lanes[0]))
    return _merged(context, lanes, yes, evaluate(tree.no, context.subset(lanes[1])))


def _either(tree: t.Logic, context: Context, work_out: Callable[[t.Tree, Context], Any]) -> Any:
    result = work_out(tree.parts[0], context)
    for part in tree.parts[1:]:
        lanes = split(_truth(result, context), context)
        if not isinstance(lanes, bool):
            going, done = lanes if tree.is_and else lanes[::-1]
            further = work_out(part, context.subset(going))
            result = _merged(context, (going, done), further, subset(result, done))
        elif lanes == tree.is_and:
            result = work_out(part, context)
        else:
            break
    return result


def _negation(tree: t.Truth, context: Context) -> Any:
    flags = test(tree.operand, context)
    return flags if not tree.is_negated else ~flags if type(flags) is Array else not flags


def arithmetic(sign: str, left: Any, right: Any, context: Context) -> Any:
    if is_number(left) and is_number(right):
        return finite(operations.ARITHMETIC[sign](left, right))
    if is_vector(left) and (is_vector(right) if sign in "+-" else is_number(right)):
        sides = zip(left, right if sign in "+-" else (right, right), strict=True)
        return list_of([finite(operations.ARITHMETIC[sign](a, b)) for a, b in sides])
    if sign == "*" and is_number(left) and is_vector(right):
        return list_of([finite(left * each) for each in right])
    if is_flag(left) or is_flag(right):
        left, right = (1.0 * side if is_flag(side) else side for side in (left, right))
        return arithmetic(sign, left, right, context)
    return context.each_lane(partial(operations.arithmetic, context.batch.world, sign), left, right)


def _compare(sign: str, left: Any, right: Any, context: Context) -> Any:
    if (is_number(left) or is_flag(left)) and (is_number(right) or is_flag(right)):
        return _COMPARISONS[sign](left, right)
    return context.each_lane(_COMPARISONS[sign], left, right)


def _comparison(tree: t.Comparison, context: Context) -> Any:
    left, result = evaluate(tree.operands[0], context), True
    for sign, operand in zip(tree.signs, tree.operands[1:], strict=True):
        # Unlike Python, it works out every operand. One that need not be and fails costs only time.
        right = evaluate(operand, context)
        holds = _compare(sign, left, right, context)
        left, result = right, holds if result is True else result & holds
    return result


def _shared(tree: t.Shared, context: Context) -> Any:
    return lists.frozen(_as_kept(tree, context), context.batch.world)


def _as_kept(tree: t.Tree, context: Context) -> Any:
    """Like `evaluate`, but a list of the game or the level is not copied."""
    if type(tree) is not t.Shared:
        return evaluate(tree, context)
    world = context.batch.world
    stored = (world.game_vars if tree.owner == "game" else world.level_vars).stored
    if tree.name not in stored:
        raise OneByOne("it fails")
    context.batch.shared_reads.add((tree.owner, tree.name))
    return stored[tree.name]


def _item(tree: t.Item, context: Context) -> Any:
    items, index = _as_kept(tree.items, context), evaluate(tree.index, context)
    if type(items) is Spread and type(index) is float:
        return items[lists.position_in(tuple(items), index)]
    if type(items) in VARYING or type(index) is not Array:
        return context.each_lane(lambda *args: lists.frozen(lists.item(*args)), items, index)
    distinct, which = np.unique(numbers(index), return_inverse=True)
    return subset(packed([lists.frozen(lists.item(items, at)) for at in distinct.tolist()]), which)


def _comprehension(tree: t.Comprehension, context: Context) -> Any:
    found: list[Any] = []
    names = dict(context.names)
    inner = Context(context.batch, context.lanes, names)

    def go_on(position: int) -> None:
        clause = tree.clauses[position] if position < len(tree.clauses) else None
        if clause is None:
            found.append(evaluate(tree.element, inner))
        elif type(clause) is t.Loop:
            for item in items_of(evaluate(clause.items, inner), clause.cost, inner):
                names[clause.key] = item
                go_on(position + 1)
        elif not isinstance(passes := split(test(clause, inner), inner), bool):
            raise context.refuse("this list has another length for each entity")
        elif passes:
            go_on(position + 1)

    go_on(0)
    return list_of(found)


def items_of(items: Any, cost: int, context: Context) -> tuple[Any, ...]:
    if type(items) not in _LISTS:
        raise context.refuse("this list has another length for each entity")
    context.batch.world.spend(len(items) * cost * context.size)
    return items  # type: ignore[no-any-return]


def _contains(tree: t.Contains, context: Context) -> Any:
    items, wanted = _as_kept(tree.items, context), evaluate(tree.wanted, context)
    return context.each_lane(partial(lists.contains, context.batch.world), items, wanted)


def _call(tree: t.Call, context: Context) -> Any:
    if t.is_built_in_call(tree, "vector") and (ends := aimed_between(tree)):
        return functions.aimed(context, *[evaluate(arg, context) for arg in (tree.args[0], *ends)])
    work_out = _as_kept if t.is_built_in_call(tree, "len") else evaluate
    return functions.call(context, tree.function, [work_out(arg, context) for arg in tree.args])


def metered(value: Any, context: Context) -> Any:
    may_be_list = type(value) in _LISTS or (type(value) is Array and value.dtype.kind == "O")
    if may_be_list and not is_vector(value):
        context.each_lane(partial(operations.metered, context.batch.world), value)
    return value


def _conformed(tree: t.Conformed, context: Context) -> Any:
    value = evaluate(tree.value, context)
    for option in tree.expected.options or [tree.expected]:
        if option.base in _PLAINLY_FITS and _PLAINLY_FITS[option.base](value):
            return value
    return context.each_lane(tree.conform, value, tree.expected)


def _checked(tree: t.Checked, context: Context) -> Any:
    value = evaluate(tree.value, context)
    context.batch.place = tree.place
    return checked(value, tree.check, tree.is_range, context)


def checked(value: Any, check: Callable[[Any], Any], is_range: bool, context: Context) -> Any:
    if not (is_range and type(value) is Array and is_number(value)):
        return context.each_lane(check, value)
    check(float(value.min())), check(float(value.max()))
    return value


def _located(tree: t.Located, context: Context) -> Any:
    context.batch.place = tree.place
    return _EVALUATORS[type(tree.value)](tree.value, context)


def _fields(tree: t.Fields, context: Context) -> Any:
    record = tree.fixed | {name: evaluate(part, context) for name, part in tree.varying.items()}
    return record if VARYING.isdisjoint(map(type, record.values())) else SpreadRecord(record)


def _invoke(tree: t.Invoke, context: Context) -> Any:
    raise context.refuse("this action acts on one entity at a time")


_PLAINLY_FITS: dict[str, Callable[[Any], bool]] = {
    "number": is_number,
    "boolean": is_flag,
    "vector": is_vector,
    "entity": lambda value: type(value) is Lanes,
}
_EVALUATORS: dict[type, Callable[[Any, Context], Any]] = {
    t.Constant: lambda tree, context: tree.value,
    t.Me: lambda tree, context: context.lanes,
    t.Local: lambda tree, context: context.names[tree.key],
    t.Shared: _shared,
    t.Member: lambda tree, context: member(
        context, evaluate(tree.owner, context), tree.name, tree.property
    ),
    t.Item: _item,
    t.Items: lambda tree, context: list_of([evaluate(item, context) for item in tree.items]),
    t.Comprehension: _comprehension,
    t.Conditional: _conditional,
    t.Logic: lambda tree, context: _either(tree, context, evaluate),
    t.Truth: _negation,
    t.Arithmetic: lambda tree, context: arithmetic(
        tree.sign, evaluate(tree.left, context), evaluate(tree.right, context), context
    ),
    t.Comparison: _comparison,
    t.Contains: _contains,
    t.Call: _call,
    t.Metered: lambda tree, context: metered(evaluate(tree.value, context), context),
    t.Conformed: _conformed,
    t.Located: _located,
    t.Checked: _checked,
    t.Fields: _fields,
    t.Invoke: _invoke,
}
