"""Keeps each entity's plan in a column, and looks it up only when its look or shape changes."""

import math
from collections.abc import Hashable
from typing import Any

import numpy as np

from ecsarcade.core.columns import FORM, HALF_WIDTH, POLYGON, Floats, Mask, Rows
from ecsarcade.core.leading import LED
from ecsarcade.core.world import World
from ecsarcade.drawlist.draw_list import Catalogue, Source
from ecsarcade.drawlist.plans import (
    COLUMN,
    Needs,
    Numbers,
    Plan,
    as_drawn,
    needs_shape,
    plan_for,
    sizes_as_drawn,
)
from ecsarcade.drawlist.table import Table
from ecsarcade.presentation.look_number import LOOK

_OUTLINE = slice(HALF_WIDTH, FORM + 1)
_FEW = 16  # shapes that are quicker to look up one by one


class PlanColumn:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.plans = [Plan()]  # a row with no look has the first
        self.table = Table(len(Numbers._fields))
        self.table.add(Numbers())
        #: By row: the index of its plan, and that plan's `Needs` and picture.
        self.of_row: Rows = np.zeros(0, np.intp)
        self.needs: Rows = np.zeros(0, np.intp)
        self.pictures: Rows = np.zeros(0, np.intp)
        #: The least `frame_count` of any plan but the first.
        self.fewest_frames = math.inf
        #: Counts the times that some row got another plan.
        self.changes = 0
        #: By column of `table`: the number that all plans but the first have, if they agree.
        self.agreed: dict[int, float] = {}
        self._indices: dict[Hashable, int] = {}
        self.any_shaped = False
        # What each row had when its plan was looked up.
        self._looks: Floats = np.zeros(0)
        self._outlines: Floats = np.zeros((3, 0))
        self._is_shaped: Mask = np.zeros(0, np.bool_)
        self._polygons: object = None

    def needs_of(self, rows: Rows) -> int:
        """All the `Needs` of some rows."""
        if COLUMN.needs in self.agreed:
            return int(self.agreed[COLUMN.needs])
        return int(np.bitwise_or.reduce(self.needs.take(rows)))

    def refresh(self, world: World, rows: Rows) -> None:
        """Bring these rows up to date."""
        data = world.columns.used
        count = data.shape[1]
        if count > len(self.of_row):
            self._make_room(count + count // 4)
        is_stale = data[LOOK] != self._looks[:count]
        if self.any_shaped:
            is_stale |= self._reshaped(world, data)
        is_stale = is_stale.take(rows)
        if 1 not in is_stale.tobytes():
            return
        stale = rows[is_stale]
        self._looks[stale] = looks = data[LOOK].take(stale)
        self._outlines[:, stale] = outlines = data[_OUTLINE].take(stale, axis=1)
        keys: list[Any] = looks.tolist()
        if self.any_shaped and len(stale) > _FEW:
            sizes = sizes_as_drawn(outlines[:2], outlines[2])
            known = list(map(self._indices.get, zip(keys, sizes, strict=True)))
        else:
            known = [None] * len(keys)
        found = [
            index or self._indices.get(look) or self._index(world, look, row)
            for index, look, row in zip(known, keys, stale.tolist(), strict=True)
        ]
        if found == self.of_row.take(stale).tolist():
            return
        self.of_row[stale] = found
        self.needs[stale] = needs = self.table.data[COLUMN.needs].take(found).astype(np.intp)
        self.pictures[stale] = self.table.data[COLUMN.picture].take(found)
        self._is_shaped[stale] = needs & Needs.SHAPE
        self.changes += 1

    def _make_room(self, count: int) -> None:
        more = count - len(self.of_row)
        self.of_row, self.needs, self.pictures = (
            np.pad(each, (0, more)) for each in (self.of_row, self.needs, self.pictures)
        )
        self._looks = np.pad(self._looks, (0, more))
        self._is_shaped = np.pad(self._is_shaped, (0, more))
        self._outlines = np.pad(self._outlines, ((0, 0), (0, more)))

    def _reshaped(self, world: World, data: Floats) -> Mask:
        is_shaped = self._is_shaped[: data.shape[1]]
        differs = data[_OUTLINE] != self._outlines[:, : data.shape[1]]
        is_changed: Mask = (differs[0] | differs[1] | differs[2]) & is_shaped
        turned = ((data[FORM] == POLYGON) & is_shaped).nonzero()[0]
        if len(turned):  # their extents say too little, and change as they turn
            rows, parts = turned.tolist(), world.columns.parts
            polygons = rows, [parts[row].get("shape") for row in rows]
            is_changed[turned] = polygons != self._polygons
            self._polygons = polygons
            self._outlines[:, turned] = np.nan  # so that a return to a box is noticed
        else:
            self._polygons = None
        return is_changed

    def _index(self, world: World, number: float, row: int) -> int:
        is_led = world.columns.cells[LED][row]
        parts = world.by_row[row].parts if is_led else world.columns.parts[row]
        look, shape = parts["look"], parts.get("shape")
        key: Any = number, shape and as_drawn(shape)
        if key not in self._indices:
            if needs_shape(world.game, look):
                self.any_shaped = True
            else:
                key = number
            prefab = world.by_row.prefabs[world.columns.type_of[row]]
            source = Source(f"'{prefab.name}'", prefab.place)
            plan = plan_for(world.game, look, shape, self._catalogue, source)
            self.plans.append(plan)
            self._indices[key] = index = self.table.add(plan.numbers)
            self.fewest_frames = min(self.fewest_frames, plan.numbers.frame_count)
            own = dict(enumerate(map(float, plan.numbers)))
            self.agreed = own if index == 1 else dict(own.items() & self.agreed.items())
        return self._indices[key]
