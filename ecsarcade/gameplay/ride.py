"""What a rider keeps of its place on its carrier."""

from dataclasses import dataclass

from ecsarcade.core.entity import Entity
from ecsarcade.schema.types import Point


@dataclass(slots=True)
class Ride:
    carrier: Entity
    #: From the carrier, before any turn; and after it, as the last tick ended.
    offset: Point
    last_reach: Point
    twist: float  # its rotation less the carrier's
    written: Point | None  # the component's `offset`, to tell when a rule changes it
