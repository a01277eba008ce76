from textwrap import dedent

import numpy as np
import pygame
import pytest

import ecsarcade


class Stage:
    """A 100 by 80 game and its renderer."""

    def __init__(self, path):
        self.game = ecsarcade.load(path)
        self.sim = ecsarcade.Simulation(self.game)
        self.renderer = ecsarcade.Renderer(self.game)

    def step(self, ticks=1):
        for _ in range(ticks):
            self.sim.step()
        return self

    def pixels(self, blend=1.0):
        """Rows of 0xRRGGBB."""
        surface = self.renderer.draw(self.sim, blend)
        return (pygame.surfarray.array3d(surface) @ [1 << 16, 1 << 8, 1]).T

    def box(self, color=None, blend=1.0):
        """Left, top, width and height of the pixels of a colour, or of all that are not black."""
        pixels = self.pixels(blend)
        ys, xs = np.nonzero(pixels if color is None else pixels == color)
        return (xs.min(), ys.min(), np.ptp(xs) + 1, np.ptp(ys) + 1) if len(xs) else None

    def letters(self):
        """What is drawn, as rows of r, g, b, w and '.'."""
        left, top, width, height = self.box()
        names = {0: ".", 0xFF0000: "r", 0x00FF00: "g", 0x0000FF: "b", 0xFFFFFF: "w"}
        rows = self.pixels()[top : top + height, left : left + width]
        return " ".join("".join(names.get(pixel, "?") for pixel in row) for row in rows)


@pytest.fixture
def stage(tmp_path):
    opened = []

    def make(text):
        path = tmp_path / "game.yaml"
        head = "format: 1\ntitle: Test\nsize: [100, 80]\n"
        path.write_text(head + dedent(text), encoding="utf-8")
        opened.append(Stage(path))
        return opened[-1]

    yield make
    for each in opened:
        each.sim.close()


@pytest.fixture
def lone(stage):
    """A stage with one entity in its middle."""

    def make(components, more="", at="[50, 40]"):
        level = f"levels: {{one: {{place: [{{type: thing, at: {at}}}]}}}}"
        return stage(f"entities: {{thing: {{{components}}}}}\n{level}\n{dedent(more)}")

    return make
