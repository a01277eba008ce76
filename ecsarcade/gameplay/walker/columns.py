"""A walker's fields as columns, and what it remembers from tick to tick."""

from dataclasses import dataclass
from typing import Any

from ecsarcade.core.columns import column
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.maths import tan
from ecsarcade.physics.columns import SELF_GUIDED


def _column(name: str, default: float = 0.0, hashed: bool = True) -> int:
    return column(f"walker_{name}", default, hashed=hashed, only_with="walker")


GROUNDED, CLIMBING, FACING = _column("grounded"), _column("climbing"), _column("facing", 1.0)
#: Seconds left in which it may still jump, and in which an early press still counts.
GRACE, BUFFER = _column("grace"), _column("buffer")
#: It rises from a press that is still held, so letting go cuts the jump short.
BOOSTED = _column("boosted")
#: Where it is steered: right and down, each from -1 to 1.
WISH_X, WISH_Y = _column("wish_x"), _column("wish_y")
#: It drops through one-way platforms in this tick.
DROPS = _column("drops")
#: It has taken a step. One that is placed on the ground does not land.
STARTED = _column("started")
#: Its `Troubles` are not empty.
TROUBLED = _column("troubled")
#: What it last stood or climbed on. The field's floor has the id 0 and the row -1.
GROUND_ID, GROUND_ROW = _column("ground_id"), _column("ground_row", -1.0, hashed=False)
GROUND_IS_ONE_WAY = _column("ground_is_one_way")

_COPIED = {
    name: _column(name, hashed=False)
    for name in (
        *("speed", "acceleration", "air_control", "fall_speed", "direction", "climb"),
        *("controls", "climb_speed", "step", "animate"),
    )
}
SPEED, ACCELERATION, AIR_CONTROL, FALL_SPEED, DIRECTION, CLIMB, *_OTHERS = _COPIED.values()
CONTROLS, CLIMB_SPEED, STEP, ANIMATE = _OTHERS
#: The most that it climbs for each pixel that it walks.
STEEPEST = _column("steepest", hashed=False)
TURN = _column("turn", hashed=False)
TURNS = {"never": 0.0, "walls": 1.0, "ledges": 2.0}
AT_LEDGES = TURNS["ledges"]
GRIP = column("grip", 1.0, hashed=False, only_with="surface")

_FORGOTTEN = (GROUNDED, CLIMBING, WISH_X, WISH_Y, DROPS, STARTED, TROUBLED, GROUND_ID)


@dataclass(slots=True)
class Troubles:
    """The bumps, ledge and squeeze of its last tick, so that one that lasts is told only once."""

    met: tuple[object, ...]


def walker_columns(world: World, walker: dict[str, Any] | None) -> dict[int, float]:
    if walker is None:
        return dict.fromkeys((SELF_GUIDED, *_FORGOTTEN), 0.0) | {GROUND_ROW: -1.0}
    values = {index: float(walker[name]) for name, index in _COPIED.items()}
    values[STEEPEST], values[TURN] = tan(walker["slope"]) + 1e-6, TURNS[walker["turn"]]
    values[SELF_GUIDED] = 1.0
    return values


def ground_of(world: World, row: int) -> Entity | None:
    """None if that was the field's floor, or has been destroyed."""
    columns = world.columns
    ground_row = int(columns.cells[GROUND_ROW][row])
    if ground_row < 0 or columns.id_of[ground_row] != columns.cells[GROUND_ID][row]:
        return None
    return world.by_row[ground_row]
