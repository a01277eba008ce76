"""The `grid_mover` component as columns, and the pace that they give."""

import hashlib
from typing import Any

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import RATE, Columns, Floats, Rows, column
from ecsarcade.core.entity import Entity

#: How much of the wait for the next step has passed. What is left over carries on.
PROGRESS = column("grid_progress", only_with="grid_mover")
#: A new mover that does not cruise has no wait before its first step.
READY = 1.0
DUE = 1 - 1e-9
_MOST_STEPS = 32.0  # of one mover in one tick

EVERY = column("grid_every", hashed=False, only_with="grid_mover")
#: A number that is the same for movers with the same `blocked_by`, and 0 if that is empty.
BARRIERS = column("grid_barriers", hashed=False, only_with="grid_mover")
#: A bit for each of these fields that is true, or is not empty.
MANNERS = column("grid_manners", hashed=False, only_with="grid_mover")
_MANNERS = "active", "cruise", "controls", "patient", "reverse", "glide", "pushes"
ACTIVE, CRUISES, HAS_CONTROLS, PATIENT, REVERSES, GLIDES, PUSHES = (1 << bit for bit in range(7))
#: Above those bits is its `queue`.
QUEUE_SHIFT = len(_MANNERS)


def columns_of(_world: object, mover: dict[str, Any] | None) -> dict[int, float]:
    if mover is None:
        return {EVERY: 0.0, BARRIERS: 0.0, MANNERS: 0.0}
    kinds = mover["blocked_by"]
    bits = sum(1 << bit for bit, name in enumerate(_MANNERS) if mover[name])
    code = hashlib.blake2b("\0".join(kinds).encode(), digest_size=6).digest()
    return {
        EVERY: mover["every"],
        BARRIERS: float(int.from_bytes(code, "big")) if kinds else 0.0,
        MANNERS: float(bits | int(mover["queue"]) << QUEUE_SHIFT),
    }


def manners_of(columns: Columns, rows: Rows) -> Rows:
    return columns.arrays[MANNERS].take(rows).astype(np.intp)


def pace_of(entity: Entity) -> float:
    """Steps in this tick."""
    cells, row = entity.cells, entity.row
    pace: float = cells[RATE][row] * DT / cells[EVERY][row]
    return pace if pace < _MOST_STEPS else _MOST_STEPS


def paces_of(columns: Columns, rows: Rows) -> Floats:
    arrays = columns.arrays
    paces: Floats = arrays[RATE].take(rows) * DT / arrays[EVERY].take(rows)
    return np.minimum(paces, _MOST_STEPS, out=paces)


def seconds_to_step(entity: Entity) -> float:
    left: float = (1 - entity.cells[PROGRESS][entity.row]) * entity.parts["grid_mover"]["every"]
    return max(0.0, left)
