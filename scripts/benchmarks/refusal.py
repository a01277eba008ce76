"""Runs one runaway until it is refused, and prints the time and memory that took."""

import json
import sys
import time
from pathlib import Path

import ecsarcade

from .memory import peak_bytes
from .runaways import RUNAWAYS

if __name__ == "__main__":
    path = Path("runaway.yaml")
    path.write_text(RUNAWAYS[sys.argv[1]][0], encoding="utf-8")
    began = time.perf_counter()
    try:
        with ecsarcade.Simulation(ecsarcade.load(path)) as sim:
            for _ in range(10_000):
                sim.step()
    except ecsarcade.ContentError:
        print(
            json.dumps(
                {"seconds": time.perf_counter() - began, "megabytes": (peak_bytes() or 0) / 1e6}
            )
        )
    else:
        sys.exit("it was not refused")
