"""The CPU time of a tick of the horde, once it has closed in."""

import json
import time
from pathlib import Path

import ecsarcade

_TICKS = 300


def main() -> None:
    with ecsarcade.Simulation(ecsarcade.load(Path(__file__).with_name("horde.yaml"))) as sim:
        for _ in range(_TICKS):
            sim.step()
        began = time.process_time()
        for _ in range(_TICKS):
            sim.step()
        print(json.dumps({"tick_ms": 1000 * (time.process_time() - began) / _TICKS}))


if __name__ == "__main__":
    main()
