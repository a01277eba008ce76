"""Gives each run of entities of one type to that type's compiled loop."""

from bisect import bisect_right
from collections.abc import Callable, Container, Sequence
from itertools import groupby
from operator import attrgetter

from ecsarcade.core.columns import Cells
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.rule import Loop
from ecsarcade.core.world import World

#: With fewer entities, each rule runs singly. Tests raise it, to compare the two ways.
FEWEST: float = 1
_prefab_of = attrgetter("prefab")


class Loops:
    """`name` is that of a loop in a `RuleBook`."""

    def __init__(self, name: str) -> None:
        self._loop_of = attrgetter(f"rules.{name}")
        self._entities: Sequence[Entity] = ()
        self._runs: list[tuple[list[Entity], Loop]] = []

    def run(
        self,
        world: World,
        entities: Sequence[Entity],
        one: Callable[[Entity], None],
        apart: Container[int],
        rates: Cells,
    ) -> None:
        """They are in order of id. `one` takes the turn of any that no loop does. See `Loop`."""
        if world.observer or len(entities) < FEWEST:
            _singly(world, entities, one)
            return
        if entities is not self._entities:
            if entities[-1].id > world.last_old_id:  # those spawned in this tick take no turn
                entities = entities[: bisect_right(entities, world.last_old_id, key=by_id)]
            self._entities, runs = entities, groupby(entities, _prefab_of)
            self._runs = [([*run], self._loop_of(prefab) or _singly) for prefab, run in runs]
        for run, loop in self._runs:
            loop(world, run, one, apart, rates)


def _singly(
    _world: World, entities: Sequence[Entity], one: Callable[[Entity], None], *_: object
) -> None:
    for entity in entities:
        one(entity)
