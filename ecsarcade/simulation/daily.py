"""The daily challenge. Its seed names its date, so a replay alone tells which table it is for."""

import re
from collections.abc import Iterable
from datetime import date

from ecsarcade.core.game import Game
from ecsarcade.screens.progress_settings import progress_of

DAYS_SHOWN = 7
_FIRST_SEED = 4_000_000_000  # above any that is drawn for an ordinary run
_TABLE = re.compile(r"DAILY \d{4}-\d\d-\d\d")


def seed_of(day: date) -> int:
    """Such as 4,020,270,131 for 31 January 2027."""
    return _FIRST_SEED + day.year * 10_000 + day.month * 100 + day.day


def day_of(seed: int | None) -> date | None:
    """None for the seed of an ordinary run."""
    digits = str((seed or 0) - _FIRST_SEED)
    try:
        return date.fromisoformat(digits) if re.fullmatch(r"2\d{7}", digits) else None
    except ValueError:
        return None


def level_of(game: Game) -> str:
    return progress_of(game).daily or next(iter(game.levels))


def table_of(seed: int) -> str | None:
    day = day_of(seed)
    return f"DAILY {day}" if day else None


def without_old_days(tables: Iterable[str]) -> list[str]:
    """Of the daily tables only the latest few, or there would be no end to them."""
    names = list(tables)
    old = set(sorted(filter(_TABLE.fullmatch, names))[:-DAYS_SHOWN])
    return [name for name in names if name not in old]
