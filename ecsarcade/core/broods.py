"""Spawns that are only numbers for columns. Those of a loop that does nothing else go as one."""

from collections.abc import Iterable
from itertools import chain
from math import inf
from typing import Any

import numpy as np

from ecsarcade.core.columns import POSITION, RESTING_HEADING, START, VX, VY, X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.parts import Parts
from ecsarcade.core.rows import scatter
from ecsarcade.core.spawning import carry_out, place_of
from ecsarcade.core.templates import SpawnTemplate, Unborn, template_of
from ecsarcade.core.world import World
from ecsarcade.maths import hypot, polar
from ecsarcade.schema import limits
from ecsarcade.schema.operations import number
from ecsarcade.schema.values import Frame

#: Fewer than this are quicker one by one. Tests set it; with `inf`, all go through `carry_out`.
FEWEST: float = 8
_MOTION = X, Y, VX, VY, RESTING_HEADING


def spawn_unnamed(world: World, me: Entity | None, order: dict[str, Any]) -> None:
    """`carry_out`, where nothing needs the new `Entity`. If columns can hold it, none is made."""
    template = template_of(world, world.game.prefabs[order["type"]])
    if template.deciding is not None:
        template = template.variant(order["vars"])
    is_traced = world.observer and world.observer.is_tracing
    is_plain = template.is_complete and world.is_in_tick and not is_traced
    if not (is_plain and inf > FEWEST and (motion := _motion(world, me, template, order))):
        carry_out(Frame(world, me), order)
        return
    world.spend(template.prefab.cost)
    x, y, vx, vy, heading = motion
    row, cells = world.create_row(template, me, (x, y)), world.columns.cells
    cells[VX][row], cells[VY][row], cells[RESTING_HEADING][row] = vx, vy, heading
    for name, value in order["vars"].items():
        cells[template.prefab.number_columns[name]][row] = value


def _motion(
    world: World, me: Entity | None, template: SpawnTemplate, order: dict[str, Any]
) -> tuple[float, ...] | None:
    """A spawn's `_MOTION`. None if it says more than columns can hold."""
    velocity, speed, heading = order["velocity"], order["speed"], order["heading"]
    if order["with"] or (speed if heading is None else velocity) is not None:
        return None
    for name, value in order["vars"].items():
        if type(value) is not float or name not in template.prefab.number_columns:
            return None
    x, y = place_of(world, me, order)
    if heading is None:
        vx, vy = velocity or template.usual_velocity
        return x, y, vx, vy, 0.0
    vx, vy = polar(hypot(*template.usual_velocity) if speed is None else speed, heading)
    return x, y, vx, vy, heading


class Brood:
    """Its spawns are of one type and name the same variables. Nothing may look for them yet."""

    def __init__(self, world: World, me: Entity | None, template: SpawnTemplate) -> None:
        self._world, self._me, self._template = world, me, template
        #: For each that waits: its `_MOTION`, its given variables, and what `_work_out` gave.
        self._waiting: list[tuple[float, ...]] = []
        self._given: Iterable[str] = ()
        self._worked_out: list[int] = []
        self._parts: list[Parts] = []
        #: The variables of the one that is being worked out. Each is set before it is read.
        self._vars = dict(template.prefab.fixed_variables)
        self._frame = Frame(world, Unborn(self._vars))

    @staticmethod
    def of(world: World, me: Entity | None, type_name: str, count: int) -> "Brood | None":
        """None if they are better spawned one by one."""
        if not FEWEST <= count <= limits.ENTITIES - world.count:
            return None
        template = template_of(world, world.game.prefabs[type_name]).variant({})
        return Brood(world, me, template) if template.is_self_contained else None

    def add(self, order: dict[str, Any]) -> None:
        """`carry_out`, at once or at `deliver`."""
        world, template, given = self._world, self._template, order["vars"]
        is_usual = not template.decided or template.decided.keys().isdisjoint(given)
        is_usual &= template.velocity is None or order["heading"] is None
        if not (is_usual and (motion := _motion(world, self._me, template, order))):
            self.deliver()
            spawn_unnamed(world, self._me, order)
            return
        world.spend(template.prefab.cost)
        if template.is_complete:
            self._waiting.append((*motion, *given.values()))
        else:
            numbers: dict[int, float] = {}
            parts, indices = self._work_out(order, numbers), [*numbers]
            if self._parts and (
                indices != self._worked_out or parts.membership != self._parts[0].membership
            ):
                self.deliver()
            self._waiting.append((*motion, *given.values(), *numbers.values()))
            self._worked_out = indices
            self._parts.append(parts)
        self._given = given

    def _work_out(self, order: dict[str, Any], numbers: dict[int, float]) -> Parts:
        """`spawning.finish`, with no entity. The values for its columns go into `numbers`."""
        template, frame, variables, given = self._template, self._frame, self._vars, order["vars"]
        parts, has_velocity = template.parts, order["velocity"] is not None
        variables.update(given)
        for kind, name, value in template.steps(given, has_velocity):
            if kind == "component":
                inputs = tuple([each.get(frame) for each in value.inputs])
                parts, _, _, writes, _ = self._world.changes.give(parts, name, value, inputs)
                numbers.update(writes)
            elif kind == "variable" and name not in given:
                index = template.prefab.number_columns[name]
                numbers[index] = variables[name] = number(value.get(frame))
            elif kind == "velocity" and not has_velocity:
                numbers[VX], numbers[VY] = value.get(frame)
        return parts

    def deliver(self) -> None:
        if not self._waiting:
            return
        world, template, count = self._world, self._template, len(self._waiting)
        span, columns = world.reserve(template, count), world.columns
        given = map(template.prefab.number_columns.__getitem__, self._given)
        indices = *_MOTION, *given, *self._worked_out
        numbers = np.fromiter(chain.from_iterable(self._waiting), float, count * len(indices))
        for index, values in zip(indices, numbers.reshape(count, -1).T, strict=True):
            columns.arrays[index][span] = values
        columns.data[START, span] = columns.data[POSITION, span]
        if self._parts:
            scatter(columns.parts, span, self._parts)
        world.admit(self._parts[0] if self._parts else template.parts, span, [self._me] * count)
        self._waiting, self._parts = [], []
