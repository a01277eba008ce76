"""Compiles a node of content into a `Value` of an expected type."""

import ast
import re
from contextlib import suppress

from ecsarcade.schema.colors import HEX_COLOR
from ecsarcade.schema.errors import ContentError, Fault
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar, Seq, describe, is_blank, is_null
from ecsarcade.schema.records import record_tree, wanted_fields
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.syntax import Mistake, parse
from ecsarcade.schema.translator import Translator
from ecsarcade.schema.tree import Constant, Located
from ecsarcade.schema.types import (
    ANY,
    CONDITION,
    NAME,
    NUMBER,
    RECORD,
    VECTOR,
    Type,
    always_fits,
    list_type,
    may_fit,
)
from ecsarcade.schema.values import INVALID, Frame, Value, compiled, constant, mapped, tuple_of

_PLAIN_NUMBER = re.compile(r"-?(0|[1-9][0-9]{0,17})(\.[0-9]{1,30})?")


def expression(node: Node, scope: Scope, expected: Type = ANY) -> Value:
    """Mistakes go to the scope's report, and the result is then `INVALID`."""
    try:
        if isinstance(node, Scalar) and not is_null(node):
            return _scalar(node, scope, expected)
        if isinstance(node, Seq):
            return _sequence(node, scope, expected)
        if isinstance(node, Map) and may_fit(RECORD, expected) and expected != CONDITION:
            return _record(node, scope, expected)
    except Mistake as mistake:
        assert isinstance(node, Scalar)
        scope.error(node.at(mistake.offset), str(mistake))
    except ContentError as error:
        scope.vocabulary.report.include(error)
    else:
        if not isinstance(node, Broken):
            scope.error(node.place, f"expected {expected}, not {describe(node)}{_advice(node)}")
    return INVALID


def subtree(tree: ast.expr, scalar: Scalar, scope: Scope, expected: Type) -> Value:
    """Compile one part of a scalar's tree. Raises `Mistake`."""
    translator = Translator(scalar, scope)
    try:
        code = translator.expect(tree, expected)
    except Mistake:
        _report_every_mistake(tree, scalar, scope, expected)
        raise
    if type(code) is Constant:
        return constant(code.value, code.type)
    value = compiled(Located(code.type, code, scalar.place), scope.vocabulary.compiler)
    return value if translator.uses_frame else constant(value.get(Frame(None)), code.type)


def _report_every_mistake(tree: ast.expr, scalar: Scalar, scope: Scope, expected: Type) -> None:
    translator = Translator(scalar, scope)
    mistakes: list[Mistake] = []
    translator.mistakes = mistakes
    with suppress(Mistake, ContentError):  # the caller reports the first
        translator.visit(tree, expected)
    for mistake in mistakes:
        scope.error(scalar.at(mistake.offset), str(mistake))


def _advice(node: Node) -> str:
    if isinstance(node, Map) and set(node.values) == {"x", "y"}:
        return "; write a vector as [x, y]"
    return "; write none for no entity" if isinstance(node, Scalar) and node.text else ""


def _scalar(node: Scalar, scope: Scope, expected: Type) -> Value:
    text = node.text.strip()
    if _PLAIN_NUMBER.fullmatch(text) and always_fits(NUMBER, expected):
        return constant(float(text), NUMBER)
    if (not text or text.startswith("#")) and may_fit(NAME, expected):
        if text and not HEX_COLOR.fullmatch(text):
            raise Mistake(0, scope.vocabulary.unknown(text, "colour"))
        return _conformed(constant(text, NAME), node, scope, expected)
    return subtree(parse(text), node, scope, expected)


def _sequence(node: Seq, scope: Scope, expected: Type) -> Value:
    options = [o for o in expected.options or (expected,) if o.item or always_fits(VECTOR, o)]
    if not options:
        raise ContentError.at(node.place, f"expected {expected}, not a list")
    if options == [VECTOR] and len(node.items) != 2:
        advice = "; a decimal takes a point, as in 1.5" if len(node.items) > 2 else ""
        message = f"a vector has two numbers, [x, y], and this has {len(node.items)}{advice}"
        raise ContentError.at(node.place, message)
    items = [expression(item, scope, options[0].item or ANY) for item in node.items]
    return tuple_of(items, list_type([item.type for item in items]))


def _record(node: Map, scope: Scope, expected: Type) -> Value:
    written = {
        name: each for name, each in node.values.items() if is_blank(each) or not is_null(each)
    }
    if blank := next((name for name, each in written.items() if is_blank(each)), None):
        message = f"'{blank[:60]}' has no value; a record is written {{name: value}}"
        raise ContentError.at(node.keys[blank].place, message)
    try:
        wanted = wanted_fields(written, expected).items()
        fields = {name: expression(written[name], scope, type_) for name, type_ in wanted}
        if INVALID in fields.values():
            return INVALID
        tree = record_tree({name: each.tree for name, each in fields.items()}, scope, node.place)
    except Fault as fault:
        raise ContentError.at(node.place, str(fault)) from None
    if type(tree) is Constant:
        return constant(tree.value, tree.type)
    return compiled(Located(tree.type, tree, node.place), scope.vocabulary.compiler)


def _conformed(value: Value, node: Node, scope: Scope, expected: Type) -> Value:
    if always_fits(value.type, expected):
        return value
    return mapped(value, lambda result: scope.vocabulary.conform(result, expected), node.place)
