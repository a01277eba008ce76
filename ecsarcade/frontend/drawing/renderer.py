"""Draws a simulation on a surface."""

import sys
from typing import Protocol

import numpy as np
import pygame

from ecsarcade.core.game import Game
from ecsarcade.core.world import World
from ecsarcade.drawlist.composer import Composer
from ecsarcade.drawlist.draw_list import DrawList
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

_CHEAP_TO_PACK = 16_000  # pixels


class Scene(Protocol):
    """A `Simulation`, or anything else that has a world."""

    @property
    def world(self) -> World: ...


class Renderer:
    """Needs no window, and never changes the simulation."""

    def __init__(self, game: Game, *, flash_and_shake: bool = True) -> None:
        self.flash_and_shake = flash_and_shake
        self._composer, self._painter = Composer(game), SoftwarePainter()
        self._surfaces = _Surfaces()
        self._own: pygame.Surface | None = None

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
        if onto is None:
            return self._painted(frame)
        if not onto.get_masks()[3]:
            self._painter.paint([frame], onto)
            return onto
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

    def _painted(self, frame: DrawList) -> pygame.Surface:
        surface = self._surfaces.free(frame.size)
        # SDL packs hard-edged pictures anew for each other surface that they are drawn on.
        if self._surfaces.alternate and self._painter.packed_pixels > _CHEAP_TO_PACK:
            if self._own is None or self._own.size != frame.size:
                self._own = blank_surface(frame.size)
            self._painter.paint([frame], self._own)
            surface.blit(self._own)
        else:
            self._painter.paint([frame], surface)
        return surface


class _Surfaces:
    """Uses a surface again once the caller has let go of it, since a new one costs a millisecond.

    `picture = renderer.draw(sim)` in a loop holds the last one during each call, so there are two.
    """

    def __init__(self) -> None:
        self._recent = [blank_surface((0, 0))]
        self._references_when_free = sys.getrefcount(self._recent[0])
        self.alternate = False

    def free(self, size: tuple[int, int]) -> pygame.Surface:
        recent = self._recent
        self.alternate = sys.getrefcount(recent[0]) > self._references_when_free
        if self.alternate:
            recent.reverse()
            if sys.getrefcount(recent[0]) > self._references_when_free:
                recent[:] = blank_surface(size), recent[-1]
        if recent[0].size != size:
            recent[0] = blank_surface(size)
        recent[0].set_clip(None)
        return recent[0]
