"""Whole stages, played by the bots, and the wins that were recorded."""

import itertools
import json
import random
import re
from pathlib import Path

import ecsarcade
from ecsarcade.gameplay.walker.columns import GROUNDED
from tests.games.pang_bots.hunter import Dodger

UNHURT = Path(__file__).with_name("unhurt.yaml")
WINS = Path(__file__).with_name("wins.json")
STAGES = [f"stage_{number}" for number in range(1, 51)]
_CONTROLS = {name[0]: name for name in ("left", "right", "up", "down", "fire")}
_SAVE_EVERY, _PATIENCE = 30, 600  # ticks


def phase(sim):
    return sim.world.level_vars["phase"]


def play(sim, bot):
    """Until the stage is cleared or failed."""
    while phase(sim) == "playing":
        sim.step(bot.decide())


def recorded_wins():
    """By stage, words such as `12fl`: fire and left are held for 12 ticks."""
    return json.loads(WINS.read_text("utf-8"))["wins"]


def play_back(sim, words):
    for ticks, letters in re.findall(r"(\d+)([a-z]*)", words):
        for _ in range(int(ticks)):
            sim.step([_CONTROLS[letter] for letter in letters])


def solve(game, level, attempts=8):
    """A win with no life lost, or None. A search can end in a trap, so it starts afresh."""
    searches = (_search(game, level, random.Random(f"{level} {n}")) for n in range(attempts))
    return next(filter(None, searches), None)


def _search(game, level, dice, most_ticks=60_000):
    """After a touch or a lull it backs up, further each time."""
    inputs, best, setbacks = [], 0, 0
    with ecsarcade.Simulation(game, level=level) as sim:
        saves, bot = [(0, sim.snapshot())], Dodger(sim.world, dice)
        score, scored_at = 0, 0
        for _ in range(most_ticks):
            inputs.append(bot.decide())
            sim.step(inputs[-1])
            if phase(sim) == "cleared":
                return _words(inputs)
            if sim.world.game_vars["score"] != score:
                score, scored_at = sim.world.game_vars["score"], len(inputs)
            is_lull = len(inputs) - scored_at > _PATIENCE
            if phase(sim) == "failed" or is_lull:
                best, setbacks = (score, 0) if score > best else (best, setbacks + 1)
                back = dice.randint(1, 2 + setbacks // 2) + is_lull * _PATIENCE // _SAVE_EVERY // 2
                del saves[max(1, len(saves) - back) :]
                scored_at, snapshot = saves[-1]
                del inputs[scored_at:]
                sim.restore(snapshot)
                # Dodging alone would never dare some ladders.
                bold_from = scored_at + dice.randint(0, 120)
                bot = Dodger(sim.world, dice, range(bold_from, bold_from + dice.randint(-200, 400)))
            elif len(inputs) % _SAVE_EVERY == 0 and _stands(sim):
                saves.append((len(inputs), sim.snapshot()))
    return None


def _stands(sim):
    """A new bot would not know which way it was climbing."""
    me = sim.world.of_kind("player").entities[0]
    return me.cells[GROUNDED][me.row]


def _words(inputs):
    runs = itertools.groupby("".join(sorted(name[0] for name in held)) for held in inputs)
    return " ".join(f"{len(list(run))}{letters}" for letters, run in runs)
