"""Draws a game and its screens into a window."""

from contextlib import suppress

import pygame

from ecsarcade.core.game import Game
from ecsarcade.core.world import World
from ecsarcade.drawlist.composer import Composer
from ecsarcade.drawlist.draw_list import Catalogue, DrawList, Fill, Pass
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.shell.player_areas import player_areas
from ecsarcade.frontend.shell.text_areas import text_areas
from ecsarcade.frontend.shell.viewport import Viewport
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.types import Point
from ecsarcade.screens.progress_settings import progress_of
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.screen import Screen

_GHOST_ALPHA = 0.45


class Stage:
    def __init__(self, game: Game, area: pygame.Rect) -> None:
        self.game, self.area = game, area
        self.flash_and_shake = True
        #: How far between its last two ticks the run was last drawn.
        self.blend = 1.0
        #: That of the run. Screens have their own, so that its cameras stay the run's.
        self.composer = Composer(game)
        #: An earlier run, of which the game's `ghost` is drawn into this one.
        self.ghost: World | None = None
        self._ghost_composer: Composer | None = None
        self._screen_composers: dict[bool, Composer] = {}
        self._no_pictures = Catalogue()
        self._latest = self._dimming(1.0)
        #: The run or the screen that was last drawn, and any screen that was drawn over it.
        self._shown = [(self._latest, self.viewport)]

    @property
    def viewport(self) -> Viewport:
        return Viewport.fit(self.game.size, self.area)

    @property
    def picture(self) -> pygame.Rect:
        """All that was last drawn, without the bars."""
        return self._shown[0][1].rect.union(self._shown[-1][1].rect)

    def to_level(self, point: Point) -> Point:
        """From the window's pixels, through the bars and the camera."""
        return self.composer.to_world(self.viewport.to_picture(point))

    def viewport_of(self, screen: Screen) -> Viewport:
        return Viewport.fit(screen.game.size, self.area, whole=self.is_default(screen))

    def is_default(self, screen: Screen) -> bool:
        return screen.game.path != self.game.path

    def draw(
        self, canvas: Canvas, sim: Simulation | None, screen: Screen | None, blend: float
    ) -> None:
        """`blend` is that of the screen if there is one, since the run then stands still."""
        self.area, self.composer.flash_and_shake = canvas.rect, self.flash_and_shake
        frame, over = self._latest, []
        if screen and not (screen.is_over_game or self.is_default(screen)):
            frame, screen = self._frame_of(screen, blend, is_over=False), None
        elif sim:
            self.blend = 1.0 if screen else min(blend, 1.0)
            frame = self.composer.compose(sim.world, self.blend)
            over = [] if screen else self._ghost_frames()
        if screen:
            dimming = self._dimming(screen.world.settings.get("dim", 0.6))
            over = [dimming, self._frame_of(screen, blend, is_over=True)]
        # A default screen has a size of its own, and is scaled apart.
        apart = over.pop() if screen and self.is_default(screen) else None
        viewport = Viewport.fit(frame.size, self.area)
        canvas.show([frame, *over], viewport.rect)
        self._latest, self._shown = frame, [(frame, viewport)]
        if screen and apart:
            canvas.show([apart], self.viewport_of(screen).rect, is_over=True)
            self._shown.append((apart, self.viewport_of(screen)))
        elif screen:
            self._shown.append((over[-1], viewport))

    def text_areas(self) -> list[pygame.Rect]:
        """Those last drawn, with any that show dimly from under a screen."""
        return [area for layer in self._shown for area in text_areas(*layer)]

    def player_areas(self, sim: Simulation) -> list[pygame.Rect]:
        return list(player_areas(sim.world, self.composer.views, self.viewport))

    def draw_latest(self, canvas: Canvas) -> None:
        """The latest frame that could be drawn."""
        with suppress(ContentError):  # one of its files may have been damaged since
            canvas.show([self._latest], Viewport.fit(self._latest.size, canvas.rect).rect)

    def _ghost_frames(self) -> list[DrawList]:
        kind = self.ghost and progress_of(self.ghost.game).ghost
        if not (self.ghost and kind):
            return []
        composer = self._ghost_composer = self._ghost_composer or Composer(self.ghost.game)
        views = self.composer.views
        return [composer.compose_faintly(self.ghost, kind, views, self.blend, _GHOST_ALPHA)]

    def _dimming(self, amount: float) -> DrawList:
        whole = Pass((0, 0, *self.game.size), [Fill((0, 0, 0), amount)])
        return DrawList(self.game.size, self._no_pictures, [whole])

    def _frame_of(self, screen: Screen, blend: float, *, is_over: bool) -> DrawList:
        is_default = self.is_default(screen)
        if is_default not in self._screen_composers:
            self._screen_composers[is_default] = Composer(screen.game)
        composer = self._screen_composers[is_default]
        composer.flash_and_shake = self.flash_and_shake
        return composer.compose(screen.world, blend, is_over=is_over)
