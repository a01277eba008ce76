"""How far an entity has come along its route."""

from dataclasses import dataclass
from typing import Any

from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.gameplay.route.curve import Curve, curve_through
from ecsarcade.maths import hypot
from ecsarcade.physics.shapes import Points
from ecsarcade.schema.types import Point

#: What one step along a route costs.
WORK = 5


@keeps(state=["route", "points", "origin", "lead_in", "gone", "is_arriving", "is_over"])
@dataclass
class Progress:
    route: dict[str, Any]
    #: These, and the next two, are found in the first step.
    points: Points = ()
    #: Where the curve begins in the level.
    origin: Point = (0.0, 0.0)
    #: The straight way from there back to where the entity set out.
    lead_in: Point = (0.0, 0.0)
    #: Pixels along the curve. It is negative on the way to the curve's beginning.
    gone: float = 0.0
    is_arriving: bool = False
    is_over: bool = False

    @property
    def curve(self) -> Curve:
        """Those with the same points share one."""
        return curve_through(self.points, self.route["loop"])

    def arrive(self, gone: float, length: float) -> float:
        """It has come so far, which is to the end of its curve. Gives what `gone` then is."""
        self.is_arriving = True
        return max(gone - length, 0.0) % length if self.route["loop"] else length

    def offset_on(self, curve: Curve) -> Point:
        """From the curve's beginning to where it has come."""
        if self.gone < 0:
            share = -self.gone / hypot(*self.lead_in)
            return self.lead_in[0] * share, self.lead_in[1] * share
        (x, y), (first_x, first_y) = curve.at(self.gone), curve.first
        return (first_x - x if self.route["mirror"] else x - first_x), y - first_y


Travellers = list[tuple[Entity, Progress]]
