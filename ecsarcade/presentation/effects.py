"""Particles, trails, flash and shake.

The simulation only notes that each began. The frontend works out how it looks at any moment, on
a random stream of its own, so a replay or a screenshot shows it without having drawn each tick.
"""

import math
from collections import deque
from functools import lru_cache
from typing import Any, NamedTuple

from ecsarcade.core.clock import cached_ticks, ticks
from ecsarcade.core.columns import BORN, RATE, ROTATION, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Action, Component, Feature, Section
from ecsarcade.core.motion import heading_of
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import GroupSystem, System
from ecsarcade.core.world import World
from ecsarcade.physics.shapes import rotated
from ecsarcade.presentation.look import look_column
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
_TICKS_BETWEEN_DROPS = 4  # a burst that is over shows nothing, so it may wait
_LAYER = look_column("layer")


#: Its x, y and angle; the tick in which it began; and its number, which seeds its particles.
Burst = tuple[float, float, float, int, int]
_BEGAN, _NUMBER = 3, 4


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
        amount, angle, now = int(particles.amount), particles.angle, self.world.tick
        if amount < 1:
            return
        kind = _unturned(particles) if angle else particles
        if (bursts := self.bursts.get(kind)) is None:
            bursts = self.bursts[kind] = deque()
            self._all_show_until = min(self._all_show_until, now + cached_ticks(kind.life))
        self._begun += 1
        bursts.append((x, y, (angle + turn) % 360, now, self._begun))
        self._particles += amount
        while self._particles > MOST_PARTICLES or len(self.bursts) > _MOST_KINDS:
            self._drop_oldest()

    def _drop_oldest(self) -> None:
        kind, bursts = min(self.bursts.items(), key=lambda item: item[1][0][_NUMBER])
        self._particles -= int(kind.amount)
        bursts.popleft()
        if not bursts:
            del self.bursts[kind]

    def process(self) -> None:
        now = self.world.tick
        if now <= self._all_show_until or now % _TICKS_BETWEEN_DROPS:
            return
        self._all_show_until = math.inf
        for kind, bursts in list(self.bursts.items()):
            life, count = cached_ticks(kind.life), len(bursts)
            while bursts and bursts[0][_BEGAN] + life < now:
                bursts.popleft()
            self._particles -= (count - len(bursts)) * int(kind.amount)
            if not bursts:
                del self.bursts[kind]
            elif bursts[0][_BEGAN] + life < self._all_show_until:
                self._all_show_until = bursts[0][_BEGAN] + life

    def workload(self) -> int:
        return self._particles


@lru_cache(maxsize=_MOST_KINDS)
def _unturned(particles: Particles) -> Particles:
    return particles._replace(angle=0.0)


def effects_of(world: World) -> EffectSystem:
    return world.system(EffectSystem)


class _TrailPlan:
    """What follows from the value of a `trail`."""

    def __init__(self, trail: dict[str, Any]) -> None:
        self.trail = trail  # which keeps its id from going to another
        #: In ticks, or 0 while it leaves none.
        self.every = cached_ticks(trail["every"]) if trail["active"] else 0
        self.offset = trail["offset"] if any(trail["offset"]) else None
        self.by_layer: dict[float, Particles] = {}


@keeps()
class TrailSystem(GroupSystem):
    name = "trail"
    components = ("trail",)

    def learn_content(self) -> None:
        super().learn_content()
        self._effects = effects_of(self.world)
        #: By the id of a `trail`.
        self._plans: dict[int, _TrailPlan] = {}

    def process(self) -> None:
        if not self.group.count:
            return
        now, plans = self.world.tick, self._plans
        for entity in self.group.entities:
            cells, row = entity.cells, entity.row
            parts = entity.parts_column[row]
            if (plan := plans.get(id(parts["trail"]))) is None:
                if len(plans) > _MOST_TRAILS:
                    plans.clear()
                plan = plans[id(parts["trail"])] = _TrailPlan(parts["trail"])
            if plan.every and not (now - cells[BORN][row]) % plan.every and cells[RATE][row]:
                self._puff(entity, plan, parts.get("look"))

    def _puff(self, entity: Entity, plan: _TrailPlan, look: dict[str, Any] | None) -> None:
        cells, row = entity.cells, entity.row
        x, y = cells[X][row], cells[Y][row]
        if look is None or look["turn"] == "rotation":
            turn = cells[ROTATION][row]
        else:
            turn = heading_of(entity) if look["turn"] == "heading" else 0.0
        if plan.offset:
            ((right, down),) = rotated((plan.offset,), turn)
            x, y = x + right, y + down
        layer = cells[_LAYER][row] if look else 0.0
        if (particles := plan.by_layer.get(layer)) is None:
            if len(plan.by_layer) > _MOST_KINDS:
                plan.by_layer.clear()
            fallback = _TRAIL | {"layer": layer - _JUST_UNDER}
            particles = plan.by_layer[layer] = particles_of(self.world.game, plan.trail, fallback)
        self._effects.burst(particles, x, y, turn)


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
