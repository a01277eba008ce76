"""Advances many entities on one curve together, exactly as `RouteSystem` does each."""

from typing import Any

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import GRAVITY, RATE, VX, VY, Columns, Floats
from ecsarcade.gameplay.record_table import RecordTable
from ecsarcade.gameplay.route.curve import SAME_SPOT, Curve
from ecsarcade.gameplay.route.progress import Travellers
from ecsarcade.maths import hypot

#: What the table holds for each member, after its id and its row. `_SIDE` is -1 if it is mirrored.
_GONE, _SPEED, _SIDE, _LEAD_X, _LEAD_Y, _LEAD_LENGTH, _OFFSET_X, _OFFSET_Y, _WIDTH = range(2, 11)


class Convoy:
    """A cache of its members' records, but for their `gone`, which lags until `catch_up`."""

    def __init__(self, curve: Curve) -> None:
        self._curve = curve
        self.table = RecordTable(_WIDTH)

    def take_in(self, members: Travellers) -> None:
        entries = [
            (
                *(entity.id, entity.row, progress.gone, progress.route["speed"]),
                -1.0 if progress.route["mirror"] else 1.0,
                *progress.lead_in,
                hypot(*progress.lead_in),
                *progress.offset_on(self._curve),
            )
            for entity, progress in members
        ]
        self.table.add(entries, members)

    def keep_only(self, ids: Any) -> None:
        """Drop the members that this column of ids does not have."""
        if len(stale := self.table.stale(ids)):
            self.catch_up(stale)
            self.table.drop(stale)

    def catch_up(self, which: Any = slice(None)) -> None:
        members, gone = self.table.records[which].tolist(), self.table.entries[_GONE][which]
        for (_, progress), so_far in zip(members, gone.tolist(), strict=True):
            progress.gone = so_far

    def advance(self, columns: Columns) -> Travellers:
        """Gives those that come to the curve's end."""
        table, length, arrays = self.table, self._curve.length, columns.arrays
        entries, rows, arriving = table.entries, table.rows, []
        spans, gone = arrays[RATE].take(rows) * DT, entries[_GONE]
        gone += entries[_SPEED] * spans
        for at in (gone >= length - SAME_SPOT).nonzero()[0].tolist():
            if spans[at]:
                arriving.append(table.records[at])
                gone[at] = table.records[at][1].arrive(gone.item(at), length)
        offsets = self._offsets(entries)
        vx, vy = (offsets - entries[_OFFSET_X:]) / spans
        entries[_OFFSET_X:] = offsets
        vy += arrays[GRAVITY].take(rows) * spans / 2
        if np.count_nonzero(spans) < len(spans):
            going = spans.nonzero()[0]
            rows, vx, vy = rows.take(going), vx.take(going), vy.take(going)
        arrays[VX][rows], arrays[VY][rows] = vx, vy
        return arriving

    def _offsets(self, entries: Floats) -> Floats:
        """`Progress.offset_on`, for each."""
        gone, (first_x, first_y) = entries[_GONE], self._curve.first
        x, y = offsets = self._curve.at_each(gone)
        x *= entries[_SIDE]
        x -= first_x * entries[_SIDE]
        y -= first_y
        if len(early := (gone < 0).nonzero()[0]):
            own = entries.take(early, 1)
            offsets[:, early] = own[_LEAD_X:_LEAD_LENGTH] * (-own[_GONE] / own[_LEAD_LENGTH])
        return offsets
