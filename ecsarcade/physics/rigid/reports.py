"""Tells the contacts what the bodies met in a tick, and which way they went."""

import numpy as np

from ecsarcade.core.columns import START, Floats, Mask
from ecsarcade.core.world import World
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.course import Turns
from ecsarcade.physics.rigid.members import Members
from ecsarcade.physics.rigid.stepping import Tick
from ecsarcade.physics.rigid.touches import joined
from ecsarcade.physics.ways import Ways

#: A path that strays less from a straight line is one.
_STRAIGHT = 0.5


def is_concerned(world: World, members: Members) -> Mask:
    """For each member, whether a rule cares about any contact of it."""
    concerns = np.array(world.resource(Contacts).interests.concerns)
    return concerns.take(world.columns.types.take(members.rows)) > 0


def report_touches(world: World, members: Members, tick: Tick) -> None:
    contacts, types = world.resource(Contacts), world.columns.types
    first, second, normals, _ = joined(tick.touches)
    a, b = members.rows.take(first), members.rows.take(second)
    is_watched = contacts.interests.watched[types.take(a), types.take(b)]
    kept = (is_watched & (first >= 0) & (second >= 0)).nonzero()[0]
    if not len(kept):
        return
    moments = np.repeat(tick.moments, [len(step.first) for step in tick.touches])
    if len(tick.moments) > 1:  # the earliest of each pair
        pairs = first[kept] * np.int64(len(members.all)) + second[kept]
        kept = kept[np.sort(np.unique(pairs, return_index=True)[1])]
    listed = (each[kept].tolist() for each in (a, b, normals, moments))
    for row_a, row_b, (nx, ny), moment in zip(*listed, strict=True):
        contacts.report(world.by_row[row_b], world.by_row[row_a], (nx, ny), moment=moment)


def report_paths(world: World, members: Members, moved: Mask, tick: Tick) -> None:
    """So that a body touches what lies along its real way, and nothing along the short cut."""
    chosen = (moved & is_concerned(world, members)).nonzero()[0]
    rows, times = members.rows[chosen], np.array([0.0, *tick.moments])
    paths = np.array([world.columns.data[START, rows], *(each[:, chosen] for each in tick.places)])
    for index in (_strays(times, paths).max(axis=0) > _STRAIGHT).nonzero()[0].tolist():
        world.resource(Ways).turns[world.by_row[rows[index]]] = _bends(
            times, paths[:, :, index : index + 1]
        )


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
