"""Keeps the members of a crowd apart.

It moves them and leaves their velocities alone, so that they keep their speed and their aim. A
bouncer's flight is worked out from its velocity, so it is lent some until the bounces are over.
"""

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import POSITION, RATE, VELOCITY, Floats, Rows
from ecsarcade.core.game import Game
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.core.world import NO_RING, World
from ecsarcade.gameplay.steering import columns as own
from ecsarcade.maths import columns as maths
from ecsarcade.maths.distinct import distinct
from ecsarcade.physics.ring import laps_of

#: Only the oldest few in each square push, so that a heap in one spot costs no more than a crowd.
_MOST_IN_A_SQUARE = 6
#: The share of an overlap that each of a pair undoes in a tick.
_YIELD = 0.25
#: So deep an overlap straight ahead, as a share of the distance, holds one back wholly.
_BLOCKING = 0.1
_FARTHEST_SQUARE = 1 << 29
_ROW_OF_SQUARES = 1 << 32
_ROWS_AROUND = np.array([[-1], [0], [1]], np.int64) * _ROW_OF_SQUARES
_GOLDEN_ANGLE = 2.399963229728653


@keeps()
class _Loans(list[tuple[Rows, Floats, Floats]]):
    """A resource: some bouncers, and their velocities without and with the loan."""

    def __init__(self, world: World) -> None:
        super().__init__()


@keeps()
class SpacingSystem(System):
    name, components = "spacing", ("steering",)

    @classmethod
    def is_needed(cls, game: Game) -> bool:
        return game.uses("steering", "separate")

    def process(self) -> None:
        world = self.world
        if not world.having("steering").count:
            return
        data, rows = world.columns.data, world.having("steering").ordered_rows
        is_steering = (data[own.TICKS_TO_STEER][rows] > own.SPENT) & (data[RATE][rows] > 0)
        rows = rows[is_steering & (data[own.SPACING][rows] > 0)]
        kinds, codes = (
            world.game.derive(own.kinds_by_code, own.kinds_by_code),
            data[own.SHUNNED][rows],
        )
        moves = []
        for code in distinct(codes).tolist():
            if code in kinds and world.of_kind(kinds[code]).count:
                movers, others = rows[codes == code], world.of_kind(kinds[code]).ordered_rows
                # Those with distances that are alike share one search.
                sizes = np.frexp(data[own.SPACING][movers])[1]
                for size in distinct(sizes).tolist():
                    some = movers[sizes == size]
                    moves.append((some, _shifts(world, some, others)))
        for some, shifts in moves:
            bounces = world.columns.flags[some] & world.game.registry.bits["bounce"] != 0
            data[POSITION, some] += shifts * ~bounces
            if len(chosen := (bounces & shifts.any(axis=0)).nonzero()[0]):
                balls = some[chosen]
                velocity = data[VELOCITY].take(balls, axis=1)
                lent = data[VELOCITY, balls] = velocity + shifts[:, chosen] / (
                    data[RATE][balls] * DT
                )
                world.resource(_Loans).append((balls, velocity, lent))


@keeps()
class SpacingAfterBounces(SpacingSystem):
    """Each bouncer gets its own velocity back, turned by the surface that it met, if any."""

    name = "spacing after bounces"

    def process(self) -> None:
        data, loans = self.world.columns.data, self.world.resource(_Loans)
        while loans:
            balls, velocity, lent = loans.pop()
            kick = data[VELOCITY].take(balls, axis=1) - lent
            own_closing, lent_closing = -(kick * velocity).sum(axis=0), -(kick * lent).sum(axis=0)
            # A kick is at most twice the closing speed, unless the surface itself moves.
            lent_closing = np.maximum(lent_closing, (kick * kick).sum(axis=0) / 2)
            share = np.maximum(own_closing, 0.0) / np.where(lent_closing > 0, lent_closing, 1.0)
            data[VELOCITY, balls] = velocity + kick * share


def _shifts(world: World, movers: Rows, others: Rows) -> Floats:
    """How far each mover gives way in this tick. Both lists are in order of id."""
    data, count = world.columns.data, len(movers)
    wanted, rate = data[own.SPACING][movers], data[RATE][movers]
    reach, here = float(wanted.max()), data[POSITION].take(movers, axis=1)
    there = here if np.array_equal(movers, others) else data[POSITION].take(others, axis=1)
    if world.ring is not NO_RING:
        there, others = _with_images(world, there, others, reach)
    world.spend(150 + (count + len(others)) // 4)
    who, whom, dx, dy = _near_pairs(world, here, there, reach)
    gaps = np.sqrt(dx * dx + dy * dy)
    is_close = (gaps < wanted.take(who)) & (movers.take(who) != others.take(whom))
    close = is_close.nonzero()[0]
    who, dx, dy, gaps = (each.take(close) for each in (who, dx, dy, gaps))
    overlaps = wanted.take(who) - gaps
    if len(stacked := (gaps == 0).nonzero()[0]):  # each leaves the spot in a direction of its own
        ids = world.columns.ids[movers[who[stacked]]]
        dx[stacked], dy[stacked] = maths.cos_sin_radians(ids * _GOLDEN_ANGLE)
        gaps[stacked] = 1.0
    dx /= gaps
    dy /= gaps

    push = np.array([np.bincount(who, each * overlaps, count) for each in (dx, dy)]) * _YIELD
    length, most = np.sqrt(push[0] * push[0] + push[1] * push[1]), wanted / 2
    push *= most / np.maximum(length, most) * np.minimum(rate, 1.0)

    # Those behind wait their turn. Otherwise a large crowd would crush its own middle.
    velocity = data[VELOCITY].take(movers, axis=1)
    speeds = np.sqrt(velocity[0] * velocity[0] + velocity[1] * velocity[1])
    closing = np.maximum(-(velocity[0].take(who) * dx + velocity[1].take(who) * dy), 0.0)
    blocked = np.bincount(who, closing * overlaps, count) / (wanted * _BLOCKING)
    held_back = np.minimum(blocked, speeds) / np.where(speeds > 0, speeds, 1.0)
    shifts: Floats = push - velocity * (held_back * rate * DT)
    return shifts


def _with_images(world: World, places: Floats, rows: Rows, reach: float) -> tuple[Floats, Rows]:
    """Those near a ring's seam are also on its other side."""
    (left, top, right, bottom), found, found_rows = world.field, [places], [rows]
    for across, down in laps_of(world.ring)[1:]:
        x, y = image = places + np.array([[across], [down]])
        is_near = ((x > left - reach) & (x < right + reach)) | (not across)
        is_near &= ((y > top - reach) & (y < bottom + reach)) | (not down)
        found.append(image[:, is_near])
        found_rows.append(rows[is_near])
    return np.concatenate(found, axis=1), np.concatenate(found_rows)


def _squares(places: Floats, side: float) -> Rows:
    x, y = np.floor(places / side).clip(-_FARTHEST_SQUARE, _FARTHEST_SQUARE).astype(np.int64)
    keys: Rows = y * _ROW_OF_SQUARES + x
    return keys


def _near_pairs(
    world: World, here: Floats, there: Floats, side: float
) -> tuple[Rows, Rows, Floats, Floats]:
    """The pairs that may be within `side`: indices into `here` and `there`, and their offsets."""
    keys = _squares(there, side)
    order = keys.argsort(kind="stable")
    keys = keys.take(order)
    seekers, own_keys = order, keys  # a search for sorted keys is much quicker
    if here is not there:
        own_keys = _squares(here, side)
        seekers = own_keys.argsort()
        own_keys = own_keys.take(seekers)
    is_kept = np.ones(len(keys), bool)
    is_kept[_MOST_IN_A_SQUARE:] = keys[_MOST_IN_A_SQUARE:] != keys[:-_MOST_IN_A_SQUARE]
    keys, order = keys[is_kept], order[is_kept]

    # Each looks in three rows of three squares.
    middles = (own_keys + _ROWS_AROUND).ravel()
    firsts = keys.searchsorted(middles - 1)
    counts = keys.searchsorted(middles + 2) - firsts
    ends = counts.cumsum()
    world.spend(int(ends[-1]) // 24)
    spots = (firsts - ends + counts).repeat(counts)
    spots += np.arange(len(spots))
    who = np.tile(seekers, 3).repeat(counts)
    dx, dy = here[0].take(who), here[1].take(who)
    dx -= there[0].take(order).take(spots)
    dy -= there[1].take(order).take(spots)
    squares = dx * dx
    squares += dy * dy
    near = (squares <= side * side * 1.001).nonzero()[0]
    return who.take(near), order.take(spots.take(near)), dx.take(near), dy.take(near)
