"""The `steering` component as columns."""

import math
import zlib
from typing import Any

from ecsarcade.core.clock import DT, ticks
from ecsarcade.core.columns import column
from ecsarcade.core.game import Game
from ecsarcade.maths import TO_DEGREES, TO_RADIANS, cos_sin


def _column(name: str, default: float = 0.0, hashed: bool = True) -> int:
    return column(f"steering_{name}", default, hashed=hashed, only_with="steering")


NUMBERS = {
    name: _column(name)
    for name in ("accelerate", "drag", "min_speed", "turn", "spin", "thrust", "home_rate", "weave")
}
ACCELERATE, DRAG, MIN_SPEED, TURN, SPIN, THRUST, HOME_RATE, WEAVE = NUMBERS.values()
FORCE_X, FORCE_Y = _column("force_x"), _column("force_y")
MAX_SPEED = _column("max_speed", math.inf)
#: The code of the kind that it homes on, or 0.
QUARRY = _column("quarry")
WEAVE_RATE, WEAVE_PHASE = _column("weave_rate"), _column("weave_phase")
TICKS_TO_STEER = _column("ticks_left")
#: With no more ticks left than this, it has stopped steering.
SPENT = 1e-9
#: The code of the kind that it keeps away from, and how far; or 0.
SHUNNED, SPACING = _column("shunned"), _column("spacing")
#: Of its `turn` in one whole tick.
TURN_COS, TURN_SIN = _column("turn_cos", 1.0, hashed=False), _column("turn_sin", hashed=False)
#: The steps that it asks for, as the sum of these bits. The dearest come last.
STEPS = _column("steps", hashed=False)
TIMED, TURNS, FORCED, PACED, SPINS, DRAGS, THRUSTS, WEAVES, HOMES = (1 << bit for bit in range(9))


def _code(kind: str) -> float:
    """A number for a kind that no other content can shift, so that columns outlive a reload."""
    return float(zlib.crc32(kind.encode()) + 1)


def kinds_by_code(game: Game) -> dict[float, str]:
    """Get it with `game.derive`."""
    return {_code(kind): kind for kind in game.vocabulary.names["kind"]}


def columns_of(steering: dict[str, Any]) -> dict[int, float]:
    values = {index: steering[name] for name, index in NUMBERS.items()}
    seconds, top_speed, kind = steering["duration"], steering["max_speed"], steering["home"]
    values[FORCE_X], values[FORCE_Y] = force = steering["force"]
    values[MAX_SPEED] = math.inf if top_speed is None else top_speed
    values[QUARRY] = 0.0 if kind is None else _code(kind)
    shunned, values[SPACING] = steering["separate"] or (None, 0.0)
    values[SHUNNED] = 0.0 if shunned is None else _code(shunned)
    values[WEAVE_RATE] = math.tau / steering["weave_period"]
    values[TICKS_TO_STEER] = math.inf if seconds is None else float(ticks(seconds))
    turn = values[TURN]
    values[TURN_COS], values[TURN_SIN] = (
        cos_sin(turn * DT * TO_RADIANS * TO_DEGREES) if turn else (1.0, 0.0)
    )
    values[STEPS] = float(
        (seconds is not None and TIMED)
        + (turn and TURNS)
        + (any(force) and FORCED)
        + ((values[ACCELERATE] or values[MIN_SPEED] or top_speed is not None) and PACED)
        + (values[SPIN] and SPINS)
        + (values[DRAG] and DRAGS)
        + (values[THRUST] and THRUSTS)
        + (values[WEAVE] and WEAVES)
        + (kind is not None and HOMES)
    )
    return values
