"""A picture of one screen, for authors."""

from pathlib import Path

import pygame

from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.drawing.software_canvas import SoftwareCanvas
from ecsarcade.frontend.screenshot import save_png
from ecsarcade.frontend.shell.bindings import Bindings
from ecsarcade.frontend.shell.default_screens import control_lines, open_screen
from ecsarcade.frontend.shell.run import portable
from ecsarcade.frontend.shell.stage import Stage
from ecsarcade.screens.facts import Facts, Row
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.arguments import as_saved
from ecsarcade.simulation.scoring import has_scores
from ecsarcade.storage import Settings

_SAMPLE_ROWS = [Row(f"SAMPLE {n}", 500 * (8 - n), is_new=n == 3) for n in range(1, 8)]


def save_screen(sim: Simulation, name: str, ticks: int, path: Path) -> None:
    surface = pygame.Surface(sim.game.size, 0, 32)
    draw_screen(sim, name, ticks, SoftwareCanvas(surface))
    save_png(surface, path)


def draw_screen(sim: Simulation, name: str, ticks: int, canvas: Canvas) -> None:
    """The screen after so many ticks, as it would follow `sim`, with sample scores."""
    game = sim.game
    bindings, stage = Bindings(game, Settings()), Stage(game, canvas.rect)
    outcome = "won" if name == "won" else sim.world.status
    facts = Facts(outcome, {"": _SAMPLE_ROWS}, score=2500.0, rank=3, keys=bindings.first_keys())
    variables = sim.first_vars if name == "title" else portable(sim.world.game_vars)
    if name != "title":
        variables |= as_saved(portable(sim.world.saved_vars))
    about = control_lines(bindings, 1) | {"has_scores": has_scores(game)}
    with open_screen(game, name, variables, facts, about) as screen:
        for _ in range(ticks):
            screen.operate()
        stage.draw(canvas, sim, screen, 1.0)
