"""One scenario in progress."""

from collections.abc import Callable
from typing import Any

from ecsarcade.core.controls import Input
from ecsarcade.core.world import World
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Place
from ecsarcade.schema.values import Frame
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.bots import Bot
from ecsarcade.simulation.screen import Screen
from ecsarcade.tools.scenarios.claims import Claim


class Run:
    """A level, with no screens."""

    def __init__(self, simulation: Simulation, names: dict[str, Any], bot: Bot) -> None:
        #: The one that expressions and actions see.
        self.simulation = simulation
        self.names, self.bot = names, bot

    @property
    def screen(self) -> Screen | None:
        return None

    @property
    def tick(self) -> int:
        return self.simulation.world.tick

    @property
    def status(self) -> str:
        return self.simulation.world.status

    @property
    def can_go_on(self) -> bool:
        return self.status == "playing"

    @property
    def frame(self) -> Frame:
        world = self.simulation.world
        world.work_left = limits.TICK_WORK
        self.names.update(status=self.status, tick=float(self.tick))
        return Frame(world, None, self.names)

    def advance(self, input_: Input) -> None:
        self.simulation.advance(input_)

    def change(self, act: Callable[[World], object]) -> None:
        """Act on the world between two ticks."""
        act(self.simulation.world)

    def close(self) -> None:
        self.simulation.close()

    def circumstances(self) -> str:
        return "" if self.status == "playing" else f", when the game was {self.status}"

    def failure(self, place: Place, message: str, details: str = "") -> ContentError:
        when = f"at tick {self.tick}{self.circumstances()}"
        return ContentError.at(place, f"{message} ({when}){details}")

    def require(self, claim: Claim, wording: str) -> None:
        if not claim.holds(frame := self.frame):
            message = wording.format(claim.text)
            raise self.failure(claim.written.place, message, claim.actual_values(frame))


Act = Callable[[Run], None]
