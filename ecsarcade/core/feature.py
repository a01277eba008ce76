"""How a feature, built in or from a plugin, declares what it adds to the language."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from dataclasses import field as default
from typing import TYPE_CHECKING, Any

from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Step
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import REQUIRED, Field, Record
from ecsarcade.schema.nodes import Map, Node
from ecsarcade.schema.scope import Function, Property, Scope
from ecsarcade.schema.types import Type
from ecsarcade.schema.values import Frame

if TYPE_CHECKING:
    from ecsarcade.core.system import System
    from ecsarcade.core.world import World


@dataclass(frozen=True)
class Component:
    """A key of entity types. Its value is what `field` gives; hooks get None on its removal.

    Each field with a type can be read as `self.NAME.FIELD`, and set if it is marked settable.
    """

    name: str
    field: Field
    #: The column values that the component stands for. It must depend on the value alone: it is
    #: worked out once for a constant, and this is what lets a volley be spawned in bulk.
    columns: Callable[["World", Any], dict[int, float]] | None = None
    #: Runs for each entity, at its spawn and after each change.
    apply: Callable[["World", Entity, Any], None] | None = None
    #: Runs after each change, but not for the value that an entity is spawned with.
    changed: Callable[["World", Entity], None] | None = None
    in_states: bool = True
    replaces: bool = False  # an heir's or a state's value replaces it whole
    implicit: bool = False  # setting a field gives it to an entity that lacks it
    needs: tuple[str, ...] = ()  # other components that the type must have
    excludes: tuple[str, ...] = ()  # and must not have
    #: Checks it against the type's other components, as merged; raises `Fault`.
    verify: Callable[[Map], None] | None = None


@dataclass(frozen=True)
class Action:
    """A verb of rules. Give `run(frame, value)`, or `compile(node, scope)` to read it yourself.

    `compile` gets the whole map, which may also hold the keys in `beside`.
    """

    name: str
    field: Field
    run: Callable[[Frame, Any], None] | None = None
    compile: Callable[[Map, Scope], Step] | None = None
    beside: dict[str, Field] = default(default_factory=dict)
    needs_self: bool = False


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
    systems: Sequence[type["System"]] = ()
    actions: Sequence[Action] = ()
    functions: Sequence[Function] = ()
    properties: Sequence[Property] = ()
    triggers: Sequence[Trigger] = ()
    sections: Sequence[Section] = ()
    #: Keys of a level, which the game may give for all levels. See `World.settings`.
    settings: dict[str, Field] = default(default_factory=dict)
    #: Top-level keys with one constant value. See `Game.about`.
    game_keys: dict[str, Field] = default(default_factory=dict)


class Registry:
    """The declarations of some features, by name. Of two with one name, the later counts."""

    def __init__(
        self, features: Iterable[Feature], systems: Iterable[tuple[int, type["System"]]]
    ) -> None:
        self.features = every = list(features)
        self.components = {c.name: c for f in every for c in f.components}
        in_phases = [*systems, *((s.phase, s) for f in every for s in f.systems)]
        self.systems = [system for _, system in sorted(in_phases, key=lambda pair: pair[0])]
        self.actions = {a.name: a for f in every for a in f.actions}
        self.functions = {fn.name: fn for f in every for fn in f.functions}
        self.triggers = {t.name: t for f in every for t in f.triggers}
        self.sections = {s.name: s for f in every for s in f.sections}
        self.settings = {name: v for f in every for name, v in f.settings.items()}
        self.game_keys = {name: v for f in every for name, v in f.game_keys.items()}
        self.properties = {p.name: p for c in self.components.values() for p in _properties(c)}
        self.properties |= {p.name: p for f in every for p in f.properties}
        self.bits = {name: 1 << i for i, name in enumerate(self.components)}

    def expand(self, name: str, node: Node) -> Node:
        """A component in its long form, so that shorthands merge like maps."""
        component = self.components.get(name)
        if component and isinstance(component.field, Record):
            return component.field.expand(node)
        return node


def _properties(component: Component) -> list[Property]:
    whole = component.field
    if not isinstance(whole, Record):
        return [_property(component, None, whole)] if whole.type else []
    return [_property(component, key, part) for key, part in whole.fields.items() if part.type]


def _property(component: Component, key: str | None, part: Field) -> Property:
    name, whole = component.name, component.field
    full_name = f"{name}.{key}" if key else name
    assert part.type is not None

    def value_of(entity: Entity) -> Any:
        if name in entity.parts:
            return entity.parts[name]
        if not component.implicit:
            raise Fault(f"{entity.type} has no {name} now")
        return whole.defaults if isinstance(whole, Record) else whole.default

    def get(entity: Entity) -> Any:
        value = value_of(entity) if key is None else value_of(entity).get(key)
        if value is None or value is REQUIRED:
            raise Fault(f"{entity.type} has no {full_name}")
        return "".join(value) if isinstance(value, str) else value

    def set_(world: "World", entity: Entity, value: Any) -> None:
        value, old = part.check(value), value_of(entity)
        if key is not None:
            assert isinstance(whole, Record)
            value = whole.check({**(whole.defaults if component.replaces else old), key: value})
        world.put(entity, name, value)

    needed = None if component.implicit else name
    setter = set_ if part.settable else None
    return Property(full_name, part.type, get, part.doc, setter, needed, part)
