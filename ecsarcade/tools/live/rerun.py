"""F5: the run's input so far, played again against the content as it is now."""

import time

from ecsarcade.core.controls import Input
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.overlay import draw_status
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.run import Run
from ecsarcade.schema.errors import ContentError
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.arguments import usable_variables
from ecsarcade.simulation.replay import Inputs

_SLICE_SECONDS = 0.011  # of each frame, so that the window stays alive


class Rerun(AddOn):
    """The run stands still meanwhile, and afterwards until a key is pressed."""

    def __init__(self) -> None:
        #: What it is doing, in words. Empty while it does nothing.
        self.status = ""
        self._inputs = Inputs()
        self._sim: Simulation | None = None
        self._speed = 1.0

    def run_started(self, run: Run) -> None:
        self._inputs = Inputs()
        self._release()

    def before_step(self, run: Run, input_: Input) -> None:
        del self._inputs.packed[run.sim.world.tick :]  # a rerun may have ended early
        self._inputs.append(input_)
        if not self._sim:
            self.status = ""  # the inspector has set it going

    def press(self, button: Button) -> bool:
        if button.name == "f5":
            self._begin()
            return True
        if self._sim and button.name == "escape":
            self._release()
            return True
        if not self._sim:
            self._release()
        return False

    def tick(self) -> None:
        run = self.session.run
        if self._sim and run is None:
            self._release()
        elif self._sim and self._sim.game is not self.session.game:
            self._begin()
        elif self._sim:
            self._advance(self._sim)

    def draw(self, canvas: Canvas) -> None:
        if self.status:
            draw_status(canvas.overlay(), self.status)

    def close(self) -> None:
        self._release()

    def _begin(self) -> None:
        session, game = self.session, self.session.game
        self._release()
        if (run := session.run) is None:
            session.window.notices.add("There is nothing to replay yet")
            return
        given = usable_variables(game, run.start.vars)
        self._sim = Simulation(game, run.start.seed or 0, run.start.level, given)
        self._speed, session.speed, self.status = session.speed, 0.0, "Replaying"

    def _advance(self, sim: Simulation) -> None:
        world, inputs, stop = sim.world, self._inputs, time.perf_counter() + _SLICE_SECONDS
        try:
            while world.tick < len(inputs) and world.status == "playing":
                sim.advance(inputs[world.tick])
                if time.perf_counter() > stop:
                    self.status = f"Replaying: {world.tick / len(inputs):4.0%}  Escape: cancel"
                    return
        except ContentError:
            self._hand_over(sim)
            self._release()
            raise
        self._hand_over(sim)
        reached = f"tick {world.tick}" if world.tick == len(inputs) else f"the end, at {world.tick}"
        self.status = f"Replayed to {reached}. Any key goes on"

    def _hand_over(self, sim: Simulation) -> None:
        self._sim = None
        self.session.alter_run()
        self.session.replace_game(sim.game, sim)

    def _release(self) -> None:
        if self._sim:
            self._sim.close()
        if self.status and not self.session.speed:
            self.session.speed = self._speed
        self._sim, self.status = None, ""
