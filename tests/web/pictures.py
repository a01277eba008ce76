"""Draws games in software, on the desktop or under Pyodide, for the two to be compared."""

from pathlib import Path

import numpy as np
import pygame

import ecsarcade
from ecsarcade.frontend.drawing.picture import blank_surface
from ecsarcade.frontend.drawing.software_canvas import SoftwareCanvas
from ecsarcade.frontend.shell.preview import draw_screen
from ecsarcade.simulation.bots import Bot


def pictures_of(name):
    game = ecsarcade.load(name)
    renderer, bot = ecsarcade.Renderer(game), Bot(game, 1)
    with ecsarcade.Simulation(game, 1, getattr(game.about["bot"], "level", None)) as sim:
        for tick in range(121):
            if sim.world.status == "playing":
                sim.advance(bot.decide(sim.world))
            if tick % 60 == 0:
                yield f"tick {tick}", pygame.surfarray.array3d(renderer.draw(sim))
        for screen in ("title", "pause") if "title" in game.sections["screens"] else ("pause",):
            surface = blank_surface(game.size)
            draw_screen(sim, screen, 20, SoftwareCanvas(surface))
            yield screen, pygame.surfarray.array3d(surface)


def save_pictures(names, folder):
    for name in names:
        np.savez(Path(folder, Path(name).stem), **dict(pictures_of(name)))
