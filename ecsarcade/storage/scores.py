"""High scores: the ten best for each table of each game."""

import math
from collections.abc import Callable
from dataclasses import asdict, dataclass
from typing import Any

from ecsarcade.storage.document import Data, Document
from ecsarcade.storage.json_text import DamageError
from ecsarcade.storage.slots import Slot

FORMAT = 1
TABLE_SIZE = 10


@dataclass(frozen=True)
class Score:
    name: str
    score: float
    detail: str = ""
    """Shown beside the score: the level reached, say."""
    replay: str = ""
    """The name of its run among the kept replays, if it has one."""


class HighScores:
    """A table is named by its game and by a name of the game's choosing, such as a mode."""

    def __init__(self, slot: Slot, report: Callable[[str], None]) -> None:
        self._document = Document(slot, FORMAT, report, _check)

    def reload(self) -> None:
        """Pick up scores from other running games. The queries below read no file."""
        self._document.reload()

    def tables(self, game: str) -> list[str]:
        return list(self._document.data.get("games", {}).get(game, {}))

    def table(self, game: str, table: str) -> list[Score]:
        """Best first; of two equal scores, the earlier."""
        rows = self._document.data.get("games", {}).get(game, {}).get(table, [])
        return [
            Score(row["name"], row["score"], row.get("detail", ""), row.get("replay", ""))
            for row in _best(rows)
        ]

    def best(self, game: str) -> Score | None:
        """The highest score in any of the game's tables."""
        scores = (score for table in self.tables(game) for score in self.table(game, table))
        return max(scores, key=lambda entry: entry.score, default=None)

    def rank(self, game: str, table: str, score: float) -> int | None:
        """The index that this score would take in the table, or None if it would not get in."""
        index = sum(entry.score >= score for entry in self.table(game, table))
        return index if index < TABLE_SIZE else None

    def add(self, game: str, table: str, entry: Score) -> int | None:
        """Enter and save a score. Returns its index in the table, or None if it did not get in."""
        score = float(entry.score)
        row = asdict(entry) | {"score": int(score) if score.is_integer() else score}
        if not entry.replay:
            del row["replay"]
        if not _is_row(row):
            raise ValueError(f"{entry} needs a name, a finite score and a detail that is text")

        def insert(data: Data) -> None:
            tables = data.setdefault("games", {}).setdefault(game, {})
            tables[table] = _best([*tables.get(table, []), row])

        self._document.update(insert)
        rows = self._document.data["games"][game][table]
        return next((index for index, other in enumerate(rows) if other is row), None)


def _best(rows: list[Data]) -> list[Data]:
    return sorted(rows, key=lambda row: -row["score"])[:TABLE_SIZE]


def _check(data: Data) -> None:
    games = data.get("games", {})
    if not isinstance(games, dict) or not all(isinstance(game, dict) for game in games.values()):
        raise DamageError('"games" should map each game to its tables')
    for game, tables in games.items():
        for table, rows in tables.items():
            if not isinstance(rows, list) or not all(map(_is_row, rows)):
                raise DamageError(f'table "{table}" of "{game}" is not a list of names and scores')


def _is_row(row: Any) -> bool:
    return (
        isinstance(row, dict)
        and isinstance(row.get("name"), str)
        and isinstance(row.get("detail", ""), str)
        and isinstance(row.get("replay", ""), str)
        and type(row.get("score")) in (int, float)
        and -math.inf < row["score"] < math.inf
    )
