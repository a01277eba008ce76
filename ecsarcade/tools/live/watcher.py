"""Notices saved files, through the system's own notifications."""

import queue
import threading
from collections.abc import Collection
from pathlib import Path

import watchfiles

#: An editor may save in several steps, so wait for this much quiet, but never for long.
_QUIET_MS, _LONGEST_MS = 20, 200


class Watcher:
    """Watches folders rather than files, since many editors save by replacing the file."""

    def __init__(self, folders: Collection[Path], *, recursive: bool) -> None:
        self.folders = folders
        #: Why the system will not watch them.
        self.failure: Exception | None = None
        self._changed: queue.SimpleQueue[Path] = queue.SimpleQueue()
        self._stop = threading.Event()
        self._thread = threading.Thread(target=self._watch, args=(recursive,), daemon=True)
        self._thread.start()

    def take(self) -> set[Path]:
        """What was added, changed or deleted since the last call."""
        return {self._changed.get() for _ in range(self._changed.qsize())}

    def close(self) -> None:
        self._stop.set()
        self._thread.join()

    def _watch(self, recursive: bool) -> None:
        if not self.folders:
            return
        try:
            for changes in watchfiles.watch(
                *self.folders,
                watch_filter=None,
                debounce=_LONGEST_MS,
                step=_QUIET_MS,
                stop_event=self._stop,
                recursive=recursive,
                ignore_permission_denied=True,
            ):
                for _, path in changes:
                    self._changed.put(Path(path))
        except (OSError, RuntimeError, ValueError) as error:
            self.failure = error
