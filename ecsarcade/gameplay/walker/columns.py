"""A walker's fields as columns, and what it remembers from tick to tick."""

import math
from dataclasses import dataclass
from typing import Any

from ecsarcade.core.columns import column
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.maths import tan
from ecsarcade.physics.columns import SELF_GUIDED
from ecsarcade.physics.pieces import Piece

UNSTEADY = math.inf
UNFITTED = -1.0
_COPIES: dict[str, int] = {}


def _column(name: str, default: float = 0.0, hashed: bool = True) -> int:
    return column(f"walker_{name}", default, hashed=hashed, only_with="walker")


def _copy(name: str) -> int:
    """A column that holds a field of the component."""
    _COPIES[name] = _column(name, hashed=False)
    return _COPIES[name]


# Columns that are read together are declared together, so that one NumPy call fetches them.
GROUNDED, CLIMBING = _column("grounded"), _column("climbing")
STEP, TURN = _copy("step"), _column("turn", hashed=False)
#: It drops through one-way platforms in this tick.
DROPS = _column("drops")
#: The most that it climbs for each pixel that it walks.
STEEPEST, ANIMATE = _column("steepest", hashed=False), _copy("animate")
GROUND_ROW = _column("ground_row", -1.0, hashed=False)
#: Where it is steered: down and right, each from -1 to 1.
WISH_Y, WISH_X = _column("wish_y"), _column("wish_x")
FACING = _column("facing", 1.0)
CONTROLS, CLIMB, DIRECTION = _copy("controls"), _copy("climb"), _copy("direction")
SPEED, FALL_SPEED = _copy("speed"), _column("fall_speed", hashed=False)
ACCELERATION, AIR_CONTROL = _copy("acceleration"), _copy("air_control")
CLIMB_SPEED = _copy("climb_speed")
#: What it last stood or climbed on. The field's floor has the id 0 and the row -1.
GROUND_ID, GROUND_IS_ONE_WAY = _column("ground_id"), _column("ground_is_one_way")
#: Its `Troubles` are not empty.
TROUBLED = _column("troubled")
#: Seconds left in which it may still jump, and in which an early press still counts.
GRACE, BUFFER = _column("grace"), _column("buffer")
#: It rises from a press that is still held, so letting go cuts the jump short.
BOOSTED = _column("boosted")
#: It has taken a step. One that is placed on the ground does not land.
STARTED = _column("started")
#: While its vx is this, steering has nothing to do but limit its fall. Else it is `UNSTEADY`.
STEADY_VX = _column("steady_vx", UNSTEADY, hashed=False)
#: The half size of the box that it walks with, and how far below its position that box's centre
#: is. `fitting` keeps them up with its shape.
FIT_WIDTH = _column("fit_width", UNFITTED, hashed=False)
FIT_HEIGHT, DIP = _column("fit_height", hashed=False), _column("dip", hashed=False)
FIT = slice(FIT_WIDTH, FIT_HEIGHT + 1)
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
        return dict.fromkeys((SELF_GUIDED, GROUND_IS_ONE_WAY, DIP, *_FORGOTTEN), 0.0) | {
            GROUND_ROW: -1.0,
            FIT_WIDTH: UNFITTED,
        }
    values = {index: float(walker[name]) for name, index in _COPIES.items()}
    values[STEEPEST], values[TURN] = tan(walker["slope"]) + 1e-6, TURNS[walker["turn"]]
    values[FALL_SPEED] = walker["fall_speed"] or math.inf
    values[SELF_GUIDED], values[STEADY_VX] = 1.0, UNSTEADY
    return values


def ground_of(world: World, row: int) -> Entity | None:
    """None if that was the field's floor, or has been destroyed."""
    columns = world.columns
    ground_row = int(columns.cells[GROUND_ROW][row])
    if ground_row < 0 or columns.id_of[ground_row] != columns.cells[GROUND_ID][row]:
        return None
    return world.by_row[ground_row]


def stand_on(entity: Entity, piece: Piece) -> None:
    cells, row, ground = entity.cells, entity.row, piece.entity
    cells[GROUND_ID][row] = 0.0 if ground is None else ground.id
    cells[GROUND_ROW][row] = -1.0 if ground is None else ground.row
    cells[GROUND_IS_ONE_WAY][row] = piece.one_way
