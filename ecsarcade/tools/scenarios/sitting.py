"""A scenario that goes through screens, by the window's own flow but with no window."""

from collections import defaultdict
from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import replace
from typing import TYPE_CHECKING, Any

from ecsarcade.core.controls import Input
from ecsarcade.core.game import Game, Level
from ecsarcade.core.world import World
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.values import Frame
from ecsarcade.screens import ROLES
from ecsarcade.screens.facts import Intent
from ecsarcade.screens.requests import request_in
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.bots import Bot
from ecsarcade.simulation.screen import Screen
from ecsarcade.storage import UserData
from ecsarcade.storage.slots import Shelf
from ecsarcade.tools.scenarios.run import Run

if TYPE_CHECKING:
    from ecsarcade.frontend.shell.flow import Flow


class _MemorySlot:
    content: bytes | None = None

    def read(self, most_bytes: int) -> bytes | None:
        return self.content and self.content[:most_bytes]

    def write(self, content: bytes) -> None:
        self.content = content

    def remove(self) -> None:
        self.content = None

    def set_aside(self) -> str:
        self.content = None
        return "nothing"

    def locked(self) -> nullcontext[None]:
        return nullcontext()


class Sitting(Run):
    """Its scores and saved variables start empty, and are kept only in memory."""

    def __init__(
        self, game: Game, seed: int, level: Level, screen: str | None, names: dict[str, Any]
    ) -> None:
        # A mod would keep saved variables from being written, and so fail the game's scenarios.
        self._game = replace(game, mods=())
        self._seed, self._level, self._first_screen = seed, level, screen
        self._slots: dict[str, _MemorySlot] = defaultdict(_MemorySlot)
        self._ticks, self._status = 0, "playing"
        super().__init__(self._open(), names, Bot(game, seed))
        self._look()

    @property
    def screen(self) -> Screen | None:
        return self._flow.screen

    @property
    def tick(self) -> int:
        return self._ticks

    @property
    def status(self) -> str:
        """That of the latest run."""
        return self._status

    @property
    def can_go_on(self) -> bool:
        return not self._flow.has_left

    @property
    def frame(self) -> Frame:
        self.names["screen"] = self.screen.name if self.screen else None
        return super().frame

    def advance(self, input_: Input, intent: Intent | None = None) -> None:
        self._ticks += 1
        if self.screen:
            self._flow.operate([intent] if intent else [], input_)
        else:
            self._flow.step(input_)
        self._flow.follow()
        self._look()

    def change(self, act: Callable[[World], object]) -> None:
        world = self.simulation.world
        if world.is_closed:
            raise Fault("neither a level nor a screen of the game's own is there to act on")
        earlier, world.events = world.events, []
        act(world)
        request, world.events = request_in(world), earlier
        if request:
            self._flow.obey(request)
            self._look()

    def pause(self) -> None:
        self._flow.show("pause")
        self._look()

    def reopen(self) -> None:
        self._flow.close()
        self.simulation, self._status = self._open(), "playing"
        self._look()

    def close(self) -> None:
        self._flow.close()

    def circumstances(self) -> str:
        if self._flow.has_left:
            return ", when the game had been left"
        return f", on the screen '{self.screen.name}'" if self.screen else ", in play"

    def _open(self) -> Simulation:
        """Gives the title or the run that it begins with."""
        self._flow = flow = _new_flow(self._game, self._seed, self._slots.__getitem__)
        wanted = self._first_screen
        if flow.has_title and wanted not in (None, *ROLES):
            flow.begin()
        else:
            flow.play_level(self._level)
        first = flow.run.sim if flow.run else flow.screen
        assert first is not None
        if wanted not in (None, "title"):
            flow.show(wanted)
        return first

    def _look(self) -> None:
        """A default screen is of another game, so it leaves the view as it was."""
        screen, run = self._flow.screen, self._flow.run
        if run:
            self._status = run.sim.world.status
        if screen and screen.game is self._game:
            self.simulation = screen
        elif run and not screen:
            self.simulation = run.sim


def _new_flow(game: Game, seed: int, shelf: Shelf) -> "Flow":
    from ecsarcade.frontend.shell.bindings import Bindings
    from ecsarcade.frontend.shell.flow import Flow
    from ecsarcade.frontend.shell.run import Start
    from ecsarcade.frontend.shell.scorekeeper import Scorekeeper

    data = UserData(shelf=shelf)
    bindings = Bindings(game, data.settings.current)
    return Flow(game, Start(seed), Scorekeeper(data, game.name, False), lambda: bindings, ())
