"""Gathers the samples of many frames."""

import heapq
from array import array
from collections import Counter
from dataclasses import dataclass, field
from operator import add, sub

from ecsarcade.core.game import Game, Level
from ecsarcade.core.world import World
from ecsarcade.drawlist.meter import PARTS
from ecsarcade.schema.errors import Place
from ecsarcade.tools.profiler.probe import (
    GC,
    LEVEL_CHANGE,
    RENDER,
    TICK_RULES,
    TIMERS,
    UPKEEP,
    RuleCost,
    Sample,
    add_by_line,
)

#: These have a row even in a game that leaves them out.
NAMED_SYSTEMS = (
    *("input", "tweens", TIMERS, "spawn", "gravity", "movement", "bounce", "edges", "collision"),
    *("lifetime", "when", "animation", "camera", "effects"),
)
WORST_FRAMES = 5
#: Asking every system for its workload costs as much as timing them all.
_FRAMES_BETWEEN_COUNTS = 7


def row_names(world: World) -> list[str]:
    """In the order of a frame."""
    shown = {*NAMED_SYSTEMS, *(system.name for system in world.systems)} - {RENDER}
    systems = [system.name for system in world.game.registry.systems if system.name in shown]
    systems.insert(systems.index(TIMERS) + 1, TICK_RULES)
    return [*dict.fromkeys(systems), UPKEEP, LEVEL_CHANGE, RENDER, GC]


def workloads(world: World) -> dict[str, int]:
    """How many entities each row handles now."""
    counts = {system.name: system.workload() for system in world.systems}
    counts[TICK_RULES] = world.listening("tick").count
    counts[TIMERS] = world.listening("every", "after").count
    return counts


@dataclass
class Row:
    # Arrays, since a list of objects for each frame would give the collector work of our making.
    seconds: "array[float]" = field(default_factory=lambda: array("d"))
    entities: "array[int]" = field(default_factory=lambda: array("q"))
    in_rules: float = 0.0


@dataclass
class Moment:
    """One frame in full."""

    frame: int
    tick: int
    level: str
    entities: int
    sample: Sample
    spawned: list[int]  # by `Prefab.index`
    destroyed: list[int]


class TypeTally:
    """Counts entities by type across levels, though the world counts anew in each."""

    def __init__(self, game: Game) -> None:
        self.peaks = [0] * (len(game.prefabs) + 1)
        self.spawns = list(self.peaks)

    def begin(self, world: World, counts_placed: bool) -> None:
        self._remember(world)
        if counts_placed:
            self.spawns = list(map(add, self.spawns, world.type_spawns))

    def update(self, world: World) -> tuple[list[int], list[int]]:
        """By type: how many were spawned since the last call, and how many there were then."""
        spawned, before = list(map(sub, self._counter, self._spawns_then)), self._counts_then
        if world.type_spawns is not self._counter:
            spawned = list(map(add, spawned, world.type_spawns))
        self.spawns = list(map(add, self.spawns, spawned))
        self._remember(world)
        return spawned, before

    def _remember(self, world: World) -> None:
        self._counter = world.type_spawns
        self._spawns_then, self._counts_then = list(world.type_spawns), list(world.type_counts)
        self.peaks = list(map(max, self.peaks, world.type_counts))


class Recording:
    def __init__(self, world: World) -> None:
        self.game = world.game
        self.rows = {name: Row() for name in row_names(world)}
        #: The parts of `render`. Their `entities` are what each counted, in each frame.
        self.drawing = {name: Row() for name in PARTS}
        #: Each frame from start to end, by a stopwatch of its own.
        self.totals = array("d")
        self.ticks = array("q")
        self.entities = array("q")
        self.rules: dict[Place, RuleCost] = {}
        self.index = TypeTally(world.game)
        self.collections: Counter[int] = Counter()
        self.levels: dict[Level, None] = {world.level: None}
        #: The frames before which the game was started again.
        self.restarts: list[int] = []
        self._worst: list[tuple[float, int, Moment]] = []

    def add(self, world: World, sample: Sample, seconds: float) -> None:
        frame = len(self.totals)
        self.totals.append(seconds)
        self.ticks.append(world.tick)
        self.entities.append(world.count)
        self.levels[world.level] = None
        for name, row in self.rows.items():
            row.seconds.append(sample.rows.get(name, 0.0))
        for name, row in self.drawing.items():
            row.seconds.append(sample.drawing.seconds[name] if sample.drawing else 0.0)
            row.entities.append(sample.drawing.counts[name] if sample.drawing else 0)
        if frame % _FRAMES_BETWEEN_COUNTS == 0:
            for name, count in workloads(world).items():
                self.rows[name].entities.append(count)
        for name, part in sample.in_rules.items():
            self.rows[name].in_rules += part
        add_by_line(self.rules, sample.rules.values())
        if sample.collections:
            self.collections.update(sample.collections)
        spawned, before = self.index.update(world)
        if len(self._worst) < WORST_FRAMES or seconds > self._worst[0][0]:
            level = world.level.name
            destroyed = list(map(sub, map(add, before, spawned), world.type_counts))
            moment = Moment(frame, world.tick, level, world.count, sample, spawned, destroyed)
            keep = heapq.heappush if len(self._worst) < WORST_FRAMES else heapq.heapreplace
            keep(self._worst, (seconds, -frame, moment))

    @property
    def worst(self) -> list[Moment]:
        return [moment for *_, moment in sorted(self._worst, reverse=True)]
