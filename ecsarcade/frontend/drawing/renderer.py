"""Draws a simulation on a surface."""

import sys
from typing import Protocol

import numpy as np
import pygame

from ecsarcade.core.game import Game
from ecsarcade.core.world import World
from ecsarcade.drawlist.composer import Composer
from ecsarcade.frontend.drawing.picture import (
    blank_surface,
    channels,
    from_channels,
    pixels_of,
    premultiplied,
    surface_of,
    view_of,
)
from ecsarcade.frontend.drawing.software import SoftwarePainter
from ecsarcade.schema.types import Point


class Scene(Protocol):
    """A `Simulation`, or anything else that has a world."""

    @property
    def world(self) -> World: ...


class Renderer:
    """Needs no window, and never changes the simulation."""

    def __init__(self, game: Game, *, flash_and_shake: bool = True) -> None:
        self.flash_and_shake = flash_and_shake
        self._composer, self._painter = Composer(game), SoftwarePainter()
        self._canvas = blank_surface(game.size)
        self._references_when_free = sys.getrefcount(self._canvas)

    @property
    def game(self) -> Game:
        return self._composer.game

    def draw(
        self, sim: Scene, blend: float = 1.0, *, onto: pygame.Surface | None = None
    ) -> pygame.Surface:
        """The caller may keep the surface. Raises `ContentError` for a faulty text or picture.

        `blend` runs from 0, where things were before the latest tick, to 1, where they are.
        With `onto`, that surface is drawn over and returned, and a black background is left out.
        """
        self._composer.flash_and_shake = self.flash_and_shake
        frame = self._composer.compose(sim.world, blend, is_over=onto is not None)
        if onto is None or not onto.get_masks()[3]:
            target = self._free_canvas(frame.size) if onto is None else onto
            self._painter.paint([frame], target)
            return target
        target = surface_of(premultiplied(pixels_of(onto)), pygame.SRCALPHA)
        self._painter.paint([frame], target)
        planes = channels(view_of(target))
        planes[:3] *= 255 / np.maximum(planes[3], 1)
        onto.fill(0)
        straight = surface_of(from_channels(planes), pygame.SRCALPHA)
        onto.blit(straight, special_flags=pygame.BLEND_RGBA_MAX)
        return onto

    def to_world(self, point: Point) -> Point:
        """The place in the level that a point of the latest frame shows, shaking aside."""
        return self._composer.to_world(point)

    def to_screen(self, point: Point) -> Point:
        """Where the first camera shows a place in the level."""
        return self._composer.views[0].to_screen(point)

    def _free_canvas(self, size: tuple[int, int]) -> pygame.Surface:
        """The last frame's surface if nobody kept it: SDL repacks pictures for each new one."""
        if sys.getrefcount(self._canvas) > self._references_when_free or self._canvas.size != size:
            self._canvas = blank_surface(size)
        self._canvas.set_clip(None)
        return self._canvas
