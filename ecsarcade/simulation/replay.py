"""A run as its start and its input, which is all that it takes to have it again."""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.core.controls import Input
from ecsarcade.core.game import Game, Level
from ecsarcade.loading.bundle import Bundle
from ecsarcade.schema.errors import ContentError
from ecsarcade.simulation.simulation import Simulation
from ecsarcade.simulation.snapshot import Snapshot

MOST_TICKS = 6 * 60 * 60 * TICKS_PER_SECOND
CHECK_EVERY = TICKS_PER_SECOND
#: Hashing a crowd takes a good part of a frame, so it is checked a tenth as often.
_CROWD = 2_000

#: A bit for each held control, and the pointer.
Packed = tuple[int, tuple[float, float] | None]


class Inputs:
    """The input of each tick. Item 0 is that of tick 1."""

    def __init__(self, controls: list[str] | None = None) -> None:
        self.controls = controls or []
        self.packed: list[Packed] = []
        self._latest: tuple[Packed, Input] = ((0, None), Input())

    def append(self, input_: Input) -> None:
        if input_ != self._latest[1]:
            self.controls += sorted(input_.held.difference(self.controls))
            bits = sum(1 << self.controls.index(name) for name in input_.held)
            self._latest = ((bits, input_.pointer), input_)
        self.packed.append(self._latest[0])

    def __getitem__(self, index: int) -> Input:
        packed = bits, pointer = self.packed[index]
        if packed != self._latest[0]:
            held = frozenset(name for bit, name in enumerate(self.controls) if bits >> bit & 1)
            self._latest = (packed, Input(held, pointer))
        return self._latest[1]

    def __len__(self) -> int:
        return len(self.packed)

    def __iter__(self) -> Iterator[Input]:
        return map(self.__getitem__, range(len(self)))


@dataclass(frozen=True)
class Origin:
    """The content that a run was made of, as a replay carries it."""

    game_name: str
    level: str  # a level's name, unless `content` has a level file
    content_hash: str
    revision: int
    content: Bundle


class Location(NamedTuple):
    """Where a game, mod or level file was. A bundled game has only its name."""

    name: str
    path: str = ""
    relative: str = ""  # from the replay file's folder


class LevelText(NamedTuple):
    """A level file that needs no other."""

    name: str
    text: str


@dataclass(frozen=True)
class NamedOrigin:
    """The content of a replay of format 1, which only says where it was."""

    game: Location
    mods: tuple[Location, ...]
    level: str | LevelText | Location
    content_hash: str


@dataclass
class Replay:
    origin: Origin | NamedOrigin
    seed: int
    vars: dict[str, Any]
    inputs: Inputs = field(default_factory=Inputs)
    #: The state's hash after some of the ticks, from tick 0.
    checks: dict[int, str] = field(default_factory=dict)
    #: The state's hash after the last tick, unless that tick was cut short.
    final_hash: str | None = None
    ends_in_error: bool = False

    @property
    def ticks(self) -> int:
        return len(self.inputs)

    @property
    def has_comparable_hashes(self) -> bool:
        """Those of format 1 describe a layout of the state that no longer exists."""
        return isinstance(self.origin, Origin)

    def without_content(self) -> "Replay":
        """Much smaller, for whoever has the game already."""
        if not isinstance(self.origin, Origin):
            return self
        return replace(self, origin=replace(self.origin, content=Bundle()))

    def hash_at(self, tick: int) -> str | None:
        if not self.has_comparable_hashes:
            return None
        return (self.final_hash if tick == self.ticks else None) or self.checks.get(tick)


class Recorder:
    """Steps a new simulation, and notes what it was given. It notes no more after `MOST_TICKS`."""

    def __init__(self, sim: Simulation, origin: Origin) -> None:
        self.sim = sim
        self._replay = Replay(origin, sim.world.seed, dict(sim.first_vars), checks={0: sim.hash()})
        self._is_in_tick = self._is_stopped = False

    @property
    def ticks(self) -> int:
        return self._replay.ticks

    @property
    def replay(self) -> Replay:
        """The run so far. It is the same object each time, and grows."""
        self._replay.final_hash = None if self._is_in_tick or self._is_stopped else self.sim.hash()
        return self._replay

    def advance(self, input_: Input) -> None:
        """`Simulation.advance`. Who steps the simulation elsewhere makes the three calls below."""
        self.begin_tick(input_)
        try:
            self.sim.advance(input_)
        except ContentError:
            self.fail_tick()
            raise
        self.end_tick()

    def begin_tick(self, input_: Input) -> None:
        replay = self._replay
        if replay.ticks >= MOST_TICKS:
            self._is_stopped = True
        if self.sim.world.status == "playing" and not self._is_stopped:
            replay.inputs.append(input_)
            self._is_in_tick = True

    def end_tick(self) -> None:
        period = CHECK_EVERY if self.sim.world.count < _CROWD else 10 * CHECK_EVERY
        if self._is_in_tick and self.ticks % period == 0:
            self._replay.checks[self.ticks] = self.sim.hash()
        self._is_in_tick = False

    def fail_tick(self) -> None:
        """A mistake in content stopped the run. One between ticks, as in drawing, is not noted."""
        if self._is_in_tick:
            self._replay.ends_in_error = self._is_stopped = True
            self._is_in_tick = False


class Position(NamedTuple):
    """A playback as it stood after a tick."""

    tick: int
    snapshot: Snapshot
    differs_at: int | None
    agrees_at: int | None


class Playback:
    """A replay with its content. `sim` is the run as it stands after `tick`."""

    def __init__(self, replay: Replay, game: Game, level: Level) -> None:
        self.replay, self.game, self.level = replay, game, level
        self.sim = Simulation(game, replay.seed, level, replay.vars)
        self.tick = 0
        #: The mistake in content that stopped the run.
        self.error: ContentError | None = None
        #: The first checked tick that is not as recorded, and the last one before it that is.
        self.differs_at: int | None = None
        self.agrees_at: int | None = None
        self._check()

    @property
    def is_over(self) -> bool:
        return self.tick >= self.replay.ticks or self.error is not None

    def restarted(self) -> "Playback":
        """Another, at tick 0."""
        return Playback(self.replay, self.game, self.level)

    def position(self) -> Position:
        return Position(self.tick, self.sim.snapshot(), self.differs_at, self.agrees_at)

    def go_to(self, position: Position) -> None:
        self.tick, snapshot, self.differs_at, self.agrees_at = position
        self.sim.restore(snapshot)
        self.error = self.sim.error

    def step(self) -> None:
        if self.is_over:
            return
        self.tick += 1
        try:
            self.sim.advance(self.replay.inputs[self.tick - 1])
        except ContentError as error:
            self.error = error
        self._check()

    def run_to(self, tick: int) -> None:
        while self.tick < tick and not self.is_over:
            self.step()

    def verify(self) -> bool:
        """Play on to the end, or to the first difference. True if there is none."""
        while not self.is_over and self.differs_at is None:
            self.step()
        return self.differs_at is None

    def close(self) -> None:
        self.sim.close()

    def _check(self) -> None:
        if self.differs_at is not None:
            return
        should_fail = self.replay.ends_in_error and self.tick == self.replay.ticks
        recorded = self.replay.hash_at(self.tick)
        if should_fail or self.error:
            agrees = should_fail and self.error is not None
        elif recorded:
            agrees = recorded == self.sim.hash()
        else:
            return
        if agrees:
            self.agrees_at = self.tick
        else:
            self.differs_at = self.tick
