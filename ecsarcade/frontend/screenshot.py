"""Saves a frame as a PNG file."""

from pathlib import Path

import pygame

from ecsarcade.frontend.drawing import Renderer
from ecsarcade.simulation import Simulation


def save_screenshot(sim: Simulation, path: Path) -> None:
    frame = Renderer(sim.game).draw(sim)
    with path.open("wb") as file:
        pygame.image.save(frame, file, "png")
