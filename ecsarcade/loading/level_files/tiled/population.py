"""The entities of a map: classes become types, and properties variables."""

from typing import Any, NamedTuple

from ecsarcade.core.entity import Entity
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.spawning import Launch, spawn
from ecsarcade.formats.elements import Element
from ecsarcade.loading.level_files.tiled.properties import Link, Variables, links_in, read_variables
from ecsarcade.loading.level_files.tiled.remarks import Remarks
from ecsarcade.presentation.stacking import MAP_TURN
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Place
from ecsarcade.schema.nodes import Map
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import Point
from ecsarcade.schema.values import FAILURES, Frame, constant, failure, record_of

DECORATION = "decoration"


class Order(NamedTuple):
    place: Place
    type: str
    at: Point
    variables: Variables
    components: dict[str, Any]
    id: int = 0  # of its object
    rank: float = 0  # within its layer, a higher one is drawn later


class Population:
    def __init__(self, prefabs: dict[str, Prefab], scope: Scope, remarks: Remarks) -> None:
        self.prefabs, self.scope, self.remarks = prefabs, scope, remarks
        self.orders: list[Order] = []
        #: The `MAP_TURN` of each order that can show, by its index.
        self.turns: dict[int, int] = {}
        self._unknown: set[str] = set()

    def prefab(self, name: str, place: Place) -> Prefab | None:
        vocabulary = self.scope.vocabulary
        if name in self.prefabs:
            vocabulary.note_use("type", name, place)
        elif name and name not in self._unknown and not self.remarks.is_full:
            self._unknown.add(name)
            message = f"this class spawns nothing: {vocabulary.unknown(name[:60], 'type')}"
            self.remarks.warn(place, message)
        return self.prefabs.get(name)

    def variables_of(self, prefab: Prefab, given: dict[str, Element]) -> Variables:
        types = self.scope.vocabulary.outlines[prefab.name].vars
        return read_variables(prefab.name, types, given, self.remarks)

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
            for name, value in order.variables.links.items():
                for target, place in links_in(value):
                    if target and target not in spawned:
                        message = f"'{name}' is none: object {target} has no class that spawns"
                        self.remarks.warn(place, message, 1)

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
            for name, value in order.variables.links.items():
                entity.vars[name] = _linked(value, by_id)
        for index, turn in self.turns.items():
            entities[index].cells[MAP_TURN][entities[index].row] = turn


def _linked(value: Any, by_id: dict[int, Entity]) -> Any:
    if isinstance(value, Link):
        return by_id.get(value.id)
    return tuple(_linked(item, by_id) for item in value) if type(value) is tuple else value


def draws_itself(prefab: Prefab) -> bool:
    """Whether a type says what it looks like, so that a tile is only its mark in the editor."""
    look = prefab.bag.values.get("look")
    if "look" not in prefab.components:
        return False
    return not isinstance(look, Map) or bool(look.only("color", "sprite", "text").values)
