"""Particles, trails, flash and shake.

The simulation only notes that each began. The frontend works out how it looks at any moment, on
a random stream of its own, so a replay or a screenshot shows it without having drawn each tick.
"""

import math
from collections import deque
from functools import lru_cache
from typing import Any, NamedTuple

from ecsarcade.core.clock import ticks
from ecsarcade.core.columns import RATE, ROTATION
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Action, Component, Feature, Section
from ecsarcade.core.motion import heading_of
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.physics.shapes import rotated
from ecsarcade.presentation.particles import PARTICLES, Particles, particle_use, particles_of
from ecsarcade.schema.fields import Boolean, Color, Number, Record, Vector
from ecsarcade.schema.values import Frame

MOST_PARTICLES = 20_000  # beyond this, the oldest go early
_MOST_KINDS = 64  # each costs a fixed amount to draw
_MOST_JOLTS = 16
_MOST_TRAILS = 1024
_BURST = {"count": 12.0, "speed": 160.0, "layer": 100.0}
_TRAIL = {"count": 1.0, "speed": 20.0}
_JUST_UNDER = 1e-6
_ticks = lru_cache(maxsize=256)(ticks)


class Burst(NamedTuple):
    x: float
    y: float
    angle: float
    began: int
    number: int  # seeds its particles


class Jolt(NamedTuple):
    """A flash or a shake."""

    began: int
    ticks: int
    strength: float
    color: str | None = None


@keeps(presentation=["bursts", "flashes", "shakes", "_particles", "_begun"])
class EffectSystem(System):
    """Keeps the effects that still show."""

    name = "effects"

    def __init__(self, world: World) -> None:
        super().__init__(world)
        self.bursts: dict[Particles, deque[Burst]] = {}
        # These outlast a level, since a hit often flashes and restarts it at once.
        self.flashes: deque[Jolt] = deque(maxlen=_MOST_JOLTS)
        self.shakes: deque[Jolt] = deque(maxlen=_MOST_JOLTS)
        self._particles = self._begun = 0

    def start_level(self) -> None:
        self.bursts.clear()
        self._particles = 0
        self._all_show_until = 0.0  # a tick

    def burst(self, particles: Particles, x: float, y: float, turn: float = 0.0) -> None:
        if particles.amount < 1:
            return
        self._begun += 1
        burst = Burst(x, y, (particles.angle + turn) % 360, self.world.tick, self._begun)
        kind = particles._replace(angle=0.0) if particles.angle else particles
        if (bursts := self.bursts.get(kind)) is None:
            bursts = self.bursts[kind] = deque()
            self._all_show_until = min(self._all_show_until, burst.began + _ticks(kind.life))
        bursts.append(burst)
        self._particles += int(particles.amount)
        while self._particles > MOST_PARTICLES or len(self.bursts) > _MOST_KINDS:
            self._drop(*min(self.bursts.items(), key=lambda item: item[1][0].number))

    def _drop(self, kind: Particles, bursts: deque[Burst]) -> None:
        self._particles -= int(kind.amount)
        bursts.popleft()
        if not bursts:
            del self.bursts[kind]

    def process(self) -> None:
        now = self.world.tick
        if now <= self._all_show_until:
            return
        self._all_show_until = math.inf
        for kind, bursts in list(self.bursts.items()):
            life = _ticks(kind.life)
            while bursts and bursts[0].began + life < now:
                self._drop(kind, bursts)
            if bursts and bursts[0].began + life < self._all_show_until:
                self._all_show_until = bursts[0].began + life

    def workload(self) -> int:
        return self._particles


def effects_of(world: World) -> EffectSystem:
    return next(s for s in reversed(world.systems) if isinstance(s, EffectSystem))


class _Trail(NamedTuple):
    """What follows from one value of `trail` under one layer."""

    value: dict[str, Any]  # held, so that its id is not used again
    period: int
    particles: Particles


@keeps()
class TrailSystem(System):
    name = "trail"
    components = ("trail",)

    def start_level(self) -> None:
        self._effects, self._game = effects_of(self.world), self.world.game
        self._trails: dict[tuple[int, float], _Trail] = {}

    def process(self) -> None:
        world = self.world
        if self._game is not world.game or len(self._trails) > _MOST_TRAILS:
            self.start_level()
        for entity in world.having("trail").entities:
            parts = entity.parts
            value, look = parts["trail"], parts.get("look")
            if value["active"] and entity.cells[RATE][entity.row]:
                key = id(value), look["layer"] if look else 0.0
                trail = self._trails.get(key) or self._learn(key, value)
                if (world.tick - entity.born) % trail.period == 0:
                    self._puff(entity, trail, look["turn"] if look else "rotation")

    def _learn(self, key: tuple[int, float], value: dict[str, Any]) -> _Trail:
        particles = particles_of(self._game, value, _TRAIL | {"layer": key[1] - _JUST_UNDER})
        trail = self._trails[key] = _Trail(value, ticks(value["every"]), particles)
        return trail

    def _puff(self, entity: Entity, trail: _Trail, turns_by: str) -> None:
        x, y = entity.position
        if turns_by == "rotation":
            turn = entity.cells[ROTATION][entity.row]
        else:
            turn = heading_of(entity) if turns_by == "heading" else 0.0
        if any(offset := trail.value["offset"]):
            ((right, down),) = rotated((offset,), turn)
            x, y = x + right, y + down
        self._effects.burst(trail.particles, x, y, turn)


def _particles(frame: Frame, use: dict[str, Any]) -> None:
    world = frame.world
    world.spend(20)
    middle = world.game.size[0] / 2, world.game.size[1] / 2
    at = use["at"] or (middle if frame.me is None else frame.me.position)
    effects_of(world).burst(particles_of(world.game, use, _BURST), *at)


def _flash(frame: Frame, flash: dict[str, Any]) -> None:
    jolt = Jolt(frame.world.tick, ticks(flash["time"]), flash["alpha"], flash["color"])
    effects_of(frame.world).flashes.append(jolt)


def _shake(frame: Frame, shake: dict[str, Any]) -> None:
    jolt = Jolt(frame.world.tick, ticks(shake["time"]), shake["strength"])
    effects_of(frame.world).shakes.append(jolt)


_TRAIL_FIELD = particle_use(
    "Leaves particles behind it.",
    {
        "every": Number("Seconds between puffs.", 1 / 30, above=0, settable=True),
        "offset": Vector(
            "From its position. It turns as the look does, and so does angle.",
            (0, 0),
            settable=True,
        ),
        "active": Boolean("When false, it leaves none.", True, settable=True),
    },
)
_BURST_FIELD = particle_use(
    "Shows a burst of particles, which touch nothing.",
    {"at": Vector("Where. At self, or else in the middle of the screen.", None)},
)
_FLASH = Record(
    {
        "color": Color("Of the flash.", "white"),
        "time": Number("Seconds to fade.", 0.2, above=0, most=60),
        "alpha": Number("How strong it starts, from 0 to 1.", 0.6, least=0, most=1),
    },
    "Flashes the screen, unless the player has turned that off.",
    shorthand="color",
)
_SHAKE = Record(
    {
        "strength": Number("Pixels, at the start.", 6, least=0, most=1000),
        "time": Number("Seconds to settle.", 0.3, above=0, most=60),
    },
    "Shakes the screen, unless the player has turned that off.",
    shorthand="strength",
)

FEATURE = Feature(
    "effects",
    sections=[Section("particles", "particles", PARTICLES.fixed(), inherits=True)],
    components=[Component("trail", _TRAIL_FIELD, is_presentation=True)],
    actions=[
        Action("particles", _BURST_FIELD, run=_particles),
        Action("flash", _FLASH, run=_flash),
        Action("shake", _SHAKE, run=_shake),
    ],
)
