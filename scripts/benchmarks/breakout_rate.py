"""Steps a second of Breakout under random play, with the restarts that it causes."""

import json
import random
import sys
import time
from collections.abc import Callable
from typing import Any

import gymnasium

import ecsarcade
import ecsarcade.gym

Player = Callable[[int], None]
_HELD: tuple[list[str], ...] = ([], ["left"], ["right"])
_TURN = 500  # ticks


def _simulation() -> Player:
    game = ecsarcade.load("breakout")
    sim = ecsarcade.Simulation(game, level="classic")

    def play(choice: int) -> None:
        nonlocal sim
        sim.step(_HELD[choice])
        if sim.world.status != "playing":
            sim.close()
            sim = ecsarcade.Simulation(game, level="classic")

    return play


def _stepping(env: gymnasium.Env[Any, Any], actions: tuple[int, ...]) -> Player:
    env.reset(seed=0)

    def play(choice: int) -> None:
        _, _, terminated, truncated, _ = env.step(actions[choice])
        if terminated or truncated:
            env.reset()

    return play


def _gym() -> Player:
    entities = {"paddle": 1, "ball": 1, "block": 32}
    env = ecsarcade.gym.make("breakout", level="classic", entities=entities, frame_skip=1)
    return _stepping(env, tuple(map(env.action_names.index, ("none", "left", "right"))))


def _ale() -> Player:
    env = gymnasium.make("ale_py:ALE/Breakout-v5", frameskip=1, obs_type="ram")
    return _stepping(env, (1, 3, 2))  # fire, without which it never serves; left; right


def main(ticks: int) -> None:
    """They take short turns, so that a slow spell of the machine falls on all alike."""
    players = {"sim": _simulation(), "gym": _gym(), "ale": _ale()}
    seconds = dict.fromkeys(players, 0.0)
    choices = random.Random(0).choices(range(3), k=ticks)
    for first in range(0, ticks, _TURN):
        for who, play in players.items():
            began = time.perf_counter()
            for choice in choices[first : first + _TURN]:
                play(choice)
            seconds[who] += time.perf_counter() - began
    print(json.dumps({who: ticks / spent for who, spent in seconds.items()}))


if __name__ == "__main__":
    main(int(sys.argv[1]))
