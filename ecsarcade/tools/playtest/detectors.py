"""Looks at a level now and then, for what is wrong although it raises no error."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.core.columns import HALF_SIZE, POSITION, RATE, TICKS_LEFT, VX, VY, Floats, Mask
from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import SIDES, World
from ecsarcade.physics.columns import SOLID, WALLED
from ecsarcade.physics.probes import probes_of
from ecsarcade.tools.playtest.findings import Kind, Sighting

_LOST_SECONDS = 10
_PAST_WALL_SECONDS = 1
_STUCK_SECONDS = 3
_STUCK_PIXELS = 3.0
_STUCK_SPEED = 30.0
#: Pushing against something is no fault in these.
_STEERED = ("move", "walker", "grid_mover", "attach")
_MOST_PAIRS = 250_000

_GROWTH_STEP_SECONDS = 5
_GROWTH_STEPS = 6
_GROWTH = 200
_FLOOD = 20_000


class Streak:
    """Tells who has met a condition at each look for some seconds, once for each entity."""

    def __init__(self, world: World, seconds: float) -> None:
        self._world, self._ticks = world, seconds * TICKS_PER_SECOND
        self._since: dict[int, int] = {}
        self._told: set[int] = set()

    def completed(self, holds: Mask) -> list[Entity]:
        world, rows = self._world, holds.nonzero()[0]
        ids, tick = world.columns.ids[rows].tolist(), world.tick
        since = self._since = {id_: self._since.get(id_, tick) for id_ in ids}
        due = {id_ for id_, began in since.items() if tick - began >= self._ticks}
        fresh, self._told = due - self._told, due
        return [entity for entity in world.at(rows) if entity.id in fresh] if fresh else []


@keeps()
class Strays:
    """A resource of the world: finds escaped and stuck entities."""

    def __init__(self, world: World) -> None:
        self.world = world
        self._lost = Streak(world, _LOST_SECONDS)
        self._past_wall = Streak(world, _PAST_WALL_SECONDS)
        self._held = Streak(world, _STUCK_SECONDS)
        self._buried = Streak(world, _STUCK_SECONDS)
        # As they were at the last look, by row.
        self._ids = np.zeros(0, np.int64)
        self._positions: Floats = np.zeros((2, 0))
        self._distances: Floats = np.zeros(0)
        self._has_entered: Mask = np.zeros(0, bool)

    def look(self) -> Iterator[Sighting]:
        world = self.world
        data = world.columns.used
        is_known = self._follow(world.columns.ids[: data.shape[1]])
        field = np.array(world.field)[:, None]
        low, high = data[POSITION] - data[HALF_SIZE], data[POSITION] + data[HALF_SIZE]
        beyond = np.concatenate([field[:2] - high, low - field[2:]])  # for each of SIDES
        distances = beyond.max(axis=0)
        is_outside = distances > 1
        is_leaving = is_known & is_outside & (distances > self._distances)
        is_still = is_known & (abs(data[POSITION] - self._positions).max(axis=0) < _STUCK_PIXELS)
        self._has_entered = self._has_entered & is_known | ~is_outside
        self._positions, self._distances = data[POSITION].copy(), distances

        is_walled_out = is_known & is_outside & self._has_entered & (data[WALLED] > 0)
        for entity in self._past_wall.completed(is_walled_out):
            side = SIDES[beyond[:, entity.row].argmax()]
            if (mode := entity.parts["edges"][side]) in ("stop", "bounce"):
                yield _sighting("escaped", entity, f"is beyond its {side} edge, which is '{mode}'")
        for entity in self._lost.completed(is_leaving & np.isinf(data[TICKS_LEFT])):
            side = SIDES[beyond[:, entity.row].argmax()]
            yield _sighting(
                "escaped",
                entity,
                f"left by the {side} and has flown on for {_LOST_SECONDS} s; "
                "give it 'edges: destroy' or a lifetime",
            )
        yield from self._stuck(data, is_known & (data[RATE] > 0), is_still)

    def _follow(self, ids: NDArray[np.int64]) -> Mask:
        """Which rows hold the same entity as at the last look."""
        if more := len(ids) - len(self._ids):
            self._ids = np.pad(self._ids, (0, more))
            self._positions = np.pad(self._positions, ((0, 0), (0, more)))
            self._distances = np.pad(self._distances, (0, more))
            self._has_entered = np.pad(self._has_entered, (0, more))
        is_known: Mask = (ids == self._ids) & (ids > 0)
        self._ids = ids.copy()
        return is_known

    def _stuck(self, data: Floats, is_running: Mask, is_still: Mask) -> Iterator[Sighting]:
        speeds = np.hypot(data[VX], data[VY]) * data[RATE]
        for entity in self._held.completed(is_running & is_still & (speeds > _STUCK_SPEED)):
            gives_way = entity.parts.get("steering", {}).get("separate")
            if entity.parts.keys().isdisjoint(_STEERED) and not gives_way:
                what = f"has a speed of {speeds[entity.row]:.0f} but has stayed put"
                yield _sighting("stuck", entity, f"{what} for {_STUCK_SECONDS} s")
        hosts = self._solids_around(data)
        is_buried = np.zeros_like(is_running)
        is_buried[[entity.row for entity in hosts]] = True
        for entity in self._buried.completed(is_running & is_buried):
            what = f"has been inside {hosts[entity].type} #{hosts[entity].id}"
            yield _sighting("stuck", entity, f"{what} for {_STUCK_SECONDS} s")

    def _solids_around(self, data: Floats) -> dict[Entity, Entity]:
        """Each bouncer whose centre is in a solid that it should bounce off, with that solid."""
        world = self.world
        solids = data[SOLID].nonzero()[0]
        if not len(solids):
            return {}
        rows = world.having("bounce").rows[: _MOST_PAIRS // len(solids)]
        gaps = abs(data[POSITION][:, rows, None] - data[POSITION][:, None, solids])
        inner, outer = np.nonzero((gaps < data[HALF_SIZE][:, None, solids]).all(axis=0))
        hosts = {}
        for row, solid_row in zip(rows[inner].tolist(), solids[outer].tolist(), strict=True):
            entity, solid = world.by_row[row], world.by_row[solid_row]
            off = entity.parts["bounce"]["off"]
            repels = solid is not entity and (off is None or set(off) & set(solid.prefab.kinds))
            if repels and _contains(solid, entity.position):
                hosts[entity] = solid
        return hosts


def _contains(solid: Entity, point: tuple[float, float]) -> bool:
    offset = point[0] - solid.position[0], point[1] - solid.position[1]
    return any(piece.point_query(offset).distance < 0 for piece in probes_of(solid))


def _sighting(kind: Kind, entity: Entity, what: str) -> Sighting:
    x, y = entity.position
    message = f"{entity.type} #{entity.id}, at [{x:.0f}, {y:.0f}], {what}"
    return Sighting(kind, entity.prefab.place, message)


@keeps()
class Runaways:
    """A resource of the world: finds types whose numbers only ever grow."""

    def __init__(self, world: World) -> None:
        self.world = world
        self.is_flooded = False
        self._at_first = list(world.type_counts)
        self._history: deque[list[int]] = deque(maxlen=_GROWTH_STEPS + 1)
        self._next_tick = 0
        self._told: set[str] = set()

    def look(self) -> Iterator[Sighting]:
        world = self.world
        self.is_flooded = world.count - sum(self._at_first) > _FLOOD
        if self.is_flooded:
            worst = max(world.game.prefabs.values(), key=lambda p: world.type_counts[p.index])
            first, last = self._at_first[worst.index], world.type_counts[worst.index]
            message = f"{worst.name} went from {first:,} to {last:,}, so the run was stopped"
            yield Sighting("runaway", worst.place, message)
        elif world.tick >= self._next_tick:
            self._next_tick = world.tick + _GROWTH_STEP_SECONDS * TICKS_PER_SECOND
            self._history.append(list(world.type_counts))
            if len(self._history) > _GROWTH_STEPS:
                yield from self._growing()

    def _growing(self) -> Iterator[Sighting]:
        for prefab in self.world.game.prefabs.values():
            counts = [counts[prefab.index] for counts in self._history]
            is_bounded = "lifetime" in prefab.components
            if prefab.name in self._told or is_bounded:
                continue
            if all(b - a >= _GROWTH / _GROWTH_STEPS / 2 for a, b in pairwise(counts)) and (
                counts[-1] - counts[0] >= _GROWTH
            ):
                self._told.add(prefab.name)
                seconds = _GROWTH_STEPS * _GROWTH_STEP_SECONDS
                growth = f"grew steadily from {counts[0]:,} to {counts[-1]:,} in {seconds} s"
                yield Sighting("runaway", prefab.place, f"{prefab.name} {growth}")
