"""Writes each rule, and each expression outside rules, as one Python function."""

from collections.abc import Callable
from typing import Any

from ecsarcade.compiler.expressions import ExpressionWriter, compile_value
from ecsarcade.compiler.loops import LoopWriter, can_loop
from ecsarcade.compiler.statements import RuleWriter
from ecsarcade.core.rule import ColumnLoop, Compiled, Loop, Rule

__all__ = ["Compiler", "compile_value"]


class Compiler:
    def __init__(self, column_loop: Callable[[Rule, Any], ColumnLoop | None]) -> None:
        self.column_loop = column_loop

    def rule(self, rule: Rule, is_general: bool) -> Compiled:
        return RuleWriter(rule, is_general).compile()

    def loop(self, rules: list[Rule]) -> Loop | None:
        return LoopWriter(rules).compile_loop() if can_loop(rules) else None

    def measure(self, rule: Rule) -> Callable[[Any, Any], Any]:
        assert rule.measure is not None
        writer = ExpressionWriter(rule.place, rule.prefab, is_in_rule=True)
        writer.rule = rule
        writer.spend(rule.test_cost if rule.trigger == "when" else rule.measure_cost)
        writer.line(f"return {writer.boxed(rule.measure.tree)}")
        return writer.build("w, me")
