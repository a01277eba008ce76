"""Practice: a held button takes the run back in time."""

import zlib
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.core.controls import Input
from ecsarcade.frontend.extras.offers import Offer
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.run import Run
from ecsarcade.frontend.shell.session import Session
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.snapshot import NotCopyable, Snapshot

_KEY, _PAD = "backspace", "pad_left_bumper"
_HOLD_TICKS = 24  # so that a slip of the finger spoils no run
_SPEED = 2  # ticks back in each
_MOST_TICKS, _MOST_BYTES = 30 * TICKS_PER_SECOND, 2_000_000
#: Ticks between snapshots. A crowd's cost more, and its ticks are too slow to play again.
_SPACING, _CROWD_SPACING, _CROWD = 20, 120, 2_000


@dataclass
class _Stretch:
    start: Snapshot  # its data is compressed
    inputs: list[Input] = field(default_factory=list)

    @classmethod
    def after(cls, snapshot: Snapshot) -> "_Stretch":
        return cls(replace(snapshot, data=zlib.compress(snapshot.data, 1)))

    def restore_start(self, sim: Simulation) -> None:
        sim.restore(replace(self.start, data=zlib.decompress(self.start.data)))


class Rewind(AddOn):
    def __init__(self) -> None:
        self._past: deque[_Stretch] = deque()
        self._sim: object = None
        self._is_copyable = True
        self._button: Button | None = None
        self._ticks_held = 0
        self._speed_before: float | None = None

    def offers(self, session: Session, screen: str) -> Iterator[Offer]:
        if screen in ("pause", "game_over") and self._has_past():
            yield Offer("REWIND", _KEY, _PAD, self._begin)

    def press(self, button: Button) -> bool:
        is_free = not self.session.player.bindings.is_bound(button.name)
        if button.name in (_KEY, _PAD) and is_free and self.session.is_playing:
            self._begin(button)
        return False

    def run_started(self, run: Run) -> None:
        self._past.clear()

    def run_altered(self, run: Run) -> None:
        if self._button is None:  # by an edit, which the snapshots know nothing of
            self._past.clear()

    def before_step(self, run: Run, input_: Input) -> None:
        past = self._past
        if self._sim != (run.sim, run.sim.game):
            self._sim = run.sim, run.sim.game
            past.clear()
        spacing = _SPACING if run.sim.world.count < _CROWD else _CROWD_SPACING
        if self._is_copyable and (not past or len(past[-1].inputs) >= spacing):
            self._mark(run)
        if past:
            past[-1].inputs.append(input_)

    def tick(self) -> None:
        if self._button is None:
            return
        if self._button not in self.session.window.devices.guard.down or not self._has_past():
            self._end()
            return
        self._ticks_held += 1
        if self._ticks_held == _HOLD_TICKS:
            self._take_over()
        if self._speed_before is not None:
            self._step_back()

    def _has_past(self) -> bool:
        run = self.session.run
        is_same = run is not None and self._sim == (run.sim, run.sim.game)
        return is_same and bool(self._past) and not self.session.error

    def _mark(self, run: Run) -> None:
        past = self._past
        try:
            past.append(_Stretch.after(run.sim.snapshot()))
        except NotCopyable:  # a plugin keeps something that cannot be
            self._is_copyable = False
            past.clear()
        while len(past) > 1 and (
            past[-1].start.tick - past[0].start.tick > _MOST_TICKS
            or sum(len(each.start.data) for each in past) > _MOST_BYTES
        ):
            past.popleft()

    def _begin(self, button: Button) -> None:
        run = self.session.run
        if run and self._has_past() and self._button is None:
            self._button, self._ticks_held = button, 0 if run.counts else _HOLD_TICKS - 1
            if run.counts:
                self.session.window.notices.add("Hold to rewind. The run then keeps no score")

    def _take_over(self) -> None:
        session = self.session
        session.alter_run()
        session.flow.practise()
        self._speed_before, session.speed = session.speed, 0

    def _step_back(self) -> None:
        assert self.session.run
        sim, past = self.session.run.sim, self._past
        while len(past) > 1 and not past[-1].inputs:
            past.pop()
        inputs = past[-1].inputs
        del inputs[-_SPEED:]
        is_near = len(inputs) <= _SPACING and sim.world.count < _CROWD
        if is_near or not inputs:
            past[-1].restore_start(sim)
            for input_ in inputs:
                sim.advance(input_)
        self.session.countdown.ticks_left = 0

    def _end(self) -> None:
        session, self._button = self.session, None
        if self._speed_before is not None:
            session.speed, self._speed_before = self._speed_before, None
            if self._past and session.run:
                sim, latest = session.run.sim, self._past[-1]
                if sim.world.tick != latest.start.tick + len(latest.inputs):  # a crowd lags
                    latest.inputs.clear()
                    latest.restore_start(sim)
