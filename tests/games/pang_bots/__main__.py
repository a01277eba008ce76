import json
import sys

import ecsarcade
from tests.games.pang_bots.runs import STAGES, WINS, phase, play_back, recorded_wins, solve

game, wins = ecsarcade.load("pang"), recorded_wins()
for stage in sys.argv[1:] or STAGES:
    with ecsarcade.Simulation(game, level=stage) as sim:
        play_back(sim, wins.get(stage, ""))
        if phase(sim) == "cleared" and sim.world.game_vars["lives"] >= 4:
            continue
    words = solve(game, stage)
    print(stage, "is recorded" if words else "was not won", flush=True)
    if words:
        wins[stage] = words
        in_order = {name: wins[name] for name in STAGES if name in wins}
        WINS.write_text(json.dumps({"format": 2, "wins": in_order}, indent=0) + "\n", "utf-8")
