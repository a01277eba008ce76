"""Calls of another entity's function or action, which its type decides in play."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from ecsarcade.core.entity import Entity
from ecsarcade.core.rule import Rule
from ecsarcade.rules.signatures import Routine
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault, suggest
from ecsarcade.schema.operations import mention
from ecsarcade.schema.values import Frame, Value

_ABSENT: Any = object()
_WORK = 4  # of the call itself
TOO_DEEP = f"past the depth limit of {limits.CALL_DEPTH} calls within each other"


def given_key(parameter: str) -> str:
    """Where an argument is among the bare names. No name of content can have such a key."""
    return f"given {parameter}"


def is_absent(frame: Frame, argument: Any) -> bool:
    return argument is _ABSENT


@dataclass(eq=False)
class Callee:
    """A type's routine, written for arguments of any type."""

    routine: Routine
    work: Value | Rule
    cost: int
    #: By the shape of a call: the key of each argument, and the parameters that it leaves out.
    _plans: dict[Any, tuple[list[str], dict[str, Any]]] = field(default_factory=dict)

    def names_for(self, named: tuple[str, ...], args: Sequence[Any]) -> dict[str, Any]:
        if (plan := self._plans.get((named, len(args)))) is None:
            given = self.routine.bind(len(args) - len(named), named)
            absent = dict.fromkeys(map(given_key, self.routine.params), _ABSENT)
            plan = self._plans[named, len(args)] = list(map(given_key, given)), absent
        return plan[1] | dict(zip(plan[0], args, strict=True))


def call(
    frame: Frame, owner: Any, what: tuple[str, str], named: tuple[str, ...], *args: Any
) -> Any:
    """`what` is a section and a name. The last of `args` are those that are `named`."""
    if type(owner) is not Entity:
        raise Fault(f"{mention(owner)} has no '{what[1]}': it is not an entity")
    world, callee = frame.world, owner.prefab.callees.get(what)
    if callee is None:
        hint = suggest(what[1], (name for of, name in owner.prefab.callees if of == what[0]))
        raise Fault(f"{owner.type} has no {what[0][:-1]} '{what[1]}'{hint}")
    names, rules = callee.names_for(named, args), world.rules
    world.spend(_WORK + callee.cost)
    if rules.depth >= limits.CALL_DEPTH:
        raise Fault(f"{TOO_DEEP}; look for entities that call one another without end")
    rules.depth += 1
    try:
        if type(callee.work) is Rule:
            return rules.execute(callee.work, owner, names)
        return callee.work.get(Frame(world, owner, names))
    finally:
        rules.depth -= 1
