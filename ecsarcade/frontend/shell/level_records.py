"""Follows a run from level to level, for its medals, its times and where it would continue."""

from typing import Any, NamedTuple

from ecsarcade.core.game import Level
from ecsarcade.core.world import World
from ecsarcade.screens.facts import GOLD, LevelRecord
from ecsarcade.screens.progress_settings import progress_of
from ecsarcade.simulation.simulation import is_aside


class Clear(NamedTuple):
    level: str
    record: LevelRecord


class LevelWatch:
    """A level is cleared when the run is won in it, or goes on to a later one."""

    def __init__(self, world: World) -> None:
        self._world, self._settings = world, progress_of(world.game)
        #: The latest of the game's own levels that is no `aside`: where a continue would start.
        self.reached: str | None = None
        #: What the latest tick cleared.
        self.cleared: Clear | None = None
        self._lives: list[float] = []
        self._lost = 0
        self._enter()
        self._at_start = self.reached, self.kept()

    @property
    def has_moved_on(self) -> bool:
        """Whether a continue would start otherwise than this run did."""
        return (self.reached, self.kept()) != self._at_start

    def kept(self) -> dict[str, Any]:
        """The variables that a continue carries over."""
        return {name: self._world.game_vars[name] for name in self._settings.keep}

    def after_tick(self) -> None:
        world, lives, self.cleared = self._world, self._count_lives(), None
        is_placed_anew = world.level_began == world.tick
        is_same = world.level.name == self._level.name
        self._lost += sum(now < before for now, before in zip(lives, self._lives, strict=False))
        self._lost += is_placed_anew and is_same and not lives
        self._lives = lives
        has_left = is_placed_anew and not is_same
        if world.status == "won" or (has_left and self._is_onward()):
            medal, ticks = max(1, GOLD - self._lost), world.tick - self._began
            if self._is_own(self._level):
                self.cleared = Clear(self._level.name, LevelRecord(medal, max(1, ticks)))
        if has_left:
            self._enter()

    def _enter(self) -> None:
        self._level, self._began = self._world.level, self._world.tick
        self._lives, self._lost = self._count_lives(), 0
        if self._is_own(self._level) and not is_aside(self._level):
            self.reached = self._level.name

    def _count_lives(self) -> list[float]:
        return [self._world.game_vars[name] for name in self._settings.lives]

    def _is_own(self, level: Level) -> bool:
        return self._world.game.levels.get(level.name) is level

    def _is_onward(self) -> bool:
        names = list(self._world.game.levels)
        before = self._level.name
        if is_aside(self._level) and is_aside(self._world.level):
            return False  # as between the rounds of a match, which go on whoever wins
        return before in names and self._world.level.name in names[names.index(before) + 1 :]
