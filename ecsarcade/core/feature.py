"""How a feature, built in or from a plugin, declares what it adds to the language."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from dataclasses import field as default
from typing import Any, TypeAlias

from ecsarcade.core.ecs import Processor
from ecsarcade.schema.declarations import Function, Property
from ecsarcade.schema.fields import Field
from ecsarcade.schema.nodes import Map
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.statements import Block
from ecsarcade.schema.types import Type
from ecsarcade.schema.values import Frame

#: `World` and `Entity` are built on these declarations, which therefore cannot name them.
AnyWorld: TypeAlias = Any
AnyEntity: TypeAlias = Any


@dataclass(frozen=True)
class Component:
    """A key of entity types. Its value is what `field` gives; hooks get None on its removal.

    Each field with a type can be read as `self.NAME.FIELD`, and set if it is marked settable.
    """

    name: str
    field: Field
    #: The column values that the component stands for. It must depend on the value alone: it is
    #: worked out once for a constant, and this is what lets a volley be spawned in bulk.
    columns: Callable[[AnyWorld, Any], dict[int, float]] | None = None
    #: Runs for each entity, at its spawn and after each change.
    apply: Callable[[AnyWorld, AnyEntity, Any], None] | None = None
    #: Runs after each change, but not for the value that an entity is spawned with.
    changed: Callable[[AnyWorld, AnyEntity], None] | None = None
    #: The hooks change nothing that a rule can read, so a crowd's may run after the rule has.
    hooks_may_wait: bool = False
    reads_owner: bool = False
    in_states: bool = True
    replaces: bool = False  # an heir's or a state's value replaces it whole
    implicit: bool = False  # setting a field gives it to an entity that lacks it
    needs: tuple[str, ...] = ()  # other components that the type must have
    excludes: tuple[str, ...] = ()  # and must not have
    #: Checks it against the type's other components, as merged; raises `Fault`.
    verify: Callable[[Map], None] | None = None
    #: It is only seen or heard, so the hash covers just those of its fields that a rule reads.
    is_presentation: bool = False


@dataclass(frozen=True)
class Action:
    """A verb of rules. Give `run(frame, value)`, or `compile(node, scope)` to read it yourself.

    `compile` gets the whole map, which may also hold the keys in `beside`.
    """

    name: str
    field: Field
    run: Callable[[Frame, Any], None] | None = None
    compile: Callable[[Map, Scope], Block] | None = None
    beside: dict[str, Field] = default(default_factory=dict)
    needs_self: bool = False
    is_built_in: bool = False  # as for a function
    #: Gives the scope of the rest of the list, if it makes a bare name.
    declare: Callable[[Map, Scope], Scope] | None = None
    #: For a built-in one, what does the same for a crowd: `on_columns(context, value)`.
    on_columns: Callable[..., None] | None = None


@dataclass(frozen=True)
class Trigger:
    """A word after `on:`. A system sets it off with `world.rules.fire`."""

    name: str
    doc: str
    subject: Field | None = None  # reads the rest of the line; optional if it has a default
    gives: dict[str, Type] = default(default_factory=dict)
    needs_self: bool = True


@dataclass(frozen=True)
class Section:
    """A top-level map of named things, such as sounds. `field` reads one entry.

    Its names are declared in `category`, beside the `built_in` ones. With `like_levels`, each
    entry is written like a level, and `field` is a record of the further settings that it takes.
    """

    name: str
    category: str
    field: Field
    built_in: tuple[str, ...] = ()
    like_levels: bool = False
    inherits: bool = False  # entries take `extends` and `abstract`
    borrows: tuple[str, ...] = ()  # library names that a game with any entry here needs


@dataclass(frozen=True)
class Feature:
    name: str
    components: Sequence[Component] = ()
    systems: Sequence[type[Processor]] = ()
    actions: Sequence[Action] = ()
    functions: Sequence[Function] = ()
    properties: Sequence[Property] = ()
    triggers: Sequence[Trigger] = ()
    sections: Sequence[Section] = ()
    #: Keys of a level, which the game may give for all levels. See `World.settings`.
    settings: dict[str, Field] = default(default_factory=dict)
    #: Top-level keys with one constant value. See `Game.about`.
    game_keys: dict[str, Field] = default(default_factory=dict)
