"""What a player has chosen and achieved in each game."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ecsarcade.screens.facts import GOLD, LevelRecord
from ecsarcade.storage.document import Data, Document
from ecsarcade.storage.json_text import DamageError
from ecsarcade.storage.slots import Slot

FORMAT = 1


class Choices(NamedTuple):
    """How the menus stood when the last run was started from them."""

    fingerprint: str = ""  # after an edit of the game, they may mean something else
    entries: Mapping[str, int] = {}  # the selected one, by screen
    options: Mapping[str, Any] = {}  # game variables


class Aside(NamedTuple):
    """A run that waits to be taken up."""

    replay: str  # its name among the kept replays
    is_continued: bool


class Progress:
    """`game` is the name that its scores are kept under."""

    def __init__(self, slot: Slot, report: Callable[[str], None]) -> None:
        self._document = Document(slot, FORMAT, report, _check)

    def reload(self) -> None:
        self._document.reload()

    def levels(self, game: str) -> dict[str, LevelRecord]:
        """Those that have been cleared."""
        rows = self._of(game).get("levels", {})
        return {level: LevelRecord(row["medal"], row["ticks"]) for level, row in rows.items()}

    def add_clear(self, game: str, level: str, record: LevelRecord) -> None:
        """The best medal and the best time are kept, each by itself."""

        def improve(own: Data) -> None:
            row = own.setdefault("levels", {}).setdefault(level, record._asdict())
            row.update(medal=max(row["medal"], record.medal), ticks=min(row["ticks"], record.ticks))

        self._update(game, improve)

    def choices(self, game: str) -> Choices:
        stored = self._of(game).get("choices", Choices()._asdict())
        return Choices(*(stored[field] for field in Choices._fields))

    def set_choices(self, game: str, choices: Choices) -> None:
        if choices != self.choices(game):
            self._update(game, lambda own: own.update(choices=choices._asdict()))

    def aside(self, game: str) -> Aside | None:
        stored = self._of(game).get("aside")
        return stored and Aside(stored["replay"], stored["is_continued"])

    def set_aside(self, game: str, aside: Aside | None) -> bool:
        """False if that could not be saved."""
        return self._update(game, lambda own: own.update(aside=aside and aside._asdict()))

    def _of(self, game: str) -> Data:
        own: Data = self._document.data.get("games", {}).get(game, {})
        return own

    def _update(self, game: str, change: Callable[[Data], None]) -> bool:
        return self._document.update(
            lambda data: change(data.setdefault("games", {}).setdefault(game, {}))
        )


def _has(value: object, **types: type) -> bool:
    return isinstance(value, dict) and all(type(value.get(k)) is t for k, t in types.items())


def _is_record(row: Any) -> bool:
    return _has(row, medal=int, ticks=int) and 0 < row["medal"] <= GOLD and 0 < row["ticks"] < 2**53


def _check(data: Data) -> None:
    games = data.get("games", {})
    if not _has(games) or not all(map(_has, games.values())):
        raise DamageError('"games" should map each game to its progress')
    for game, own in games.items():
        levels, choices = own.get("levels", {}), own.get("choices", Choices()._asdict())
        if not _has(levels) or not all(map(_is_record, levels.values())):
            raise DamageError(f'each of the "levels" of "{game}" needs a medal of 1 to 3 and ticks')
        is_whole = _has(choices, fingerprint=str, entries=dict, options=dict)
        if not is_whole or not all(type(n) is int and n >= 0 for n in choices["entries"].values()):
            raise DamageError(f'the "choices" of "{game}" are not as they were saved')
        if own.get("aside") is not None and not _has(own["aside"], replay=str, is_continued=bool):
            raise DamageError(f'"aside" of "{game}" is not as it was saved')
