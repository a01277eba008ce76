"""A rule's actions as a typed tree. The compilers work from this, never from the text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ecsarcade.schema.errors import Place
from ecsarcade.schema.targets import Target
from ecsarcade.schema.tree import Tree


@dataclass(slots=True, eq=False)
class Statement:
    place: Place


Block = list[Statement]


@dataclass(slots=True, eq=False)
class Let(Statement):
    """Gives a bare name to a value, for the rest of its block."""

    key: str
    value: Tree


@dataclass(slots=True, eq=False)
class If(Statement):
    test: Tree
    then: Block
    otherwise: Block


@dataclass(slots=True, eq=False)
class Each(Statement):
    key: str
    items: Tree
    body: Block
    cost: int  # work for each item


@dataclass(slots=True, eq=False)
class Wait(Statement):
    seconds: Tree


@dataclass(slots=True, eq=False)
class Change(Statement):
    verb: str  # the method of `Slot` that carries it out
    target: Target
    value: Tree


@dataclass(slots=True, eq=False)
class EnterState(Statement):
    state: Tree


@dataclass(slots=True, eq=False)
class Spawn(Statement):
    order: Tree  # gives the fields of a spawn, as a record


@dataclass(slots=True, eq=False)
class Destroy(Statement):
    doomed: Tree


@dataclass(slots=True, eq=False)
class Run(Statement):
    """Any other action: `run(frame, *args)`."""

    name: str
    run: Callable[..., Any]
    args: list[Tree]
    is_built_in: bool = True


def all_in(block: Block) -> Iterator[Statement]:
    """Every statement, inner ones included, in the order written."""
    for statement in block:
        yield statement
        if type(statement) is If:
            yield from all_in(statement.then + statement.otherwise)
        elif type(statement) is Each:
            yield from all_in(statement.body)


def waits_in(block: Block) -> Iterator[Wait]:
    """A rule's waits are numbered from 1 in this order."""
    return (statement for statement in all_in(block) if type(statement) is Wait)
