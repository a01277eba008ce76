"""Text with placeholders: "Score {game.score}", "{level.time:03}", "{self.speed:.1}"."""

import re
from dataclasses import dataclass, replace
from typing import Any

from ecsarcade.schema import operations
from ecsarcade.schema.errors import Place
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.nodes import Scalar
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.translator import without_random
from ecsarcade.schema.values import FAILURES, Frame, Value, failure

_PIECE = re.compile(r"\{\{|\}\}|\{([^{}]*)\}|[{}]")
_FORMAT = re.compile(r":(0?)([1-9][0-9]?)?(?:\.([0-9])f?)?d?$")


@dataclass(frozen=True, eq=False)
class Placeholder:
    value: Value
    zeros: bool
    width: int
    decimals: int | None

    def render(self, frame: Frame) -> str:
        result: Any = operations.metered(frame.world, self.value.get(frame))
        if type(result) is float and self.decimals is not None:
            shown = f"{result:.{self.decimals}f}"
        else:
            shown = operations.show(result)
        return shown.zfill(self.width) if self.zeros else shown.rjust(self.width)


class Template(str):
    """The text as written, so that it can be stored and compared like any other text."""

    parts: tuple[str | Placeholder, ...]
    place: Place

    def __hash__(self) -> int:
        """Two that read the same may name different things, so no cache may swap them."""
        return id(self) >> 4

    @property
    def constant(self) -> bool:
        return all(isinstance(part, str) for part in self.parts)

    def render(self, frame: Frame) -> str:
        shown = ""
        try:
            for part in self.parts:
                shown = operations.text(
                    shown + (part if isinstance(part, str) else part.render(frame))
                )
        except FAILURES as error:
            raise failure(error, self.place) from None
        return shown


def template(node: Scalar, scope: Scope, keeps_names: bool = False) -> Template:
    """`keeps_names` is for a caller that renders it with the scope's bare names at hand."""
    parts: list[str | Placeholder] = []
    scope, end = replace(without_random(scope), locals=scope.locals if keeps_names else {}), 0
    for match in _PIECE.finditer(node.text):
        parts.append(node.text[end : match.start()])
        end = match.end()
        if match[0] in ("{{", "}}"):
            parts.append(match[0][0])
        elif not (match[1] or "").strip():
            advice = "write a placeholder as {game.score}, and a plain brace twice"
            scope.error(node.at(match.start()), f"'{match[0]}' stands alone; {advice}")
        else:
            parts.append(_placeholder(Scalar(node.at(match.start(1)), match[1]), scope))
    result = Template(node.text)
    result.parts, result.place = (*parts, node.text[end:]), node.place
    scope.vocabulary.catalogue.append(result)
    return result


def _placeholder(node: Scalar, scope: Scope) -> Placeholder:
    layout = _FORMAT.search(node.text)
    if layout is None:
        return Placeholder(expression(node, scope), False, 0, None)
    value = expression(Scalar(node.place, node.text[: layout.start()]), scope)
    decimals = int(layout[3]) if layout[3] else None
    return Placeholder(value, bool(layout[1]), int(layout[2] or 0), decimals)
