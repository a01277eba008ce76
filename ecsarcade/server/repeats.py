"""Tells whether a run was sent before, though its file, name or idle moments differ.

Anyone can fetch an entry's replay, change what does not matter, and record it anew. What such a
copy keeps is when the score changed and by how much, which is the run's *trail*.
"""

import hashlib
import struct
from collections.abc import Iterator
from typing import NamedTuple

from ecsarcade.core.controls import Input
from ecsarcade.core.world import World
from ecsarcade.screens.score_settings import SCORE_VARIABLES
from ecsarcade.simulation.daily import day_of

_STEP = struct.Struct("<Id")  # ticks since the score last changed, and by how much it did
_MOST_STEPS, _LEAST_DAILY_STEPS = 200, 20


class Fingerprint(NamedTuple):
    seed: int
    trail: bytes
    #: Of the input and the score, up to its last change. It has no seed, which a game may ignore.
    digest: str


class Tracker:
    """Follows a run from before its first tick."""

    def __init__(self, world: World) -> None:
        self._world, self._total, self._changed_at = world, _total_score(world), 0
        self._steps: list[bytes] = []
        self._input = Input()
        self._hash = hashlib.blake2b(world.level.name.encode(), digest_size=16)
        self._digest = self._hash.hexdigest()

    def note_tick(self) -> None:
        world, total = self._world, _total_score(self._world)
        if world.input != self._input:
            held, pointer = self._input = world.input
            self._hash.update(repr((world.tick, sorted(held), pointer)).encode())
        if total != self._total:
            step = _STEP.pack(world.tick - self._changed_at, total - self._total)
            self._total, self._changed_at = total, world.tick
            self._hash.update(step)
            self._digest = self._hash.hexdigest()
            if len(self._steps) < _MOST_STEPS:
                self._steps.append(step)

    def fingerprint(self) -> Fingerprint:
        return Fingerprint(self._world.seed, b"".join(self._steps), self._digest)


def is_repeat(trail: bytes, earlier: bytes, seed: int) -> bool:
    """For runs of one seed: either goes on from the other, or two thirds of the new are old."""
    goes_on = trail.startswith(earlier) or earlier.startswith(trail)
    if day_of(seed):  # everyone has it, and honest players often begin alike
        return goes_on and min(len(trail), len(earlier)) >= _LEAST_DAILY_STEPS * _STEP.size
    if goes_on:
        return True
    alike = sum(new == old for new, old in zip(_steps(trail), _steps(earlier), strict=False))
    return 3 * alike * _STEP.size >= 2 * len(trail)


def _steps(trail: bytes) -> Iterator[tuple[int, float]]:
    return _STEP.iter_unpack(trail)


def _total_score(world: World) -> float:
    scores = map(world.game_vars.get, SCORE_VARIABLES)
    return sum(score for score in scores if type(score) is float)
