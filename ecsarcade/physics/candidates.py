"""Which pairs are worth an exact test: near ones, of types that some rule or expression names."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress

import numpy as np

from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, Floats, Mask, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.entity_index import NO_ROWS
from ecsarcade.core.world import Ring, World
from ecsarcade.physics import broad_phase, pair_list
from ecsarcade.physics.broad_phase import swept_boxes, widen
from ecsarcade.physics.coarse_map import SEVERAL, is_worth_thinning, roughly_near
from ecsarcade.physics.course import Turns
from ecsarcade.physics.interests import Interests
from ecsarcade.physics.narrow_phase import farthest_turn
from ecsarcade.physics.pair_list import PairList, those_near
from ecsarcade.physics.standing_pairs import StandingPairs
from ecsarcade.schema import limits

#: A few pairs of rows, or for many, an array with a line of the first rows and one of the second.
Pairs = list[tuple[int, int]] | Rows
_FEW_PAIRS = 64  # up to here, plain Python beats NumPy's cost for each call
_MOST_CELLS = 8192  # in a table of seekers by rows, from which a list of pairs is made
_STREAM = 2  # once spawns have come in so many ticks in a row, a list is not worth making


class Candidates:
    """It may offer a pair both ways round, and pairs that nobody watches."""

    def __init__(self, world: World, interests: Interests) -> None:
        self.world, self._interests = world, interests
        self._version = self._spawns = -1
        self._has_losses = False
        #: The latest tick with a spawn that matters, and how many ticks in a row had one before it.
        self._last_spawn = self._streak = 0
        self._seeker_history: object = None
        self._seekers: Rows = NO_ROWS
        self._sought: Mask = np.zeros(0, bool)
        self._listed: PairList | None = None
        self._standing: StandingPairs | None = None

    def of_all(self, turns: dict[Entity, Turns], prefers_array: bool) -> Pairs:
        if self._version != self.world.version:
            self._plan()
        if self._listed is not None:
            if not (pairs := self._listed.overlapping(turns)):
                return pairs
            pairs = self._in_use(pairs)
        elif not len(self._seekers):
            return []
        elif self.world.columns.count > broad_phase.CROWD:
            rows = self._near(self._seekers, self._sought, turns)
            return rows if prefers_array else _listed_if_few(rows)
        else:
            return self._from_last_tick(turns)
        return pairs if len(pairs) <= _FEW_PAIRS else np.array(pairs).T

    def of_some(self, rows: list[int], turns: dict[Entity, Turns]) -> Pairs:
        """At least the pairs in which one of some rows has a part."""
        if self._version != self.world.version:
            self._plan()
        if self._listed is not None:
            wanted = set(rows)
            pairs = self._in_use(self._listed.overlapping(turns))
            return [pair for pair in pairs if not wanted.isdisjoint(pair)]
        world, columns = self.world, self.world.columns
        types = frozenset(map(columns.type_of.__getitem__, rows))
        sought, partners = self._interests.partners_of(types)
        count = sum(compress(world.type_counts, partners))
        if not count:
            return []
        if count * len(rows) <= pair_list.FEW_PAIRS:
            few = sought.take(columns.types).nonzero()[0].tolist()
            return those_near(columns.cells, [(a, b) for a in few for b in rows if a != b], turns)
        seekers = np.array(rows)
        if turns or count > broad_phase.CROWD:
            return _listed_if_few(self._near(seekers, sought, turns))
        others = sought.take(columns.types[: columns.count]).nonzero()[0]
        boxes = swept_boxes(columns.copy_geometry(np.concatenate([seekers, others])))
        own, theirs = boxes[:, : len(rows)], boxes[:, len(rows) :]
        return _listed_if_few(_pairs(seekers, own, others, theirs))

    def across_seams(self, ring: Ring, turns: dict[Entity, Turns]) -> list[tuple[int, int]]:
        """The watched pairs that are near across a seam, each once."""
        columns, watched = self.world.columns, self._interests.watched
        _, seeks, sought = self._interests.plan(self.world.type_counts)
        boxes, types = swept_boxes(columns.used), columns.types[: columns.count]
        widen(boxes, turns)
        own, others = seeks.take(types).nonzero()[0], sought.take(types).nonzero()[0]
        in_own, in_others = broad_phase.overlapping_across(
            ring, boxes.take(own, axis=1), boxes.take(others, axis=1)
        )
        if not len(in_own):
            return []
        rows_a, rows_b = own.take(in_own), others.take(in_others)
        kept = watched[types.take(rows_a), types.take(rows_b)] & (rows_a != rows_b)
        if np.count_nonzero(kept) > limits.CONTACT_PAIRS:
            raise broad_phase.too_many_pairs()
        low, high = np.minimum(rows_a, rows_b)[kept], np.maximum(rows_a, rows_b)[kept]
        return list(dict.fromkeys(zip(low.tolist(), high.tolist(), strict=True)))

    def _from_last_tick(self, turns: dict[Entity, Turns]) -> Pairs:
        columns, standing = self.world.columns, self._standing
        if standing is None or standing.motion is not columns.motion:
            standing = self._standing = StandingPairs(columns, self._interests)
        standing.update(turns)
        if standing.pairs is not None and len(standing.pairs) <= _FEW_PAIRS:
            return standing.pairs
        pairs = _listed_if_few(self._among(self._seekers, self._sought, standing.boxes))
        standing.pairs = pairs if isinstance(pairs, list) else None
        return pairs

    def _in_use(self, pairs: list[tuple[int, int]]) -> list[tuple[int, int]]:
        """The list outlasts a destruction, until a free row shows up in a pair."""
        if not self._has_losses:
            return pairs
        is_used = self.world.columns.types.data
        kept = [(a, b) for a, b in pairs if is_used[a] and is_used[b]]
        if len(kept) < len(pairs):
            self._version = self._spawns = -1
        return kept

    def _plan(self) -> None:
        world, columns = self.world, self.world.columns
        self._version, counts, each = world.version, world.type_counts, columns.motion
        spawns = sum(compress(world.type_spawns, self._interests.concerns))
        self._has_losses = True
        if spawns == self._spawns and self._listed and self._listed.motion is each:
            return
        if spawns != self._spawns and world.tick != self._last_spawn:
            self._streak = self._streak + 1 if world.tick == self._last_spawn + 1 else 0
            self._last_spawn = world.tick
        self._spawns, self._listed, self._has_losses = spawns, None, False
        seeking, seeks, self._sought = self._interests.plan(counts)
        history = [(index, counts[index], world.type_spawns[index]) for index in seeking]
        types = columns.types[: columns.count]
        if history != self._seeker_history:
            self._seeker_history, self._seekers = history, seeks.take(types).nonzero()[0]
        seekers = self._seekers
        if columns.count > broad_phase.CROWD or not 0 < len(seekers) * len(types) <= _MOST_CELLS:
            return
        if self._streak >= _STREAM and self._last_spawn == world.tick:
            self._version = -1  # it looks again in the next tick
            return
        is_watched = self._interests.watched.take(types.take(seekers), 0).take(types, 1)
        which, others = is_watched.nonzero()
        own = seekers.take(which)
        once = ((own < others) | ~seeks.take(types.take(others))).nonzero()[0]
        if len(once) <= pair_list.MOST_PAIRS:
            self._listed = PairList(columns, own.take(once), others.take(once))

    def _near(self, seekers: Rows, sought: Mask, turns: dict[Entity, Turns]) -> Rows:
        columns = self.world.columns
        if is_worth_thinning(len(seekers) + len(turns), columns.count):
            if not turns:
                return self._near_a_few(seekers, sought)
            with _enlarged(turns):
                return self._near_a_few(seekers, sought)
        boxes = swept_boxes(columns.used)
        widen(boxes, turns)
        return self._among(seekers, sought, boxes)

    def _near_a_few(self, seekers: Rows, sought: Mask) -> Rows:
        columns = self.world.columns
        own, others, marks = roughly_near(columns.copy_geometry(seekers), columns.motion)
        if SEVERAL in marks.tobytes():
            others = others[sought.take(columns.types.take(others))]
            return _pairs(seekers, own, others, swept_boxes(columns.copy_geometry(others)))
        in_own = marks - 1
        own, theirs = own.take(in_own, 1), swept_boxes(columns.copy_geometry(others))
        near = (own[:2] <= theirs[2:]) & (theirs[:2] <= own[2:])
        near = (near[0] & near[1] & sought.take(columns.types.take(others))).nonzero()[0]
        return _as_pairs(seekers.take(in_own.take(near)), others.take(near))

    def _among(self, seekers: Rows, sought: Mask, boxes: Floats) -> Rows:
        """`boxes` are those of all rows."""
        others = sought.take(self.world.columns.types[: boxes.shape[1]]).nonzero()[0]
        return _pairs(seekers, boxes.take(seekers, axis=1), others, boxes.take(others, axis=1))


@contextmanager
def _enlarged(turns: dict[Entity, Turns]) -> Iterator[None]:
    """For a while, those that made detours are so large that their straight ways cover them."""
    before = []
    for entity, path in turns.items():
        if entity.alive:
            for index in (HALF_WIDTH, HALF_HEIGHT):
                halves, row = entity.cells[index], entity.row
                before.append((halves, row, halves[row]))
                halves[row] += farthest_turn({entity: path})
    try:
        yield
    finally:
        for halves, row, half in before:
            halves[row] = half


def _pairs(seekers: Rows, own: Floats, others: Rows, theirs: Floats) -> Rows:
    in_own, in_others = broad_phase.overlapping(own, theirs)
    return _as_pairs(seekers.take(in_own), others.take(in_others))


def _as_pairs(rows_a: Rows, rows_b: Rows) -> Rows:
    """Without those of a row and itself."""
    rows, distinct = np.array([rows_a, rows_b]), (rows_a != rows_b).nonzero()[0]
    return rows.take(distinct, 1) if len(distinct) < len(rows_a) else rows


def _listed_if_few(rows: Rows) -> Pairs:
    return rows if rows.shape[1] > _FEW_PAIRS else list(zip(*rows.tolist(), strict=True))
