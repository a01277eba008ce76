"""The triggers that belong to no component."""

from ecsarcade.core.clock import DT
from ecsarcade.core.feature import Feature, Trigger
from ecsarcade.rules.signals import GIVEN, SignalName
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.fields import Expression, Name, Seconds
from ecsarcade.schema.types import CONDITION, NUMBER


def _unowned(name: str, doc: str, subject: Expression | None = None) -> Trigger:
    return Trigger(name, doc, subject, needs_self=False)


_SECONDS = Seconds()

FEATURE = Feature(
    "triggers",
    triggers=[
        _unowned("start", "The level has been placed. For game and level rules."),
        Trigger("spawn", "This entity appears."),
        Trigger("destroy", "This entity is destroyed. Not at a level's teardown."),
        _unowned(
            "press",
            "A control of self's seat goes down, or repeats. `p2_fire` names a seat.",
            Name("control"),
        ),
        _unowned("hold", "Each tick in which a control is down.", Name("control")),
        _unowned("release", "A control goes up.", Name("control")),
        _unowned(
            "every",
            "After each wait, counted from spawn, state entry or level start. "
            "An expression, such as `random(1, 2)`, is worked out again for each wait.",
            _SECONDS,
        ),
        _unowned(
            "after",
            "Once, so long after spawn, state entry or level start. It may be an expression.",
            _SECONDS,
        ),
        _unowned("tick", "Each tick."),
        _unowned(
            "when",
            "It turns true. It counts as false before its first test, and as its state begins.",
            Expression(CONDITION),
        ),
        Trigger("enter", "In a state's rules: the state begins."),
        Trigger("exit", "In a state's rules: the state ends."),
        Trigger(
            "signal",
            "Some rule sent it. `other` is the sender, or `none`.",
            SignalName("awaited signal"),
            GIVEN,
            needs_self=False,
        ),
    ],
    functions=[
        Function(
            "time",
            {},
            NUMBER,
            lambda frame: (frame.world.tick - frame.world.level_began) * DT,
            "The seconds since the level began.",
            needs_frame=True,
        )
    ],
)
