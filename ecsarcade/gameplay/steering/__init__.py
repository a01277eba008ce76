"""Forces and turns that bend a flight."""

from typing import Any

from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Component, Feature
from ecsarcade.core.leading import let_lead
from ecsarcade.core.world import World
from ecsarcade.gameplay.steering import leading
from ecsarcade.gameplay.steering.columns import TICKS_TO_STEER, columns_of
from ecsarcade.schema.fields import Name, Number, Record, Vector
from ecsarcade.schema.nodes import Node
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import Value

_MOST = 1_000_000  # keeps every product finite, however long an entity lives


def _columns(world: World, steering: dict[str, Any] | None) -> dict[int, float]:
    if steering is None:
        return columns_of(STEERING.defaults) | {TICKS_TO_STEER: 0.0}
    return columns_of(steering)


def mirror_steering(world: World, entity: Entity) -> None:
    """Make it bend the other way, as its image in an upright mirror would."""
    if steering := entity.parts.get("steering"):
        flipped = {name: 0.0 - steering[name] for name in ("turn", "spin", "weave")}
        flipped["force"] = 0.0 - steering["force"][0], steering["force"][1]
        world.put(entity, "steering", steering | flipped)


def _amount(doc: str, default: float | None = 0.0, least: float = -_MOST) -> Number:
    return Number(doc, default, least=least, most=_MOST, settable=True)


class _Separation(Record):
    def read(self, node: Node, scope: Scope) -> Value:
        scope.vocabulary.note_use("steering", "separate", node.place)  # only then has it a system
        return super().read(node, scope)


_SEPARATE = _Separation(
    {
        "from": Name("kind", "What it keeps away from."),
        "distance": Number("Between their centres.", least=0.01, most=_MOST),
    },
    "It gives way to those of a kind that are too near, and waits behind them.",
    None,
).then(lambda given: (given["from"], given["distance"]))  # a pair, so that a crowd can share it

STEERING = Record(
    {
        "accelerate": _amount(
            "Speed gained each second, along its heading. Below 0 it brakes, and never reverses."
        ),
        "force": Vector("Velocity gained each second: a wind.", (0, 0), settable=True),
        "thrust": _amount("Velocity gained each second, the way that its `rotation` faces."),
        "drag": _amount("Slows it in proportion: 0.7 halves its speed each second.", least=0),
        "max_speed": _amount("Its top speed. By default it has none.", None, least=0),
        "min_speed": _amount("It never goes slower than this.", least=0),
        "turn": _amount("Degrees a second that its heading turns, clockwise: a curving shot."),
        "spin": _amount("Degrees a second that its `rotation` turns, clockwise."),
        "home": Name(
            "kind", "Its heading turns toward the nearest of this kind.", None, settable=True
        ),
        "home_rate": _amount("The most degrees a second that homing turns it.", 180.0, least=0),
        "separate": _SEPARATE,
        "weave": _amount("Its heading swings this many degrees to each side of its course."),
        "weave_period": _amount("Seconds for one swing there and back.", 1.0, least=0.05),
        "duration": _amount(
            "It flies straight on after this many seconds, counted from its spawn or the last "
            "change to its steering. By default it steers for ever.",
            None,
            least=0,
        ),
    },
    "Changes its velocity and rotation each tick, before it moves.",
)

let_lead("steering", leading.FIELDS)

FEATURE = Feature(
    "steering",
    components=[Component("steering", STEERING, columns=_columns, implicit=True)],
)
