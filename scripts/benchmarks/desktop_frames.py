"""Plays the input of a replay of Pang at 60 frames a second, in a `window` or `offscreen`."""

import gc
import json
import statistics
import sys
import time
from pathlib import Path

import pygame

import ecsarcade
from ecsarcade.core.clock import DT
from ecsarcade.frontend.audio import Mixer
from ecsarcade.frontend.shell.display import Offscreen
from ecsarcade.frontend.shell.recorder import RunRecorder
from ecsarcade.frontend.shell.run import Start
from ecsarcade.frontend.shell.session import Session
from ecsarcade.frontend.shell.window import Window
from ecsarcade.storage import UserData
from ecsarcade.storage.replays import read_replay

_MENU_FRAMES = 180  # about as many as the page had, in which to compile rules


def main() -> None:
    game, replay, recorder = ecsarcade.load("pang"), read_replay(Path(sys.argv[1])), RunRecorder()
    gc.freeze()
    gc.set_threshold(2_000, 10, 5)
    times, held = [], frozenset[str]()
    if is_shown := sys.argv[2] == "window":
        window = Window.open(game.size, game.title, renderer="software")
    else:
        window = Window(Offscreen(game.size, "software"), UserData(), Mixer())
    with window:
        start = Start(replay.seed, str(replay.origin.level), replay.vars)
        session = Session(window, game, start, [recorder])
        window.push(session)
        for _ in range(_MENU_FRAMES):
            session.prepare()
        for input_ in replay.inputs:
            for control in held ^ input_.held:
                window.devices.touch(control, control in input_.held)
            held, began = input_.held, time.perf_counter()
            if is_shown:
                pygame.event.clear()
            window.update(DT + 1e-9)
            window.draw()
            session.prepare()
            times.append(time.perf_counter() - began)
            time.sleep(max(0.0, DT - times[-1]))
        if not recorder.replay or recorder.replay.final_hash != replay.final_hash:
            sys.exit("the run went otherwise than in the browser")
    print(json.dumps({"mean_ms": 1000 * statistics.mean(times[1:])}))


if __name__ == "__main__":
    main()
