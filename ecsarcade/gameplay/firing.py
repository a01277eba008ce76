"""Fires a volley: a fan of shots of one type."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ecsarcade.core.columns import VELOCITY, VX, VY, Floats
from ecsarcade.core.entity import Entity
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.templates import SpawnTemplate, template_of
from ecsarcade.core.world import World
from ecsarcade.crowds.volleys import spawn_volley
from ecsarcade.maths import TO_RADIANS, atan2, hypot, polar
from ecsarcade.maths import columns as maths
from ecsarcade.physics.nearest import nearest, nearest_among
from ecsarcade.revisions import columns_match_numbers
from ecsarcade.schema.types import Point

Volley = dict[str, Any]
_BREEDING_WORK = 200


@lru_cache(maxsize=32)
def _fan(count: int, spread: float) -> Floats:
    """Each shot's angle from the middle of the volley, in radians."""
    return spread * ((np.arange(count) + 0.5) / count - 0.5) * TO_RADIANS


@lru_cache(maxsize=32)
def fan_ways(count: int, spread: float) -> tuple[Floats, Floats]:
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
    right, down = fan_ways(count, spread)  # turning a fan is much cheaper than its sines
    return right * x + down * y


def _bearing(world: World, kind: str, x: float, y: float) -> float:
    if columns_match_numbers():
        goal = nearest(world, kind, x, y, None)
    else:
        world.spend(world.of_kind(kind).count)
        goal = nearest_among(world.of_kind(kind).entities, x, y, None)
    return 90.0 if goal is None else atan2(goal.position[1] - y, goal.position[0] - x)


def breeding_work(shot: Prefab) -> int:
    """Shots that may fire too would take long to reach the limit of entities one by one."""
    return _BREEDING_WORK if shot.rules.all or "spawner" in shot.components else 0


def fire(world: World, volley: Volley, owners: Sequence[Entity | None], ats: list[Point]) -> None:
    """A volley from each place. One that is aimed must have only one."""
    count, prefab = int(volley["count"]), world.game.prefabs[volley["type"]]
    if count < 1:
        return
    world.spend(breeding_work(prefab))
    (right, down), angle = volley["offset"], volley["angle"]
    muzzles = [(x + right, y + down) for x, y in ats]
    if volley["aim"] is not None:
        angle += _bearing(world, volley["aim"], *muzzles[0])
    speed, template = volley["speed"], template_of(world, prefab)
    is_turned = bool(angle or volley["spread"] or volley.get("spin"))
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
