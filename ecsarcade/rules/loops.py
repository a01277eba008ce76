"""Gives each run of entities of one type to that type's compiled loop."""

from bisect import bisect_right
from collections.abc import Callable, Container, Sequence
from itertools import groupby
from operator import attrgetter

from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.world import World

#: For fewer, a loop saves less than it costs to compile and to begin. Tests set it to force a way.
FEWEST: float = 8
_prefab_of = attrgetter("prefab")


class Loops:
    """`name` is that of a loop in a `RuleBook`."""

    def __init__(self, name: str) -> None:
        self._loop_of = attrgetter(f"prefab.rules.{name}")
        self._entities: Sequence[Entity] = ()
        self._runs: list[list[Entity]] = []

    def run(
        self,
        world: World,
        entities: Sequence[Entity],
        apart: Container[int],
        one: Callable[[Entity], None],
    ) -> None:
        """They are in order of id. `one` takes the turn of any that no loop does."""
        if len(entities) < FEWEST or world.observer:
            for entity in entities:
                one(entity)
            return
        if entities[-1].id > world.last_old_id:  # those spawned in this tick take no turn
            entities = entities[: bisect_right(entities, world.last_old_id, key=by_id)]
        if entities is not self._entities:
            self._entities = entities
            self._runs = [list(run) for _, run in groupby(entities, _prefab_of)]
        for run in self._runs:
            if len(run) >= FEWEST and (loop := self._loop_of(run[0])):
                loop(world, run, apart, one)
            else:
                for entity in run:
                    one(entity)
