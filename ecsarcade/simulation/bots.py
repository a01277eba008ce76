"""Automatic players. Each gives the input of the next tick, and leaves the world as it is."""

import random

from ecsarcade.core.controls import Input
from ecsarcade.core.game import Game
from ecsarcade.core.world import World


class RandomBot:
    """Holds a few controls for a while, then others, from a random stream of its own."""

    def __init__(self, game: Game, seed: int) -> None:
        self._random = random.Random(f"bot {seed}")
        self._controls = [c for c in game.vocabulary.names["control"] if c[:3] in ("p1_", "p2_")]
        self._input = Input()
        self._ticks_left = 0

    def decide(self, world: World) -> Input:
        self._ticks_left -= 1
        if self._ticks_left <= 0:
            dice, (left, top, right, bottom) = self._random, world.field
            self._ticks_left = dice.randint(2, 30)
            held = frozenset(control for control in self._controls if dice.random() < 0.35)
            spot = dice.uniform(left, right), dice.uniform(top, bottom)
            self._input = Input(held, spot if dice.random() < 0.2 else None)
        return self._input


class Bot(RandomBot):
    """Follows the game's `bot`, and plays at random if it declares none."""

    def decide(self, world: World) -> Input:
        strategy = world.game.about["bot"]
        if strategy is None:
            return super().decide(world)
        decided: Input = strategy.decide(world)
        return decided
