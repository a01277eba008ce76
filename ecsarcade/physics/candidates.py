"""Which pairs are worth an exact test: near ones, of types that some rule or expression names."""

from collections.abc import Iterable
from itertools import repeat, starmap

import numpy as np

from ecsarcade.core.columns import START_X, START_Y, Floats, Mask, Rows, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.entity_index import NO_ROWS
from ecsarcade.core.world import World
from ecsarcade.physics import broad_phase
from ecsarcade.physics.broad_phase import swept_boxes
from ecsarcade.physics.interests import Interests
from ecsarcade.physics.narrow_phase import Turns, surely_overlap
from ecsarcade.physics.neighbours import Neighbours
from ecsarcade.schema import limits

#: Two rows, and whether they are already known to overlap, with no rule to ask for the normal.
Candidate = tuple[int, int, bool]
_FEW_SEEKERS = 2
_FEW_PAIRS = 100  # up to here, plain Python beats NumPy's cost for each call


class Candidates:
    """It may offer pairs that nobody watches, and a row paired with itself."""

    def __init__(self, world: World, interests: Interests) -> None:
        self.world, self._interests = world, interests
        self._neighbours = world.resource(Neighbours)
        self._version = -1
        self._history: object = None
        self._seekers: Rows = NO_ROWS
        self._sought: Mask = np.zeros(0, bool)

    def of_all(self, turns: dict[Entity, Turns]) -> Iterable[Candidate]:
        if self._version != self.world.version:
            self._version = self.world.version
            self._plan()
        return self._near(self._seekers, self._sought, turns) if len(self._seekers) else ()

    def of_some(self, entities: list[Entity], turns: dict[Entity, Turns]) -> Iterable[Candidate]:
        types = list({entity.prefab.index for entity in entities})
        sought = self._interests.watched[types].any(axis=0) & (np.array(self.world.type_counts) > 0)
        rows = np.array([entity.row for entity in entities])
        return self._near(rows, sought, turns) if sought.any() else ()

    def _plan(self) -> None:
        world, counts = self.world, self.world.type_counts
        seeking, seeks, self._sought = self._interests.plan(counts)
        history = [(index, counts[index], world.type_spawns[index]) for index in seeking]
        if history != self._history:
            self._history, types = history, world.columns.types[: world.columns.count]
            self._seekers = seeks[types].nonzero()[0]

    def _near(self, seekers: Rows, sought: Mask, turns: dict[Entity, Turns]) -> Iterable[Candidate]:
        columns = self.world.columns
        if len(seekers) <= _FEW_SEEKERS and columns.count <= broad_phase.CROWD:
            return self._near_few(seekers.tolist(), turns)
        data, types = columns.used, columns.types
        if broad_phase.is_worth_thinning(len(seekers), columns.count) and not turns:
            own, others = broad_phase.roughly_near(columns.copy_geometry(seekers), columns.motion)
            others = others[sought.take(types.take(others))]
            boxes = swept_boxes(columns.copy_geometry(others))
        else:
            boxes = swept_boxes(data)
            for entity, path in turns.items():
                if entity.alive:
                    _widen(boxes, entity, path)
            others = sought[types[: columns.count]].nonzero()[0]
            own, boxes = boxes.take(seekers, axis=1), boxes.take(others, axis=1)
        in_own, in_others = broad_phase.overlapping(own, boxes)
        rows_a, rows_b = seekers.take(in_own), others.take(in_others)
        if len(rows_a) > _FEW_PAIRS:
            return self._sift(rows_a, rows_b)
        return zip(rows_a.tolist(), rows_b.tolist(), repeat(False))

    def _near_few(self, seekers: list[int], turns: dict[Entity, Turns]) -> list[Candidate]:
        margin = 2 * max(starmap(_detour, turns.items())) if turns else 0.0
        found, types = [], self.world.columns.types
        for row in seekers:
            for other in self._neighbours.within(row, margin, or_more=True):
                if other != row and types[other]:
                    found.append((row, other, False))
        return found

    def _sift(self, rows_a: Rows, rows_b: Rows) -> Iterable[Candidate]:
        columns, interests = self.world.columns, self._interests
        type_pairs = columns.types[rows_a] * len(interests.concerns) + columns.types[rows_b]
        wanted = (interests.watched.take(type_pairs) & (rows_a != rows_b)).nonzero()[0]
        if len(wanted) > limits.CONTACT_PAIRS:
            raise broad_phase.too_many_pairs()
        rows_a, rows_b = rows_a[wanted], rows_b[wanted]
        settled = surely_overlap(columns.data, rows_a, rows_b)
        settled &= ~interests.aimed.take(type_pairs[wanted])
        return zip(rows_a.tolist(), rows_b.tolist(), settled.tolist(), strict=True)


def _detour(entity: Entity, turns: Turns) -> float:
    """How far its turns lie from where it is now, along either axis."""
    x, y = entity.position
    return max(max(abs(turn_x - x), abs(turn_y - y)) for _, turn_x, turn_y in turns)


def _widen(boxes: Floats, entity: Entity, turns: Turns) -> None:
    cells, row = entity.cells, entity.row
    for axis, (start, end) in enumerate(((START_X, X), (START_Y, Y))):
        ends = cells[start][row], cells[end][row]
        passed = [turn[axis + 1] for turn in turns]
        boxes[axis, row] -= max(0.0, min(ends) - min(passed))
        boxes[axis + 2, row] += max(0.0, max(passed) - max(ends))
