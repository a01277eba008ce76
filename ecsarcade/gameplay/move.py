"""Steering an entity straight from the direction controls or the mouse."""

import math
from typing import Any

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import RATE, VX, VY
from ecsarcade.core.controls import direction, seated
from ecsarcade.core.entity import Entity
from ecsarcade.core.feature import Component, Feature
from ecsarcade.core.system import System
from ecsarcade.schema import limits
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.fields import Boolean, Choice, Number, Record
from ecsarcade.schema.types import BOOLEAN, NUMBER, list_of, name_of
from ecsarcade.schema.values import Frame


class MoveSystem(System):
    name, components = "move", ("move",)

    def process(self) -> None:
        for entity in self.world.having("move").entities:
            if entity.cells[RATE][entity.row]:
                self._steer(entity, entity.parts["move"])

    def _steer(self, entity: Entity, move: dict[str, Any]) -> None:
        held, pointer = self.world.input
        across, down, speed = move["axis"] != "y", move["axis"] != "x", move["speed"]
        right, below = direction(held, entity.seat) if held else (0, 0)
        vx, vy = right * across * speed, below * down * speed
        if not (vx or vy) and move["pointer"] and pointer is not None:
            (x, y), span = entity.position, DT * entity.cells[RATE][entity.row]
            vx, vy = (pointer[0] - x) * across / span, (pointer[1] - y) * down / span
        length = math.hypot(vx, vy)
        if length > abs(speed):
            vx, vy = vx / length * abs(speed), vy / length * abs(speed)
        if across:
            entity.cells[VX][entity.row] = vx + 0.0
        if down:
            entity.cells[VY][entity.row] = vy + 0.0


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
