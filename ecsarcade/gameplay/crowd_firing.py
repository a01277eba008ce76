"""The `volley` action for a crowd, exactly as `firing.fire` does it for each."""

from typing import Any

import numpy as np

from ecsarcade.core.columns import VX, VY, X, Y
from ecsarcade.core.templates import template_of
from ecsarcade.crowds import births
from ecsarcade.crowds.batch import Birth, Context
from ecsarcade.crowds.functions import nearest_to_points, polar
from ecsarcade.crowds.values import VARYING, any_of, numbers, same_in_all, vectors, widened
from ecsarcade.crowds.volleys import volley_work
from ecsarcade.gameplay.firing import Volley, breeding_work, fan_ways
from ecsarcade.maths import hypot
from ecsarcade.maths.columns import atan2


def fire_on_columns(context: Context, volley: Volley) -> None:
    batch, lanes, world = context.batch, context.lanes, context.batch.world
    alike = [same_in_all(volley[key]) for key in ("type", "count", "spread", "aim")]
    if not VARYING.isdisjoint(map(type, alike)):
        context.refuse("the volleys differ in type, count, spread or aim")
    name, count, spread, aim = alike
    if (count := int(count)) < 1:
        return
    template = template_of(world, world.game.prefabs[name]).variant({})
    if not template.is_complete:
        context.refuse("the shots have states, timers, spawn rules or defaults to work out")
    if count > context.size:
        context.refuse("each volley is a crowd by itself")
    world.spend((breeding_work(template.prefab) + volley_work(template, count)) * context.size)
    at = [batch.read(X, lanes), batch.read(Y, lanes)] if volley["at"] is None else volley["at"]
    (x, y), (right, down) = at if type(at) is list else vectors(at), vectors(volley["offset"])
    x, y, angle = x + right, y + down, numbers(volley["angle"])
    if aim is not None:
        angle = angle + _bearings(context, aim, widened(x, context.size), widened(y, context.size))
    speed, radius = volley["speed"], numbers(volley["radius"])
    if speed is None and any_of(is_turned := np.logical_or(angle, spread)):
        if not is_turned.all():
            context.refuse("some volleys have neither a speed nor an angle")
        speed = hypot(*template.usual_velocity)
    litters = []
    for across, along in _ways(count, spread, angle):
        litter = {X: across * radius + x, Y: along * radius + y}
        if speed is not None:
            litter[VX], litter[VY] = across * numbers(speed), along * numbers(speed)
        litters.append(litter)
    if batch.put_off:
        births.deliver(batch)
    batch.put_off = Birth(template, lanes, batch.origin, litters)


def _bearings(context: Context, kind: str, xs: Any, ys: Any) -> Any:
    arrays = context.batch.arrays
    goals = nearest_to_points(context, kind, xs, ys, np.full(len(xs), -1))
    if goals.item(0) < 0:  # then there are none
        return 90.0
    return atan2(arrays[Y].take(goals) - ys, arrays[X].take(goals) - xs)


def _ways(count: int, spread: float, angle: Any) -> list[Any]:
    """For each shot of the volley, the x and y of its way."""
    x, y = polar(1.0, angle)
    if count == 1:
        return [(x, y)]
    right, down = (each.T.tolist() for each in fan_ways(count, spread))
    return [(a * x + c * y, b * x + d * y) for (a, b), (c, d) in zip(right, down, strict=True)]
