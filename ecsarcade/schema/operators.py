"""Translates the operators of expressions: logic, arithmetic and comparison."""

import ast
from typing import TYPE_CHECKING, NamedTuple

from ecsarcade.schema.syntax import Mistake, source_of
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

if TYPE_CHECKING:
    from ecsarcade.schema.translator import Translator

_SIGNS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//", ast.Mod: "%"}
_ORDERS = {ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="}
_EQUALITIES = {ast.Eq: "==", ast.NotEq: "!="}


class Code(NamedTuple):
    source: str
    type: Type
    word: str | None = None  # set when it is one bare declared name


def logic(context: "Translator", node: ast.BoolOp, hint: Type) -> Code:
    parts = [context.visit(part, CONDITION) for part in node.values]
    word = " and " if isinstance(node.op, ast.And) else " or "
    return Code(f"({word.join(p.source for p in parts)})", common(p.type for p in parts))


def unary(context: "Translator", node: ast.UnaryOp, hint: Type) -> Code:
    if isinstance(node.op, ast.Not):
        return Code(f"(not {context.visit(node.operand, CONDITION).source})", BOOLEAN)
    if isinstance(node.op, ast.Invert):
        raise Mistake(node.col_offset, "write 'not', not '~'")
    factor = Code("-1.0" if isinstance(node.op, ast.USub) else "1.0", NUMBER)
    return _arithmetic(context, node, "*", context.visit(node.operand, NUMBER), factor)


def binary(context: "Translator", node: ast.BinOp, hint: Type) -> Code:
    sign = _SIGNS.get(type(node.op))
    if sign is None:
        power = isinstance(node.op, ast.Pow | ast.BitXor)
        advice = "write pow(a, b) for a power" if power else "use + - * / // % and or"
        raise Mistake(node.col_offset, f"this operator is not allowed; {advice}")
    left, right = context.visit(node.left, NUMBER), context.visit(node.right, NUMBER)
    return _arithmetic(context, node, sign, left, right)


def _arithmetic(context: "Translator", node: ast.expr, sign: str, left: Code, right: Code) -> Code:
    types = {left.type, right.type}
    if types <= {NUMBER, BOOLEAN}:
        source = f"{left.source} {sign} {right.source}"
        return Code(f"finite({source})" if NUMBER in types else f"float({source})", NUMBER)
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
    world = context.frame(".world")
    return Code(f"ops.arithmetic({world}, {sign!r}, {left.source}, {right.source})", result)


def comparison(context: "Translator", node: ast.Compare, hint: Type) -> Code:
    operands = [node.left, *node.comparators]
    if all(type(op) in _ORDERS for op in node.ops):
        source = context.expect(node.left, NUMBER).source
        for op, operand in zip(node.ops, node.comparators, strict=True):
            source += f" {_ORDERS[type(op)]} {context.expect(operand, NUMBER).source}"
        return Code(f"({source})", BOOLEAN)
    if len(operands) > 2:
        return _equal_chain(context, node, operands)
    if isinstance(node.ops[0], ast.In | ast.NotIn):
        return _membership(context, node)
    left = context.visit(node.left)
    if left.type.base == "entity" and context.is_kind(operands[1]):
        kind = source_of(operands[1], context.text)
        written = source_of(node.left, context.text)
        raise Mistake(node.col_offset, f"an entity is not a kind; write is_a({written}, {kind})")
    right = context.visit(operands[1], left.type if left.type.base == "name" else ANY)
    if isinstance(node.left, ast.Name) and right.type.base == "name" != left.type.base:
        left = context.visit(node.left, right.type)
    is_stateless = left.type.of == "state" and right.source == "None"
    if not (may_fit(left.type, right.type) or may_fit(right.type, left.type) or is_stateless):
        raise Mistake(node.col_offset, f"{left.type} never equals {right.type}")
    sign = _EQUALITIES[type(node.ops[0])]
    return Code(f"({context.metered(left)} {sign} {right.source})", BOOLEAN)


def _equal_chain(context: "Translator", node: ast.Compare, operands: list[ast.expr]) -> Code:
    signs = [(_ORDERS | _EQUALITIES).get(type(op)) for op in node.ops]
    if None in signs:
        raise Mistake(node.col_offset, "join 'in' to other comparisons with 'and'")
    wanted = NUMBER if any(type(op) in _ORDERS for op in node.ops) else ANY
    first, *rest = (context.metered(context.expect(operand, wanted)) for operand in operands)
    source = first + "".join(f" {s} {r}" for s, r in zip(signs, rest, strict=True))
    return Code(f"({source})", BOOLEAN)


def _membership(context: "Translator", node: ast.Compare) -> Code:
    wanted = context.visit(node.left)
    hint = list_of(wanted.type if wanted.type.base == "name" else ANY)
    items = context.visit(node.comparators[0], hint)
    if not may_fit(items.type, either(LIST, NAME)):
        raise Mistake(node.col_offset, f"'in' needs a list on its right, not {items.type}")
    negation = "not " if isinstance(node.ops[0], ast.NotIn) else ""
    call = f"ops.contains({context.frame('.world')}, {items.source}, {wanted.source})"
    return Code(f"({negation}{call})", BOOLEAN)
