"""`cases`: the first branch whose condition is true."""

from dataclasses import replace

from ecsarcade.core.feature import Action
from ecsarcade.rules.blocks import Actions, block
from ecsarcade.schema.errors import ContentError, Fault
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.fields import Expression, ListOf, Record, unknown_key
from ecsarcade.schema.nodes import Broken, Map, Node, Seq, describe, is_blank
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.statements import Assign, Block, If, Let
from ecsarcade.schema.tree import Constant, Local
from ecsarcade.schema.types import BOOLEAN, CONDITION

#: So many branches make one chain of `If`s. A flag joins the chains, as Python nests only so far.
_CHAIN = 8
_FORM = "each case is {if: CONDITION, then: ACTIONS}, and the last may be {else: ACTIONS}"
_YES, _NO = Constant(BOOLEAN, True), Constant(BOOLEAN, False)


def _compile(node: Map, scope: Scope) -> Block:
    written = node.values["cases"]
    if isinstance(written, Broken):
        return []
    if not isinstance(written, Seq):
        raise Fault(f"'cases' takes a list, not {describe(written)}; {_FORM}")
    branches: list[If] = []
    otherwise: Block = []
    for at, item in enumerate(written.items):
        case = _checked(item, is_last=item is written.items[-1])
        inner = replace(scope, depth=scope.depth + at % _CHAIN + (at >= _CHAIN))
        if "if" in case.values:
            test = expression(case.values["if"], scope, CONDITION).tree
            branches.append(If(case.place, test, block(case.values["then"], inner), []))
        otherwise = block(case.values.get("else"), inner)
    first, *later = [branches[at : at + _CHAIN] for at in range(0, len(branches) or 1, _CHAIN)]
    if not later:
        return _chained(first, otherwise)
    place, is_open = node.place, Local(BOOLEAN, f"cases {scope.depth}", is_settable=True)
    goes_on: Block = [Assign(place, is_open.key, _YES)]
    result: Block = [Let(place, is_open.key, _NO, is_settable=True), *_chained(first, goes_on)]
    for chain in later:
        rest = _chained(chain, otherwise if chain is later[-1] else goes_on)
        result.append(If(place, is_open, [Assign(place, is_open.key, _NO), *rest], []))
    return result


def _chained(branches: list[If], otherwise: Block) -> Block:
    for branch in reversed(branches):
        otherwise = [replace(branch, otherwise=otherwise)]
    return otherwise


def _checked(case: Node, is_last: bool) -> Map:
    if not isinstance(case, Map):
        raise ContentError([]) if isinstance(case, Broken) else ContentError.at(case.place, _FORM)
    for key, value in case.entries():
        if key.text not in ("if", "then", "else"):
            message = unknown_key(key.text, ["if", "then", "else"]).partition(";")[0]
            raise ContentError.at(key.place, f"{message}; {_FORM}")
        if is_blank(value):
            raise ContentError.at(key.place, f"'{key.text}' has no value; {_FORM}")
    if "else" in case.values and not is_last:
        message = "'else' must be the last case, since none after it could run"
        raise ContentError.at(case.keys["else"].place, message)
    if not case.values or ("if" in case.values) != ("then" in case.values):
        raise ContentError.at(case.place, _FORM)
    return case


_CASE = Record(
    {
        "if": Expression(CONDITION, "Its condition.", None),
        "then": Actions("Its actions.", None),
        "else": Actions("In the last case: for when no condition is true.", None),
    }
)
CASES = Action(
    "cases",
    ListOf(
        _CASE, "Runs the first case whose `if` is true: `{if: …, then: …}`, or last, `{else: …}`."
    ),
    compile=_compile,
)
