"""Hands the shares to worker processes, and gathers their tallies."""

import multiprocessing
import signal
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from ctypes import c_bool
from multiprocessing.sharedctypes import Synchronized
from typing import Any

from ecsarcade.core.game import Game
from ecsarcade.loading.loader import load
from ecsarcade.schema.errors import Place
from ecsarcade.tools.child_process import follow_parent
from ecsarcade.tools.playtest.findings import Finding, Sighting, Tally
from ecsarcade.tools.playtest.plan import Plan, Share, shares_of
from ecsarcade.tools.playtest.worker import Worker


class Crew:
    """Ctrl-C ends it early, with all that was found so far. `show` takes the ticks played."""

    def __init__(self, plan: Plan, game: Game, show: Callable[[int], None]) -> None:
        self._plan, self._game, self._show = plan, game, show
        self._shares = shares_of(plan, game)
        self._ticks = 0
        self.tally = Tally()
        self.is_interrupted = False

    def play(self, jobs: int) -> None:
        jobs = min(jobs, len(self._shares))
        with _on_ctrl_c(self._interrupt):
            if jobs > 1:
                self._play_apart(jobs)
            else:
                worker = Worker(self._plan, self._game, self._pulse)
                for share in self._shares:
                    self.tally.add(worker.play(share))

    def _interrupt(self, *_: object) -> None:
        self.is_interrupted = True

    def _pulse(self, ticks: int) -> bool:
        self._ticks += ticks
        self._show(self._ticks)
        return not self.is_interrupted

    def _play_apart(self, jobs: int) -> None:
        context = multiprocessing.get_context("spawn")  # the one way that every system has
        # This process takes no lock, since a worker may die while it holds one.
        ticks, stop = context.Value("q", 0), context.RawValue(c_bool, False)
        with ProcessPoolExecutor(jobs, context, _enlist, (self._plan, ticks, stop)) as pool:
            with _on_ctrl_c(signal.SIG_IGN):  # inherited, so it holds while the workers start
                pending = {pool.submit(_play, share): share for share in self._shares}
            try:
                while pending:
                    for future in wait(pending, timeout=0.1).done:
                        share = pending.pop(future)
                        try:
                            self.tally.add(future.result())
                        except BrokenProcessPool:
                            self._note_death(share)
                            return
                    self._show(ticks.get_obj().value)
                    stop.value = self.is_interrupted
            finally:
                stop.value = True

    def _note_death(self, share: Share) -> None:
        message = "a worker process died, perhaps for lack of memory; try again with --jobs 1"
        sighting = Sighting("crash", Place(str(self._game.path)), message)
        self.tally.note(Finding(sighting, share.level, share.bot, self._plan.seed, 0, None))


@contextmanager
def _on_ctrl_c(handler: Any) -> Iterator[None]:
    earlier = signal.signal(signal.SIGINT, handler)
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, earlier)


_worker: Worker  # of this process


def _enlist(plan: Plan, ticks: "Synchronized[int]", stop: c_bool) -> None:
    global _worker

    def pulse(more: int) -> bool:
        with ticks.get_lock():
            ticks.value += more
        return not stop.value

    follow_parent()
    _worker = Worker(plan, load(plan.game, plan.mods), pulse)


def _play(share: Share) -> Tally:
    return _worker.play(share)
