"""Advances all tweens: one by one, or for a crowd in a table."""

from typing import Any

from ecsarcade.core.columns import RATE
from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Game
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.crowds.turns import is_crowd
from ecsarcade.gameplay.tween.records import WORK, Tweens
from ecsarcade.gameplay.tween.table import TweenTable
from ecsarcade.schema.values import FAILURES, failure

_WEIGHT = 1.5  # what an entity's tweens cost one by one, in short rules
_PAUSE = 60  # ticks from a table that did not serve to the next try


@keeps(state=["unowned"])
class TweenSystem(System):
    name = "tweens"
    _table: TweenTable | None = None

    @classmethod
    def is_needed(cls, game: Game) -> bool:
        return game.uses("action", "tween")

    def start_level(self) -> None:
        #: Those of the game's and the level's variables.
        self.unowned = Tweens()

    def learn_content(self) -> None:
        #: While this is false no entity has any, which is quicker to tell than by a query.
        self._may_be_owned = True
        self._next_try = 0
        self._use(None)

    def _use(self, table: TweenTable | None) -> None:
        self._catch_up()
        self._table, self.world.ecs.catch_ups[Tweens] = table, self._catch_up

    def _catch_up(self) -> None:
        if self._table:
            self._table.catch_up()

    def to_change(self, owner: Any) -> Tweens:
        """The tweens of a slot's owner, to which one is about to be added."""
        if type(owner) is not Entity:
            return self.unowned
        tweens = self.world.record(owner, Tweens)
        if tweens is None:
            self.world.attach(owner, tweens := Tweens())
            self._may_be_owned = True
        if self._table:
            self._table.changed[owner] = tweens
        return tweens

    def process(self) -> None:
        world = self.world
        if self.unowned.running:
            self._advance(self.unowned, 1.0)
        if not self._may_be_owned:
            return
        for entity, tweens in self._advance_crowd():
            self._advance(tweens, entity.cells[RATE][entity.row])
            if not tweens.running:
                world.detach(entity, Tweens)

    def _advance_crowd(self) -> list[tuple[Entity, Tweens]]:
        """Gives those that are left to go one by one, in order of id."""
        world, table = self.world, self._table
        if table and is_crowd(world, 2 * table.size):
            if (others := table.advance()) is not None:
                return others
            self._next_try = world.tick + _PAUSE
        owned = world.ecs.holders(Tweens)
        self._may_be_owned = bool(owned)
        is_many = owned and is_crowd(world, _WEIGHT * len(owned))
        is_worth_it = is_many and world.tick >= self._next_try
        if table or is_worth_it:
            self._use(TweenTable(world, owned) if is_worth_it else None)
        return owned

    def _advance(self, tweens: Tweens, rate: float) -> None:
        world = self.world
        world.spend(len(tweens.running) * WORK)
        for tween in list(tweens.running.values()) if rate else ():
            try:
                if tween.began != world.tick and not tween.advance(world, rate):
                    del tweens.running[tween.slot]
            except FAILURES as error:
                raise failure(error, tween.place) from None

    def workload(self) -> int:
        owned = self.world.ecs.holders(Tweens)
        return len(self.unowned.running) + sum(len(tweens.running) for _, tweens in owned)
