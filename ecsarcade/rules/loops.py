"""Gives each run of entities of one type to that type's compiled loop."""

from bisect import bisect_right
from collections.abc import Callable, Container, Sequence
from itertools import groupby
from operator import attrgetter

from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.rule import Loop
from ecsarcade.core.world import World

#: So many or more of a type share a loop. Tests raise it, to compare with the rules run singly.
FEWEST: float = 1
_prefab_of = attrgetter("prefab")


class Loops:
    """`name` is that of a loop in a `RuleBook`."""

    def __init__(self, name: str) -> None:
        self._loop_of = attrgetter(f"prefab.rules.{name}")
        self._entities: Sequence[Entity] = ()
        self._runs: list[tuple[list[Entity], Loop | None]] = []

    def run(
        self,
        world: World,
        entities: Sequence[Entity],
        apart: Container[int],
        one: Callable[[Entity], None],
    ) -> None:
        """They are in order of id. `one` takes the turn of any that no loop does."""
        if not entities or world.observer:
            for entity in entities:
                one(entity)
            return
        if entities[-1].id > world.last_old_id:  # those spawned in this tick take no turn
            entities = entities[: bisect_right(entities, world.last_old_id, key=by_id)]
        if entities is not self._entities:
            runs = [list(run) for _, run in groupby(entities, _prefab_of)]
            self._entities = entities
            self._runs = [(r, self._loop_of(r[0]) if len(r) >= FEWEST else None) for r in runs]
        for run, loop in self._runs:
            if loop:
                loop(world, run, apart, one)
            else:
                for entity in run:
                    one(entity)
