"""A circle's radius and an upright box's size, as fields that a crowd sets in columns alone."""

from functools import reduce
from operator import or_
from typing import Any

from ecsarcade.core.columns import BOX, CIRCLE, FORM, HALF_HEIGHT, HALF_WIDTH, Cells, Mask, Rows
from ecsarcade.core.leading import LeadingField, Writes
from ecsarcade.core.world import World

#: With one of these, physics must hear of each change of size.
_PHYSICAL = "solid", "bounce", "walker", "surface", "body"
#: Halving a smaller number may lose its last bit, so that the columns no longer tell the side.
_TINY = 1e-300


def _are_free(world: World, rows: Rows, form: float) -> Mask:
    """Whether each has a shape of that form, and nothing else depends on its size."""
    columns, bits = world.columns, world.game.registry.bits
    are_free: Mask = columns.flags.take(rows) & reduce(or_, map(bits.__getitem__, _PHYSICAL)) == 0
    are_free &= columns.arrays[FORM].take(rows) == form
    return are_free & (not world.game.uses("shape", "unused thickness"))  # a new size resets that


class Radius(LeadingField):
    reshapes = True

    def fits(self, world: World, rows: Rows) -> Mask:
        return _are_free(world, rows, CIRCLE)

    def writes(self, world: World, rows: Rows, numbers: list[Any]) -> Writes:
        return [(HALF_WIDTH, numbers[0]), (HALF_HEIGHT, numbers[0])]


class BoxSize(LeadingField):
    """The columns hold its halves only while it is upright, so its parts catch up as it turns."""

    reshapes, scale = True, 2.0

    def read(self, cells: Cells, row: int, known: Any) -> Any:
        across, down = cells[HALF_WIDTH][row], cells[HALF_HEIGHT][row]
        is_held = cells[FORM][row] == BOX and across > _TINY and down > _TINY
        return (2 * across, 2 * down) if is_held else known

    def fits(self, world: World, rows: Rows) -> Mask:
        halves = [world.columns.arrays[index].take(rows) for index in self.columns]
        return _are_free(world, rows, BOX) & (halves[0] > _TINY) & (halves[1] > _TINY)

    def takes(self, numbers: list[Any]) -> Any:
        return (numbers[0] > 2 * _TINY) & (numbers[1] > 2 * _TINY)

    def writes(self, world: World, rows: Rows, numbers: list[Any]) -> Writes:
        return [(HALF_WIDTH, numbers[0] / 2), (HALF_HEIGHT, numbers[1] / 2)]
