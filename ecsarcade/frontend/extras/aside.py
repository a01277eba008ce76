"""Puts a run aside as a replay, and takes it up by playing that again at speed."""

import time
from collections.abc import Iterator
from contextlib import suppress

from ecsarcade.frontend.extras.offers import Offer, is_front
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.run import Run, Start
from ecsarcade.frontend.shell.session import Session
from ecsarcade.schema.errors import ArgumentError, ContentError
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.replay import Origin, Replay
from ecsarcade.storage import StorageError, UserData
from ecsarcade.storage.kept_replays import new_name
from ecsarcade.storage.progress import Aside

_WORK_SECONDS = 0.012  # of each tick's 0.0167
_PUT_ASIDE = "Your run is put aside"
_CATCHING_UP = "Catching up with your run… Escape stops"


class PutAside(AddOn):
    """A game has one such run. It stays until it has been taken up and has ended."""

    def __init__(self) -> None:
        self._catching_up: Replay | None = None
        self._taken_up: tuple[Run, Aside] | None = None

    @property
    def _data(self) -> UserData:
        return self.session.window.data

    @property
    def _name(self) -> str:
        return self.session.flow.scores.game_name

    def offers(self, session: Session, screen: str) -> Iterator[Offer]:
        run, waiting = session.run, self._data.progress.aside(self._name)
        if self._taken_up and self._taken_up[1] == waiting:
            waiting = None
        if waiting and is_front(session, screen) and session.flow.is_as_made:
            yield Offer("TAKE UP RUN", "c", "pad_right_bumper", self._take_up)
        if screen == "pause" and run and run.recorder and session.flow.is_fair(run):
            label = "PUT ASIDE INSTEAD" if waiting else "PUT ASIDE"
            yield Offer(label, "k", "pad_x", self._put_aside)

    def press(self, button: Button) -> bool:
        if self._catching_up is None:
            return False
        if button.name in ("escape", "pad_b"):
            self._give_up("")
        return True

    def tick(self) -> None:
        replay, run = self._catching_up, self.session.run
        if replay is None or run is None:
            return
        self.session.window.notices.add(_CATCHING_UP)
        until = time.perf_counter() + _WORK_SECONDS
        with suppress(ContentError):  # it made no such mistake when it was played
            while _is_as_recorded(run.sim, replay):
                if run.sim.world.tick == replay.ticks:
                    self._hand_over()
                    return
                if time.perf_counter() >= until:
                    return
                self.session.flow.step(replay.inputs[run.sim.world.tick])
        self._give_up("The game has changed, so that run cannot be taken up.")

    def run_ended(self, run: Run) -> None:
        if self._taken_up and self._taken_up[0] is run:
            (_, aside), self._taken_up = self._taken_up, None
            if run.counts and not run.is_practice and not run.error:
                self._forget(aside)

    def _put_aside(self, _: Button) -> None:
        run, data = self.session.run, self._data
        assert run and run.recorder
        earlier, aside = data.progress.aside(self._name), Aside(new_name("aside"), run.is_continued)
        if data.replays.save(aside.replay, run.recorder.replay) and data.progress.set_aside(
            self._name, aside
        ):
            if earlier:
                data.replays.remove(earlier.replay)
            run.counts = False
            self.session.window.notices.add(_PUT_ASIDE)
            self.session.flow.go("quit")

    def _take_up(self, _: Button) -> None:
        session, aside = self.session, self._data.progress.aside(self._name)
        assert aside
        try:
            replay = self._data.replays.read(aside.replay)
            if replay is None or not isinstance(replay.origin, Origin):
                self._forget(aside)
                raise StorageError("its replay is gone")
            session.flow.play_exactly(Start(replay.seed, replay.origin.level, replay.vars))
        except (ArgumentError, ContentError, StorageError) as error:
            session.window.notices.add(f"That run cannot be taken up: {error}", is_trouble=True)
            if not (session.run or session.screen):
                session.flow.begin()
            return
        assert session.run
        session.window.notices.remove(_PUT_ASIDE)
        session.run.counts, session.run.is_continued = False, aside.is_continued
        self._catching_up, self._taken_up, session.speed = replay, (session.run, aside), 0

    def _hand_over(self) -> None:
        self._stop_catching_up()
        self.session.flow.let_run_count()
        self.session.pause()

    def _give_up(self, why: str) -> None:
        assert self._taken_up
        self._stop_catching_up()
        if why:
            path = self._data.replays.path(self._taken_up[1].replay)
            where = f" It can still be watched: {path}" if path else ""
            self.session.window.notices.add(why + where, is_trouble=True)
        self.session.flow.begin()

    def _stop_catching_up(self) -> None:
        self._catching_up, self.session.speed = None, 1.0
        self.session.window.notices.remove(_CATCHING_UP)

    def _forget(self, aside: Aside) -> None:
        self._data.progress.reload()
        if self._data.progress.aside(self._name) == aside:
            self._data.progress.set_aside(self._name, None)
            self._data.replays.remove(aside.replay)


def _is_as_recorded(sim: Simulation, replay: Replay) -> bool:
    recorded = replay.hash_at(sim.world.tick)
    return sim.world.status == "playing" and (not recorded or recorded == sim.hash())
