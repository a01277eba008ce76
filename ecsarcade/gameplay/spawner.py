"""Volleys: many entities at once, again and again, with no rule running."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import Any

import numpy as np

from ecsarcade.core.clock import DT, cached_ticks
from ecsarcade.core.columns import RATE, VELOCITY, VX, VY, Floats
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Action, Component, Feature
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import GroupSystem
from ecsarcade.core.templates import SpawnTemplate, template_of
from ecsarcade.core.world import World
from ecsarcade.crowds.volleys import spawn_volley
from ecsarcade.maths import TO_RADIANS, atan2, hypot, polar
from ecsarcade.maths import columns as maths
from ecsarcade.physics.nearest import nearest, nearest_among
from ecsarcade.revisions import columns_match_numbers
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Name, Number, Record, Seconds, Vector
from ecsarcade.schema.types import Point
from ecsarcade.schema.values import FAILURES, Frame, failure

Volley = dict[str, Any]
_BREEDING_WORK = 200
_position_of = attrgetter("position")


@dataclass(slots=True)
class SpawnerCooldown:
    pattern: tuple[str, float]  # a change of these starts the wait afresh
    began: int
    waited: float = 0.0


@keeps()
class SpawnSystem(GroupSystem):
    name, components = "spawn", ("spawner",)

    def process(self) -> None:
        if not self.group.count:
            return
        world, tick, cells = self.world, self.world.tick, self.world.columns.cells
        alike: list[Entity] = []  # neighbours that are due, and can fire as one
        spawners = world.query(SpawnerCooldown)
        for entity, cooldown in spawners:
            row = entity.row
            spawner = entity.parts_column[row].get("spawner")
            if not entity.alive or spawner is None or cooldown.began == tick:
                continue
            cooldown.waited = waited = cooldown.waited + cells[RATE][row]
            every = spawner["every"]
            is_far_off = waited * DT < every - DT  # which is quicker to tell than the exact tick
            if is_far_off or waited < cached_ticks(every) - 1e-9:
                continue
            cooldown.waited = 0.0
            if alike and not _can_join(entity, alike):
                self._fire(alike)
            alike.append(entity)
            if len(alike) == 1 and (len(spawners) == 1 or not _is_unobserved(world, spawner)):
                self._fire(alike)
        if alike:
            self._fire(alike)

    def _fire(self, alike: list[Entity]) -> None:
        """Empties the list."""
        world, spawner = self.world, alike[0].parts["spawner"]
        try:
            fire(world, spawner, alike, list(map(_position_of, alike)))
        except FAILURES as error:
            raise failure(error, alike[0].prefab.place) from None
        if spawner["spin"]:
            turned = {**spawner, "angle": (spawner["angle"] + spawner["spin"]) % 360}
            for entity in alike:
                world.put_quietly(entity, "spawner", turned)
        alike.clear()
        world.rules.drain()


def _is_unobserved(world: World, volley: Volley) -> bool:
    """Whether nothing could tell such volleys fired together from the same fired in turn."""
    template = template_of(world, world.game.prefabs[volley["type"]])
    return volley["aim"] is None and template.is_quiet and template.hooks.keys() <= {"spawner"}


def _can_join(entity: Entity, alike: list[Entity]) -> bool:
    first, spawner = alike[0], entity.parts["spawner"]
    is_alike = entity.prefab is first.prefab and spawner == first.parts["spawner"]
    return is_alike and len(alike) * spawner["count"] <= limits.ENTITIES


@lru_cache(maxsize=32)
def _fan(count: int, spread: float) -> Floats:
    """Each shot's angle from the middle of the volley, in radians."""
    return spread * ((np.arange(count) + 0.5) / count - 0.5) * TO_RADIANS


@lru_cache(maxsize=32)
def _fan_ways(count: int, spread: float) -> tuple[Floats, Floats]:
    """Each shot's way if the volley points right, and if it points down."""
    cos, sin = maths.cos_sin(spread * ((np.arange(count) + 0.5) / count - 0.5))
    return np.array([cos, sin]), np.array([-sin, cos])


def _ways(count: int, spread: float, angle: float) -> Floats:
    """A unit vector for each shot: a row of x and a row of y."""
    x, y = polar(1.0, angle)
    if count == 1:
        return np.array([[x], [y]])
    if not columns_match_numbers():
        return np.array(maths.cos_sin_radians(_fan(count, spread) + angle * TO_RADIANS))
    right, down = _fan_ways(count, spread)  # turning a fan is much cheaper than its sines
    return right * x + down * y


def _bearing(world: World, kind: str, x: float, y: float) -> float:
    if columns_match_numbers():
        goal = nearest(world, kind, x, y, None)
    else:
        world.spend(world.of_kind(kind).count)
        goal = nearest_among(world.of_kind(kind).entities, x, y, None)
    return 90.0 if goal is None else atan2(goal.position[1] - y, goal.position[0] - x)


def fire(world: World, volley: Volley, owners: Sequence[Entity | None], ats: list[Point]) -> None:
    """A volley from each place. One that is aimed must have only one."""
    count, prefab = int(volley["count"]), world.game.prefabs[volley["type"]]
    if count < 1:
        return
    if prefab.rules.all or "spawner" in prefab.components:
        # Its shots may fire too, and would take long to reach the limit of entities one by one.
        world.spend(_BREEDING_WORK)
    (right, down), angle = volley["offset"], volley["angle"]
    muzzles = [(x + right, y + down) for x, y in ats]
    if volley["aim"] is not None:
        angle += _bearing(world, volley["aim"], *muzzles[0])
    speed, template = volley["speed"], template_of(world, prefab)
    is_turned = bool(angle or volley["spread"] or volley["spin"])
    if speed is None and is_turned and template.velocity is None:
        speed = hypot(*template.usual_velocity)
    is_one = count * len(ats) == 1 and not (world.observer and world.observer.is_tracing)
    if is_one and (plain := template.variant({})).is_complete:
        _fire_one(world, plain, owners[0], muzzles[0], angle, speed, volley["radius"])
        return
    ways = _ways(count, volley["spread"], angle)
    places: Any = muzzles[0]
    if len(muzzles) > 1:
        ways, places = np.tile(ways, len(muzzles)), np.array(muzzles).T.repeat(count, axis=1)
    if radius := volley["radius"]:
        places = ways[0] * radius + places[0], ways[1] * radius + places[1]
    velocities = None if speed is None else ways * speed
    rows = spawn_volley(world, template, count * len(ats), places, velocities, owners)
    if speed is None and is_turned:  # an expression has given each a speed of its own
        data = world.columns.data
        data[VELOCITY, rows] = ways * maths.hypot(*data[VELOCITY, rows])


def _fire_one(
    world: World,
    template: SpawnTemplate,
    owner: Entity | None,
    muzzle: Point,
    angle: float,
    speed: float | None,
    radius: float,
) -> None:
    """The rest of `fire`, with no arrays, for one shot that needs nothing but its template."""
    right, down = polar(1.0, angle)
    at = (right * radius + muzzle[0], down * radius + muzzle[1]) if radius else muzzle
    row, cells = world.create_row(template, owner, at), world.columns.cells
    world.spend(1)
    if speed is not None:
        cells[VX][row], cells[VY][row] = right * speed, down * speed


def _start_cooldown(world: World, entity: Entity, spawner: Volley | None) -> None:
    if spawner is None:
        world.detach(entity, SpawnerCooldown)
        return
    pattern, cooldown = (spawner["type"], spawner["every"]), world.record(entity, SpawnerCooldown)
    if cooldown is None or cooldown.pattern != pattern:
        world.attach(entity, SpawnerCooldown(pattern, world.tick))


def _fire_once(frame: Frame, volley: Volley) -> None:
    if volley["at"] is None and frame.me is None:
        raise Fault("a volley with no self needs 'at'")
    fire(frame.world, volley, [frame.me], [volley["at"] or frame.me.position])


_PATTERN = {
    "type": Name("type", "What it spawns.", settable=True),
    "count": Number(
        "Shots in a volley.", 1, least=0, most=limits.ENTITIES, whole=True, settable=True
    ),
    "speed": Number("Of each shot. By default, its type's own.", None, settable=True),
    "angle": Number("The middle of the volley.", 0, settable=True),
    "spread": Number(
        "Shot i leaves at `angle + spread * ((i + 0.5) / count - 0.5)`.", 0, settable=True
    ),
    "aim": Name(
        "kind",
        "`angle` counts from the nearest of this kind, or from straight down if there is none.",
        None,
    ),
    "offset": Vector("From its position to the muzzle.", (0, 0), settable=True),
    "radius": Number("Each shot starts this far along its way.", 0, settable=True),
}

SPAWNER = Record(
    {
        **_PATTERN,
        "every": Seconds("The seconds before each volley.", settable=True),
        "spin": Number("Added to `angle` after each volley.", 0, settable=True),
    },
    "Spawns a volley after each `every`, and becomes the owner of its shots.",
)
VOLLEY = Record(
    {**_PATTERN, "at": Vector("Where from. By default, `self.position`.", None)},
    "Spawns one volley now, as a spawner would.",
).then(lambda volley: {**volley, "spin": 0.0})

FEATURE = Feature(
    "spawner",
    components=[Component("spawner", SPAWNER, apply=_start_cooldown, hooks_may_wait=True)],
    actions=[Action("volley", VOLLEY, _fire_once)],
)
