"""How a tool watches a simulation."""

from collections.abc import Callable
from typing import Any, TypeVar

from ecsarcade.core.ecs import Processor
from ecsarcade.core.entity import Entity
from ecsarcade.core.rule import Names, Rule
from ecsarcade.schema.errors import Place

T = TypeVar("T")


class Observer:
    """Set `world.observer` to one. The run stays the same, and with none there is no cost.

    A method that is given `work` must call it, and return what it returns.
    """

    #: Then no rule runs on columns, and `spawned`, `destroyed` and `changed` are called.
    is_tracing = False

    def run_system(self, system: Processor) -> None:
        system.process()

    def change_level(self, work: Callable[[], None]) -> None:
        work()

    def run_rule(
        self, rule: Rule, me: Entity | None, names: Names, work: Callable[[], bool]
    ) -> bool:
        """`work` tells whether the rule's `if` let it run."""
        return work()

    def work_on(self, rule: Rule, me: Entity | None, work: Callable[[], T]) -> T:
        """Any other work for a rule: its measure, what follows a `wait`, or a run on columns."""
        return work()

    def ran_on_columns(self, rule: Rule, fired: int, held_back: int) -> None:
        """A rule has run for so many entities at once."""

    def ran_loop_on_columns(self, rule: Rule) -> None:
        """A loop of a rule has run for all its items at once."""

    def left_columns(self, rule: Rule, place: Place, reason: str) -> None:
        """A rule has to run one entity at a time, because of what is written at `place`."""

    def in_action(self, name: str) -> None:
        """While tracing: the rule's next step is written in this action, or with "", in none."""

    def spawned(self, entity: Entity) -> None:
        """Its variables and components may be yet to come."""

    def destroyed(self, entity: Entity) -> None:
        """It is about to go."""

    def changed(self, entity: Entity, name: str, old: Any, new: Any) -> None:
        """A variable or a whole component is being set."""
