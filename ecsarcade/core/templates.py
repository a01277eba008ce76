"""What is the same in every new entity of one type, worked out once for a level."""

import math
from typing import Any

from ecsarcade.core.columns import STATE, TIME_SCALE, Floats
from ecsarcade.core.parts import Parts
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.schema.values import Value


def time_scale_of(world: World, prefab: Prefab) -> float:
    scale = 1.0
    for kind in prefab.kinds:
        scale *= world.time_scales.get(kind, 1.0)
    return scale


class SpawnTemplate:
    def __init__(self, world: World, prefab: Prefab) -> None:
        registry = world.game.registry
        #: A value for each column.
        self.values: Floats = world.columns.defaults.copy()
        self.values[TIME_SCALE] = time_scale_of(world, prefab)
        self.values[STATE] = bool(prefab.states)
        #: Each constant component that has an `apply`, with its value.
        self.hooks: list[tuple[Any, Any]] = []
        nothing = Parts.of({}, prefab.index, registry.bits)
        for name, value in prefab.fixed_parts.items():
            change = world.changes.put(nothing, name, value)
            for index, number in change.writes:
                self.values[index] = number
            if change.component.apply:
                self.hooks.append((change.component, value))
        #: The components and variables that are worked out for each entity, in order.
        self.varying = {n: v for n, v in prefab.components.items() if not v.constant}
        self.velocity = self.varying.pop("velocity", None)
        self.varying_variables = {n: v for n, v in prefab.vars.items() if not v.constant}
        self.stored = self._variables(prefab)
        self.has_timers = bool(prefab.in_state[0.0].timers)
        #: No rule runs at its spawn, and no expression.
        self.is_quiet = not (
            self.varying
            or self.velocity
            or self.varying_variables
            or prefab.states
            or self.has_timers
            or prefab.rules.on("spawn")
        )
        self.is_complete = self.is_quiet and not self.hooks

    def _variables(self, prefab: Prefab) -> dict[str, Any] | None:
        """Put the defaults in their columns. Gives those that have none, if there are any."""
        columns = prefab.number_columns | prefab.flag_columns
        others: dict[str, Value] = {n: v for n, v in prefab.vars.items() if n not in columns}
        for name, index in columns.items():
            default = prefab.vars[name]
            self.values[index] = default.fixed if default.constant else math.nan
        return {n: v.fixed for n, v in others.items() if v.constant} if others else None


@keeps()
class Templates(dict[Prefab, SpawnTemplate]):
    """A resource of the world."""

    def __init__(self, world: World) -> None:
        self._world = world

    def __missing__(self, prefab: Prefab) -> SpawnTemplate:
        template = self[prefab] = SpawnTemplate(self._world, prefab)
        return template

    def learn_content(self) -> None:
        self.clear()


def template_of(world: World, prefab: Prefab) -> SpawnTemplate:
    return world.resource(Templates)[prefab]
