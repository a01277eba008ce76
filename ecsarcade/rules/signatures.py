"""A game's own function or action, and how the arguments of a call meet its parameters."""

import ast
from collections.abc import Sequence
from dataclasses import dataclass, field

from ecsarcade.schema.errors import ContentError, Fault, suggest
from ecsarcade.schema.nodes import Node, Scalar
from ecsarcade.schema.scope import Outline
from ecsarcade.schema.syntax import Mistake, keyword_of, parse, source_of
from ecsarcade.schema.words import RESERVED_WORDS

FUNCTIONS, ACTIONS = "functions", "actions"
_FORM = "write it as name(a, b=1), with the parameters that have a default last"


@dataclass(eq=False)
class Routine:
    """A function or an action. An inherited one is a routine of each heir."""

    section: str  # FUNCTIONS or ACTIONS
    name: str
    heading: Scalar
    body: Node
    owner: Outline | None
    #: Each with its default.
    params: dict[str, Scalar | None] = field(default_factory=dict)
    is_broken: bool = False  # its heading is, so any call passes

    @property
    def usage(self) -> str:
        params = (n if d is None else f"{n}={d.text}" for n, d in self.params.items())
        return f"{self.name}({', '.join(params)})"

    def bind(self, unnamed: int, named: Sequence[str]) -> list[str]:
        """The parameter that each argument is for. Raises `Fault`."""
        if unnamed > len(self.params):
            advice = "; with none, write {}" * (self.section == ACTIONS)
            raise Fault(f"too many arguments for {self.usage}{advice}")
        given = [*list(self.params)[:unnamed]]
        for name in named:
            if name not in self.params:
                hint = suggest(name, self.params)
                if self.section == ACTIONS and self.params and "did you mean" not in hint:
                    first = next(iter(self.params))
                    hint = f"; a map is named arguments, so give a record as {{{first}: {{…}}}}"
                raise Fault(f"{self.usage} has no parameter '{name[:60]}'{hint}")
            if name in given:
                raise Fault(f"'{name}' is given twice to {self.usage}")
            given.append(name)
        for name, default in self.params.items():
            if default is None and name not in given:
                raise Fault(f"{self.usage} needs a value for '{name}'")
        return given


def read_parameters(heading: Scalar) -> dict[str, Scalar | None]:
    text = heading.text.strip()
    try:
        call = parse(text)
    except Mistake:
        raise ContentError.at(heading.place, f"cannot read '{text[:60]}'; {_FORM}") from None
    if isinstance(call, ast.Name):
        return {}
    if not isinstance(call, ast.Call) or not isinstance(call.func, ast.Name):
        raise ContentError.at(heading.place, f"cannot read '{text[:60]}'; {_FORM}")
    written: list[tuple[str, int, Scalar | None]] = [
        (source_of(arg, text), arg.col_offset, None) for arg in call.args
    ]
    for each in call.keywords:
        default = Scalar(heading.at(each.value.col_offset), source_of(each.value, text))
        written.append((keyword_of(each, text), each.col_offset, default))
    params: dict[str, Scalar | None] = {}
    for name, offset, value in written:
        if not name.isidentifier() or name in RESERVED_WORDS:
            advice = "a type's own see self unasked" if name == "self" else _FORM
            raise ContentError.at(heading.at(offset), f"'{name}' cannot be a parameter; {advice}")
        if name in params:
            raise ContentError.at(heading.at(offset), f"duplicate parameter '{name}'")
        params[name] = value
    return params
