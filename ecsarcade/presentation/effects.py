"""Particles, trails, flash and shake.

The simulation only notes that each began. The frontend works out how it looks at any moment, on
a random stream of its own, so a replay or a screenshot shows it without having drawn each tick.
"""

from collections import deque
from typing import Any, NamedTuple

from ecsarcade.core.clock import ticks
from ecsarcade.core.columns import RATE, ROTATION
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Action, Component, Feature, Section
from ecsarcade.core.motion import heading_of
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.physics.shapes import rotated
from ecsarcade.presentation.particles import PARTICLES, Particles, particle_use, particles_of
from ecsarcade.schema.fields import Boolean, Color, Number, Record, Vector
from ecsarcade.schema.values import Frame

MOST_PARTICLES = 20_000  # beyond this, the oldest go early
_MOST_KINDS = 64  # each costs a fixed amount to draw
_MOST_JOLTS = 16
_BURST = {"count": 12.0, "speed": 160.0, "layer": 100.0}
_TRAIL = {"count": 1.0, "speed": 20.0}
_JUST_UNDER = 1e-6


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


class EffectSystem(System):
    """Keeps the effects that still show, and lays trails."""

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

    def burst(self, particles: Particles, x: float, y: float, turn: float = 0.0) -> None:
        if particles.amount < 1:
            return
        self._begun += 1
        burst = Burst(x, y, (particles.angle + turn) % 360, self.world.tick, self._begun)
        self.bursts.setdefault(particles._replace(angle=0.0), deque()).append(burst)
        self._particles += int(particles.amount)
        while self._particles > MOST_PARTICLES or len(self.bursts) > _MOST_KINDS:
            self._drop(min(self.bursts, key=lambda kind: self.bursts[kind][0].number))

    def _drop(self, kind: Particles) -> None:
        self._particles -= int(kind.amount)
        self.bursts[kind].popleft()
        if not self.bursts[kind]:
            del self.bursts[kind]

    def process(self) -> None:
        if self.bursts:
            for kind, bursts in list(self.bursts.items()):
                over = self.world.tick - ticks(kind.life)
                while bursts and bursts[0].began < over:
                    self._drop(kind)

    def workload(self) -> int:
        return self._particles


def effects_of(world: World) -> EffectSystem:
    return next(system for system in world.systems if isinstance(system, EffectSystem))


def _layer(entity: Entity) -> float:
    return float(entity.parts["look"]["layer"]) if "look" in entity.parts else 0.0


class TrailSystem(System):
    name = "trail"
    components = ("trail",)

    def process(self) -> None:
        world = self.world
        group = world.having("trail")
        if not group.count:
            return
        effects = effects_of(world)
        kinds: dict[tuple[int, float], Particles] = {}
        for entity in group.entities:
            trail = entity.parts["trail"]
            due = (world.tick - entity.born) % ticks(trail["every"]) == 0
            if due and trail["active"] and entity.cells[RATE][entity.row]:
                key = id(trail), _layer(entity) - _JUST_UNDER
                if key not in kinds:
                    kinds[key] = particles_of(world.game, trail, _TRAIL | {"layer": key[1]})
                _puff(effects, entity, kinds[key])


def _puff(effects: EffectSystem, entity: Entity, particles: Particles) -> None:
    (x, y), offset = entity.position, entity.parts["trail"]["offset"]
    turn = entity.cells[ROTATION][entity.row]
    if "look" in entity.parts and entity.parts["look"]["turn"] != "rotation":
        turn = heading_of(entity) if entity.parts["look"]["turn"] == "heading" else 0.0
    ((right, down),) = rotated((offset,), turn)
    effects.burst(particles, x + right, y + down, turn)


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
    components=[Component("trail", _TRAIL_FIELD)],
    actions=[
        Action("particles", _BURST_FIELD, run=_particles),
        Action("flash", _FLASH, run=_flash),
        Action("shake", _SHAKE, run=_shake),
    ],
)
