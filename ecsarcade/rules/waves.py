"""A formation of spawns, spread over space and time."""

from collections.abc import Iterator
from typing import Any

from ecsarcade.core import motion
from ecsarcade.core.feature import Action, Feature
from ecsarcade.core.game import Step
from ecsarcade.gameplay.steering import mirror_steering
from ecsarcade.rules.population import Spawn, carry_out
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Boolean, Field, Number, Record, Vector
from ecsarcade.schema.nodes import Map
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import Frame

_FORMATION: dict[str, Field] = {
    "count": Number("How many.", 1, least=0, most=limits.ENTITIES, whole=True),
    "every": Number("Seconds from each to the next. At 0 they come together.", 0, least=0),
    "step": Vector("From the place of each to that of the next.", (0, 0)),
    "mirror": Boolean("Each has a twin, mirrored across the middle of the field.", False),
}
WAVE = Spawn(
    "Spawns a formation. The fields of a spawn are worked out again for each member, and the rest "
    "of the list goes on after the last."
)
WAVE.fields |= _FORMATION
WAVE.defaults |= Record(_FORMATION).defaults


def _send(frame: Frame, order: dict[str, Any], index: int) -> None:
    if order["at"] is None and frame.me is None:
        raise Fault("a wave with no self needs 'at'")
    world, (x, y), (dx, dy) = frame.world, order["at"] or frame.me.position, order["step"]
    x, y = x + dx * index, y + dy * index
    carry_out(frame, order, (x, y))
    if order["mirror"]:
        twin = carry_out(frame, order, (world.field.left + world.field.right - x, y))
        motion.set_velocity(twin, 0.0 - twin.velocity[0], twin.velocity[1])
        mirror_steering(world, twin)


def _compile(node: Map, scope: Scope) -> Step:
    written = node.values["wave"]
    if scope.trigger == "destroy" and isinstance(written, Map) and "every" in written.values:
        raise Fault("a destroy rule cannot wait, since its entity is gone; remove 'every'")
    wave = WAVE.parse(written, scope)

    def later_members(frame: Frame, first: dict[str, Any]) -> Iterator[float]:
        for index in range(1, int(first["count"])):
            yield first["every"]
            _send(frame, wave.get(frame), index)

    def run(frame: Frame) -> Iterator[float] | None:
        first = wave.get(frame)
        if first["every"] and first["count"] > 1:
            _send(frame, first, 0)
            return later_members(frame, first)
        for index in range(int(first["count"])):
            _send(frame, wave.get(frame) if index else first, index)
        return None

    return run


FEATURE = Feature("waves", actions=[Action("wave", WAVE, compile=_compile)])
