"""Tells the contacts what the bodies met in a tick, and which way they went."""

import numpy as np

from ecsarcade.core.columns import START, Floats
from ecsarcade.core.world import World
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.course import Turns
from ecsarcade.physics.rigid.members import Members
from ecsarcade.physics.rigid.touches import Touches

#: A path that strays less from a straight line is one.
_STRAIGHT = 0.5


def report_touches(world: World, members: Members, touches: Touches) -> None:
    contacts, types = world.resource(Contacts), world.columns.types
    first, second, normals, _ = touches
    a, b = members.rows.take(first), members.rows.take(second)
    is_watched = contacts.interests.watched[types.take(a), types.take(b)]
    kept = (is_watched & (first >= 0) & (second >= 0)).nonzero()[0]
    if len(kept) > 1:  # the earliest of each pair
        pairs = first[kept] * len(members.all) + second[kept]
        kept = kept[np.sort(np.unique(pairs, return_index=True)[1])]
    for row_a, row_b, (nx, ny) in zip(
        a[kept].tolist(), b[kept].tolist(), normals[kept].tolist(), strict=True
    ):
        contacts.report(world.by_row[row_b], world.by_row[row_a], (nx, ny))


def report_paths(
    world: World, members: Members, moved: np.ndarray, moments: list[float], places: list[Floats]
) -> None:
    """So that a body touches what lies along its real way, and nothing along the short cut."""
    contacts, types = world.resource(Contacts), world.columns.types
    chosen = (moved & contacts.interests.is_concerned[types[members.rows]]).nonzero()[0]
    rows, times = members.rows[chosen], np.array([0.0, *moments])
    paths = np.array([world.columns.data[START, rows], *(each[:, chosen] for each in places)])
    for index in (_strays(times, paths).max(axis=0) > _STRAIGHT).nonzero()[0].tolist():
        contacts.turns[world.by_row[rows[index]]] = _bends(times, paths[:, :, index : index + 1])


def _strays(times: Floats, paths: Floats) -> Floats:
    """How far each path is from an even, straight one. Paths go by time, axis and body."""
    shares = (times - times[0]) / (times[-1] - times[0])
    even = paths[0] + (paths[-1] - paths[0]) * shares[:, None, None]
    strays: Floats = np.abs(paths - even).max(axis=1)
    return strays


def _bends(times: Floats, path: Floats) -> Turns:
    strays = _strays(times, path)
    worst = int(strays.argmax())
    if strays[worst, 0] <= _STRAIGHT:
        return []
    x, y = path[worst, :, 0].tolist()
    before = _bends(times[: worst + 1], path[: worst + 1])
    return [*before, (times.item(worst), x, y), *_bends(times[worst:], path[worst:])]
