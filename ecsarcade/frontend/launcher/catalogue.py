"""The launcher's games, which are listed at once and loaded in the background."""

import contextlib
import math
import sys
import threading
from dataclasses import dataclass
from pathlib import Path

from ecsarcade.core.game import Game
from ecsarcade.frontend.launcher.trial import Trial, Trouble, trouble_of
from ecsarcade.loading import sources
from ecsarcade.loading.loader import load
from ecsarcade.loading.yaml_reader import read_yaml
from ecsarcade.schema.errors import ContentError, Report
from ecsarcade.schema.nodes import Map, Scalar

#: Drawing gives up the interpreter's lock at each blit; by default it would wait 5 ms to go on.
_SWITCH_SECONDS = 0.0002
_PEEKED_BYTES = 20_000


@dataclass(eq=False)
class Entry:
    path: Path
    title: str
    name: str  # as the command line takes it
    is_bundled: bool
    order: float = math.inf
    game: Game | None = None
    trouble: Trouble | None = None

    @property
    def is_loading(self) -> bool:
        return self.game is None and self.trouble is None


def list_entries(own_folder: Path) -> list[Entry]:
    games = sources.bundled_games()
    bundled = [_entry(name, path, True) for name, path in games.items()]
    own = [_entry(name, path, False) for name, path in sources.games_in(own_folder, games).items()]
    return sorted(bundled + own, key=lambda e: (not e.is_bundled, e.order, e.title.casefold()))


def _entry(name: str, path: Path, is_bundled: bool) -> Entry:
    """With the title and order that the top of its main file gives, if that is quick to read."""
    entry, main = Entry(path, name, name, is_bundled), sources.main_file(path) or path
    with contextlib.suppress(ContentError, OSError, ValueError):
        is_quick = is_bundled or (main.stat().st_size < _PEEKED_BYTES and not sources.is_zip(main))
        if is_quick and isinstance(top := read_yaml(main, Report()), Map):
            if isinstance(title := top.values.get("title"), Scalar):
                entry.title = title.text
            if isinstance(order := top.values.get("order"), Scalar):
                entry.order = float(order.text)
    return entry


class Loader:
    """Loads the entries off the window's thread, `wanted` first. Loading touches no world."""

    def __init__(self, entries: list[Entry]) -> None:
        self.wanted: Entry | None = None
        self._entries = entries
        self._trial: Trial | None = None
        self._is_paused = False
        # One for the bundled games and one for the user's, which may each take their time.
        self._threads: dict[bool, threading.Thread] = {}

    def work(self) -> None:
        """See to it that whatever waits is being loaded."""
        self._is_paused = False
        for is_bundled in {entry.is_bundled for entry in self._entries if entry.is_loading}:
            if is_bundled not in self._threads or not self._threads[is_bundled].is_alive():
                thread = threading.Thread(target=self._work, args=(is_bundled,), daemon=True)
                self._threads[is_bundled] = thread
                thread.start()

    def pause(self) -> None:
        """Start on no further game, as while one is played."""
        self._is_paused = True

    def stop(self) -> None:
        self.pause()
        if self._trial:
            self._trial.stop()

    def _work(self, is_bundled: bool) -> None:
        while not self._is_paused:
            waiting = [e for e in self._entries if e.is_loading and e.is_bundled == is_bundled]
            if not waiting:
                return
            self._load(next((e for e in waiting if e is self.wanted), waiting[0]))

    def _load(self, entry: Entry) -> None:
        try:
            if not entry.is_bundled:
                self._trial = Trial(entry.path)
                entry.trouble = self._trial.outcome()
            if entry.trouble is None:
                sys.setswitchinterval(_SWITCH_SECONDS)
                game = load(entry.path)
                entry.title, entry.game = game.title, game
        except Exception as error:
            entry.trouble = trouble_of(error)
