"""The input of one tick, the same live and in a replay."""

from functools import lru_cache
from typing import NamedTuple

from ecsarcade.schema import limits

DEFAULT_CONTROLS = ("left", "right", "up", "down", "fire", "start")
_SEAT_PREFIXES = tuple(f"p{seat}_" for seat in range(1, limits.SEATS + 1))


class Input(NamedTuple):
    held: frozenset[str] = frozenset()  # each with its seat, as in "p1_fire"
    pointer: tuple[float, float] | None = None


@lru_cache(maxsize=1024)
def seated(control: str, seat: int = 1) -> str:
    """A control's full name. One that already names a seat keeps it."""
    return control if control.startswith(_SEAT_PREFIXES) else _SEAT_PREFIXES[seat - 1] + control


def with_seats(controls: list[str]) -> list[str]:
    return [*controls, *(prefix + control for prefix in _SEAT_PREFIXES for control in controls)]


@lru_cache(maxsize=256)
def direction(held: frozenset[str], seat: int) -> tuple[int, int]:
    """Where a seat's direction controls point: -1, 0 or 1 on each axis."""
    prefix = _SEAT_PREFIXES[seat - 1]
    return (
        (prefix + "right" in held) - (prefix + "left" in held),
        (prefix + "down" in held) - (prefix + "up" in held),
    )
