"""What a walker remembers from tick to tick."""

from dataclasses import dataclass, field

from ecsarcade.core.columns import column
from ecsarcade.core.entity import Entity

GROUNDED = column("walker_grounded", only_with="walker")
CLIMBING = column("walker_climbing", only_with="walker")
FACING = column("walker_facing", 1.0, only_with="walker")
#: Seconds left in which it may still jump, and in which an early press still counts.
GRACE = column("walker_grace", only_with="walker")
BUFFER = column("walker_buffer", only_with="walker")
#: It rises from a press that is still held, so letting go cuts the jump short.
BOOSTED = column("walker_boosted", only_with="walker")


@dataclass(slots=True)
class Footing:
    ground: Entity | None = None  # none on the field's floor too
    #: Where it is steered: right and down, each from -1 to 1.
    wish: tuple[float, float] = (0.0, 0.0)
    drops: bool = False  # through one-way platforms, in this tick
    is_new: bool = True
    #: The bumps, the ledge and the squeeze that it met in the last tick, so each is told once.
    troubles: set[object] = field(default_factory=set)
