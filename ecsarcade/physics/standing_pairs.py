"""The broad phase of a world of some hundreds, in which most things stand still."""

import numpy as np

from ecsarcade.core.columns import START_X, START_Y, Columns, Floats, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.physics.broad_phase import SweptBoxes, overlapping, within
from ecsarcade.physics.course import Turns
from ecsarcade.physics.interests import Interests
from ecsarcade.physics.shapes import Box

#: If more sides of boxes than this have moved, it is quicker to start afresh.
MOST_CHANGES = 64
#: Up to so many movers, it pays to keep the surroundings of each.
FEW = 12
#: Those reach so many ticks ahead of it, and so many pixels to each side.
_TICKS_AHEAD, _LEEWAY = 16, 6.0
#: A box that a mover will stay in for a while, and the rows that stand there and that it may touch.
Surroundings = tuple[Box, list[int]]
_NONE: Surroundings = (np.inf, np.inf, -np.inf, -np.inf), []


class StandingPairs:
    """The last tick's near pairs. Only the movers, whose rows have changed since, are tested again.

    It holds for as long as `columns.motion` is its `motion`.
    """

    def __init__(self, columns: Columns, interests: Interests) -> None:
        self.motion, self._cells, self._interests = columns.motion, columns.cells, interests
        #: At least the watched pairs of rows whose `boxes` overlap, if they are known.
        self.pairs: list[tuple[int, int]] | None = None
        self._now, self._before = SweptBoxes(self.motion), SweptBoxes(self.motion)
        self.boxes: Floats = self._now.update({})
        self._types = columns.types[: len(self.motion.x)]
        self._type_of, self._last_types = self._types.data, b""
        self._changed: set[int] = set()
        self._surroundings: dict[int, Surroundings] = {}

    def update(self, turns: dict[Entity, Turns]) -> None:
        """If too much has changed, the caller must find the `pairs`."""
        self._now, self._before = self._before, self._now
        before, self.boxes = self.boxes, self._now.update(turns)
        if self.pairs is None or (changed := self._changed_since(before)) is None:
            self.pairs, self._last_types, self._surroundings = None, self._types.tobytes(), {}
            return
        if self._surroundings and not changed >= self._changed:
            self._let_stand(self._changed - changed)
        self._changed, concerns, type_of = changed, self._interests.concerns, self._type_of
        self.pairs = [*filter(changed.isdisjoint, self.pairs)]
        movers = [row for row in changed if concerns[type_of[row]]]
        if len(movers) <= FEW:
            movers = self._test_in_surroundings(movers, self.pairs)
        if movers:
            self._test_against_all(movers, self.pairs)

    def _changed_since(self, before: Floats) -> set[int] | None:
        """The rows that have another box or another type, unless they are too many."""
        sides, count = (self.boxes != before).ravel().nonzero()[0], len(self._type_of)
        if len(sides) > MOST_CHANGES:
            return None
        changed = {side % count for side in sides.tolist()}
        if not self._last_types.startswith(self._type_of):
            is_retyped = self._types != np.frombuffer(self._last_types, np.intp)
            for row in is_retyped.nonzero()[0].tolist():
                self._surroundings.pop(row, None)
                changed.add(row)
            self._last_types = self._types.tobytes()
        return changed if len(changed) <= MOST_CHANGES else None

    def _let_stand(self, stopped: set[int]) -> None:
        """Movers that have stopped may stand in the surroundings of any other."""
        self._surroundings = {
            row: (area, [*stopped.union(standing)])
            for row, (area, standing) in self._surroundings.items()
            if row not in stopped
        }

    def _test_in_surroundings(self, movers: list[int], pairs: list[tuple[int, int]]) -> list[int]:
        """Test each against what stands near it, and each other. Gives those that it could not."""
        type_of, level = self._type_of, self._interests.level
        lefts, tops, rights, bottoms = self._now.sides
        tested: list[int] = []
        untested = []
        for a in movers:
            box = left, top, right, bottom = lefts[a], tops[a], rights[a], bottoms[a]
            area, standing = self._surroundings.get(a, _NONE)
            if not (area[0] <= left and area[1] <= top and right <= area[2] and bottom <= area[3]):
                if (found := self._look_ahead(a, box)) is None:
                    untested.append(a)
                    continue
                _, standing = self._surroundings[a] = found
            for b in standing + tested:
                if tops[b] > bottom or bottoms[b] < top or lefts[b] > right or rights[b] < left:
                    continue
                if level[type_of[a], type_of[b]]:
                    pairs.append((a, b))
            tested.append(a)
        return untested

    def _look_ahead(self, row: int, box: Box) -> Surroundings | None:
        """None if it came by a jump, which does not tell where it will go."""
        cells, type_of, level = self._cells, self._type_of, self._interests.level
        across = (cells[X][row] - cells[START_X][row]) * _TICKS_AHEAD
        down = (cells[Y][row] - cells[START_Y][row]) * _TICKS_AHEAD
        if not (across or down):
            return None
        area = (
            box[0] + min(across, 0.0) - _LEEWAY,
            box[1] + min(down, 0.0) - _LEEWAY,
            box[2] + max(across, 0.0) + _LEEWAY,
            box[3] + max(down, 0.0) + _LEEWAY,
        )
        own, near = type_of[row], within(self.boxes, area).tolist()
        return area, [b for b in near if level[own, type_of[b]] and b not in self._changed]

    def _test_against_all(self, movers: list[int], pairs: list[tuple[int, int]]) -> None:
        type_of, level, own = self._type_of, self._interests.level, set(movers)
        in_movers, others = overlapping(self.boxes.take(movers, axis=1), self.boxes)
        for index, b in zip(in_movers.tolist(), others.tolist(), strict=True):
            a = movers[index]
            if level[type_of[a], type_of[b]] and (a < b or b not in own):
                pairs.append((a, b))
