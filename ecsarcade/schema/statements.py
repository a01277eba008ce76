"""A rule's actions as a typed tree. The compilers work from this, never from the text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

from ecsarcade.schema.errors import Place
from ecsarcade.schema.targets import Target
from ecsarcade.schema.tree import Items, Tree, bare


@dataclass(slots=True, eq=False)
class Statement:
    place: Place
    within: str = field(default="", kw_only=True)  # the game's own action that it is written in


Block = list[Statement]


@dataclass(slots=True, eq=False)
class Let(Statement):
    """Gives a bare name to a value, for the rest of its block."""

    key: str
    value: Tree
    is_settable: bool = False


@dataclass(slots=True, eq=False)
class Assign(Statement):
    """Sets a bare name as a whole."""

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
class While(Statement):
    test: Tree
    body: Block
    cost: int  # work for each turn


@dataclass(slots=True, eq=False)
class Break(Statement):
    """Leaves the innermost `Each` or `While`."""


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

    @property
    def each_doomed(self) -> list[Tree]:
        """The items of a list that is written out, or else the one value."""
        listed = bare(self.doomed)
        return listed.items if type(listed) is Items else [self.doomed]


@dataclass(slots=True, eq=False)
class Run(Statement):
    """Any other action: `run(frame, *args)`."""

    name: str
    run: Callable[..., Any]
    args: list[Tree]
    is_built_in: bool = True
    on_columns: Callable[..., None] | None = None  # see `Action`


def all_in(block: Block) -> Iterator[Statement]:
    """Every statement, inner ones included, in the order written."""
    for statement in block:
        yield statement
        if type(statement) is If:
            yield from all_in(statement.then + statement.otherwise)
        elif isinstance(statement, Each | While):
            yield from all_in(statement.body)


def trees_in(block: Block) -> Iterator[Tree]:
    """The expressions of every statement, inner ones included."""
    for statement in all_in(block):
        parts = [getattr(statement, name) for name in statement.__match_args__]
        parts += statement.args if type(statement) is Run else []
        parts += [statement.target.slot] if type(statement) is Change else []
        yield from (part for part in parts if isinstance(part, Tree))


def waits_in(block: Block) -> Iterator[Wait]:
    """A rule's waits are numbered from 1 in this order."""
    return (statement for statement in all_in(block) if type(statement) is Wait)
