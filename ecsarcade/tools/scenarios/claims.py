"""An expression that a scenario holds to be true, and the values of its parts when it is not."""

import ast
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

from ecsarcade.core.entity import Entity
from ecsarcade.schema.errors import ContentError, Report
from ecsarcade.schema.expressions import expression, subtree
from ecsarcade.schema.nodes import Node, Scalar, Seq, describe
from ecsarcade.schema.operations import show
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.syntax import Mistake, parse, source_of
from ecsarcade.schema.types import ANY, CONDITION
from ecsarcade.schema.values import Frame, Value

_ITEMS_SHOWN = 12


@dataclass(frozen=True)
class Claim:
    written: Scalar
    test: Value
    scope: Scope

    @property
    def text(self) -> str:
        return " ".join(self.written.text.split())

    def holds(self, frame: Frame) -> bool:
        return bool(self.test.get(frame))

    def actual_values(self, frame: Frame) -> str:
        """A line for each part whose value can change."""
        text = self.written.text.strip()
        quiet = replace(self.scope, vocabulary=replace(self.scope.vocabulary, report=Report()))
        lines = {}
        for part in _parts(parse(text)):
            try:
                value = subtree(part, self.written, quiet, ANY)
                if not value.constant:
                    lines[source_of(part, text)] = _shown(value.get(frame))
            except (Mistake, ContentError):
                continue  # `game` alone, or a part that an `and` keeps from being worked out
        return "".join(f"\n    {part} is {value}" for part, value in lines.items())


def read_claim(node: Node, scope: Scope) -> Claim:
    test = expression(node, scope, CONDITION)
    if isinstance(node, Seq):
        scope.error(node.place, f"expected a condition, not {describe(node)}")
    elif test.constant:
        scope.error(node.place, "this never changes, so it tests nothing; compare a value of play")
    return Claim(node if isinstance(node, Scalar) else Scalar(node.place, ""), test, scope)


def _parts(tree: ast.expr) -> Iterator[ast.expr]:
    is_negation = isinstance(tree, ast.UnaryOp) and isinstance(tree.op, ast.Not)
    if not is_negation and not isinstance(tree, ast.Compare | ast.BoolOp):
        yield tree
    if not isinstance(tree, ast.ListComp | ast.GeneratorExp | ast.Dict | ast.Attribute):
        for child in tree.args if isinstance(tree, ast.Call) else ast.iter_child_nodes(tree):
            if isinstance(child, ast.expr):
                yield from _parts(child)


def _shown(value: Any) -> str:
    if isinstance(value, Entity):
        where = f"at {_shown(value.position)}" if value.alive else "destroyed"
        return f"{value.type} #{value.id} ({where})"
    if isinstance(value, tuple):
        rest = [f"… {len(value)} in all"] * (len(value) > _ITEMS_SHOWN)
        return f"[{', '.join([*map(_shown, value[:_ITEMS_SHOWN]), *rest])}]"
    # In full: a rounded number could look equal to the one that was expected.
    return repr(value) if isinstance(value, float) and not value.is_integer() else show(value)
