"""Writes the values of a crowd's tweens that do more than fill a column of their own."""

from typing import Any

import numpy as np

from ecsarcade.core.columns import ROTATION, Floats, Mask, Rows
from ecsarcade.core.leading import LeadingField, mark_as_led
from ecsarcade.core.parts import FIELD_LAG, LAG
from ecsarcade.core.world import World
from ecsarcade.crowds.colors import codes_of
from ecsarcade.physics.sweeps import TURNED, Sweeps, swept_part
from ecsarcade.physics.turned_extents import refresh_turned

_PLACE_VALUES = np.array([[65536.0], [256.0], [1.0]])  # of red, green and blue in a colour's code


def blended_codes(starts: Floats, goals: Floats, shares: Floats) -> Any:
    """`colors.blended`, for the codes of colours."""
    first, last = (np.floor(codes / _PLACE_VALUES) % 256.0 for codes in (starts, goals))
    return codes_of("rgb", *(first + (last - first) * np.minimum(np.maximum(shares, 0.0), 1.0)))


def lead(world: World, field: LeadingField, rows: Rows, values: Floats, glides: Mask) -> None:
    arrays = world.columns.arrays
    if field.reshapes:
        world.resource(Sweeps).note_gliding_radii(rows[glides])
    for column, numbers in field.writes(world, rows, [values]):
        arrays[column][rows] = numbers
    arrays[LAG][rows] = FIELD_LAG
    mark_as_led(world.columns, rows, field)


def turn(world: World, rows: Rows, degrees: Floats, glides: Mask) -> None:
    """`shape.turn_to`, for those that take a step."""
    columns, sweeps = world.columns, world.resource(Sweeps)
    arrays = columns.arrays
    if sweeps.is_on:
        turns = degrees - arrays[ROTATION].take(rows)
        arrays[TURNED][rows] += np.where(glides, turns, swept_part(turns))
        sweeps.is_active = True
    arrays[ROTATION][rows] = degrees
    refresh_turned(columns, rows)
