"""Systems, and the phases of a tick."""

from enum import IntEnum
from typing import ClassVar

from ecsarcade.core.ecs import Processor
from ecsarcade.core.game import Game
from ecsarcade.core.world import World


class Phase(IntEnum):
    """When a system runs in a tick. Add or subtract 1 to run just after or before one."""

    INPUT = 10
    INPUT_RULES = 20
    TIMERS = 30
    SPAWN = 40
    FORCES = 50  # change velocities here
    GRAVITY = 60
    MOVEMENT = 70
    BOUNCE = 80
    FOLLOW = 90  # correct positions here
    EDGES = 100
    COLLISION = 110
    LIFETIME = 120
    CONDITIONS = 130


class System(Processor):
    """Runs once a tick. It must return at once when it has nothing to do.

    A plugin's has a `phase`. The built-in ones are listed with theirs in `ecsarcade.systems`.
    """

    world: World
    #: It is left out of games in which no type has one of these components. Empty: never.
    components: ClassVar[tuple[str, ...]] = ()

    @classmethod
    def is_needed(cls, game: Game) -> bool:
        return not cls.components or not game.components.isdisjoint(cls.components)

    def workload(self) -> int:
        """How many entities it handles now, for the profiler."""
        return sum(self.world.having(name).count for name in self.components)


class GroupSystem(System):
    """One that works on the `group` of entities that have the first of its `components`."""

    def learn_content(self) -> None:
        self.group = self.world.having(self.components[0])
