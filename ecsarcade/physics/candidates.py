"""Which pairs are worth an exact test: near ones, of types that some rule or expression names."""

from collections.abc import Iterable
from itertools import repeat

import numpy as np

from ecsarcade.core.columns import FORM, START_X, START_Y, Floats, Mask, Rows, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.physics import broad_phase
from ecsarcade.physics.broad_phase import swept_boxes
from ecsarcade.physics.narrow_phase import Turns, surely_overlap
from ecsarcade.schema import limits

#: Two rows, and whether they are already known to overlap, with no rule to ask for the normal.
Candidate = tuple[int, int, bool]
_FEW_SEEKERS = 2
_FEW_PAIRS = 8


class Candidates:
    def __init__(self, world: World) -> None:
        self.world = world
        prefabs = list(world.game.prefabs.values())
        of_kind: dict[str, list[int]] = {}
        for prefab in prefabs:
            for kind in prefab.kinds:
                of_kind.setdefault(kind, []).append(prefab.index)
        #: By the two `Prefab.index`es: whether either type cares about the other.
        self.watched: Mask = np.zeros((len(prefabs) + 1,) * 2, bool)
        self._needs_normal: Mask = np.zeros(self.watched.shape, bool)
        #: By `Prefab.index`: in how many watched pairs the type has a part.
        self.concerns = [0] * (len(prefabs) + 1)
        for prefab in prefabs:
            aimed = {rule.subject or "" for rule in prefab.rules.all if rule.reads_normal}
            for kind in prefab.watched & of_kind.keys():
                own, others = prefab.index, of_kind[kind]
                self.watched[own, others] = self.watched[others, own] = True
                if kind in aimed:
                    self._needs_normal[own, others] = self._needs_normal[others, own] = True
                for index in (own, *others):
                    self.concerns[index] += 1
        self.is_watched = memoryview(self.watched.data)
        self._concerned = sorted(
            np.flatnonzero(self.concerns).tolist(), key=self.concerns.__getitem__
        )[::-1]
        self._version = -1
        self._ranking: list[int] = []
        self._seeking: list[int] = []
        self._sought: Mask = np.zeros(len(self.concerns), bool)
        self._history: object = None
        self._seekers: Rows = np.zeros(0, np.intp)

    def of_all(self, turns: dict[Entity, Turns]) -> Iterable[Candidate]:
        if self._version != self.world.version:
            self._version = self.world.version
            self._plan()
        return self._near(self._seekers, self._sought, turns) if self._seeking else ()

    def of_some(self, entities: list[Entity], turns: dict[Entity, Turns]) -> Iterable[Candidate]:
        types = list({entity.prefab.index for entity in entities})
        sought = self.watched[types].any(axis=0) & (np.array(self.world.type_counts) > 0)
        rows = np.array([entity.row for entity in entities])
        return self._near(rows, sought, turns) if sought.any() else ()

    def _plan(self) -> None:
        """Of two types that watch each other, the rarer seeks and the other is sought."""
        world, counts = self.world, self.world.type_counts
        ranking = sorted(
            [index for index in self._concerned if counts[index]], key=counts.__getitem__
        )
        if ranking != self._ranking:
            self._ranking, live = ranking, np.array(ranking, np.intp)
            seeks = np.triu(self.watched[live[:, None], live])
            self._seeking = live[seeks.any(axis=1)].tolist()
            self._sought = self._mask(live[seeks.any(axis=0)].tolist())
        history = [(index, counts[index], world.type_spawns[index]) for index in self._seeking]
        if history != self._history:
            self._history, types = history, world.columns.types[: world.columns.count]
            self._seekers = self._mask(self._seeking)[types].nonzero()[0]

    def _mask(self, types: list[int]) -> Mask:
        mask = np.zeros(len(self.concerns), bool)
        mask[types] = True
        return mask

    def _near(self, seekers: Rows, sought: Mask, turns: dict[Entity, Turns]) -> Iterable[Candidate]:
        columns = self.world.columns
        data, types = columns.used, columns.types
        if len(seekers) <= _FEW_SEEKERS and columns.count <= broad_phase.CROWD and not turns:
            return self._near_few(seekers.tolist(), data)
        if broad_phase.is_worth_thinning(len(seekers), columns.count) and not turns:
            own = swept_boxes(data[:FORM].take(seekers, axis=1))
            others = broad_phase.roughly_near(own, data)
            others = others[sought[types[others]]]
            boxes = swept_boxes(data[:FORM].take(others, axis=1))
        else:
            boxes = swept_boxes(data)
            for entity, path in turns.items():
                if entity.alive:
                    _widen(boxes, entity, path)
            others = sought[types[: columns.count]].nonzero()[0]
            own, boxes = boxes.take(seekers, axis=1), boxes.take(others, axis=1)
        in_own, in_others = broad_phase.overlapping(own, boxes)
        return self._sift(seekers[in_own], others[in_others]) if len(in_own) else ()

    def _near_few(self, seekers: list[int], data: Floats) -> list[Candidate]:
        types, extents = self.world.columns.types, broad_phase.extents(data)
        return [
            (row, other, False)
            for row in seekers
            for other in broad_phase.near_one(row, data, extents)
            if other != row and self.is_watched[types[row], types[other]]
        ]

    def _sift(self, rows_a: Rows, rows_b: Rows) -> Iterable[Candidate]:
        columns = self.world.columns
        type_pairs = columns.types[rows_a] * len(self.concerns) + columns.types[rows_b]
        wanted = (self.watched.take(type_pairs) & (rows_a != rows_b)).nonzero()[0]
        if len(wanted) > limits.CONTACT_PAIRS:
            raise broad_phase.too_many_pairs()
        rows_a, rows_b = rows_a[wanted], rows_b[wanted]
        settled: Iterable[bool] = repeat(False)
        if len(wanted) > _FEW_PAIRS:
            is_plain = ~self._needs_normal.take(type_pairs[wanted])
            settled = (is_plain & surely_overlap(columns.data, rows_a, rows_b)).tolist()
        return zip(rows_a.tolist(), rows_b.tolist(), settled, strict=False)


def _widen(boxes: Floats, entity: Entity, turns: Turns) -> None:
    cells, row = entity.cells, entity.row
    for axis, (start, end) in enumerate(((START_X, X), (START_Y, Y))):
        ends = cells[start, row], cells[end, row]
        passed = [turn[axis + 1] for turn in turns]
        boxes[axis, row] -= max(0.0, min(ends) - min(passed))
        boxes[axis + 2, row] += max(0.0, max(passed) - max(ends))
