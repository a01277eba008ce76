"""Entities and variables as one vector of fixed length."""

from collections.abc import Iterable, Mapping

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, POSITION, VX, VY, Rows, X, Y
from ecsarcade.core.entity_index import NO_ROWS, Group
from ecsarcade.core.game import Game
from ecsarcade.core.world import World
from ecsarcade.gameplay.agent import FEWEST_SLOTS, MOST_SLOTS
from ecsarcade.gym import checks
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ArgumentError

FEATURES = ("present", "x", "y", "vx", "vy", "width", "height")
_COLUMNS = np.array([X, Y, VX, VY, HALF_WIDTH, HALF_HEIGHT])[:, None]
_LARGEST_VARIABLE = 1e9


class Features:
    """Each kind has a fixed number of slots, which its entities fill in order of age."""

    def __init__(
        self, world: World, slots: Mapping[str, int] | None, variables: Iterable[str]
    ) -> None:
        game = world.game
        self._slots = _default_slots(world) if slots is None else _checked_slots(game, slots)
        self._types = _types_in(game, list(self._slots)) if slots is None else None
        self._variables = checks.number_variables(game, variables)
        self._entity_cells = len(FEATURES) * sum(self._slots.values())
        self.names = [
            f"{kind}[{slot}].{feature}"
            for kind, count in self._slots.items()
            for slot in range(count)
            for feature in FEATURES
        ] + [f"game.{name}" for name in self._variables]
        if not self.names:
            raise ArgumentError("there is nothing to observe; name some entities or variables")
        high = np.full(len(self.names), _LARGEST_VARIABLE, np.float32)
        high[: self._entity_cells] = 1
        self.space = spaces.Box(-high, high, dtype=np.float32)
        self._seating: _Seating | None = None

    def observe(self, world: World) -> NDArray[np.float32]:
        seating = self._seating
        if seating is None or not seating.holds_in(world):
            seating = self._seating = self._seat(world)
        values = seating.presence.copy()
        found = world.columns.data[: HALF_HEIGHT + 1].take(seating.sources)
        found -= seating.origins
        found /= seating.scales
        values[seating.cells] = np.maximum(np.minimum(found, 1.0, out=found), -1.0, out=found)
        for cell, name in enumerate(self._variables, self._entity_cells):
            values[cell] = max(-_LARGEST_VARIABLE, min(number_in(world, name), _LARGEST_VARIABLE))
        return values

    def _seat(self, world: World) -> "_Seating":
        slots: list[int] = []
        occupants, first, is_crowded = [NO_ROWS], 0, False
        for kind, room in self._slots.items():
            group = _of_types(world, self._types[kind]) if self._types else world.of_kind(kind)
            if group.count:
                is_crowded |= group.count > room
                rows = group.rows if group.count <= room else _nearest(world, group.rows, room)
                occupants.append(rows[world.columns.ids[rows].argsort()])
                slots += range(first, first + len(rows))
            first += room
        return _Seating(
            world, np.array(slots, np.intp), np.concatenate(occupants), is_crowded, len(self.names)
        )


class _Seating:
    """Where each number comes from and goes to. It lasts until an entity comes or goes."""

    def __init__(self, world: World, slots: Rows, rows: Rows, is_crowded: bool, size: int) -> None:
        self._columns, self._field = world.columns, world.field
        self._version = None if is_crowded else world.version  # who is nearest keeps changing
        firsts = slots * len(FEATURES)
        self.presence = np.zeros(size, np.float32)
        self.presence[firsts] = 1
        self.cells = firsts + np.arange(1, len(FEATURES))[:, None]
        self.sources = _COLUMNS * len(world.columns.ids) + rows
        left, top, right, bottom = world.field
        across, down = (right - left) / 2, (bottom - top) / 2
        self.origins = np.array([across + left, down + top, 0, 0, 0, 0])[:, None]
        # At 1, a thing is at the edge, crosses the field twice a second, or is as large as it.
        self.scales = np.array([across, down, 4 * across, 4 * down, across, down]).clip(1e-9)[
            :, None
        ]

    def holds_in(self, world: World) -> bool:
        is_same_level = world.columns is self._columns and world.field is self._field
        return is_same_level and world.version == self._version


def number_in(world: World, variable: str) -> float:
    value = world.game_vars.get(variable)
    return float(value) if isinstance(value, float | int) else 0.0


def _of_types(world: World, names: frozenset[str]) -> Group:
    return world.of_types(("types", names), lambda prefab: prefab.name in names)


def _nearest(world: World, rows: Rows, count: int) -> Rows:
    offsets = world.columns.data[POSITION, rows] - np.array(_player_position(world))[:, None]
    return rows[np.lexsort((world.columns.ids[rows], np.hypot(*offsets)))[:count]]


def _player_position(world: World) -> tuple[float, float]:
    bot = world.game.about["bot"]
    players = world.of_kind(bot.type) if bot and bot.type else world.having("move")
    left, top, right, bottom = world.field
    x, y = (
        players.entities[0].position if players.count else ((left + right) / 2, (top + bottom) / 2)
    )
    return x, y


def _shaped_types(game: Game) -> list[str]:
    outlines = game.vocabulary.outlines
    return [name for name in game.prefabs if "shape" in outlines[name].components]


def _default_slots(world: World) -> dict[str, int]:
    """Heirs are not counted, so a level that gains some keeps its shape."""
    game, agent = world.game, world.game.about["agent"]
    counts = {name: world.type_counts[prefab.index] for name, prefab in game.prefabs.items()}
    fixed = agent["slots"].get(world.level.name, {}) if agent else {}
    return {
        name: int(fixed.get(name, min(max(counts.get(name, 0), FEWEST_SLOTS), MOST_SLOTS)))
        for name in (agent["sees"] if agent else _shaped_types(game) or game.prefabs)
    }


def _types_in(game: Game, seen: list[str]) -> dict[str, frozenset[str]]:
    """What fills each type's slots: itself, and its heirs with a shape that have none nearer."""
    outlines, types = game.vocabulary.outlines, {name: {name} for name in seen}
    for heir in _shaped_types(game):
        listed = [kind for kind in outlines[heir].kinds if kind in types and kind in outlines]
        if listed and heir not in types:
            types[max(listed, key=lambda kind: len(outlines[kind].kinds))].add(heir)
    return {name: frozenset(names) for name, names in types.items()}


def _checked_slots(game: Game, slots: Mapping[str, int]) -> dict[str, int]:
    if not isinstance(slots, Mapping):
        raise ArgumentError(
            f"entities takes a count for each kind, as in {{'ball': 2}}, not {slots!r}"
        )
    for kind in slots:
        if kind not in game.vocabulary.names["kind"]:
            raise ArgumentError(game.vocabulary.unknown(str(kind), "kind"))
    return {
        kind: checks.whole_number(f"entities['{kind}']", count, limits.ENTITIES)
        for kind, count in slots.items()
    }
