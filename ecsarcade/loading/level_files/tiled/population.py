"""The entities of a map: classes become types, and properties variables."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ecsarcade.core.prefab import Prefab
from ecsarcade.core.spawning import Launch, spawn
from ecsarcade.formats.elements import Element
from ecsarcade.schema import limits, operations
from ecsarcade.schema.errors import Fault, Place, suggest
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.nodes import Map, Scalar
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import ANY, ENTITY, NAME, Point, Type, type_of
from ecsarcade.schema.values import FAILURES, INVALID, Frame, Value, constant, failure, record_of

DECORATION = "decoration"
#: Properties that speak to the reader, unless a type has a variable of that name.
OWN_PROPERTIES = ("merge", "layer")


@dataclass
class Variables:
    values: dict[str, Value] = field(default_factory=dict)
    links: dict[str, tuple[int, Place]] = field(default_factory=dict)  # to objects, by their ids


class Order(NamedTuple):
    place: Place
    type: str
    at: Point
    variables: Variables
    components: dict[str, Any]
    id: int = 0  # of its object


class Population:
    def __init__(self, prefabs: dict[str, Prefab], scope: Scope) -> None:
        self.prefabs, self.scope = prefabs, scope
        self.orders: list[Order] = []
        self._warned: set[str] = set()

    def warn(self, place: Place, message: str) -> None:
        """Once for each message, since a map repeats itself."""
        if message not in self._warned and len(self._warned) < 200:
            self._warned.add(message)
            self.scope.vocabulary.report.warn(place, message)

    def prefab(self, name: str, place: Place) -> Prefab | None:
        vocabulary = self.scope.vocabulary
        if name in self.prefabs:
            vocabulary.note_use("type", name, place)
        elif name:
            self.warn(place, f"this class spawns nothing: {vocabulary.unknown(name[:60], 'type')}")
        return self.prefabs.get(name)

    def variables(self, owner: str, types: dict[str, Type], given: dict[str, Element]) -> Variables:
        found = Variables()
        for name, element in given.items():
            if name not in types:
                if name not in OWN_PROPERTIES:
                    hint = suggest(name, types) or "; declare it in its vars"
                    message = f"this property is ignored: {owner} has no variable '{name[:60]}'"
                    self.warn(element.place, message + hint)
            elif element.text("type") == "object" and types[name] in (ENTITY, ANY):
                found.links[name] = element.whole("value", 0, most=2**32), element.place
            else:
                found.values[name] = self._value(name, element, types[name])
        return found

    def variables_of(self, prefab: Prefab, given: dict[str, Element]) -> Variables:
        return self.variables(prefab.name, self.scope.vocabulary.outlines[prefab.name].vars, given)

    def _value(self, name: str, element: Element, wanted: Type) -> Value:
        value, written = element.values.get("value", ""), element.text("type", "string")
        if written == "class" or isinstance(value, Element | list) or value is None:
            raise element.mistake(f"'{name}' must be a number, a bool, a colour or a string")
        if written == "bool" or isinstance(value, bool):
            value = element.flag("value")
        elif written in ("int", "float", "object") or not isinstance(value, str):
            value = element.number("value", most=1e300)
        elif written == "color":
            value = element.color("value") or ""
        elif wanted not in (NAME, ANY):
            return expression(Scalar(element.place, value, ">"), self.scope, wanted)
        try:
            if wanted not in (ANY, type_of(value)):
                raise Fault(f"'{name}' holds {wanted}, so it cannot be {operations.mention(value)}")
            return constant(operations.text(value) if isinstance(value, str) else value)
        except Fault as fault:
            self.scope.error(element.place, str(fault))
            return INVALID

    def add(self, order: Order) -> None:
        if len(self.orders) >= limits.ENTITIES:
            message = f"this map would pass the limit of {limits.ENTITIES:,} live entities"
            raise Element(order.place).mistake(message)
        for name in order.components:
            self.scope.vocabulary.note_use("component", name, order.place)
        self.orders.append(order)

    def check_links(self) -> None:
        spawned = {order.id for order in self.orders}
        for order in self.orders:
            for name, (target, place) in order.variables.links.items():
                if target and target not in spawned:
                    self.warn(place, f"'{name}' is none: object {target} has no class that spawns")

    def place(self, frame: Frame) -> None:
        world, entities = frame.world, []
        for order in self.orders:
            overlay: Any = {name: constant(value) for name, value in order.components.items()}
            launch = Launch(vars=record_of(order.variables.values).get(frame), overlay=overlay)
            try:
                entities.append(
                    spawn(world, world.game.prefabs[order.type], order.at, None, launch)
                )
            except FAILURES as error:
                raise failure(error, order.place) from None
        pairs = list(zip(self.orders, entities, strict=True))
        by_id = {order.id: entity for order, entity in reversed(pairs) if order.id}
        for order, entity in pairs:
            for name, (target, _) in order.variables.links.items():
                entity.vars[name] = by_id.get(target)


def draws_itself(prefab: Prefab) -> bool:
    """Whether a type says what it looks like, so that a tile is only its mark in the editor."""
    look = prefab.bag.values.get("look")
    if "look" not in prefab.components:
        return False
    return not isinstance(look, Map) or bool(look.only("color", "sprite", "text").values)
