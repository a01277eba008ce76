"""Draws a game and its screens into a window."""

import pygame

from ecsarcade.core.game import Game
from ecsarcade.frontend.drawing import Renderer
from ecsarcade.frontend.shell.viewport import Viewport, darken
from ecsarcade.schema.types import Point
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.screen import Screen


class Stage:
    def __init__(self, game: Game, area: pygame.Rect) -> None:
        self.game, self.area = game, area
        self.flash_and_shake = True
        #: How far between its last two ticks the run was last drawn.
        self.blend = 1.0
        #: Draws the run; screens have renderers of their own, so that its camera stays the run's.
        self.renderer = Renderer(game)
        self._screen_renderers: dict[bool, Renderer] = {}
        self._latest: pygame.Surface | None = None

    @property
    def viewport(self) -> Viewport:
        return Viewport.fit(self.game.size, self.area)

    def to_level(self, point: Point) -> Point:
        """From the window's pixels, through the bars and the camera."""
        return self.renderer.to_world(self.viewport.to_picture(point))

    def to_window(self, point: Point) -> Point:
        return self.viewport.to_window(self.renderer.to_screen(point))

    def viewport_of(self, screen: Screen) -> Viewport:
        return Viewport.fit(screen.game.size, self.area, whole=self.is_default(screen))

    def is_default(self, screen: Screen) -> bool:
        return screen.game.path != self.game.path

    def draw(
        self, surface: pygame.Surface, sim: Simulation | None, screen: Screen | None, blend: float
    ) -> None:
        """`blend` is that of the screen if there is one, since the run then stands still."""
        self.area = surface.get_rect()
        self.renderer.flash_and_shake = self.flash_and_shake
        if screen and not (screen.is_over_game or self.is_default(screen)):
            self._latest = self._renderer_of(screen).draw(screen, blend)
            self.draw_latest(surface)
            return
        if sim:
            self.blend = 1.0 if screen else min(blend, 1.0)
            self._latest = self.renderer.draw(sim, self.blend)
        if screen:
            self._draw_over(surface, screen, blend)
        else:
            self.draw_latest(surface)

    def draw_latest(self, surface: pygame.Surface) -> None:
        """The latest frame that could be drawn."""
        if self._latest:
            Viewport.fit(self._latest.get_size(), surface.get_rect()).show(self._latest, surface)

    def _draw_over(self, surface: pygame.Surface, screen: Screen, blend: float) -> None:
        frame = self._latest.copy() if self._latest else pygame.Surface(self.game.size, 0, 32)
        darken(frame, screen.world.settings.get("dim", 0.6))
        if self.is_default(screen):
            Viewport.fit(frame.get_size(), self.area).show(frame, surface)
            frame = pygame.Surface(screen.game.size, pygame.SRCALPHA, 32)
        self._renderer_of(screen).draw(screen, blend, onto=frame)
        self.viewport_of(screen).show(frame, surface)

    def _renderer_of(self, screen: Screen) -> Renderer:
        is_default = self.is_default(screen)
        if is_default not in self._screen_renderers:
            self._screen_renderers[is_default] = Renderer(screen.game)
        renderer = self._screen_renderers[is_default]
        renderer.flash_and_shake = self.flash_and_shake
        return renderer
