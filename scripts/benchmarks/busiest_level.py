"""Names the level of a game whose first seconds take longest, as its bot plays them."""

import json
import sys

import ecsarcade
from ecsarcade.tools.profiler.players import BotPlayer
from ecsarcade.tools.profiler.runner import Plan, run

_TICKS = 300


def main(name: str, variables: dict[str, float]) -> None:
    game = ecsarcade.load(name)
    means = {
        level.name: run(BotPlayer(game, 0, level, variables), Plan(_TICKS)).report["total_ms"]
        for level in game.levels.values()
    }
    print(json.dumps({"level": max(means, key=means.__getitem__)}))


if __name__ == "__main__":
    main(sys.argv[1], json.loads(sys.argv[2]))
