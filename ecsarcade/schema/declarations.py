"""The functions and properties that a feature gives to expressions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from ecsarcade.schema.types import Type


@dataclass(frozen=True)
class Function:
    """A function of expressions. `run` takes the arguments, after the frame if it `needs_frame`."""

    name: str
    params: dict[str, Type]
    returns: Type | Callable[[Sequence[Type]], Type]
    run: Callable[..., Any]
    doc: str
    optional: int = 0  # how many of the last parameters may be left out
    repeats: bool = False  # the last parameter may be given many times
    needs_frame: bool = False
    needs_self: bool = False
    random: bool = False
    watches: bool = False  # its argument is a kind whose contacts with self must be tracked
    is_built_in: bool = False  # set by the registry; the compilers know such a one by its name
    form: str = ""  # "keyed", "search" or "board": the translator has a way of its own with it
    #: For a built-in one, what gives the same for a crowd: `on_columns(context, *arguments)`.
    on_columns: Callable[..., Any] | None = None


@dataclass(frozen=True)
class Property:
    """A built-in member of entities: `get(entity)`, and `set(world, entity, value)` if settable."""

    name: str
    type: Type
    get: Callable[[Any], Any]
    doc: str
    set: Callable[[Any, Any, Any], None] | None = None
    component: str | None = None  # only entities with this component have it
    field: Any = None  # the `Field` that reads a value to set it to
    is_built_in: bool = False  # as for a function
    source: Any = None  # the `Component` and the key in it, if it is a field of one
