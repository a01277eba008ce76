"""The bullets' frame: never profiled, profiled with all the bookkeeping, and no longer profiled."""

import json
import statistics
import time
from collections.abc import Callable

from ecsarcade.tools.profiler.probe import RENDER, Probe
from ecsarcade.tools.profiler.recording import Recording

from .scenes import WARM_UP_TICKS
from .speed import BULLETS
from .with_ecsarcade import Content

_TURNS, _FRAMES_IN_A_TURN = 40, 15


def _frame_of(mode: str) -> Callable[[], None]:
    scene, probe = Content("bullets.yaml", "bullet", BULLETS), Probe()
    world, recording = scene.sim.world, Recording(scene.sim.world)
    recording.index.begin(world, counts_placed=True)

    def plain() -> None:
        scene.tick()
        scene.draw()

    def profiled() -> None:
        probe.watch(scene.sim)
        began = probe.clock()
        scene.tick()
        probe.time(RENDER, scene.draw)
        recording.add(world, probe.take(), probe.clock() - began)

    for _ in range(WARM_UP_TICKS):
        (plain if mode == "never" else profiled)()
    if mode == "off":
        probe.release()
    return profiled if mode == "on" else plain


def _turn(frame: Callable[[], None]) -> float:
    seconds = []
    for _ in range(_FRAMES_IN_A_TURN):
        began = time.perf_counter()
        frame()
        seconds.append(time.perf_counter() - began)
    return statistics.median(seconds)


def main() -> None:
    frames = {mode: _frame_of(mode) for mode in ("on", "never", "off")}
    turns = [{mode: _turn(frame) for mode, frame in frames.items()} for _ in range(_TURNS)]
    added = {
        mode: 100 * statistics.median(turn[mode] / turn["never"] - 1 for turn in turns)
        for mode in ("on", "off")
    }
    print(json.dumps(added | {"frame_ms": 1000 * statistics.median(t["never"] for t in turns)}))


if __name__ == "__main__":
    main()
