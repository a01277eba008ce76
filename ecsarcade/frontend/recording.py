"""Records every run of a session, so that even a kill leaves a replay."""

import contextlib
import itertools
import os
from concurrent.futures import Future, ThreadPoolExecutor
from pathlib import Path

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.frontend.shell.recorder import RunRecorder
from ecsarcade.frontend.shell.run import Run
from ecsarcade.simulation.replay import Recorder
from ecsarcade.simulation.replay_format import Encoder
from ecsarcade.storage import StorageError, write_atomically
from ecsarcade.storage.replays import last_replay

SAVE_EVERY = 2 * TICKS_PER_SECOND


class Recording(RunRecorder):
    """Keeps the last two runs in the data folder.

    With a `path`, it also keeps the first run there, and later ones beside it under numbers.
    """

    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.path = path
        self._runs_recorded = 0
        self._targets: list[Path] = []
        self._encoder = Encoder()
        self._writer = ThreadPoolExecutor(1)  # waiting for the disk would cost frames
        self._writes: dict[Path, Future[None]] = {}
        self._told: set[str] = set()

    def run_started(self, run: Run) -> None:
        super().run_started(run)
        self._encoder, self._targets = Encoder(), []

    def after_step(self, run: Run) -> None:
        super().after_step(run)
        if self._recorder:
            is_due = run.sim.world.tick % SAVE_EVERY == 1
            if is_due and all(write.done() for write in self._writes.values()):
                self._save(self._recorder)

    def run_altered(self, run: Run) -> None:
        if self._recorder and self.path:
            note = "The recording ends here, since input alone cannot repeat this change"
            self.session.window.notices.add(note, is_trouble=True)
        super().run_altered(run)

    def run_ended(self, run: Run) -> None:
        recorder = self._recorder
        super().run_ended(run)
        if recorder and recorder.ticks:
            self._save(recorder)
            failed = self._finish_writes()
            if self.path and self._targets[-1] not in failed:
                print(f"recorded {recorder.ticks} ticks in {self._targets[-1]}")

    def close(self) -> None:
        self._writer.shutdown()

    def _save(self, recorder: Recorder) -> None:
        self._finish_writes()
        self._targets = self._targets or self._new_targets()
        content = self._encoder.encode(recorder.replay)
        for path in self._targets:
            self._writes[path] = self._writer.submit(write_atomically, path, content)

    def _new_targets(self) -> list[Path]:
        last = last_replay()
        with contextlib.suppress(OSError):
            last.replace(last.with_stem("previous"))
        if self.path is None:
            return [last]
        numbered = (self.path.with_stem(f"{self.path.stem}-{n}") for n in itertools.count(2))
        self._runs_recorded += 1
        unused = (path for path in numbered if not os.path.lexists(path))
        return [last, self.path if self._runs_recorded == 1 else next(unused)]

    def _finish_writes(self) -> dict[Path, StorageError]:
        failures = {}
        while self._writes:
            path, write = self._writes.popitem()
            try:
                write.result()
            except StorageError as error:
                failures[path] = error
        for message in set(map(str, failures.values())) - self._told:
            self._told.add(message)
            self.session.window.notices.add(message, is_trouble=True)
        return failures
