import json

import ecsarcade
from tests.games.pang_bots.runs import WINS, solve

game = ecsarcade.load("pang")
lines = [f'"stage_{n}": {json.dumps(solve(game, f"stage_{n}"))}' for n in range(1, 6)]
WINS.write_text('{"format": 1, "wins": {\n' + ",\n".join(lines) + "\n}}\n", encoding="utf-8")
