"""What every field can do."""

import copy
from collections.abc import Callable
from typing import Any, Self

from ecsarcade.schema.errors import ContentError, Fault
from ecsarcade.schema.nodes import Broken, Node, describe
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import Type
from ecsarcade.schema.values import INVALID, Value, mapped

REQUIRED: Any = object()
JsonSchema = dict[str, Any]


class Field:
    """Reads one node. Subclasses write `read`, and may raise `Fault` or `ContentError` in it."""

    type: Type | None = None  # set when expressions can read the field

    def __init__(self, doc: str = "", default: Any = REQUIRED, *, settable: bool = False) -> None:
        self.doc = doc
        self.default = default
        self.settable = settable
        self.must_be_constant = False
        self._checks: list[Callable[[Any], Any]] = []

    def read(self, node: Node, scope: Scope) -> Value:
        raise NotImplementedError

    def json_schema(self) -> JsonSchema:
        return {}

    def summary(self) -> str:
        """What to write here, in a few words."""
        return str(self.type or "any value")

    def then(self, check: Callable[[Any], Any]) -> Self:
        """This field, with each result passed through `check`, which may raise `Fault`."""
        twin = copy.copy(self)
        twin._checks = [*self._checks, check]
        return twin

    def fixed(self) -> Self:
        """This field, taking only what can be worked out at load."""
        twin = copy.copy(self)
        twin.must_be_constant = True
        return twin

    def optional(self, doc: str) -> Self:
        """This field with another description, and with no need to write it."""
        twin = copy.copy(self)
        twin.doc, twin.default = doc, None if self.default is REQUIRED else self.default
        return twin

    @property
    def has_checks(self) -> bool:
        return bool(self._checks)

    @property
    def is_range(self) -> bool:
        """Whether its checks do no more than keep a number, or x and y, between two bounds."""
        return not self._checks

    def check(self, value: Any) -> Any:
        for check in self._checks:
            value = check(value)
        return value

    def parse(self, node: Node, scope: Scope) -> Value:
        """Mistakes go to the scope's report, and the result is then `INVALID`."""
        if isinstance(node, Broken):
            return INVALID
        try:
            value = self.read(node, scope)
            if self.must_be_constant and not value.constant and value is not INVALID:
                raise Fault("this must be known at load; write it with no variable and no chance")
            if not self._checks:
                return value
            return mapped(value, self.check, node.place, self.is_range)
        except Fault as fault:
            scope.error(node.place, str(fault))
        except ContentError as error:
            scope.vocabulary.report.include(error)
        return INVALID

    def described_schema(self) -> JsonSchema:
        return self.json_schema() | ({"description": self.doc} if self.doc else {})

    def wrong(self, node: Node) -> Fault:
        return Fault(f"expected {self.summary()}, not {describe(node)}")
