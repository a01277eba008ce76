"""Checks the options of an environment."""

from collections.abc import Collection, Iterable
from numbers import Integral

from ecsarcade.core.game import Game
from ecsarcade.schema.errors import ArgumentError, suggest
from ecsarcade.schema.types import ANY, BOOLEAN, NUMBER


def whole_number(option: str, value: object, most: int | None = None) -> int:
    if isinstance(value, Integral) and 1 <= int(value) <= (most or int(value)):
        return int(value)
    span = f"from 1 to {most:,}" if most else "of at least 1"
    raise ArgumentError(f"{option} takes a whole number {span}, not {value!r}")


def one_of(option: str, value: object, choices: Collection[str | None]) -> None:
    if value not in tuple(choices):
        raise ArgumentError(f"{option} takes {' or '.join(map(repr, choices))}, not {value!r}")


def names(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(dict.fromkeys(given))


def number_variables(game: Game, given: str | Iterable[str]) -> list[str]:
    types, listed = game.vocabulary.game_vars, names(given)
    for name in listed:
        if name not in types:
            raise ArgumentError(f"{game.name} has no variable '{name}'{suggest(str(name), types)}")
        if types[name] not in (NUMBER, BOOLEAN, ANY):
            raise ArgumentError(f"'{name}' holds {types[name]}, not a number")
    return listed
