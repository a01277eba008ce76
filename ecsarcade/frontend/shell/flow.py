"""The way through a game: which screen or run comes next."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from datetime import date
from typing import Any

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.core.controls import Input
from ecsarcade.core.game import Game
from ecsarcade.frontend.shell.bindings import Bindings
from ecsarcade.frontend.shell.default_screens import control_lines, open_screen
from ecsarcade.frontend.shell.level_records import LevelWatch
from ecsarcade.frontend.shell.menu_memory import MenuMemory
from ecsarcade.frontend.shell.run import Run, RunObserver, Start, portable
from ecsarcade.frontend.shell.saving import Saving, Span
from ecsarcade.frontend.shell.scorekeeper import CUSTOM_TABLE, Scorekeeper
from ecsarcade.screens.facts import Facts, Intent
from ecsarcade.screens.requests import Request, request_in
from ecsarcade.simulation import Simulation, daily
from ecsarcade.simulation.arguments import LevelChoice
from ecsarcade.simulation.scoring import has_scores
from ecsarcade.simulation.screen import Screen

_SAVE_EVERY = 2 * TICKS_PER_SECOND
#: Seconds between questions to a score server: as screens and runs open, and while a table shows.
_ASK_AT_MOST_EVERY, _ASK_EVERY = 5.0, 15.0


class Flow:
    """Holds a run, a screen, or a screen over a run. Any call may raise `ContentError`."""

    def __init__(
        self,
        game: Game,
        start: Start,
        scores: Scorekeeper,
        bindings: Callable[[], Bindings],
        observers: Sequence[RunObserver],
    ) -> None:
        self.game, self.scores = game, scores
        self.run: Run | None = None
        self.screen: Screen | None = None
        self.has_left = False
        #: Screens that open now name gamepad buttons, not keys.
        self.uses_pad = False
        self._given, self._bindings, self._observers = start, bindings, observers
        #: The variables that were given, and those that screens have changed.
        self._chosen = dict(start.vars)
        self._progress = scores.data.progress
        self._progress.reload()
        self._menus: MenuMemory | None = None
        if self.has_title and self.is_as_made:
            self._menus = MenuMemory(self._progress, scores.game_name, game)
            self._chosen |= self._menus.options
        self._saving = Saving(scores.data.saved, scores.game_name, start.vars)
        self._asked_at_start: Request | None = None
        self._latest: Start | None = None
        self._history: list[tuple[str, int | None]] = []
        self._is_quitting = False
        self._owes_table = False

    @property
    def has_title(self) -> bool:
        return "title" in self.game.sections["screens"] and self._given.level is None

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

    def begin(self) -> None:
        """The title, or with none the first run."""
        if self.has_title:
            self._drop_run()
            self._replace_screen("title")
        else:
            self.play_level(self._given.level)

    def play_level(self, level: LevelChoice) -> None:
        self.play(Start(self._given.seed, level, self._chosen))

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

    def _launch(self, start: Start, table: str) -> None:
        sim = Simulation(self.game, start.pick_seed(), start.level, start.vars)
        self.run = Run(sim, start, table, LevelWatch(sim.world))
        self.scores.ask_server(_ASK_AT_MOST_EVERY)
        for observer in self._observers:
            observer.run_started(self.run)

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

    def operate(self, intents: Sequence[Intent], input_: Input) -> None:
        """One tick of the screen. `follow` comes next."""
        assert self.screen is not None
        if self.screen.world.settings.get("score_table"):
            self.scores.ask_server(_ASK_EVERY)
            self.screen.facts.shared = self.scores.shared_tables()
        self.screen.operate(intents, input_)
        self._save_if_due(self.screen)

    def follow(self) -> None:
        """Go where the latest tick leads. Until then, its sounds can be played."""
        if self.screen:
            request, self.screen.request = self.screen.request, None
        elif self.run and self.run.sim.world.status == "playing":
            request = self._asked_at_start or request_in(self.run.sim.world)
        else:
            self.finish()
            return
        if request:
            self.obey(request)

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
        self._owes_table = False
        self._resume()

    def let_run_count(self) -> None:
        """From here on. What it has done to saved variables so far is not written."""
        assert self.run is not None
        self._save(self.run.sim)
        self._saving.forget_run()
        self.run.counts = True

    def restart(self) -> None:
        if self._latest is None:
            self.begin()
        else:
            self.play(self._latest)

    def replace_simulation(self, sim: Simulation) -> None:
        """The run goes on in `sim`, even if it was over. Its scores are then kept apart."""
        assert self.run is not None
        self.scores.enter_unnamed()
        if sim is not self.run.sim:
            self.run.sim.close()
        self.run.sim, self.run.error, self.run.is_over = sim, None, False
        self.run.levels = LevelWatch(sim.world)
        self.scores.is_custom = True
        self._resume()

    def show(self, name: str) -> None:
        """A screen, from which `go: back` returns here."""
        if self.screen:
            choice = self.screen.menu.choice if self.screen.menu else None
            self._history = [*self._history[-50:], (self.screen.name, choice)]
        if name == "title":
            self._drop_run()
        self._open(name)

    def reopen_screen(self) -> None:
        """Build the screen in view anew, as after a change of content or bindings."""
        if self.screen:
            self._open(self.screen.name, self.screen.menu.choice if self.screen.menu else None)

    def finish(self) -> None:
        """The run was won or lost."""
        assert self.run is not None
        self.end_run()
        self._owes_table = has_scores(self.game)
        self._replace_screen("won" if self.run.sim.world.status == "won" else "game_over")

    def end_run(self) -> None:
        if self.run and not self.run.is_over:
            self.run.is_over = True
            for observer in self._observers:
                observer.run_ended(self.run)
            if self.run.error is None:
                self._save(self.run.sim)
                self.scores.collect(self.run)

    def obey(self, request: Request) -> None:
        verb, what = request
        if verb == "screen":
            self.show(what)
        elif verb == "play":
            self._leave_menus()
            self.play(Start(self._given.seed, what["level"], self._chosen | portable(what["vars"])))
        else:
            self.go(what)

    def go(self, where: str) -> None:
        moves = {
            "next": self._next,
            "back": self._back,
            "resume": self._resume,
            "restart": self.restart,
            "quit": self._quit,
            "leave": self.close,
        }
        moves[where]()

    def close(self) -> None:
        self.has_left = True
        self._drop_run()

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

    def _leave_menus(self) -> None:
        """For a run. Note the way through them, for the next sitting."""
        screen, way = self.screen, dict(self._history)
        self._close_screen()
        if self._menus and screen and not self.run and self.is_as_made:
            way[screen.name] = screen.menu.choice if screen.menu else None
            entries = {name: choice for name, choice in way.items() if choice is not None}
            self._menus.keep(entries, self._chosen)

    def _next(self) -> None:
        name = self.screen.name if self.screen else ""
        if name == "title":
            self.obey(Request("play", {"level": None, "vars": {}}))
        elif self.screen and name == "name_entry" and self.scores.next_entry():
            self.scores.enter(self.screen.facts.name)
            self._owes_table = True
            self._after_run()
        elif self.run and self.run.is_over and not self._history:
            self._after_run()
        else:
            self._back()

    def _back(self) -> None:
        if self._history:
            self._open(*self._history.pop())
        elif self.is_running:
            self._resume()
        elif self.run:
            self._quit()
        else:
            self.close()

    def _resume(self) -> None:
        if self.is_running:
            self._close_screen()
            self._history.clear()

    def _quit(self) -> None:
        if self.screen and self.screen.name == "title":
            self.close()
            return
        self.end_run()
        self._is_quitting, self._owes_table = True, False
        self._after_run()

    def _after_run(self) -> None:
        if self.scores.next_entry():
            self._replace_screen("name_entry")
        elif self._owes_table:
            self._owes_table = False
            self._replace_screen("scores")
        elif self.has_title:
            self.begin()
        elif self._is_quitting:
            self.close()
        else:
            self.restart()

    def _drop_run(self) -> None:
        self._close_screen()
        self._history.clear()
        self._is_quitting = self._owes_table = False
        try:
            self.end_run()
            self.scores.enter_unnamed()
        finally:
            if self.run:
                self.run.sim.close()
            self.run = None
            self._saving.forget_run()

    def _replace_screen(self, name: str) -> None:
        self._history.clear()
        self._open(name)

    def _close_screen(self) -> None:
        if self.screen:
            if self.screen.game.path == self.game.path:
                self._chosen |= portable(self.screen.changes())
                if self._menus and self.screen.menu:
                    self._menus.option_names |= self.screen.menu.set_by_options
            self._save(self.screen)
            self.screen.close()
        self.screen = None

    def _open(self, name: str, choice: int | None = None) -> None:
        self._close_screen()
        game, run, scores = self.game, self.run, self.scores
        self._chosen = {key: value for key, value in self._chosen.items() if key in game.vars}
        if run and not run.is_over:
            self._save(run.sim)
        saved = self._saving.copy(game)
        table = run.table if run and not run.is_over else scores.table
        if table is None:
            table = scores.table_for(game, Start(0, self._given.level, self._chosen | saved))
        variables = portable(run.sim.world.game_vars) if run else self._chosen
        variables = variables | saved | scores.high_score(game, table, variables)
        scores.ask_server(_ASK_AT_MOST_EVERY)
        if choice is None and self._menus:
            choice = self._menus.first_entry(name)
        facts = Facts(
            outcome=run.sim.world.status if run else "playing",
            tables=scores.tables(),
            shared=scores.shared_tables(),
            table=table,
            cleared=self._progress.levels(scores.game_name),
            keys=self._bindings().first_keys(for_pad=self.uses_pad),
            uses_pad=self.uses_pad,
            choice=choice,
        )
        if entry := scores.next_entry():
            facts.seat, facts.score, facts.rank = entry
            facts.name = scores.offered_name(facts.seat)
        about, seed = self._about(entry is not None), self._given.pick_seed()
        self.screen = open_screen(game, name, variables, facts, about, seed)

    def _about(self, ranks: bool) -> dict[str, Any]:
        """What the default screens need to know."""
        seats = self.run.seats() if self.run else 1
        is_last = not (self._history or self.has_title or self._is_quitting)
        return control_lines(self._bindings(), seats, for_pad=self.uses_pad) | {
            "seats": seats,
            "ranks": ranks,
            "has_scores": has_scores(self.game),
            "offers_restart": is_last and not self.is_running,
        }
