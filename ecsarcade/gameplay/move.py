"""Steering an entity straight from the direction controls or the mouse."""

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import RATE, VX, VY
from ecsarcade.core.controls import direction, seated
from ecsarcade.core.feature import Component, Feature
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import GroupSystem
from ecsarcade.maths import hypot
from ecsarcade.physics.ring import short_way
from ecsarcade.schema import limits
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.fields import Boolean, Choice, Number, Record
from ecsarcade.schema.types import BOOLEAN, NUMBER, Point, list_of, name_of
from ecsarcade.schema.values import Frame


@keeps()
class MoveSystem(GroupSystem):
    name, components = "move", ("move",)

    def process(self) -> None:
        held, pointer = self.world.input
        for entity in self.group.entities:
            cells, row = entity.cells, entity.row
            if not cells[RATE][row]:
                continue
            move = entity.parts_column[row]["move"]
            axis, speed = move["axis"], move["speed"]
            vx = vy = 0.0
            if held:
                right, below = direction(held, entity.seat)
                vx = 0.0 if axis == "y" else right * speed
                vy = 0.0 if axis == "x" else below * speed
            if pointer is not None and move["pointer"] and not (vx or vy):
                dx, dy = short_way(self.world, entity.position, pointer)
                span = DT * cells[RATE][row]
                vx, vy = _capped(dx * (axis != "y") / span, dy * (axis != "x") / span, abs(speed))
            elif vx and vy:
                vx, vy = _capped(vx, vy, abs(speed))
            if axis != "y":
                cells[VX][row] = vx + 0.0
            if axis != "x":
                cells[VY][row] = vy + 0.0


def _capped(vx: float, vy: float, most: float) -> Point:
    length = hypot(vx, vy) if vx and vy else abs(vx + vy)
    return (vx / length * most, vy / length * most) if length > most else (vx, vy)


def _held(frame: Frame, control: str) -> bool:
    return seated(control, frame.me.seat if frame.me is not None else 1) in frame.world.input.held


MOVE = Record(
    {
        "axis": Choice(
            "x y both", "The part of its velocity that is steered.", "both", settable=True
        ),
        "speed": Number("In pixels a second, also on a diagonal.", settable=True),
        "pointer": Boolean("It also heads for the mouse, at `speed`.", False, settable=True),
    },
    "The direction controls set its velocity.",
)

FEATURE = Feature(
    "move",
    components=[
        Component("move", MOVE),
        Component(
            "seat",
            Number(
                "Whose controls it reads.", 1, least=1, most=limits.SEATS, whole=True, settable=True
            ),
            implicit=True,
        ),
    ],
    functions=[
        Function(
            "held",
            {"control": name_of("control")},
            BOOLEAN,
            _held,
            "Whether a control of self's seat is down.",
            needs_frame=True,
        ),
        Function(
            "pointer",
            {},
            list_of(NUMBER),
            lambda frame: frame.world.input.pointer or (),
            "Where the mouse is. An empty list, which is false, while the mouse is not in use.",
            needs_frame=True,
        ),
    ],
)
