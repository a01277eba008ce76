"""A formation of spawns, spread over space and time."""

from typing import Any

from ecsarcade.core import motion
from ecsarcade.core.feature import Action, Feature
from ecsarcade.core.spawning import carry_out
from ecsarcade.gameplay.route import mirror_route
from ecsarcade.gameplay.steering import mirror_steering
from ecsarcade.rules.population import Spawn
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Boolean, Field, Number, Record, Vector
from ecsarcade.schema.nodes import Map
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.statements import Block, Each, If, Let, Run, Wait
from ecsarcade.schema.tree import Constant, Invoke, Item, Local
from ecsarcade.schema.types import ANY, LIST, NUMBER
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


def _send(frame: Frame, order: dict[str, Any], index: float) -> None:
    if order["at"] is None and frame.me is None:
        raise Fault("a wave with no self needs 'at'")
    world, (x, y), (dx, dy) = frame.world, order["at"] or frame.me.position, order["step"]
    x, y = x + dx * index, y + dy * index
    carry_out(frame, order, (x, y))
    if order["mirror"]:
        twin = carry_out(frame, order, (world.field.left + world.field.right - x, y))
        motion.set_velocity(twin, 0.0 - twin.velocity[0], twin.velocity[1])
        mirror_steering(world, twin)
        mirror_route(world, twin)


def _begin(frame: Frame, order: dict[str, Any]) -> tuple[float, float]:
    """Send the first member. Its count and its wait hold for the whole wave."""
    if order["count"]:
        _send(frame, order, 0.0)
    return order["count"], order["every"]


def _later_indices(frame: Frame, count: float) -> tuple[float, ...]:
    return tuple(map(float, range(1, int(count))))


def _compile(node: Map, scope: Scope) -> Block:
    written = node.values["wave"]
    if scope.trigger == "destroy" and isinstance(written, Map) and "every" in written.values:
        raise Fault("a destroy rule cannot wait, since its entity is gone; remove 'every'")
    wave, place = WAVE.parse(written, scope).tree, node.place
    # No bare name can have these keys.
    pace, index = Local(LIST, "wave pace"), Local(NUMBER, "wave index")
    count, every = (Item(NUMBER, pace, Constant(NUMBER, at)) for at in (0.0, 1.0))
    member: Block = [Run(place, "wave", _send, [wave, index])]
    if isinstance(written, Map) and "every" in written.values:
        member.insert(0, If(place, every, [Wait(place, every)], []))
    return [
        Let(place, pace.key, Invoke(ANY, _begin, [wave])),
        Each(place, index.key, Invoke(LIST, _later_indices, [count]), member, 0),
    ]


FEATURE = Feature("waves", actions=[Action("wave", WAVE, compile=_compile)])
