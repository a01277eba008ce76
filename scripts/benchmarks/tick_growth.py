"""The CPU time of a scene's tick at a count, and at ten times that, in turns: SCENE COUNT."""

import json
import sys
import time
from pathlib import Path

import ecsarcade

_TICKS = 20


def main(scene: str, count: str) -> None:
    game = ecsarcade.load(Path(__file__).with_name(f"{scene}.yaml"))
    sizes = {"small_ms": int(count), "large_ms": 10 * int(count)}
    sims = {key: ecsarcade.Simulation(game, vars={"count": size}) for key, size in sizes.items()}
    times = dict.fromkeys(sims, 0.0)
    for sim in sims.values():
        sim.step()  # rules are compiled when they first run
    for _ in range(_TICKS):
        for key, sim in sims.items():
            began = time.process_time()
            sim.step()
            times[key] += 1000 * (time.process_time() - began) / _TICKS
    print(json.dumps(times))


if __name__ == "__main__":
    main(*sys.argv[1:])
