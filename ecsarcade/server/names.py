"""Text from players, made safe to store and to show."""

from collections.abc import Sequence

from ecsarcade.schema.limits import SEATS
from ecsarcade.server.limits import Refusal

NAME_LENGTH = 16


def printable(text: str) -> str:
    """Without control characters, halves of surrogate pairs, or marks that turn text around."""
    return "".join(filter(str.isprintable, text))


def seat_names(given: Sequence[str]) -> list[str]:
    """One for every seat."""
    if len(given) > SEATS:
        raise Refusal(422, f"A run has at most {SEATS} names.")
    if any(len(name) > NAME_LENGTH for name in given):
        raise Refusal(422, f"A name has at most {NAME_LENGTH} characters.")
    names = [printable(name).strip() for name in given] + [""] * (SEATS - len(given))
    return [name or f"PLAYER {seat}" for seat, name in enumerate(names, 1)]
