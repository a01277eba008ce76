"""What each of many rays meets first, to the last bit as in `rays`."""

from typing import NamedTuple

import numpy as np

from ecsarcade.core.columns import BOX, CIRCLE, FORM, HALF_SIZE, POSITION, Floats, Mask, Rows
from ecsarcade.core.entity_index import NO_ROWS
from ecsarcade.core.world import NO_RING, World
from ecsarcade.maths.distinct import distinct
from ecsarcade.physics import rays
from ecsarcade.physics.broad_phase import overlapping
from ecsarcade.physics.rays import MARGIN, SKIN, TIE, TIE_DIGITS
from ecsarcade.physics.ring import images_within, laps_of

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
            cast = _cast(world, starts[:, some], ways[:, some], [i[some] for i in ignored], members)
            hits = _hits(world, cast, _crossings(world, cast, members))
            which, own_shares, own_rows = _earliest(world, cast, *hits)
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
    cast = _cast(world, starts, ways, ignored, members)
    which, rows = _crossings(world, cast, members)
    is_sure = _go_deep(world, cast.starts.take(which, 1), cast.ways.take(which, 1), rows)
    is_hit, owners = np.zeros(starts.shape[1], np.bool_), cast.owners.take(which)
    is_hit[owners.compress(is_sure)] = True
    if len(unsure := (~is_hit.take(owners)).nonzero()[0]):
        met = _hits(world, cast, (which.take(unsure), rows.take(unsure)))[0]
        is_hit[cast.owners.take(met)] = True
    return is_hit


class _Cast(NamedTuple):
    """Some rays, and after them, on a ring, their images in the order of the laps."""

    starts: Floats
    ways: Floats
    owners: Rows  # the ray that each is, or is an image of
    ignored: list[Rows]


def _cast(world: World, starts: Floats, ways: Floats, ignored: list[Rows], members: Rows) -> _Cast:
    owners = np.arange(starts.shape[1])
    if world.ring is NO_RING:
        return _Cast(starts, ways, owners, ignored)
    laps, (places, halves) = laps_of(world.ring)[1:], _with_margins(world, members)
    bounds = np.concatenate([(places - halves).min(axis=1), (places + halves).max(axis=1)])
    which, lap, _ = images_within(_boxes_along(starts, ways), laps, bounds)
    order = lap.argsort(kind="stable")
    images = starts.take(which.take(order), 1) + np.array(laps).take(lap.take(order), 0).T
    owners = np.concatenate([owners, which.take(order)])
    ignored = [each.take(owners) for each in ignored]
    return _Cast(np.concatenate([starts + 0.0, images], 1), ways.take(owners, 1), owners, ignored)


def _with_margins(world: World, rows: Rows) -> tuple[Floats, Floats]:
    """Some rows' positions, and a little more than their half sizes."""
    data = world.columns.data
    return data[POSITION].take(rows, 1), data[HALF_SIZE].take(rows, 1) + (SKIN + MARGIN)


def _boxes_along(starts: Floats, ways: Floats) -> Floats:
    ends = starts + ways
    return np.concatenate([np.minimum(starts, ends), np.maximum(starts, ends)])


def _crossings(world: World, cast: _Cast, members: Rows) -> tuple[Rows, Rows]:
    """At least each ray and row where the ray crosses the row's box, and does not ignore it."""
    (starts, ways, _, ignored), (places, halves) = cast, _with_margins(world, members)
    boxes = np.concatenate([places - halves, places + halves])
    which, near = overlapping(_boxes_along(starts, ways), boxes)
    world.spend(8 * starts.shape[1] + len(which) // 8)
    (x, y), (dx, dy) = places.take(near, 1) - starts.take(which, 1), ways.take(which, 1)
    across, down = halves.take(near, 1)
    kept = (np.abs(x * dy - y * dx) <= across * np.abs(dy) + down * np.abs(dx)).nonzero()[0]
    which, rows = which.take(kept), members.take(near.take(kept))
    for each in ignored:
        if 0 in (is_seen := each.take(which) != rows).tobytes():
            which, rows = which.compress(is_seen), rows.compress(is_seen)
    return which, rows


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


def _hits(world: World, cast: _Cast, pairs: tuple[Rows, Rows]) -> tuple[Rows, Floats, Rows]:
    """Of some `_crossings`. Each is a ray, the share of its way, and the row met there."""
    data, (starts, ways, *_), (which, rows) = world.columns.data, cast, pairs
    middles, reaches = starts + ways / 2, np.abs(ways) / 2 + SKIN
    places, halves = data[POSITION].take(rows, 1), data[HALF_SIZE].take(rows, 1)
    offsets, own_ways = starts.take(which, 1) - places, ways.take(which, 1)
    forms, shares = data[FORM].take(rows), _box_entries(halves, offsets, own_ways)
    if len(round_ := (forms == CIRCLE).nonzero()[0]):
        shares[round_] = _circle_entries(halves[0, round_], offsets[:, round_], own_ways[:, round_])
    is_within = np.abs(places - middles.take(which, 1)) - halves <= reaches.take(which, 1)
    is_hit = is_within[0] & is_within[1] & (shares < np.inf)
    is_hit &= (forms > BOX) | ((halves[0] != 0.0) & (halves[1] != 0.0))
    for at in (is_hit & (forms > BOX)).nonzero()[0].tolist():
        start, way = ((each.item(0, which[at]), each.item(1, which[at])) for each in (starts, ways))
        share = rays.entry(world, world.by_row[rows.item(at)], start, way)
        is_hit[at], shares[at] = share is not None, share or 0.0
    return which[is_hit], shares[is_hit], rows[is_hit]


def _earliest(
    world: World, cast: _Cast, images: Rows, shares: Floats, rows: Rows
) -> tuple[Rows, Floats, Rows]:
    """Of some `_hits`, one for each ray that has any."""
    order = np.lexsort((shares, which := cast.owners.take(images)))
    which, shares, rows = which.take(order), shares.take(order), rows.take(order)
    firsts = which.searchsorted(rays_with_hits := distinct(which))
    least = shares.take(firsts).take(rays_with_hits.searchsorted(which))
    rivals = np.bincount(which[shares <= least + 2 * TIE]).take(rays_with_hits)
    if len(tied := (rivals > 1).nonzero()[0]):
        listed, ids = shares.tolist(), world.columns.ids.take(rows).tolist()
        laps = images.take(order).tolist()

        def rank(at: int) -> tuple[float, int, int]:
            return round(listed[at], TIE_DIGITS), ids[at], laps[at]

        firsts[tied] = [
            min(range(first, first + n), key=rank)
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
