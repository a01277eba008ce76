"""A move takes the frog from one footing to the next: ground, a toadstool or rising air.

It is written as words. `r4 rj14 j` holds right for 4 ticks, right and jump for 14, and then jump
until the frog has a footing. `l` is left, and `-` is nothing.
"""

import json
from pathlib import Path
from string import digits

WINS = Path(__file__).with_name("wins.json")
CONTROLS = {"l": "left", "r": "right", "j": "fire"}
#: A leap must also succeed this many ticks early, and this many late.
SLACK = 3
THROWN_SPEED = 850  # only a toadstool sends the frog up so fast
LONGEST_FLIGHT = 240


def recorded_wins():
    wins = json.loads(WINS.read_text(encoding="utf-8"))["wins"]
    return {level: moves.split(",") for level, moves in wins.items()}


def frog_of(sim):
    return sim.world.of_kind("frog").first


def footing(sim):
    """The kind that the frog has, its state if it is hurt or home, or None in mid-air."""
    frog = frog_of(sim)
    (x, y), speed_down = frog.position, frog.velocity[1]
    if frog.state != "hopping":
        return frog.state
    if speed_down < -THROWN_SPEED:
        return "toadstool"
    if speed_down == 0:
        return "ground"
    for draft in sim.world.of_kind("updraft").entities:
        (across, down), (middle_x, middle_y) = draft.vars["size"], draft.position
        is_inside = abs(x - middle_x) < across / 2 and abs(y - middle_y) < down / 2
        if is_inside and draft.vars["blowing"] and speed_down < 0:
            return "air"
    return None


def make(sim, move, late=0):
    """Plays it, with its first word `late` ticks longer, and gives the footing that it ends on."""
    for word in move.split():
        letters = word.rstrip(digits)
        held = [CONTROLS[letter] for letter in letters.strip("-")]
        is_last = letters == word
        for _ in range(LONGEST_FLIGHT if is_last else int(word.removeprefix(letters)) + late):
            sim.step(held)
            reached = footing(sim)
            if reached in ("hurt", "home", "toadstool") or (reached and is_last):
                return reached
        late = 0
    return None


def is_leap(move, start):
    """Whether its timing matters: a jump, or steering after a toadstool's throw."""
    return "j" in move or start == "toadstool"


def has_slack(sim, before, move):
    """Whether a move that was just made from `before` ends as well early or late."""
    height = frog_of(sim).position[1]
    for late in (SLACK, -SLACK):
        sim.restore(before)
        reached = make(sim, move, late)
        is_level = abs(frog_of(sim).position[1] - height) < 30
        if reached in (None, "hurt") or not (is_level or reached in ("air", "home")):
            return False
    return True
