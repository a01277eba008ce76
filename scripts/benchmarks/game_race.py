"""The CPU time of some work on each game, in two checkouts that take turns: WORK OLD NEW.

WORK is tick, draw, or present: putting a frame into a window of 3840 by 2160, short of the flip.
Each checkout plays in a process of its own, which runs this file and imports nothing of its folder.
"""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Any

_TURNS = 30
_TICKS_IN_A_TURN = {"tick": 100, "draw": 100, "present": 10}


def _presenter(size: tuple[int, int]) -> Callable[[Any], None]:
    import pygame

    from ecsarcade.frontend.shell.viewport import Viewport

    window = pygame.Surface((3840, 2160), 0, 32)
    viewport: Any = Viewport.fit(size, window.get_rect())

    def as_first_released(picture: pygame.Surface) -> None:
        window.fill("black")
        viewport.show(picture, window)

    if hasattr(viewport, "show"):
        return as_first_released
    from ecsarcade.frontend.drawing.software_canvas import SoftwareCanvas

    canvas = SoftwareCanvas(window)

    def present(picture: pygame.Surface) -> None:
        canvas.begin(window)
        canvas.show_picture(picture, viewport.rect)
        canvas.finish()

    return present


def _play(name: str, work: str) -> None:
    """For each line of input, play a turn and print its seconds. The bot's thinking is left out."""
    import ecsarcade
    from ecsarcade.simulation.bots import Bot

    game, sim = ecsarcade.load(name), None
    renderer, present = ecsarcade.Renderer(game), _presenter(game.size)
    for _ in sys.stdin:
        seconds = 0.0
        for _tick in range(_TICKS_IN_A_TURN[work]):
            if sim is None or sim.world.status != "playing":
                sim, bot = ecsarcade.Simulation(game, 1, game.about["bot"].level), Bot(game, 1)
            input_, began = bot.decide(sim.world), time.process_time()
            sim.advance(input_)
            if work == "draw":
                began = time.process_time()
                renderer.draw(sim)
            elif work == "present":
                picture, began = renderer.draw(sim), time.process_time()
                present(picture)
            seconds += time.process_time() - began
        print(seconds, flush=True)


def _microseconds(name: str, work: str, checkouts: list[str]) -> list[float]:
    command, totals = [sys.executable, "-P", __file__, "--play", name, work], [0.0] * len(checkouts)
    with ExitStack() as stack:
        start = partial(
            subprocess.Popen, command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )
        quiet = os.environ | {"PYGAME_HIDE_SUPPORT_PROMPT": "1"}
        players = [stack.enter_context(start(env=quiet | {"PYTHONPATH": c})) for c in checkouts]
        for _ in range(_TURNS):
            for index, player in enumerate(players):
                assert player.stdin and player.stdout
                player.stdin.write("\n")
                player.stdin.flush()
                totals[index] += float(player.stdout.readline())
    return [1e6 * total / (_TURNS * _TICKS_IN_A_TURN[work]) for total in totals]


if __name__ == "__main__":
    if sys.argv[1] == "--play":
        _play(*sys.argv[2:])
    else:
        work, *checkouts = sys.argv[1:]
        games = sorted(Path(checkouts[0]).glob("content/*/game.yaml"))
        names = [file.parent.name for file in games]
        print(json.dumps({name: _microseconds(name, work, checkouts) for name in names}))
