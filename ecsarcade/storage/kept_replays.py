"""The replays of high scores, of ghosts and of runs that are put aside."""

import re
from collections.abc import Callable
from pathlib import Path
from secrets import token_hex

from ecsarcade.simulation.replay import Replay
from ecsarcade.simulation.replay_format import MOST_BYTES, Encoder, decode
from ecsarcade.storage.atomic import StorageError
from ecsarcade.storage.slots import FileSlot, Shelf, Slot

_NOT_IN_A_NAME = re.compile(r"[^a-z0-9_-]")


def new_name(game: str) -> str:
    return f"{game[:40]}-{token_hex(6)}"


class KeptReplays:
    def __init__(self, shelf: Shelf, report: Callable[[str], None]) -> None:
        self._shelf, self._report = shelf, report

    def path(self, name: str) -> Path | None:
        """None on a host that has no disk."""
        slot = self._slot(name)
        return slot.path if isinstance(slot, FileSlot) else None

    def save(self, name: str, replay: Replay) -> bool:
        """False if it could not be. A browser has little room, so there it carries no content."""
        if self.path(name) is None:
            replay = replay.without_content()
        try:
            self._slot(name).write(Encoder().encode(replay))
        except StorageError as error:
            self._report(str(error))
            return False
        return True

    def read(self, name: str) -> Replay | None:
        """None if there is none. Raises `ContentError` or `StorageError`."""
        slot = self._slot(name)
        content = slot.read(MOST_BYTES)
        return None if content is None else decode(content, str(slot))

    def remove(self, name: str) -> None:
        self._slot(name).remove()

    def _slot(self, name: str) -> Slot:
        """Names come from files that anyone can edit, so none may lead out of the folder."""
        return self._shelf(f"replays/kept/{_NOT_IN_A_NAME.sub('_', name.lower())[:100]}.replay")
