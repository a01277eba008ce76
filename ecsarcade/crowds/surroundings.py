"""What each of a crowd finds around it."""

from typing import Any, NamedTuple

import numpy as np

from ecsarcade.core.columns import (
    BOX,
    FORM,
    HALF_HEIGHT,
    HALF_SIZE,
    HALF_WIDTH,
    POSITION,
    ROTATION,
    Floats,
    Rows,
    X,
    Y,
)
from ecsarcade.core.world import NO_RING, World
from ecsarcade.crowds.batch import ALIVE, PARTS, Context
from ecsarcade.crowds.values import Others, Ragged
from ecsarcade.physics.broad_phase import overlapping
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.narrow_phase import SLACK, gaps_between, overlaps

#: The functions whose `on_columns` gives `Found`.
FINDERS = frozenset({"touching", "on_cell"})
_MARGIN = 1e-3  # pixels; far more than rounding


def rows_of_kind(context: Context, kind: Any) -> Rows:
    """Those of a kind whose places and sizes the crowd is about to read."""
    if type(kind) is not str:
        context.refuse("it looks for another kind for each entity")
    batch, rows = context.batch, context.batch.world.of_kind(kind).rows
    batch.counted_kinds.add(kind)
    batch.has_searches = True
    for what in (X, Y, HALF_WIDTH, HALF_HEIGHT, ALIVE):
        batch.note_foreign(what, rows)
    return rows


def rows_of_shapes(context: Context, kind: Any) -> Rows:
    """`rows_of_kind`, where their exact shapes count too."""
    batch, rows = context.batch, rows_of_kind(context, kind)
    batch.note_foreign(FORM, rows)
    batch.note_foreign(ROTATION, rows)
    # The columns tell all there is to a circle or an upright box, so its look may change.
    batch.note_foreign(PARTS, rows.compress(batch.arrays[FORM].take(rows) > BOX))
    return rows


def near_pairs(
    centres: Floats, halves: Any, other_centres: Floats, other_halves: Floats
) -> tuple[Rows, Rows]:
    """Indices into two sets of boxes, of at least the pairs that overlap."""
    halves = halves + _MARGIN
    return overlapping(
        np.concatenate([centres - halves, centres + halves]),
        np.concatenate([other_centres - other_halves, other_centres + other_halves]),
    )


class Found(NamedTuple):
    """Pairs of a lane and the row of a living entity that it finds. No pair comes twice."""

    lanes: Rows
    rows: Rows

    def counts(self, context: Context) -> Floats:
        return np.bincount(self.lanes, minlength=context.size).astype(np.float64)

    def lists(self, context: Context) -> Ragged | tuple[()]:
        """For each lane, what it finds, in order of id."""
        lanes, rows = self
        if not len(rows):
            return ()
        order = np.lexsort((context.batch.columns.ids.take(rows), lanes))
        return Ragged.of(np.bincount(lanes, minlength=context.size), Others(rows.take(order)))


def touching(context: Context, kind: Any) -> Found:
    """What `Contacts.touching` gives for each."""
    batch, own = context.batch, context.lanes.rows
    world, data, others = batch.world, batch.columns.data, rows_of_shapes(context, kind)
    if world.ring is not NO_RING or context.lanes.is_new:
        context.refuse("touching() looks round a ring, or from a new entity")
    boxes = [data[part].take(rows, 1) for rows in (own, others) for part in (POSITION, HALF_SIZE)]
    lanes, found = near_pairs(*boxes)
    world.spend(10 * context.size + 5 * len(lanes))
    found = others.take(found)
    is_overlap = _overlap(world, own.take(lanes), found)
    lanes, found = lanes[is_overlap], found[is_overlap]
    lane_of = np.full(world.columns.count, -1)
    lane_of[own] = every_lane = np.arange(context.size)
    if lane_of.take(own).tobytes() != every_lane.tobytes():
        context.refuse("touching() looks from an entity that has a part in several contacts")
    known = set(zip(own.take(lanes).tolist(), found.tolist(), strict=True))
    if not (more := world.resource(Contacts).others_lately_met(kind, known)):
        return Found(lanes, found)
    seekers, met = np.array(more, np.intp).T
    is_asked = (seekers := lane_of.take(seekers)) >= 0
    return Found(np.append(lanes, seekers[is_asked]), np.append(found, met[is_asked]))


def _overlap(world: World, rows_a: Rows, rows_b: Rows) -> Any:
    data = world.columns.data
    gaps = gaps_between(data, rows_a, rows_b)
    are_shapes = (data[FORM].take(rows_a) * data[FORM].take(rows_b) != 0) & (rows_a != rows_b)
    is_overlap = (gaps <= 0) & are_shapes
    for index in (is_overlap & (gaps >= -SLACK)).nonzero()[0].tolist():
        a, b = world.by_row[rows_a.item(index)], world.by_row[rows_b.item(index)]
        is_overlap[index] = overlaps(a, b)
    return is_overlap
