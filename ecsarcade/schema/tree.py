"""A checked expression as a typed tree. The compilers work from this, never from the text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from ecsarcade.schema.declarations import Function, Property
from ecsarcade.schema.errors import Place
from ecsarcade.schema.types import Type


@dataclass(slots=True, eq=False)
class Tree:
    type: Type

    def branches(self) -> Iterator["Tree"]:
        for name in self.__match_args__:
            part = getattr(self, name)
            parts = part.values() if type(part) is dict else part if type(part) is list else [part]
            yield from (each for each in parts if isinstance(each, Tree))


@dataclass(slots=True, eq=False)
class Constant(Tree):
    value: Any
    is_word: bool = False  # written as one bare declared name


@dataclass(slots=True, eq=False)
class Local(Tree):
    """A bare name that a trigger, a `let` or a loop gives."""

    key: str
    is_settable: bool = False


@dataclass(slots=True, eq=False)
class LocalSlot(Tree):
    """The `Slot` of a bare name that can be set."""

    key: str


@dataclass(slots=True, eq=False)
class With(Tree):
    """A call of a game's own function: its body, with its arguments under their keys."""

    arguments: dict[str, Tree]
    body: Tree


@dataclass(slots=True, eq=False)
class Search(Tree):
    """`connected`: `neighbours` is worked out for each item that is reached, under `key`."""

    starts: Tree
    key: str
    neighbours: Tree
    cost: int  # work for each item


@dataclass(slots=True, eq=False)
class Me(Tree):
    """`self`."""


@dataclass(slots=True, eq=False)
class Shared(Tree):
    """A variable of the game or the level."""

    owner: str  # "game", "level" or "saved"
    name: str


@dataclass(slots=True, eq=False)
class Member(Tree):
    """A variable or property of an entity, or the x or y of a vector."""

    owner: Tree
    name: str
    property: Property | None = None
    may_be_variable: bool = True  # a variable hides a property of its name


@dataclass(slots=True, eq=False)
class Item(Tree):
    items: Tree
    index: Tree


@dataclass(slots=True, eq=False)
class Items(Tree):
    """A list that is written out."""

    items: list[Tree]


@dataclass(slots=True, eq=False)
class Loop(Tree):
    """The `for` part of a comprehension."""

    key: str
    items: Tree
    cost: int  # work for each item


@dataclass(slots=True, eq=False)
class Comprehension(Tree):
    clauses: list[Tree]  # each is a `Loop` or a condition
    element: Tree


@dataclass(slots=True, eq=False)
class Conditional(Tree):
    test: Tree
    yes: Tree
    no: Tree


@dataclass(slots=True, eq=False)
class Logic(Tree):
    is_and: bool
    parts: list[Tree]


@dataclass(slots=True, eq=False)
class Truth(Tree):
    """Whether a value is true in a condition, or with `is_negated`, false."""

    operand: Tree
    is_negated: bool = False


@dataclass(slots=True, eq=False)
class Arithmetic(Tree):
    sign: str
    left: Tree
    right: Tree


@dataclass(slots=True, eq=False)
class Comparison(Tree):
    signs: list[str]
    operands: list[Tree]


@dataclass(slots=True, eq=False)
class Contains(Tree):
    items: Tree
    wanted: Tree


@dataclass(slots=True, eq=False)
class Call(Tree):
    function: Function
    args: list[Tree]
    revision: int  # of the game that it is written in


@dataclass(slots=True, eq=False)
class Metered(Tree):
    """A value that costs work by its size, if it is a list."""

    value: Tree


@dataclass(slots=True, eq=False)
class Conformed(Tree):
    """A value whose type can only be checked in play."""

    value: Tree
    expected: Type
    conform: Callable[[Any, Type], Any]


@dataclass(slots=True, eq=False)
class Located(Tree):
    """One expression as written. What fails in it is reported at its place."""

    value: Tree
    place: Place


@dataclass(slots=True, eq=False)
class Checked(Tree):
    """A value passed through a field's check, which may convert it or raise `Fault`."""

    value: Tree
    check: Callable[[Any], Any]
    place: Place
    is_range: bool = False  # the check passes all numbers between two that it passes, unchanged


@dataclass(slots=True, eq=False)
class Fields(Tree):
    """A record. `fixed` has every key in order, and `varying` the values that are not constant."""

    fixed: dict[str, Any]
    varying: dict[str, Tree]


@dataclass(slots=True, eq=False)
class Invoke(Tree):
    """A call of the engine's own: `run(frame, *args)`. It may do anything."""

    run: Callable[..., Any]
    args: list[Tree]
    reason: str = "this action acts for one entity at a time"  # why it is not for a crowd


def walk(tree: Tree) -> Iterator[Tree]:
    """A tree and all that is in it, in no fixed order."""
    waiting = [tree]
    while waiting:
        yield (tree := waiting.pop())
        waiting += tree.branches()


def metered_if_sized(tree: Tree) -> Tree:
    return Metered(tree.type, tree) if tree.type.base in ("any", "list") else tree


def is_built_in_call(tree: Tree, name: str) -> bool:
    return type(tree) is Call and tree.function.is_built_in and tree.function.name == name


def is_me(tree: Tree) -> bool:
    return type(bare(tree)) is Me


def bare(tree: Tree) -> Tree:
    """A tree without the marks of its place."""
    while type(tree) is Located:
        tree = tree.value
    return tree
