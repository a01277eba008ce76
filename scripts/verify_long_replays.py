"""Records each bundled game's bot for five minutes, and verifies that in another process.

That process does without AVX and FMA, in glibc's maths and in NumPy, as an older processor would.
"""

import argparse
import itertools
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

import ecsarcade
from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.core.game import Game
from ecsarcade.loading.sources import bundled_games
from ecsarcade.simulation.bots import Bot, RandomBot
from ecsarcade.storage.replays import recording

_PLENTY = 999


def record_bot(game: Game, ticks: int, path: Path) -> bool:
    """From the first level that lasts so long; at random, if the game's bot wins too soon."""
    strategy = game.about["bot"]
    lives = {"lives": _PLENTY} if "lives" in game.vars else {}
    levels = [strategy and strategy.level, *game.levels]
    for player, level in itertools.product((Bot, RandomBot), levels):
        with ecsarcade.Simulation(game, 1, level, lives) as sim, recording(sim, path) as advance:
            bot = player(game, 1)
            while sim.world.tick < ticks and sim.world.status == "playing":
                advance(bot.decide(sim.world))
            if sim.world.tick == ticks:
                return True
    return False


def older_processor() -> dict[str, str]:
    """Environment variables that leave glibc and NumPy with their baseline instructions."""
    optional = np.show_config("dicts")["SIMD Extensions"].get("found", [])
    return {
        "GLIBC_TUNABLES": "glibc.cpu.hwcaps=-AVX2,-FMA",
        "NPY_DISABLE_CPU_FEATURES": " ".join(optional),
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*", default=list(bundled_games()))
    parser.add_argument("--minutes", type=float, default=5)
    parser.add_argument("--keep", type=Path, help="A folder for the replays.")
    parser.add_argument("--same-processor", action="store_true", help="Leave AVX and FMA on.")
    arguments = parser.parse_args()
    wanted, failures = round(arguments.minutes * 60 * TICKS_PER_SECOND), 0
    changes = {} if arguments.same_processor else older_processor()
    print("verifying under", " ".join(f"{k}='{v}'" for k, v in changes.items()) or "no change")
    with tempfile.TemporaryDirectory() as folder:
        for name in arguments.games:
            path = Path(arguments.keep or folder, f"{name}.replay")
            early = "" if record_bot(ecsarcade.load(name), wanted, path) else ", ended early"
            print(f"{name} ({path.stat().st_size:,} bytes{early}): ", end="", flush=True)
            command = [sys.executable, "-m", "ecsarcade", "replay", str(path), "--verify"]
            failures += (
                subprocess.run(command, check=False, env=os.environ | changes).returncode != 0
            )
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main())
