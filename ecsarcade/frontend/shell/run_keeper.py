"""Starts and ends a game's runs, and keeps what each has earned."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.core.controls import Input
from ecsarcade.core.game import Game
from ecsarcade.frontend.shell.level_records import LevelWatch
from ecsarcade.frontend.shell.run import Run, RunObserver, Start, portable
from ecsarcade.frontend.shell.saving import Saving, Span
from ecsarcade.frontend.shell.scorekeeper import CUSTOM_TABLE, Scorekeeper
from ecsarcade.screens.requests import Request, request_in
from ecsarcade.simulation import Simulation, daily

_SAVE_EVERY = 2 * TICKS_PER_SECOND
#: Seconds between questions to a score server, as screens and runs open.
ASK_AT_MOST_EVERY = 5.0


class RunKeeper:
    """The part of a `Flow` that knows no screen. Any call may raise `ContentError`."""

    def __init__(
        self, game: Game, start: Start, scores: Scorekeeper, observers: Sequence[RunObserver]
    ) -> None:
        self.game, self.scores = game, scores
        self.run: Run | None = None
        self._given, self._observers = start, observers
        self._progress = scores.data.progress
        self._progress.reload()
        self._saving = Saving(scores.data.saved, scores.game_name, start.vars)
        self._asked_at_start: Request | None = None
        self._latest: Start | None = None

    @property
    def is_running(self) -> bool:
        """There is a run that can go on, though a screen may cover it."""
        return self.run is not None and not self.run.is_over

    @property
    def is_as_made(self) -> bool:
        """No mod, edit, level file or given variable has changed the game."""
        return not (self.scores.is_apart or self._given.vars)

    def is_fair(self, run: Run) -> bool:
        """Whether what it achieves is kept."""
        return self.is_as_made and run.counts and not run.is_practice

    def play(self, start: Start) -> None:
        self._drop_run()
        self._latest = start
        seed = start.pick_seed()
        known = {name: value for name, value in start.vars.items() if name in self.game.vars}
        if not daily.day_of(seed):
            known |= self._saving.copy(self.game)
        start = Start(seed, start.level, known)
        table = self.scores.table_for(self.game, start)
        self._launch(
            replace(start, vars=known | self.scores.high_score(self.game, table, known)), table
        )

    def play_daily(self, day: date) -> None:
        """Every variable has its default, saved ones too, and none is saved."""
        self.play(Start(daily.seed_of(day), daily.level_of(self.game)))

    def play_exactly(self, start: Start) -> None:
        """With no variables but those of `start`, as a replay has them."""
        self._drop_run()
        self._launch(start, self.scores.table_for(self.game, start))
        self._latest = replace(
            start, seed=start.seed if daily.day_of(start.seed) else self._given.seed
        )

    def can_continue(self) -> bool:
        """The run was lost, and got further than trying again would start."""
        run = self.run
        if not (run and run.sim.world.status == "lost" and run.levels.reached):
            return False
        return run.levels.has_moved_on or run.is_continued

    def continue_run(self) -> None:
        """A new run from the level that was reached. Restarting it goes back to the first start."""
        run, first = self.run, self._latest
        assert run and first
        kept = portable(run.levels.kept())
        self.play(Start(self._given.seed, run.levels.reached, {**first.vars, **kept}))
        assert self.run
        self.run.is_continued, self._latest = True, first

    def step(self, input_: Input) -> None:
        """One tick of the run. `follow` comes next."""
        assert self.run is not None
        run, world = self.run, self.run.sim.world
        self._asked_at_start = request_in(world) if world.tick == 0 else None
        for observer in self._observers:
            observer.before_step(run, input_)
        run.sim.advance(input_)
        self.scores.watch(run)
        run.levels.after_tick()
        if run.levels.cleared and self.is_fair(run):
            self._progress.add_clear(self.scores.game_name, *run.levels.cleared)
        for observer in self._observers:
            observer.after_step(run)
        self._save_if_due(run.sim)

    def set_run_apart(self) -> None:
        """From here on it is practice: it counts for neither the scores nor the saved variables."""
        if self.run and not self.run.is_over:
            self._save(self.run.sim)
            self.run.table, self.run.is_practice = CUSTOM_TABLE, True

    def practise(self) -> None:
        """The run goes on, even if it was over, but keeps no score."""
        assert self.run is not None
        self.scores.enter_unnamed()
        self.set_run_apart()
        self.run.counts, self.run.is_practice, self.run.is_over = False, True, False

    def let_run_count(self) -> None:
        """From here on. What it has done to saved variables so far is not written."""
        assert self.run is not None
        self._save(self.run.sim)
        self._saving.forget_run()
        self.run.counts = True

    def replace_simulation(self, sim: Simulation) -> None:
        """The run goes on in `sim`, even if it was over. Its scores are then kept apart."""
        assert self.run is not None
        self.scores.enter_unnamed()
        if sim is not self.run.sim:
            self.run.sim.close()
        self.run.sim, self.run.error, self.run.is_over = sim, None, False
        self.run.levels = LevelWatch(sim.world)
        self.scores.is_custom = True

    def end_run(self) -> None:
        if self.run and not self.run.is_over:
            self.run.is_over = True
            for observer in self._observers:
                observer.run_ended(self.run)
            if self.run.error is None:
                self._save(self.run.sim)
                self.scores.collect(self.run)

    def _launch(self, start: Start, table: str) -> None:
        sim = Simulation(self.game, start.pick_seed(), start.level, start.vars)
        self.run = Run(sim, start, table, LevelWatch(sim.world))
        self.scores.ask_server(ASK_AT_MOST_EVERY)
        for observer in self._observers:
            observer.run_started(self.run)

    def _drop_run(self) -> None:
        try:
            self.end_run()
            self.scores.enter_unnamed()
        finally:
            if self.run:
                self.run.sim.close()
            self.run = None
            self._saving.forget_run()

    def _save_if_due(self, sim: Simulation) -> None:
        if sim.world.tick % _SAVE_EVERY == 1:
            self._save(sim)

    def _save(self, sim: Simulation) -> None:
        run = self.run
        if not self.is_as_made:
            self._saving.take(sim, Span.SITTING)
        elif run and (not self.is_fair(run) or daily.day_of(run.start.seed)):
            self._saving.take(sim, Span.RUN)
        else:
            self._saving.take(sim, Span.EVER)
