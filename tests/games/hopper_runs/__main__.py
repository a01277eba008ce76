import json
import sys

import ecsarcade
from tests.games.hopper_runs.moves import WINS, recorded_wins
from tests.games.hopper_runs.planner import plan

game, wins = ecsarcade.load("hopper"), recorded_wins()
for level in sys.argv[1:] or list(game.levels)[1:]:
    wins[level] = plan(game, level)
    lines = [
        f'"{name}": {json.dumps(",".join(wins[name]))}' for name in game.levels if name in wins
    ]
    WINS.write_text('{"format": 1, "wins": {\n' + ",\n".join(lines) + "\n}}\n", encoding="utf-8")
