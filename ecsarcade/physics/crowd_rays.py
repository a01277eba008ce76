"""What each of many rays meets first on a flat field, to the last bit as in `rays`."""

import numpy as np

from ecsarcade.core.columns import BOX, CIRCLE, FORM, HALF_SIZE, POSITION, Floats, Mask, Rows
from ecsarcade.core.entity_index import NO_ROWS
from ecsarcade.core.world import World
from ecsarcade.maths.distinct import distinct
from ecsarcade.physics import rays
from ecsarcade.physics.broad_phase import overlapping
from ecsarcade.physics.rays import MARGIN, SKIN, TIE, TIE_DIGITS

#: The signs of a box's corners, in the order of its outline, and of the corner before each.
_CORNERS = np.array([[-1.0, 1.0, 1.0, -1.0], [-1.0, -1.0, 1.0, 1.0]])[:, :, None]
_CORNERS_BEFORE = np.roll(_CORNERS, 1, axis=1)
_PAIRS_AT_ONCE = 1 << 21


def first_hits(
    world: World, starts: Floats, ways: Floats, kind: str, ignored: list[Rows]
) -> tuple[Floats, Rows]:
    """For each ray, the share of its way that is clear, or infinity; and the row met there, or -1.

    Each array of `ignored` has a row for each ray.
    """
    count = starts.shape[1]
    shares, rows = np.full(count, np.inf), np.full(count, -1)
    if kind not in world.board_codes and len(members := world.of_kind(kind).rows):
        step = 1 + _PAIRS_AT_ONCE // len(members)
        world.spend(-(-count // step) * len(members) // 16)
        for first in range(0, count, step):
            some = slice(first, first + step)
            own = starts[:, some], ways[:, some]
            hits = _hits(world, *own, _crossings(world, *own, members), [i[some] for i in ignored])
            which, own_shares, own_rows = _earliest(world, *hits)
            shares[which + first], rows[which + first] = own_shares, own_rows
    if world.board_codes:
        each_ray = zip(map(tuple, starts.T.tolist()), map(tuple, ways.T.tolist()), strict=True)
        cells = np.array([rays.first_cell(world, *ray) for ray in each_ray], float)  # None is NaN
        is_cell = shares > cells + TIE
        shares[is_cell], rows[is_cell] = cells[is_cell], -1
    return shares, rows


def any_hits(world: World, starts: Floats, ways: Floats, kind: str, ignored: list[Rows]) -> Mask:
    """Whether `first_hits` gives each a row. One that goes deep into a box needs no exact test."""
    members = NO_ROWS if world.board_codes else world.of_kind(kind).rows
    if not 0 < len(members) * starts.shape[1] <= _PAIRS_AT_ONCE:
        return first_hits(world, starts, ways, kind, ignored)[1] >= 0
    world.spend(len(members) // 16)
    which, rows = _crossings(world, starts, ways, members)
    is_sure = _go_deep(world, starts.take(which, 1), ways.take(which, 1), rows)
    for each in ignored:
        is_sure &= each.take(which) != rows
    is_hit = np.zeros(starts.shape[1], np.bool_)
    is_hit[which.compress(is_sure)] = True
    if len(unsure := (~is_hit.take(which)).nonzero()[0]):
        pairs = which.take(unsure), rows.take(unsure)
        is_hit[_hits(world, starts, ways, pairs, ignored)[0]] = True
    return is_hit


def _crossings(world: World, starts: Floats, ways: Floats, members: Rows) -> tuple[Rows, Rows]:
    """At least each ray and row where the ray crosses the row's box."""
    data = world.columns.data
    places, ends = data[POSITION].take(members, 1), starts + ways
    halves = data[HALF_SIZE].take(members, 1) + (SKIN + MARGIN)
    which, near = overlapping(
        np.concatenate([np.minimum(starts, ends), np.maximum(starts, ends)]),
        np.concatenate([places - halves, places + halves]),
    )
    world.spend(8 * starts.shape[1] + len(which) // 8)
    (x, y), (dx, dy) = places.take(near, 1) - starts.take(which, 1), ways.take(which, 1)
    across, down = halves.take(near, 1)
    kept = (np.abs(x * dy - y * dx) <= across * np.abs(dy) + down * np.abs(dx)).nonzero()[0]
    return which.take(kept), members.take(near.take(kept))


def _go_deep(world: World, starts: Floats, ways: Floats, rows: Rows) -> Mask:
    """Whether each ray reaches well inside its row's shape, if that is a box."""
    data = world.columns.data
    halves, half_ways = data[HALF_SIZE].take(rows, 1) - MARGIN, ways / 2
    offsets, reaches = data[POSITION].take(rows, 1) - starts - half_ways, np.abs(half_ways)
    is_within = (np.abs(offsets) < halves + reaches) & (halves > 0.0)
    aside = np.abs(offsets[0] * half_ways[1] - offsets[1] * half_ways[0])
    is_deep: Mask = aside < halves[0] * reaches[1] + halves[1] * reaches[0]
    is_deep &= is_within[0] & is_within[1] & (data[FORM].take(rows) == BOX)
    return is_deep


def _hits(
    world: World, starts: Floats, ways: Floats, pairs: tuple[Rows, Rows], ignored: list[Rows]
) -> tuple[Rows, Floats, Rows]:
    """Of some `_crossings`. Each is a ray, the share of its way, and the row met there."""
    data, (which, rows) = world.columns.data, pairs
    middles, reaches = starts + ways / 2, np.abs(ways) / 2 + SKIN
    places, halves = data[POSITION].take(rows, 1), data[HALF_SIZE].take(rows, 1)
    offsets, own_ways = starts.take(which, 1) - places, ways.take(which, 1)
    forms, shares = data[FORM].take(rows), _box_entries(halves, offsets, own_ways)
    if len(round_ := (forms == CIRCLE).nonzero()[0]):
        shares[round_] = _circle_entries(halves[0, round_], offsets[:, round_], own_ways[:, round_])
    is_within = np.abs(places - middles.take(which, 1)) - halves <= reaches.take(which, 1)
    is_hit = is_within[0] & is_within[1] & (shares < np.inf)
    is_hit &= (forms > BOX) | ((halves[0] != 0.0) & (halves[1] != 0.0))
    for each in ignored:
        is_hit &= each.take(which) != rows
    for at in (is_hit & (forms > BOX)).nonzero()[0].tolist():
        start, way = ((each.item(0, which[at]), each.item(1, which[at])) for each in (starts, ways))
        share = rays.entry(world, world.by_row[rows.item(at)], start, way)
        is_hit[at], shares[at] = share is not None, share or 0.0
    return which[is_hit], shares[is_hit], rows[is_hit]


def _earliest(world: World, which: Rows, shares: Floats, rows: Rows) -> tuple[Rows, Floats, Rows]:
    """One hit for each ray that has any."""
    order = np.lexsort((shares, which))
    which, shares, rows = which.take(order), shares.take(order), rows.take(order)
    firsts = which.searchsorted(rays_with_hits := distinct(which))
    least = shares.take(firsts).take(rays_with_hits.searchsorted(which))
    rivals = np.bincount(which[shares <= least + 2 * TIE]).take(rays_with_hits)
    if len(tied := (rivals > 1).nonzero()[0]):
        listed, ids = shares.tolist(), world.columns.ids.take(rows).tolist()
        firsts[tied] = [
            min(range(first, first + n), key=lambda at: (round(listed[at], TIE_DIGITS), ids[at]))
            for first, n in zip(firsts[tied].tolist(), rivals[tied].tolist(), strict=True)
        ]
    return rays_with_hits, shares.take(firsts), rows.take(firsts)


def _circle_entries(radii: Floats, starts: Floats, ways: Floats) -> Floats:
    (x, y), (dx, dy) = starts, ways
    toward, squared = -(x * dx + y * dy), dx * dx + dy * dy
    gaps, aside = np.sqrt(x * x + y * y) - radii, x * dy - y * dx
    shares = (toward - np.sqrt(radii * radii * squared - aside * aside)) / squared
    meets = (toward > 0) & (squared != 0) & (shares <= 1)  # NaN, where it passes by, is not
    from_outside = np.where(meets, np.maximum(shares, 0.0), np.inf)
    from_inside = np.where((gaps < -SKIN) | (toward > 0), 0.0, np.inf)
    return np.where(gaps <= SKIN, from_inside, from_outside)


def _box_entries(halves: Floats, starts: Floats, ways: Floats) -> Floats:
    (x, y), (dx, dy) = starts, ways
    (ax, ay), (bx, by) = _CORNERS_BEFORE * halves[:, None], _CORNERS * halves[:, None]
    out_x, out_y = by - ay, ax - bx
    beyond, pace = (x - ax) * out_x + (y - ay) * out_y, dx * out_x + dy * out_y
    skin = SKIN * (np.abs(out_x) + np.abs(out_y))
    comes, goes = pace < -skin, pace > skin
    misses = np.where(goes, beyond >= -skin, ~comes & (beyond > skin)).any(axis=0)
    enters = np.where(comes, -beyond / pace, 0.0).max(axis=0, initial=0.0) + 0.0
    leaves = np.where(goes, (skin - beyond) / pace, 1.0).min(axis=0, initial=1.0)
    return np.where(misses | (enters > leaves), np.inf, enters)
