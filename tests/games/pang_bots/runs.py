"""Whole stages, played by the bots."""

import itertools
import random
from pathlib import Path

import ecsarcade
from tests.games.pang_bots.hunter import Dodger

UNHURT = Path(__file__).with_name("unhurt.yaml")
WINS = Path(__file__).with_name("wins.json")


def play(sim, bot):
    """Until the stage is cleared or failed. Returns the controls of each tick."""
    inputs = []
    while sim.world.level_vars["phase"] == "playing":
        inputs.append(bot.decide())
        sim.step(inputs[-1])
    return inputs


def solve(game, level, tries=200):
    """A win with no help, as [ticks, controls] pairs. After a touch, it backs up and retries."""
    dice, seeds = random.Random(level), {}
    for _ in range(tries):
        with ecsarcade.Simulation(game, level=level) as sim:
            inputs = play(sim, Dodger(sim.world, seeds))
            if sim.world.level_vars["phase"] == "cleared":
                runs = itertools.groupby(" ".join(sorted(held)) for held in inputs)
                return [[len(list(run)), held] for held, run in runs]
        back = max(0, len(inputs) - dice.randint(40, 400))
        seeds = {tick: seed for tick, seed in seeds.items() if tick < back} | {back: dice.random()}
    raise SystemExit(f"found no win for {level} in {tries} tries")
