"""The CPU time of a tick or a drawing of each game in two checkouts, in turns: tick|draw OLD NEW.

Each checkout plays in a process of its own, which runs this file and imports nothing of its folder.
"""

import json
import os
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

_TURNS, _TICKS_IN_A_TURN = 30, 100


def _play(name: str, work: str) -> None:
    """For each line of input, play a turn and print its seconds. The bot's thinking is left out."""
    import ecsarcade
    from ecsarcade.simulation.bots import Bot

    game, sim = ecsarcade.load(name), None
    renderer = ecsarcade.Renderer(game)
    for _ in sys.stdin:
        seconds = 0.0
        for _tick in range(_TICKS_IN_A_TURN):
            if sim is None or sim.world.status != "playing":
                sim, bot = ecsarcade.Simulation(game, 1, game.about["bot"].level), Bot(game, 1)
            input_, began = bot.decide(sim.world), time.process_time()
            sim.advance(input_)
            if work == "draw":
                began = time.process_time()
                renderer.draw(sim)
            seconds += time.process_time() - began
        print(seconds, flush=True)


def _microseconds(name: str, work: str, checkouts: list[str]) -> list[float]:
    command, totals = [sys.executable, "-P", __file__, "--play", name, work], [0.0] * len(checkouts)
    with ExitStack() as stack:
        start = partial(
            subprocess.Popen, command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        players = [
            stack.enter_context(start(env=os.environ | {"PYTHONPATH": c})) for c in checkouts
        ]
        for _ in range(_TURNS):
            for index, player in enumerate(players):
                assert player.stdin and player.stdout
                player.stdin.write("\n")
                player.stdin.flush()
                totals[index] += float(player.stdout.readline())
    return [1e6 * total / (_TURNS * _TICKS_IN_A_TURN) for total in totals]


if __name__ == "__main__":
    if sys.argv[1] == "--play":
        _play(*sys.argv[2:])
    else:
        work, *checkouts = sys.argv[1:]
        games = sorted(Path(checkouts[0]).glob("content/*/game.yaml"))
        names = [file.parent.name for file in games]
        print(json.dumps({name: _microseconds(name, work, checkouts) for name in names}))
