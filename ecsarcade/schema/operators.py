"""Translates the operators of expressions: logic, arithmetic and comparison."""

import ast
import math
from typing import Protocol

from ecsarcade.schema.boards import board_read_by, value_type
from ecsarcade.schema.list_syntax import warn_of_list_arithmetic
from ecsarcade.schema.nodes import Scalar
from ecsarcade.schema.operations import ARITHMETIC
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.syntax import Mistake, source_of
from ecsarcade.schema.tree import Arithmetic, Comparison, Constant, Contains, Logic, Tree, Truth
from ecsarcade.schema.types import (
    ANY,
    BOOLEAN,
    CONDITION,
    LIST,
    NAME,
    NUMBER,
    VECTOR,
    Type,
    common,
    either,
    is_list,
    list_of,
    may_fit,
)

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"}
_ORDERS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_EQUALITIES = {ast.Eq: "==", ast.NotEq: "!="}


class Context(Protocol):
    """What the operators need of the translator."""

    text: str
    scalar: Scalar
    scope: Scope

    def visit(self, node: ast.expr, hint: Type = ...) -> Tree: ...
    def expect(self, node: ast.expr, expected: Type) -> Tree: ...
    def metered(self, code: Tree) -> Tree: ...
    def in_play(self, tree: Tree) -> Tree: ...
    def is_kind(self, node: ast.expr) -> bool: ...


def logic(context: Context, node: ast.BoolOp, hint: Type) -> Tree:
    parts = [context.visit(part, CONDITION) for part in node.values]
    return Logic(common(part.type for part in parts), isinstance(node.op, ast.And), parts)


def unary(context: Context, node: ast.UnaryOp, hint: Type) -> Tree:
    if isinstance(node.op, ast.Not):
        return Truth(BOOLEAN, context.visit(node.operand, CONDITION), is_negated=True)
    if isinstance(node.op, ast.Invert):
        raise Mistake(node.col_offset, "write 'not', not '~'")
    factor = Constant(NUMBER, -1.0 if isinstance(node.op, ast.USub) else 1.0)
    return _arithmetic(context, node, "*", context.visit(node.operand, NUMBER), factor)


def binary(context: Context, node: ast.BinOp, hint: Type) -> Tree:
    sign = _SIGNS.get(type(node.op))
    if sign is None:
        power = isinstance(node.op, ast.Pow | ast.BitXor)
        advice = "write pow(a, b) for a power" if power else "use + - * / // % and or"
        raise Mistake(node.col_offset, f"this operator is not allowed; {advice}")
    left, right = context.visit(node.left, NUMBER), context.visit(node.right, NUMBER)
    if is_list(left.type) or is_list(right.type):
        place, warn = context.scalar.at(node.col_offset), context.scope.vocabulary.report.warn
        warn_of_list_arithmetic(sign, (left, right), hint, place, warn)
    return _arithmetic(context, node, sign, left, right)


def _arithmetic(context: Context, node: ast.expr, sign: str, left: Tree, right: Tree) -> Tree:
    types = {left.type, right.type}
    if types <= {NUMBER, BOOLEAN}:
        if type(left) is Constant and type(right) is Constant and right.value:
            folded = float(ARITHMETIC[sign](left.value, right.value))
            if math.isfinite(folded):
                return Constant(NUMBER, folded)
        return Arithmetic(NUMBER, sign, left, right)
    bases = {"list" if is_list(each) else each.base for each in types} - {"any"}
    allowed = [{"number", "boolean", "list"}]
    if sign in ("+", "-"):
        allowed = [{"number", "boolean"}, {"list"}, {"name"} if sign == "+" else set()]
    two_lists = is_list(left.type) and is_list(right.type) and sign not in ("+", "-")
    if two_lists or not any(bases <= group for group in allowed):
        raise Mistake(node.col_offset, f"cannot work out {left.type} {sign} {right.type}")
    result = ANY
    if "list" in bases:
        result = VECTOR if types <= {VECTOR, NUMBER} else LIST
    elif bases and sign in ("+", "-"):
        result = NAME if "name" in bases else NUMBER
    return context.in_play(Arithmetic(result, sign, left, right))


def comparison(context: Context, node: ast.Compare, hint: Type) -> Tree:
    operands = [node.left, *node.comparators]
    if all(type(op) in _ORDERS for op in node.ops):
        numbers = [context.expect(operand, NUMBER) for operand in operands]
        return Comparison(BOOLEAN, [_ORDERS[type(op)] for op in node.ops], numbers)
    if len(operands) > 2:
        return _equal_chain(context, node, operands)
    if isinstance(node.ops[0], ast.In | ast.NotIn):
        return _membership(context, node)
    left = context.visit(node.left)
    if read := board_read_by(left):
        right = context.visit(operands[1], value_type(read.name))
        if not (may_fit(right.type, NAME) or (type(right) is Constant and right.value is None)):
            raise Mistake(node.col_offset, f"a {read.name} value never equals {right.type}")
        return Comparison(BOOLEAN, [_EQUALITIES[type(node.ops[0])]], [left, right])
    if left.type.base == "entity" and context.is_kind(operands[1]):
        kind = source_of(operands[1], context.text)
        written = source_of(node.left, context.text)
        raise Mistake(node.col_offset, f"an entity is not a kind; write is_a({written}, {kind})")
    right = context.visit(operands[1], left.type if left.type.base == "name" else ANY)
    if isinstance(node.left, ast.Name) and right.type.base == "name" != left.type.base:
        left = context.visit(node.left, right.type)
    is_stateless = left.type.of == "state" and type(right) is Constant and right.value is None
    if not (may_fit(left.type, right.type) or may_fit(right.type, left.type) or is_stateless):
        raise Mistake(node.col_offset, f"{left.type} never equals {right.type}")
    sign = _EQUALITIES[type(node.ops[0])]
    return Comparison(BOOLEAN, [sign], [context.metered(left), right])


def _equal_chain(context: Context, node: ast.Compare, operands: list[ast.expr]) -> Tree:
    signs = [(_ORDERS | _EQUALITIES).get(type(op), "") for op in node.ops]
    if not all(signs):
        raise Mistake(node.col_offset, "join 'in' to other comparisons with 'and'")
    wanted = NUMBER if any(type(op) in _ORDERS for op in node.ops) else ANY
    parts = [context.metered(context.expect(operand, wanted)) for operand in operands]
    return Comparison(BOOLEAN, signs, parts)


def _membership(context: Context, node: ast.Compare) -> Tree:
    wanted = context.visit(node.left)
    hint = list_of(wanted.type if wanted.type.base == "name" else ANY)
    if read := board_read_by(wanted):
        hint = list_of(value_type(read.name))
    items = context.visit(node.comparators[0], hint)
    if not may_fit(items.type, either(LIST, NAME)):
        raise Mistake(node.col_offset, f"'in' needs a list on its right, not {items.type}")
    test = context.in_play(Contains(BOOLEAN, items, wanted))
    return Truth(BOOLEAN, test, is_negated=True) if isinstance(node.ops[0], ast.NotIn) else test
