"""Records each run of a session, in memory."""

from ecsarcade.core.controls import Input
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.run import Run
from ecsarcade.simulation.replay import Recorder, Replay
from ecsarcade.storage.replays import record


class RunRecorder(AddOn):
    def __init__(self) -> None:
        self._recorder: Recorder | None = None
        self._last: Replay | None = None

    @property
    def has_replay(self) -> bool:
        return bool(self._last or (self._recorder and self._recorder.ticks))

    @property
    def replay(self) -> Replay | None:
        """Of the run in play, or else of the last one."""
        return self._recorder.replay if self._recorder and self._recorder.ticks else self._last

    def run_started(self, run: Run) -> None:
        self._recorder = run.recorder = record(run.sim)

    def before_step(self, run: Run, input_: Input) -> None:
        if self._recorder:
            self._recorder.begin_tick(input_)

    def after_step(self, run: Run) -> None:
        if self._recorder:
            self._recorder.end_tick()

    def run_altered(self, run: Run) -> None:
        self.run_ended(run)

    def run_ended(self, run: Run) -> None:
        if self._recorder and run.error:
            self._recorder.fail_tick()
        self._last, self._recorder = self.replay, None
