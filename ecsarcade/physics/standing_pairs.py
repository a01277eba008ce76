"""The broad phase of a world of some hundreds, in which most things stand still."""

import numpy as np

from ecsarcade.core.columns import Columns, Floats
from ecsarcade.core.entity import Entity
from ecsarcade.physics.broad_phase import SweptBoxes, overlapping, positions_of_true
from ecsarcade.physics.course import Turns
from ecsarcade.physics.interests import Interests

#: If more sides of boxes than this have moved, it is quicker to start afresh.
MOST_CHANGES = 64


class StandingPairs:
    """The last tick's near pairs. Only the rows that have changed since are tested again.

    It holds for as long as `columns.motion` is its `motion`.
    """

    def __init__(self, columns: Columns, interests: Interests) -> None:
        self.motion, self._interests = columns.motion, interests
        #: At least the watched pairs of rows whose `boxes` overlap, if they are known.
        self.pairs: list[tuple[int, int]] | None = None
        self._now, self._before = SweptBoxes(self.motion), SweptBoxes(self.motion)
        self.boxes: Floats = self._now.update({})
        self._types = columns.types[: len(self.motion.x)]
        self._type_of, self._last_types = self._types.data, b""

    def update(self, turns: dict[Entity, Turns]) -> None:
        """If too much has changed, the caller must find the `pairs`."""
        self._now, self._before = self._before, self._now
        before, last_types = self.boxes, self._last_types
        self.boxes, self._last_types = self._now.update(turns), self._types.tobytes()
        if self.pairs is None:
            return
        changes = (self.boxes != before).tobytes()
        if last_types != self._last_types:
            changes += (self._types != np.frombuffer(last_types, np.intp)).tobytes()
        if changes.count(1) > MOST_CHANGES:
            self.pairs = None
        else:
            count = len(self._types)
            self.pairs = self._retest(self.pairs, {i % count for i in positions_of_true(changes)})

    def _retest(self, pairs: list[tuple[int, int]], changed: set[int]) -> list[tuple[int, int]]:
        pairs = list(filter(changed.isdisjoint, pairs))
        type_of, concerns, level = self._type_of, self._interests.concerns, self._interests.level
        if rows := [row for row in changed if concerns[type_of[row]]]:
            in_rows, others = overlapping(self.boxes.take(rows, axis=1), self.boxes)
            for index, b in zip(in_rows.tolist(), others.tolist(), strict=True):
                a = rows[index]
                if level[type_of[a], type_of[b]] and (a < b or b not in changed):
                    pairs.append((a, b))
        return pairs
