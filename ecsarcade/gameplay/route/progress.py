"""How far an entity has come along its route."""

from dataclasses import dataclass
from typing import Any

from ecsarcade.core.roles import keeps
from ecsarcade.physics.shapes import Points
from ecsarcade.schema.types import Point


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

    def arrive(self, gone: float, length: float) -> float:
        """It has come so far, which is to the end of its curve. Gives what `gone` then is."""
        self.is_arriving = True
        return max(gone - length, 0.0) % length if self.route["loop"] else length
