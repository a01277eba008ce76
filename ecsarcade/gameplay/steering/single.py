"""Steers entities one by one, exactly as `Fleet` steers many."""

from functools import lru_cache
from math import fmod, sqrt

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import (
    CIRCLE,
    FORM,
    RATE,
    RESTING_HEADING,
    ROTATION,
    VX,
    VY,
    Cells,
    Rows,
    X,
    Y,
)
from ecsarcade.core.world import World
from ecsarcade.gameplay.steering.columns import (
    ACCELERATE,
    DRAG,
    DRAGS,
    FORCE_X,
    FORCE_Y,
    FORCED,
    HOME_RATE,
    HOMES,
    MAX_SPEED,
    MIN_SPEED,
    PACED,
    QUARRY,
    SPENT,
    SPIN,
    SPINS,
    STEPS,
    THRUST,
    THRUSTS,
    TICKS_TO_STEER,
    TIMED,
    TURN,
    TURN_COS,
    TURN_SIN,
    TURNS,
    WEAVE,
    WEAVE_PHASE,
    WEAVE_RATE,
    WEAVES,
    kinds_by_code,
)
from ecsarcade.maths import TO_DEGREES, TO_RADIANS, atan2, cos_radians, cos_sin, exp
from ecsarcade.physics import shapes
from ecsarcade.physics.nearest import nearest
from ecsarcade.physics.ring import short_way
from ecsarcade.physics.sweeps import TURNED, Sweeps

_TURNING, _PACING = TURNS | WEAVES | HOMES, PACED | DRAGS
_decay = lru_cache(maxsize=64)(exp)  # a game has few drags


def steer_each(world: World, rows: Rows) -> None:
    """Those of some rows that take a step and still steer."""
    cells, sweeps = world.columns.cells, world.resource(Sweeps)
    ticks_left, rates, rotations = cells[TICKS_TO_STEER], cells[RATE], cells[ROTATION]
    for row in rows.tolist():
        if not (ticks_left[row] > SPENT and (rate := rates[row]) > 0.0):
            continue
        if (steps := int(cells[STEPS][row])) & TIMED:
            ticks_left[row] -= rate
        if steps & SPINS:
            turn = cells[SPIN][row] * (rate * DT)
            rotations[row] = fmod(rotations[row] + turn, 360.0)
            if sweeps.is_on:
                cells[TURNED][row] += turn
                sweeps.is_active = True
            if cells[FORM][row] > CIRCLE:
                shapes.refresh(world.by_row[row])
            if steps == SPINS and cells[VX][row] and cells[VY][row]:
                continue
        _bend(world, row, steps, rate)


def _bend(world: World, row: int, steps: int, rate: float) -> None:
    """The steps that change its velocity."""
    cells = world.columns.cells
    span, vx, vy = rate * DT, cells[VX][row], cells[VY][row]
    if steps & _TURNING == TURNS and rate == 1.0 and (vx or vy):
        cos, sin = cells[TURN_COS][row], cells[TURN_SIN][row]
        vx, vy = vx * cos - vy * sin, vx * sin + vy * cos
    elif steps & _TURNING:
        degrees = cells[TURN][row] * span
        if steps & WEAVES:
            degrees += _weaving(cells, row, span)
        if steps & HOMES:
            degrees += _homing(world, row, span)
        degrees = degrees * TO_RADIANS * TO_DEGREES
        if vx or vy:
            cos, sin = cos_sin(degrees)
            vx, vy = vx * cos - vy * sin, vx * sin + vy * cos
        elif degrees:
            cells[RESTING_HEADING][row] += degrees
    if steps & FORCED:
        vx, vy = vx + cells[FORCE_X][row] * span, vy + cells[FORCE_Y][row] * span
    if steps & THRUSTS:
        cos, sin = cos_sin(cells[ROTATION][row] * TO_RADIANS * TO_DEGREES)
        gain = cells[THRUST][row] * span
        vx, vy = vx + gain * cos, vy + gain * sin
    speed = sqrt(vx * vx + vy * vy)
    if steps & _PACING or not speed:
        wanted = speed + cells[ACCELERATE][row] * span
        if steps & DRAGS:
            wanted *= _decay(-cells[DRAG][row] * span)
        if wanted < (least := cells[MIN_SPEED][row]):
            wanted = least
        if wanted > (most := cells[MAX_SPEED][row]):
            wanted = most
        # One that stops keeps its heading, and one that starts from rest leaves along it.
        if not (speed and wanted):
            heading = cells[RESTING_HEADING][row] = _heading(cells, row, vx, vy) * TO_DEGREES
            (vx, vy), speed = cos_sin(heading), 1.0
        wanted /= speed
        vx, vy = vx * wanted, vy * wanted
    cells[VX][row], cells[VY][row] = vx + 0.0, vy + 0.0


def _heading(cells: Cells, row: int, vx: float, vy: float) -> float:
    """In radians."""
    return (atan2(vy, vx) if vx or vy else float(cells[RESTING_HEADING][row])) * TO_RADIANS


def _weaving(cells: Cells, row: int, span: float) -> float:
    before = cells[WEAVE_PHASE][row]
    after = cells[WEAVE_PHASE][row] = before + cells[WEAVE_RATE][row] * span
    half_step = (after - before) / 2
    was_off = cos_radians(before - half_step) if before else 0.0
    swing: float = cells[WEAVE][row] * (cos_radians(after - half_step) - was_off)
    return swing


def _homing(world: World, row: int, span: float) -> float:
    cells = world.columns.cells
    kind = world.game.derive(kinds_by_code, kinds_by_code).get(cells[QUARRY][row])
    x, y = cells[X][row], cells[Y][row]
    prey = None if kind is None else nearest(world, kind, x, y, world.by_row[row])
    dx, dy = (0.0, 0.0) if prey is None else short_way(world, (x, y), prey.position)
    if not (dx or dy):
        return 0.0
    bearing = atan2(dy, dx) * TO_RADIANS
    wanted = (bearing - _heading(cells, row, cells[VX][row], cells[VY][row])) * TO_DEGREES
    most: float = cells[HOME_RATE][row] * span
    return min(max((wanted + 180) % 360 - 180, -most), most)
