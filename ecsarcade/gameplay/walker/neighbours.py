"""Which still boxes lie near which walkers of a crowd."""

import numpy as np

from ecsarcade.core.columns import Floats, Mask, Rows
from ecsarcade.core.game import Game
from ecsarcade.core.world import World
from ecsarcade.gameplay.walker.outcome import listeners, sides_of
from ecsarcade.physics.broad_phase import overlapping
from ecsarcade.physics.columns import SOLID, WALLED
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.pieces import ONE_WAY, Piece
from ecsarcade.physics.ring import edges_of
from ecsarcade.physics.terrain import StillTerrain

_SIGNS = np.array([[1.0], [1.0], [-1.0], [-1.0]])


def box_around(fronts: Floats) -> Floats:
    """From (right, bottom, -left, -top) to (left, top, right, bottom)."""
    return np.concatenate([-fronts[2:], fronts[:2]])


def _listener_table(game: Game) -> Mask:
    return np.array(game.derive(listeners, listeners)).T.copy()


class Neighbours:
    """Pairs of a walker and a box, for each box within a walker's `limits`.

    Arrays of four rows go by direction: right, down, left and up. The last two are negated, so
    that a box's face less a walker's front is the gap between them in any direction.
    """

    def __init__(
        self,
        world: World,
        still: StillTerrain,
        rows: Rows,
        limits: Floats,
        earlier: "Neighbours | None" = None,
    ) -> None:
        """Those whose limits are as in `earlier`, of the same terrain, keep their pairs."""
        self._world, self.still, self.rows = world, still, rows
        columns, data = world.columns, world.columns.data
        self._plain = still.is_plain.nonzero()[0]
        solids, count = still.rows[self._plain], len(self._plain)
        #: By row, with one more at the end for the field's floor: standing on it moves nothing.
        self.is_firm: Mask = np.zeros(len(columns.ids) + 1, bool)
        self.is_firm[solids] = self.is_firm[-1] = True

        boxes, around = still.boxes.take(self._plain, axis=1), box_around(limits)
        self._around = around
        walker, box = earlier._updated(around, boxes) if earlier else overlapping(around, boxes)
        grounds = np.zeros((3, count + 4))
        grounds[:, :count] = columns.ids[solids], solids, data[ONE_WAY].take(solids)
        grounds[2, :count][data[SOLID].take(solids) == 0] = 1.0
        grounds[1, count:] = -1.0
        field = edges_of(world)
        self.sides = sides_of(field)
        self.has_sides = bool(world.having("edges").count)
        if self.has_sides:
            beyond = np.array([side.box for side in self.sides]).T
            boxes = np.concatenate([boxes, beyond], axis=1)
            side, near = (around * _SIGNS <= np.array(field)[:, None] * _SIGNS).nonzero()
            walker, box = np.concatenate([walker, near]), np.concatenate([box, side + count])
        self.count = len(walker)
        # Rows have 32 bits in a page. A stable sort is the quicker for what is nearly in order.
        order = (walker * np.int64(count + 4) + box).argsort(kind="stable" if earlier else None)

        #: For each pair, in order of walker and then of the box's id. The field's sides come last.
        self.walker: Rows = walker[order]
        self._box = box = box[order]
        self.faces: Floats = boxes.take(box, axis=1) * _SIGNS
        self.grounds: Floats = grounds.take(box, axis=1)  # its id, its row, and if it is one-way
        self.is_solid: Mask = self.grounds[2] == 0
        self.has_one_way = not self.is_solid.all()
        self.is_side: Mask = box >= count
        types = np.append(columns.types[solids], (0, 0, 0, 0))[box]
        watched = world.resource(Contacts).interests.watched
        #: A rule cares whether the two touch.
        self.is_watched: Mask = watched[columns.types[rows][self.walker], types]
        self.has_watched = bool(self.is_watched.any())
        table = world.game.derive(_listener_table, _listener_table)
        #: A row for each field of `Listens`, and a column for each walker.
        self.hears: Mask = table.take(columns.types[rows], axis=1)
        self.is_heard = bool(self.hears.any())

    def _updated(self, around: Floats, boxes: Floats) -> tuple[Rows, Rows]:
        """`overlapping`, worked out only for the walkers that have other surroundings now."""
        is_new = (around != self._around).any(axis=0)
        kept, new = (~(is_new.take(self.walker) | self.is_side)).nonzero()[0], is_new.nonzero()[0]
        which, box = overlapping(around.take(new, 1), boxes)
        walker = np.concatenate([self.walker.take(kept), new.take(which)])
        return walker, np.concatenate([self._box.take(kept), box])

    def piece(self, pair: int) -> Piece:
        box = self._box.item(pair)
        if box >= len(self._plain):
            return self.sides[box - len(self._plain)]
        return self.still.entry(self._plain.item(box)).pieces[0]

    def open_sides(self) -> Rows:
        """The pairs with a side of the field that is no wall to that walker now."""
        pairs = self.is_side.nonzero()[0]
        walls = self._world.columns.data[WALLED].take(self.rows[self.walker[pairs]])
        sides = self._box[pairs] - len(self._plain)
        found: Rows = pairs[walls.astype(np.intp) >> sides & 1 == 0]
        return found
