"""What a playtest is asked for, and its shares: the same, however many processes play them."""

import math
import random
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from ecsarcade.core.controls import Input
from ecsarcade.core.game import Game, Level
from ecsarcade.core.world import World
from ecsarcade.simulation.arguments import find_level
from ecsarcade.simulation.bots import Bot, RandomBot

#: Every bot gets a share of every level only if each share can then be this long.
_WORTHWHILE_TICKS = 3_600


@dataclass(frozen=True)
class Plan:
    """Plain data, since each worker loads the game for itself."""

    game: Path
    mods: tuple[Path, ...]
    ticks: int
    run_ticks: int
    seed: int = 0
    level: str | None = None
    vars: dict[str, Any] = field(default_factory=dict)


class Share(NamedTuple):
    """One bot in one level. Whenever its run ends, it starts another."""

    number: int
    level: str
    bot: str
    ticks: int


class MixedBot(RandomBot):
    """Plays well, with lapses, and so reaches what neither the game's bot nor chance does."""

    def __init__(self, game: Game, seed: int) -> None:
        super().__init__(game, seed)
        self._skilled = Bot(game, seed)
        self._moods = random.Random(f"moods {seed}")
        self._has_lapsed = True
        self._mood_ticks = 0

    def decide(self, world: World) -> Input:
        self._mood_ticks -= 1
        if self._mood_ticks <= 0:
            self._has_lapsed = not self._has_lapsed
            self._mood_ticks = self._moods.randint(5, 60 if self._has_lapsed else 300)
        return super().decide(world) if self._has_lapsed else self._skilled.decide(world)


BOTS: dict[str, type[RandomBot]] = {"own": Bot, "mixed": MixedBot, "random": RandomBot}


def levels_of(plan: Plan, game: Game) -> dict[str, Level]:
    """Where bots start: in each level of a file too, since none may get through the first."""
    if not plan.level:
        return game.levels
    return {level.name: level for level in find_level(game, plan.level).in_turn()}


def shares_of(plan: Plan, game: Game) -> list[Share]:
    levels = list(levels_of(plan, game))
    bots = list(BOTS) if game.about["bot"] else ["random"]
    rounds = max(
        math.ceil(plan.ticks / len(levels) / plan.run_ticks),
        min(len(bots), plan.ticks // len(levels) // _WORTHWHILE_TICKS),
    )
    count = min(plan.ticks, rounds * len(levels))
    shares = []
    for number in range(count):
        round_, column = divmod(number, len(levels))
        ticks = plan.ticks // count + (number < plan.ticks % count)
        shares.append(Share(number, levels[column], bots[(round_ + column) % len(bots)], ticks))
    return shares
