"""The way through a game: which screen or run comes next."""

from collections.abc import Callable, Sequence
from typing import Any

from ecsarcade.core.controls import Input
from ecsarcade.core.game import Game
from ecsarcade.frontend.shell.bindings import Bindings
from ecsarcade.frontend.shell.default_screens import control_lines, open_screen
from ecsarcade.frontend.shell.menu_memory import MenuMemory
from ecsarcade.frontend.shell.run import RunObserver, Start, portable
from ecsarcade.frontend.shell.run_keeper import ASK_AT_MOST_EVERY, RunKeeper
from ecsarcade.frontend.shell.scorekeeper import Scorekeeper
from ecsarcade.screens.facts import Facts, Intent
from ecsarcade.screens.requests import Request, request_in
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.arguments import LevelChoice
from ecsarcade.simulation.scoring import has_scores
from ecsarcade.simulation.screen import Screen

#: Seconds between questions to a score server, while a table shows.
_ASK_EVERY = 15.0


class Flow(RunKeeper):
    """Holds a run, a screen, or a screen over a run. Any call may raise `ContentError`."""

    def __init__(
        self,
        game: Game,
        start: Start,
        scores: Scorekeeper,
        bindings: Callable[[], Bindings],
        observers: Sequence[RunObserver],
    ) -> None:
        super().__init__(game, start, scores, observers)
        self.screen: Screen | None = None
        self.has_left = False
        #: Screens that open now name gamepad buttons, not keys.
        self.uses_pad = False
        self._bindings = bindings
        #: The variables that were given, and those that screens have changed.
        self._chosen = dict(start.vars)
        self._menus: MenuMemory | None = None
        if self.has_title and self.is_as_made:
            self._menus = MenuMemory(self._progress, scores.game_name, game)
            self._chosen |= self._menus.options
        self._history: list[tuple[str, int | None]] = []
        self._is_quitting = False
        self._owes_table = False

    @property
    def has_title(self) -> bool:
        return "title" in self.game.sections["screens"] and self._given.level is None

    def begin(self) -> None:
        """The title, or with none the first run."""
        if self.has_title:
            self._drop_run()
            self._replace_screen("title")
        else:
            self.play_level(self._given.level)

    def play_level(self, level: LevelChoice) -> None:
        self.play(Start(self._given.seed, level, self._chosen))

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

    def practise(self) -> None:
        super().practise()
        self._owes_table = False
        self._resume()

    def replace_simulation(self, sim: Simulation) -> None:
        super().replace_simulation(sim)
        self._resume()

    def restart(self) -> None:
        if self._latest is None:
            self.begin()
        else:
            self.play(self._latest)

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
        super()._drop_run()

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
        scores.ask_server(ASK_AT_MOST_EVERY)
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
