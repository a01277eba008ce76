"""A measured figure beside its target."""

import operator
from dataclasses import dataclass
from typing import Any

_TESTS = {">=": operator.ge, "<=": operator.le, "<": operator.lt}


class Skipped(Exception):
    """This machine lacks something that the part needs."""


class Failed(Exception):
    """A program failed, or did not do the work that it should."""


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str
    target: tuple[str, float] | None = None  # such as (">=", 4)
    detail: str = ""

    @property
    def is_met(self) -> bool | None:
        return _TESTS[self.target[0]](self.value, self.target[1]) if self.target else None

    def plain(self) -> dict[str, Any]:
        return {
            "name": self.name,
            "value": round(self.value, 4),
            "unit": self.unit,
            "target": self._target_text() or None,
            "met": self.is_met,
            "detail": self.detail,
        }

    def line(self) -> str:
        verdict = {True: "met", False: "MISSED", None: ""}[self.is_met]
        figure = f"{self.value:9,.2f} {self.unit:3}{self._target_text():>12}"
        return f"{self.name:48}{figure}  {verdict:6}  {self.detail}".rstrip()

    def _target_text(self) -> str:
        return f"{self.target[0]} {self.target[1]:.4g} {self.unit}" if self.target else ""
