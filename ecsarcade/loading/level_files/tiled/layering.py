"""Keeps Tiled's order of drawing between a map's layers and its entities.

Entities keep their ids and their `look.layer`: the order is a table beside them.
"""

import math
from dataclasses import dataclass, replace

import numpy as np

from ecsarcade.core.prefab import Prefab
from ecsarcade.loading.level_files.tiled.population import DECORATION, Order, Population
from ecsarcade.loading.level_files.tiled.style import FOREGROUND, Style
from ecsarcade.presentation.scenery import Layer
from ecsarcade.presentation.stacking import Stacking
from ecsarcade.schema.nodes import Map, Scalar
from ecsarcade.schema.types import Point

_BEHIND_ALL = -30_000.0


@dataclass
class _Scenery:
    layer: Layer
    style: Style


@dataclass
class _Actor:
    index: int  # among the population's orders
    style: Style
    spawned_layer: float
    has_own_layer: bool  # its type says where it lies among other entities
    is_decoration: bool
    drawn_layer: float = 0.0

    @property
    def is_only_scenery(self) -> bool:
        return self.is_decoration and not self.has_own_layer


class Layering:
    """Is given a map's layers from the bottom up."""

    def __init__(self, population: Population, parallax_origin: Point | None) -> None:
        self._population, self._parallax_origin = population, parallax_origin
        self._pile: list[_Scenery | _Actor] = []
        self._orders_seen = 0

    def add_scenery(self, layer: Layer, style: Style) -> None:
        self._pile.append(_Scenery(replace(layer, parallax_origin=self._parallax_origin), style))

    def add_new_entities(self, style: Style) -> None:
        """Those that the latest layer has added to the population."""
        orders, prefabs = self._population.orders, self._population.prefabs
        new, self._orders_seen = range(self._orders_seen, len(orders)), len(orders)
        for index in sorted(new, key=lambda index: orders[index].rank):
            order, prefab = orders[index], prefabs[orders[index].type]
            if _can_show(order, prefab):
                given, own = order.components.get("look", {}).get("layer"), _layer_of(prefab)
                layer = (own or 0.0) if given is None else given
                has_own = given is None and own is not None
                self._pile.append(_Actor(index, style, layer, has_own, order.type == DECORATION))

    def finish(self) -> tuple[list[Layer], Stacking | None]:
        """Also tells the population each entity's turn."""
        self._settle()
        actors = [each for each in self._pile if isinstance(each, _Actor)]
        scenery, turn = [], -len(actors)
        for each in self._pile:
            if isinstance(each, _Actor):
                self._population.turns[each.index], turn = turn, turn + 1
            else:
                scenery.append(replace(each.layer, turn=turn - 0.5))
        if not actors:
            return scenery, None
        parallax = np.array([(1.0, 1.0), *(actor.style.parallax for actor in actors)]).T
        return scenery, Stacking(
            np.array([0.0, *(actor.spawned_layer for actor in actors)]),
            np.array([0.0, *(actor.drawn_layer for actor in actors)]),
            parallax.copy() if (parallax != 1).any() else None,
            self._parallax_origin,
        )

    def _settle(self) -> None:
        """Raise each thing just enough to cover what is under it in Tiled."""
        free = []
        for each in self._pile:
            if isinstance(each, _Actor):
                each.drawn_layer = each.spawned_layer
                if each.style.depth is not None and not each.has_own_layer:
                    each.drawn_layer = each.style.depth
            if each.style.depth is None:
                free.append(each)
        for actor in _backdrop(free):
            actor.drawn_layer = _BEHIND_ALL
        of_scenery = of_entities = of_plain_entities = -math.inf  # the highest layer so far
        for each in free:
            if isinstance(each, _Scenery):
                of_scenery = FOREGROUND if each.style.is_on_top else of_entities
                layer = None if of_scenery == -math.inf else of_scenery
                each.layer = replace(each.layer, layer=layer)
                continue
            each.drawn_layer = max(each.drawn_layer, of_scenery)
            if not each.has_own_layer:
                each.drawn_layer = of_plain_entities = max(each.drawn_layer, of_plain_entities)
            if each.drawn_layer < FOREGROUND:
                of_entities = max(of_entities, each.drawn_layer)


def _backdrop(pile: list[_Scenery | _Actor]) -> list[_Actor]:
    """The decorations under the map's ground. They sink, so that it need not rise over anything."""
    covered: list[_Actor] = []
    uncovered: list[_Actor] = []
    for each in pile:
        if each.style.is_on_top or (isinstance(each, _Actor) and not each.is_only_scenery):
            break
        if isinstance(each, _Actor):
            uncovered.append(each)
        else:
            covered += uncovered
            uncovered = []
    return covered


def _can_show(order: Order, prefab: Prefab) -> bool:
    holders = order.components, prefab.components, *prefab.states.values()
    return any("look" in holder for holder in holders)


def _layer_of(prefab: Prefab) -> float | None:
    """The `look.layer` that a type gives, if any; NaN if that is worked out in play."""
    look = prefab.bag.values.get("look")
    if not isinstance(look, Map) or (layer := look.values.get("layer")) is None:
        return None
    try:
        return float(layer.text if isinstance(layer, Scalar) else "")
    except ValueError:
        return math.nan
