"""Checks what a caller hands to a simulation."""

import math
import os
import re
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import lru_cache
from numbers import Real
from pathlib import Path
from typing import Any

from ecsarcade.core.controls import Input, seated
from ecsarcade.core.game import Game, Level
from ecsarcade.schema import operations
from ecsarcade.schema.errors import ArgumentError, Fault, suggest
from ecsarcade.schema.spelling import on_disk
from ecsarcade.schema.types import ANY, Type, type_of

LevelChoice = str | os.PathLike[str] | Level | None
#: Before the name of a saved variable, among the variables that a run is given.
SAVED = "saved."


def find_level(game: Game, level: LevelChoice) -> Level:
    """A level by name, or from a file of the player's own. By default, the first.

    `FILE:3` is the third level in a file.
    """
    if level is None:
        return next(iter(game.levels.values()))
    if isinstance(level, Level):
        return level
    if isinstance(level, str) and level in game.levels:
        return game.levels[level]
    if not isinstance(level, str | os.PathLike):
        raise ArgumentError(f"a level is a name or the path of a file, not {level!r}")
    path = on_disk(Path(level))
    if os.path.isfile(path):  # noqa: PTH113 (never raises, whatever the name)
        return game.read_level(path)
    numbered = re.fullmatch(r"(.+):([0-9]{1,9})", str(level))
    if numbered and os.path.isfile(path := on_disk(Path(numbered[1]))):  # noqa: PTH113
        levels = list(game.read_level(path).in_turn())
        if not 1 <= int(numbered[2]) <= len(levels):
            raise ArgumentError(f"'{path}' has levels 1 to {len(levels)}, and no {numbered[2]}")
        return levels[int(numbered[2]) - 1]
    raise ArgumentError(
        f"{game.name} has no level '{level}', and there is no such "
        f"file{suggest(str(level), game.levels)}"
    )


def checked_seed(seed: Any) -> int:
    try:
        return int(seed)
    except (TypeError, ValueError, OverflowError):
        raise ArgumentError(f"the seed is a whole number, not {seed!r}") from None


def as_saved(values: Mapping[str, Any]) -> dict[str, Any]:
    return {SAVED + name: value for name, value in values.items()}


def variable_types(game: Game) -> dict[str, Type]:
    """Of all that a run can be given."""
    return game.vocabulary.game_vars | as_saved(game.vocabulary.saved_vars)


def usable_variables(game: Game, given: Mapping[str, object]) -> dict[str, Any]:
    """Without those that an edit of the game has taken away, or given another type."""
    values: dict[str, Any] = {}
    for name, value in given.items():
        with suppress(ArgumentError):
            values |= checked_variables(game, {name: value})
    return values


def checked_variables(game: Game, given: Mapping[str, object]) -> dict[str, Any]:
    if not isinstance(given, Mapping):
        raise ArgumentError(f"vars is a dict of names and values, not a {type(given).__name__}")
    values, types = {}, game.derive(variable_types, variable_types)
    for name, plain in given.items():
        if name not in types:
            hint = f"; did you mean '{SAVED}{name}'?" if name in game.saved else ""
            raise ArgumentError(
                f"{game.name} has no variable '{name}'{hint or suggest(str(name), types)}"
            )
        try:
            value = values[name] = _value(plain, 0)
            operations.weigh(value)
        except (Fault, OverflowError) as error:
            raise ArgumentError(f"cannot set '{name}': {error}") from None
        wanted = types[name]
        if wanted != ANY and wanted.base != type_of(value).base:
            raise ArgumentError(
                f"'{name}' holds {wanted}, so it cannot be {operations.mention(value)}"
            )
    return values


def _value(plain: object, depth: int) -> Any:
    if plain is None or isinstance(plain, bool):
        return plain
    if isinstance(plain, str):
        return operations.text(str(plain))
    if isinstance(plain, Real):
        return operations.finite(float(plain))
    if isinstance(plain, list | tuple) and depth < 100:
        return tuple(_value(item, depth + 1) for item in plain)
    if isinstance(plain, Mapping) and depth < 100 and all(str(n).isidentifier() for n in plain):
        values = tuple(_value(item, depth + 1) for item in plain.values())
        return operations.new_record(tuple(map(str, plain)), values)
    raise Fault(f"content has no value like this {type(plain).__name__}")


def checked_input(game: Game, held: Iterable[str] | None, pointer: Iterable[float] | None) -> Input:
    if not isinstance(held, Iterable | None):
        raise ArgumentError(f"the held controls are names, as in {{'left'}}, not {held!r}")
    names = (held,) if isinstance(held, str) else tuple(held or ())
    controls = game.vocabulary.names["control"]
    for name in names:
        if not isinstance(name, str) or name not in controls:
            raise ArgumentError(game.vocabulary.unknown(str(name), "control"))
    if pointer is None:
        return _holding(names)
    try:
        x, y = map(float, pointer)
    except (TypeError, ValueError):
        x = y = math.nan
    if not math.isfinite(x + y):
        raise ArgumentError(f"the pointer is two finite numbers, (x, y), not {pointer!r}")
    return Input(_holding(names).held, (x, y))


@lru_cache(maxsize=256)
def _holding(names: tuple[str, ...]) -> Input:
    return Input(frozenset(map(seated, names)))
