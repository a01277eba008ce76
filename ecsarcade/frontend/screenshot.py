"""Saves a frame as a PNG file."""

from pathlib import Path

import pygame

from ecsarcade.frontend.drawing import Renderer
from ecsarcade.simulation import Simulation


def save_png(picture: pygame.Surface, path: Path) -> None:
    with path.open("wb") as file:
        pygame.image.save(picture, file, "png")


def save_screenshot(sim: Simulation, path: Path) -> None:
    save_png(Renderer(sim.game).draw(sim), path)
