"""Draws a simulation on a surface."""

import math
import sys
from collections.abc import Callable
from functools import partial
from operator import itemgetter
from typing import Protocol

import numpy as np
import pygame

from ecsarcade.core.game import Game
from ecsarcade.core.world import World
from ecsarcade.frontend.drawing.backdrop import Backdrop
from ecsarcade.frontend.drawing.effects import draw_flash, particle_batch, shake_offset
from ecsarcade.frontend.drawing.entities import EntityPainter
from ecsarcade.frontend.drawing.picture import blank_surface
from ecsarcade.frontend.drawing.recipes import PictureCache
from ecsarcade.frontend.drawing.ribbons import draw_ribbon
from ecsarcade.frontend.drawing.view import View
from ecsarcade.presentation.camera import Camera
from ecsarcade.presentation.effects import effects_of
from ecsarcade.presentation.render import render
from ecsarcade.presentation.scenery import Layer, background_of
from ecsarcade.schema import limits
from ecsarcade.schema.colors import rgb
from ecsarcade.schema.errors import ContentError, Fault
from ecsarcade.schema.types import Point

#: Something to draw among the entities: its layer, whether it covers that layer's, and how.
Insert = tuple[float, bool, Callable[[pygame.Surface], None]]


class Scene(Protocol):
    """A `Simulation`, or anything else that has a world."""

    @property
    def world(self) -> World: ...


class Renderer:
    """Needs no window, and never changes the simulation."""

    def __init__(self, game: Game, *, flash_and_shake: bool = True) -> None:
        self.flash_and_shake = flash_and_shake
        self._corner = (0, 0)
        self._prepare(game)

    def _prepare(self, game: Game) -> None:
        self.game = game
        self._canvas = blank_surface(game.size)
        self._references_when_free = sys.getrefcount(self._canvas)
        self._pictures = PictureCache(game.size)
        self._backdrop = Backdrop(self._pictures, game.size)
        self._entities = EntityPainter(self._pictures)

    def draw(
        self, sim: Scene, blend: float = 1.0, *, onto: pygame.Surface | None = None
    ) -> pygame.Surface:
        """The caller may keep the surface. Raises `ContentError` for a faulty text or picture.

        `blend` runs from 0, where things were before the latest tick, to 1, where they are.
        With `onto`, that surface is drawn over and returned, and a black background is left out.
        """
        world = sim.world
        if world.game is not self.game:
            self._prepare(world.game)
        self._pictures.begin_frame()
        work_left, world.work_left = world.work_left, limits.TICK_WORK  # texts spend from it
        try:
            with np.errstate(over="ignore", invalid="ignore"):  # what overflows is off the screen
                return render(world, partial(self._frame, world, max(0.0, min(blend, 1.0)), onto))
        except Fault as fault:
            raise ContentError.at(world.level.place, str(fault)) from None
        finally:
            world.work_left = work_left

    def _free_canvas(self) -> pygame.Surface:
        """The last frame's surface if nobody kept it: SDL repacks pictures for each new one."""
        if sys.getrefcount(self._canvas) > self._references_when_free:
            self._canvas = blank_surface(self.game.size)
        self._canvas.set_clip(None)
        return self._canvas

    def _frame(self, world: World, blend: float, onto: pygame.Surface | None) -> pygame.Surface:
        is_running = world.status == "playing"  # afterwards no tick would end a flash
        jolts = self.flash_and_shake and is_running
        view = self._view(world, blend if is_running else 1.0, jolts)
        background = background_of(world)
        surface = onto or self._free_canvas()
        self._draw_background(surface, background, view, clear=onto is None)
        self._draw_layers(surface, world, view, self._inserts(world, background, view))
        if jolts:
            draw_flash(surface, effects_of(world).flashes, view.ticks)
        return surface

    def to_world(self, point: Point) -> Point:
        """The place in the level that a point of the latest frame shows, shaking aside."""
        return point[0] + self._corner[0], point[1] + self._corner[1]

    def to_screen(self, point: Point) -> Point:
        return point[0] - self._corner[0], point[1] - self._corner[1]

    def _view(self, world: World, blend: float, shakes: bool) -> View:
        x, y = world.resource(Camera).corner(blend)
        self._corner = left, top = math.floor(x + 0.5), math.floor(y + 0.5)
        right, down = shake_offset(effects_of(world).shakes, world.tick) if shakes else (0, 0)
        return View((left + right, top + down), max(0.0, world.tick - 1 + blend), blend)

    def _draw_background(
        self, surface: pygame.Surface, background: tuple[Layer, ...] | str, view: View, clear: bool
    ) -> None:
        if isinstance(background, str):
            if clear or any(rgb(background)):
                surface.fill(rgb(background))
            return
        behind = [layer for layer in background if layer.layer is None]
        if clear:
            self._backdrop.cover(surface, behind, view)
        else:
            for layer in behind:
                self._backdrop.draw(surface, layer, view)

    def _inserts(
        self, world: World, background: tuple[Layer, ...] | str, view: View
    ) -> list[Insert]:
        inserts: list[Insert] = [
            (layer.layer, False, partial(self._backdrop.draw, layer=layer, view=view))
            for layer in (() if isinstance(background, str) else background)
            if layer.layer is not None
        ]
        for kind, bursts in effects_of(world).bursts.items():
            batch = particle_batch(self._pictures, world.game, kind, bursts, view)
            inserts.append((kind.layer or 0.0, True, batch.draw))
        for mover in world.having("ribbon").entities:
            draw = partial(draw_ribbon, world=world, mover=mover, view=view)
            inserts.append((mover.parts["ribbon"]["layer"], False, draw))
        return sorted(inserts, key=itemgetter(0, 1))

    def _draw_layers(
        self, surface: pygame.Surface, world: World, view: View, inserts: list[Insert]
    ) -> None:
        batch, picture_layers = self._entities.batch(world, view)
        done = 0
        if inserts:
            layers = np.take(picture_layers, batch.which)
            for layer, covers, draw in inserts:
                end = int(layers.searchsorted(layer, "right" if covers else "left"))
                batch.between(done, end).draw(surface)
                draw(surface)
                done = end
        batch.between(done, None).draw(surface)
