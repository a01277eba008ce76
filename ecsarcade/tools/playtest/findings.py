"""What the bots saw, in a form that adds up across runs and processes."""

from collections import Counter
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from ecsarcade.schema.errors import Place
from ecsarcade.simulation.replay import Replay

Kind = Literal["crash", "error", "runaway", "escaped", "stuck"]


class Sighting(NamedTuple):
    """Sightings of one kind at one place are one finding."""

    kind: Kind
    place: Place
    message: str
    traceback: str = ""


@dataclass
class Finding:
    """Described by its earliest sighting, whose replay is the shortest."""

    sighting: Sighting
    level: str
    bot: str
    seed: int
    tick: int
    replay: Replay | None
    count: int = 1
    saved_as: Path | None = None


class Reading(NamedTuple):
    ticks: int  # that the worker had played
    megabytes: float


@dataclass
class Tally:
    ticks: int = 0
    #: Runs by how they ended: won, lost, playing or stopped.
    endings: Counter[str] = field(default_factory=Counter)
    findings: dict[tuple[Kind, Place], Finding] = field(default_factory=dict)
    fired: set[Place] = field(default_factory=set)
    held_back: set[Place] = field(default_factory=set)
    types: set[str] = field(default_factory=set)
    levels: set[str] = field(default_factory=set)
    #: By process id.
    memory: dict[int, list[Reading]] = field(default_factory=dict)

    def add(self, other: "Tally") -> None:
        """The result is the same in whatever order tallies arrive."""
        self.ticks += other.ticks
        self.endings += other.endings
        self.fired |= other.fired
        self.held_back |= other.held_back
        self.types |= other.types
        self.levels |= other.levels
        for process, readings in other.memory.items():
            self.memory.setdefault(process, []).extend(readings)
        for finding in other.findings.values():
            self.note(finding)

    def note(self, finding: Finding) -> None:
        key = finding.sighting.kind, finding.sighting.place
        if known := self.findings.get(key):
            count = known.count + finding.count
            finding = min(known, finding, key=lambda f: (f.tick, f.seed, f.sighting))
            finding.count = count
        self.findings[key] = finding
