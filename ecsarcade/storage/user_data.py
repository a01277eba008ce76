"""One user's scores, settings, progress and the like, with the messages that their files gave."""

from functools import cached_property
from pathlib import Path

from ecsarcade.storage.folders import data_folder
from ecsarcade.storage.kept_replays import KeptReplays
from ecsarcade.storage.outbox import Outbox
from ecsarcade.storage.progress import Progress
from ecsarcade.storage.saved import SavedVariables
from ecsarcade.storage.scores import HighScores
from ecsarcade.storage.settings import SettingsFile
from ecsarcade.storage.slots import FileSlot, Shelf


class UserData:
    """No trouble with a file raises: play goes on from memory, and `take_messages` says why."""

    def __init__(self, folder: Path | None = None, *, shelf: Shelf | None = None) -> None:
        """By default it is in the user's folder. A host with no disk gives a `shelf` instead."""
        self.folder = folder or data_folder()
        self.has_disk = shelf is None
        self.shelf = shelf or _files_in(self.folder)
        self._messages: list[str] = []
        self.settings = SettingsFile(self.shelf("settings.json"), self._report)
        self.scores = HighScores(self.shelf("scores.json"), self._report)
        self.saved = SavedVariables(self.shelf("saved.json"), self._report)
        self.replays = KeptReplays(self.shelf, self._report)

    @cached_property
    def progress(self) -> Progress:
        return Progress(self.shelf("progress.json"), self._report)

    @cached_property
    def outbox(self) -> Outbox:
        """Read only for a player who has a score server."""
        return Outbox(self.shelf("outbox.json"), self._report)

    def take_messages(self) -> list[str]:
        """What the player should be told, since the last call."""
        messages, self._messages = self._messages, []
        return messages

    def _report(self, message: str) -> None:
        if message not in self._messages:
            self._messages.append(message)


def _files_in(folder: Path) -> Shelf:
    return lambda name: FileSlot(folder / name)
