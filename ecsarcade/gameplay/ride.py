"""What a rider keeps of its place on its carrier."""

from dataclasses import dataclass

from ecsarcade.core.entity import Entity
from ecsarcade.core.roles import keeps
from ecsarcade.schema.types import Point

#: Pixels by which the straight parts of a rider's path may fall inside its arc.
SAG = 0.05


@dataclass(slots=True)
class Ride:
    carrier: Entity
    #: From the carrier, before any turn; and after it, as the last tick ended.
    offset: Point
    last_reach: Point
    twist: float  # its rotation less the carrier's
    written: Point | None  # the component's `offset`, to tell when a rule changes it


@keeps()
class RideEdits:
    """A resource of the world. Whoever changes a `Ride` must say so here, as it may have a copy."""

    def __init__(self, _world: object) -> None:
        self.is_any = False
