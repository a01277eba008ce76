"""What a level file adds to its level."""

from dataclasses import dataclass, field

from ecsarcade.core.game import Placement
from ecsarcade.schema.errors import Problem
from ecsarcade.schema.values import Value


@dataclass
class FileContent:
    placements: list[Placement] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    vars: dict[str, Value] = field(default_factory=dict)  # instead of the level's defaults
    settings: dict[str, Value] = field(default_factory=dict)  # instead of those that it inherits
