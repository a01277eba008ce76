"""A k-d tree of entities' positions, which finds the nearest one to a point or to many at once."""

from collections.abc import Callable
from functools import cached_property
from math import inf, sqrt

import numpy as np

from ecsarcade.core.columns import Floats, Mask, Rows

_LEAF = 8  # the most points in a leaf
_PAIRS_AT_ONCE = 1 << 18
_PAIRS_A_STEP = 16  # of the tick's work limit
_MOST_LEAVES = 24  # that one search opens
#: Distances that round to the same length must all be seen, since the lowest id wins a tie.
SLACK = 1 + 1e-12
#: From offsets to what is compared: their lengths, or the squares of those.
Measure = Callable[[Floats, Floats], Floats]


class PointTree:
    """Node 1 is the root, and node n has the children 2n and 2n + 1."""

    def __init__(self, places: Floats, rows: Rows) -> None:
        """`places` has a row for x and a row for y. They and `rows` are in order of id."""
        # Of several on one spot only the two oldest can be picked: one of them may be excluded.
        order = np.lexsort(places)
        spots = places.take(order, axis=1)
        is_spare = (spots[:, 2:] == spots[:, :-2]).all(axis=0)
        ranks = np.delete(order, is_spare.nonzero()[0] + 2)
        self._depth = ((len(ranks) - 1) // _LEAF).bit_length()
        leaves = 1 << self._depth
        ranks = np.resize(ranks, -(-len(ranks) // leaves) * leaves)  # repeats fill the leaves
        for level in range(self._depth):
            nodes = ranks.reshape(1 << level, -1)
            xs, ys = places[0].take(nodes), places[1].take(nodes)
            is_wide = np.ptp(xs, axis=1) >= np.ptp(ys, axis=1)
            halves = np.where(is_wide[:, None], xs, ys).argpartition(nodes.shape[1] // 2)
            ranks = np.take_along_axis(nodes, halves, axis=1)
        #: By leaf and then by point. A rank is a place in the order of ids.
        self._ranks = np.sort(ranks.reshape(leaves, -1))
        self._xs, self._ys = places[0].take(self._ranks), places[1].take(self._ranks)
        self._rows, self._row_of_rank = rows.take(self._ranks), np.append(rows, -1)
        self._low, self._high = np.zeros((2, 2, 2 * leaves))
        self._low[:, leaves:] = self._xs.min(axis=1), self._ys.min(axis=1)
        self._high[:, leaves:] = self._xs.max(axis=1), self._ys.max(axis=1)
        for first in (1 << level for level in reversed(range(self._depth))):
            for corner, outer in ((self._low, np.minimum), (self._high, np.maximum)):
                children = corner[:, 2 * first : 4 * first]
                corner[:, first : 2 * first] = outer(children[:, ::2], children[:, 1::2])

    def nearest_to_each(
        self, points: Floats, excluded: Rows, measure: Measure, spend: Callable[[int], None]
    ) -> Rows:
        """For each point, the row of the nearest but its `excluded` row, or -1."""
        leaves, count = 1 << self._depth, points.shape[1]
        # A first guess, from the leaf that looks closest, rules out nearly all the others.
        nodes = np.ones(count, np.intp)
        for _ in range(self._depth):
            nodes *= 2
            nodes += self._gaps(points, nodes + 1) < self._gaps(points, nodes)
        dx, dy, is_excluded = self._offsets(points, nodes - leaves, excluded)
        bounds = np.where(is_excluded, inf, dx * dx + dy * dy).min(axis=1) * SLACK

        least, ranks = np.full(count, inf), np.full(count, len(self._row_of_rank) - 1)
        pending = [(np.arange(count), np.ones(count, np.intp), 0)]
        while pending:
            who, nodes, level = pending.pop()
            if len(who) > _PAIRS_AT_ONCE:
                half = len(who) // 2
                pending += (who[:half], nodes[:half], level), (who[half:], nodes[half:], level)
                continue
            spend(len(who) // _PAIRS_A_STEP * (1 if level < self._depth else 3))
            if level < self._depth:
                who, nodes = who.repeat(2), (nodes * 2).repeat(2)
                nodes[1::2] += 1
                near = points.take(who, axis=1)
                kept = (self._gaps(near, nodes) <= bounds[who]).nonzero()[0]
                who, nodes = who[kept], nodes[kept]
                # Any point of a node may improve on the guess.
                leaf = (nodes << self._depth - level - 1) - leaves
                dx, dy = self._xs[leaf, 0] - points[0][who], self._ys[leaf, 0] - points[1][who]
                is_excluded = self._rows[leaf, 0] == excluded[who]
                np.minimum.at(bounds, who, np.where(is_excluded, inf, (dx * dx + dy * dy) * SLACK))
                pending.append((who, nodes, level + 1))
                continue
            leaf = nodes - leaves
            dx, dy, is_excluded = self._offsets(points.take(who, axis=1), leaf, excluded[who])
            distances, before = np.where(is_excluded, inf, measure(dx, dy)), least.copy()
            np.minimum.at(least, who, distances.min(axis=1))
            ranks[least < before] = len(self._row_of_rank) - 1
            pair, nth = ((distances == least[who, None]) & ~is_excluded).nonzero()
            np.minimum.at(ranks, who[pair], self._ranks[leaf[pair], nth])
        return self._row_of_rank.take(ranks)

    def _gaps(self, points: Floats, nodes: Rows) -> Floats:
        """The squared distance from each point to its node's box."""
        low, high = self._low.take(nodes, axis=1), self._high.take(nodes, axis=1)
        gaps = np.minimum(np.maximum(points, low, out=low), high, out=high) - points
        gaps *= gaps
        squares: Floats = gaps[0] + gaps[1]
        return squares

    def _offsets(self, points: Floats, leaves: Rows, excluded: Rows) -> tuple[Floats, Floats, Mask]:
        dx = self._xs.take(leaves, axis=0) - points[0][:, None]
        dy = self._ys.take(leaves, axis=0) - points[1][:, None]
        return dx, dy, self._rows.take(leaves, axis=0) == excluded[:, None]

    @cached_property
    def _as_lists(self) -> tuple[list[list[float]], list[list[tuple[float, float, int, int]]]]:
        columns = (each.tolist() for each in (self._xs, self._ys, self._ranks, self._rows))
        leaves = [list(zip(*leaf, strict=True)) for leaf in zip(*columns, strict=True)]
        return np.concatenate([self._low, self._high]).T.tolist(), leaves

    def nearest_to(self, x: float, y: float, excluded: int) -> int | None:
        """As `nearest_to_each`, by length. None if too many are about as near."""
        boxes, leaves = self._as_lists
        least, bound, found, first_rank = inf, inf, -1, inf
        pending, leaves_left, first_leaf = [(0.0, 1)], _MOST_LEAVES, len(leaves)
        while pending:
            gap, node = pending.pop()
            while gap <= bound and node < first_leaf:
                gaps = []
                for child in (2 * node, 2 * node + 1):
                    left, top, right, bottom = boxes[child]
                    dx = left - x if x < left else x - right if x > right else 0.0
                    dy = top - y if y < top else y - bottom if y > bottom else 0.0
                    gaps.append((dx * dx + dy * dy, child))
                (gap, node), farther = gaps if gaps[0] < gaps[1] else gaps[::-1]
                pending.append(farther)
            if gap > bound:
                continue
            if (leaves_left := leaves_left - 1) < 0:
                return None
            for its_x, its_y, rank, row in leaves[node - first_leaf]:
                dx, dy = its_x - x, its_y - y
                squared = dx * dx + dy * dy
                if squared > bound or row == excluded:
                    continue
                if (sqrt(squared), rank) < (least, first_rank):
                    least, first_rank, found, bound = sqrt(squared), rank, row, squared * SLACK
        return found
