"""Forces and turns that bend a flight, worked out for all entities at once."""

import math
import zlib
from typing import Any

import numpy as np

from ecsarcade.core.clock import DT, ticks
from ecsarcade.core.columns import (
    CIRCLE,
    FORM,
    POSITION,
    RATE,
    RESTING_HEADING,
    ROTATION,
    VX,
    VY,
    Floats,
    Rows,
    column,
)
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Component, Feature
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.physics import shapes
from ecsarcade.schema.fields import Name, Number, Record, Vector

_MOST = 1_000_000  # keeps every product finite, however long an entity lives
_DISTANCES_AT_ONCE = 1 << 18
_DISTANCES_A_STEP = 64  # of the tick's work limit

_NUMBERS = {
    name: column(f"steering_{name}", only_with="steering")
    for name in ("accelerate", "drag", "min_speed", "turn", "spin", "thrust", "home_rate", "weave")
}
ACCELERATE, DRAG, MIN_SPEED, TURN, SPIN, THRUST, HOME_RATE, WEAVE = _NUMBERS.values()
FORCE_X = column("steering_force_x", only_with="steering")
FORCE_Y = column("steering_force_y", only_with="steering")
MAX_SPEED = column("steering_max_speed", math.inf, only_with="steering")
QUARRY = column("steering_quarry", only_with="steering")
WEAVE_RATE = column("steering_weave_rate", only_with="steering")
WEAVE_PHASE = column("steering_weave_phase", only_with="steering")
TICKS_TO_STEER = column("steering_ticks_left", only_with="steering")


def _code(kind: str) -> float:
    """A number for a kind that no other content can shift, so that columns outlive a reload."""
    return float(zlib.crc32(kind.encode()) + 1)


def _columns(world: World, steering: dict[str, Any] | None) -> dict[int, float]:
    given = steering or STEERING.defaults
    seconds = given["duration"]
    return {index: given[name] for name, index in _NUMBERS.items()} | {
        FORCE_X: given["force"][0],
        FORCE_Y: given["force"][1],
        MAX_SPEED: math.inf if given["max_speed"] is None else given["max_speed"],
        QUARRY: 0.0 if given["home"] is None else _code(given["home"]),
        WEAVE_RATE: math.tau / given["weave_period"],
        TICKS_TO_STEER: math.inf if seconds is None else float(ticks(seconds)),
    }


def mirror_steering(world: World, entity: Entity) -> None:
    """Make it bend the other way, as its image in an upright mirror would."""
    if steering := entity.parts.get("steering"):
        flipped = {name: 0.0 - steering[name] for name in ("turn", "spin", "weave")}
        flipped["force"] = 0.0 - steering["force"][0], steering["force"][1]
        world.put(entity, "steering", steering | flipped)


class Fleet:
    """The entities that steer in this tick. Each step is skipped if none of them asks for it."""

    def __init__(self, world: World, rows: Rows) -> None:
        self.world, self.data, self.rows = world, world.columns.data, rows
        self.span = self[RATE] * DT
        self.vx, self.vy = self[VX], self[VY]

    def __getitem__(self, index: int) -> Floats:
        values: Floats = self.data[index].take(self.rows)
        return values

    def steer(self) -> None:
        self._spin()
        self._turn(np.radians(self[TURN] * self.span + self._weaving() + self._homing()))
        self._push()
        self._change_speed()
        self.data[VX][self.rows], self.data[VY][self.rows] = self.vx, self.vy
        self.data[TICKS_TO_STEER][self.rows] -= self[RATE]

    def _spin(self) -> None:
        spin = self[SPIN]
        if not spin.any():
            return
        rows = self.rows[spin != 0]
        turned = self.data[ROTATION][rows] + (spin * self.span)[spin != 0]
        self.data[ROTATION][rows] = np.fmod(turned, 360)
        for row in rows[self.data[FORM][rows] > CIRCLE].tolist():
            shapes.refresh(self.world.by_row[row])

    def _weaving(self) -> Floats | float:
        """Its heading is off course by `weave * cos(phase)`, so that the path stays centred."""
        weave = self[WEAVE]
        if not weave.any():
            return 0.0
        before = self[WEAVE_PHASE]
        after = before + self[WEAVE_RATE] * self.span * (weave != 0)
        self.data[WEAVE_PHASE][self.rows] = after
        half_step = (after - before) / 2
        was_off = np.where(before == 0, 0.0, np.cos(before - half_step))
        swing: Floats = weave * (np.cos(after - half_step) - was_off)
        return swing

    def _homing(self) -> Floats | float:
        quarries = self[QUARRY]
        if not quarries.any():
            return 0.0
        turns, most = np.zeros(len(quarries)), self[HOME_RATE] * self.span
        for code in np.unique(quarries[quarries != 0]).tolist():
            kind = self.world.resource(_Kinds).by_code.get(code)
            if kind is None or not self.world.of_kind(kind).count:
                continue
            hunters = np.flatnonzero(quarries == code)
            dx, dy = _to_nearest(self.world, self.rows[hunters], self.world.of_kind(kind).rows)
            wanted = np.degrees(np.arctan2(dy, dx) - self._headings(hunters))
            wanted = ((wanted + 180) % 360 - 180) * ((dx != 0) | (dy != 0))
            turns[hunters] = np.clip(wanted, -most[hunters], most[hunters])
        return turns

    def _headings(self, which: Rows) -> Floats:
        vx, vy = self.vx[which], self.vy[which]
        resting = np.radians(self.data[RESTING_HEADING][self.rows[which]])
        return np.where((vx != 0) | (vy != 0), np.arctan2(vy, vx), resting)

    def _turn(self, radians: Floats) -> None:
        if not radians.any():
            return
        cos, sin, vx, vy = np.cos(radians), np.sin(radians), self.vx, self.vy
        self.vx, self.vy = vx * cos - vy * sin, vx * sin + vy * cos
        still = (vx == 0) & (vy == 0)
        if still.any():
            self.data[RESTING_HEADING][self.rows[still]] += np.degrees(radians[still])

    def _push(self) -> None:
        self.vx += self[FORCE_X] * self.span
        self.vy += self[FORCE_Y] * self.span
        thrust = self[THRUST]
        if thrust.any():
            facing = np.radians(self[ROTATION])
            self.vx += thrust * self.span * np.cos(facing)
            self.vy += thrust * self.span * np.sin(facing)

    def _change_speed(self) -> None:
        speed = np.sqrt(self.vx * self.vx + self.vy * self.vy)
        wanted, drag = speed + self[ACCELERATE] * self.span, self[DRAG]
        if drag.any():
            wanted *= np.exp(-drag * self.span)
        wanted = np.minimum(np.maximum(wanted, self[MIN_SPEED]), self[MAX_SPEED])
        # One that stops keeps its heading, and one that starts from rest leaves along it.
        at_rest = np.flatnonzero((speed == 0) | (wanted == 0))
        if len(at_rest):
            headings = self._headings(at_rest)
            self.data[RESTING_HEADING][self.rows[at_rest]] = np.degrees(headings)
            self.vx[at_rest], self.vy[at_rest] = np.cos(headings), np.sin(headings)
            speed[at_rest] = 1.0
        wanted /= speed
        self.vx, self.vy = self.vx * wanted + 0.0, self.vy * wanted + 0.0


class _Kinds:
    def __init__(self, world: World) -> None:
        self._world = world
        self.learn_content()

    def learn_content(self) -> None:
        self.by_code = {_code(kind): kind for kind in self._world.game.vocabulary.names["kind"]}


def _to_nearest(world: World, hunters: Rows, prey: Rows) -> Floats:
    """The way from each hunter to its nearest prey but itself; of equals, the oldest. Or zero."""
    world.spend(len(hunters) * len(prey) // _DISTANCES_A_STEP)
    prey = prey[world.columns.ids[prey].argsort()]
    places = world.columns.data[POSITION]
    goals, ways = places[:, prey], np.empty((2, len(hunters)))
    batch = max(1, _DISTANCES_AT_ONCE // len(prey))
    for start in range(0, len(hunters), batch):
        some = hunters[start : start + batch]
        gaps = goals[:, None, :] - places[:, some, None]
        distances = np.where(some[:, None] == prey, np.inf, np.square(gaps).sum(axis=0))
        ways[:, start : start + batch] = gaps[:, np.arange(len(some)), distances.argmin(axis=1)]
    return ways


class SteeringSystem(System):
    name, components = "steering", ("steering",)

    def process(self) -> None:
        group, data = self.world.having("steering"), self.world.columns.data
        if not group.count:
            return
        rows = group.rows
        rows = rows[(data[TICKS_TO_STEER].take(rows) > 1e-9) & (data[RATE].take(rows) > 0)]
        if len(rows):
            Fleet(self.world, rows).steer()


def _amount(doc: str, default: float | None = 0.0, least: float = -_MOST) -> Number:
    return Number(doc, default, least=least, most=_MOST, settable=True)


STEERING = Record(
    {
        "accelerate": _amount(
            "Speed gained each second, along its heading. Below 0 it brakes, and never reverses."
        ),
        "force": Vector("Velocity gained each second: a wind.", (0, 0), settable=True),
        "thrust": _amount("Velocity gained each second, the way that its `rotation` faces."),
        "drag": _amount("Slows it in proportion: 0.7 halves its speed each second.", least=0),
        "max_speed": _amount("Its top speed. By default it has none.", None, least=0),
        "min_speed": _amount("It never goes slower than this.", least=0),
        "turn": _amount("Degrees a second that its heading turns, clockwise: a curving shot."),
        "spin": _amount("Degrees a second that its `rotation` turns, clockwise."),
        "home": Name(
            "kind", "Its heading turns toward the nearest of this kind.", None, settable=True
        ),
        "home_rate": _amount("The most degrees a second that homing turns it.", 180.0, least=0),
        "weave": _amount("Its heading swings this many degrees to each side of its course."),
        "weave_period": _amount("Seconds for one swing there and back.", 1.0, least=0.05),
        "duration": _amount(
            "It flies straight on after this many seconds, counted from its spawn or the last "
            "change to its steering. By default it steers for ever.",
            None,
            least=0,
        ),
    },
    "Changes its velocity and rotation each tick, before it moves.",
)

FEATURE = Feature(
    "steering",
    components=[Component("steering", STEERING, columns=_columns, implicit=True)],
)
