"""The bar under a replay: where its parts are in the window, and how they look."""

import pygame

from ecsarcade.core.clock import TICKS_PER_SECOND, clock_text
from ecsarcade.frontend import widgets as ui
from ecsarcade.frontend.drawing import draw_text
from ecsarcade.frontend.drawing.picture import blank_surface
from ecsarcade.frontend.viewer.reel import Reel
from ecsarcade.schema.types import Point

HEIGHT, NARROWEST = 84, 640
#: Each button's command, label and left edge.
_BUTTONS = (
    ("start", "◀◀", 12),
    ("step_back", "-1", 60),
    ("pause", "▶", 108),
    ("step_on", "+1", 156),
    ("slower", "▼", 216),
    ("faster", "▲", 328),
)
_CROSS = "\N{MULTIPLICATION SIGN}"
_HINTS = "SPACE pause   ←→ jump, or step when paused   ↑↓ speed   0-9 seek   ESC close"


class Deck:
    """It is drawn small and then enlarged. Its public rectangles are in the window's pixels."""

    def __init__(self, window: pygame.Rect) -> None:
        self._scale = scale = max(1, min(window.width // NARROWEST, window.height // (6 * HEIGHT)))
        self._width = width = -(-window.width // scale)
        self.above = pygame.Rect(0, 0, window.width, max(1, window.height - HEIGHT * scale))
        self._timeline = pygame.Rect(12, 12, max(1, width - 24), 6)
        lefts = {command: left for command, _, left in _BUTTONS} | {"close": width - 56}
        self._buttons = {name: pygame.Rect(x, 30, 44, 30) for name, x in lefts.items()}
        self.rect = self._in_window(pygame.Rect(0, 0, width, HEIGHT))
        self.timeline = self._in_window(self._timeline)
        self.buttons = {name: self._in_window(rect) for name, rect in self._buttons.items()}

    def _in_window(self, rect: pygame.Rect) -> pygame.Rect:
        return pygame.Rect([each * self._scale for each in rect]).move(0, self.above.bottom)

    def button_at(self, point: Point) -> str | None:
        return next((name for name, rect in self.buttons.items() if rect.collidepoint(point)), None)

    def picture(
        self, reel: Reel, is_paused: bool, speed: float, at: Point | None
    ) -> pygame.Surface:
        """It fills `rect`."""
        surface = blank_surface((self._width, HEIGHT))
        surface.fill(ui.NIGHT)
        self._draw_timeline(surface, reel)
        labels = {command: label for command, label, _ in _BUTTONS} | {"close": _CROSS}
        hovered = self.button_at(at) if at else None
        for command, rect in self._buttons.items():
            if command == "pause" and not is_paused:
                _draw_pause_button(surface, rect, command == hovered)
            else:
                ui.draw_button(surface, rect, labels[command], command == hovered)
        middle = self._buttons["pause"].centery
        times = f"{speed:g}{_CROSS}" if speed >= 1 else f"1/{1 / speed:g}"
        draw_text(surface, times, (294, middle), color=ui.CYAN, anchor="center")
        self._draw_status(surface, reel, (self._buttons["close"].x - 12, middle))
        draw_text(surface, _HINTS, (12, HEIGHT - 15), size=8, color=ui.FAINT)
        return pygame.transform.scale(surface, self.rect.size)

    def _draw_timeline(self, surface: pygame.Surface, reel: Reel) -> None:
        line = self._timeline

        def x_of(tick: int) -> int:
            return line.x + line.width * tick // max(1, reel.length)

        reached = reel.playback.tick if reel.is_seeking else reel.target
        pygame.draw.rect(surface, ui.EDGE, line, border_radius=3)
        pygame.draw.rect(surface, ui.CYAN, (line.topleft, (x_of(reached) - line.x, 6)), 0, 3)
        if reel.differs_at is not None:
            surface.fill(ui.RED, (x_of(reel.differs_at) - 1, line.y - 5, 3, 16))
        pygame.draw.circle(surface, ui.WHITE, (x_of(reel.target), line.centery), 7)

    def _draw_status(self, surface: pygame.Surface, reel: Reel, at: tuple[int, int]) -> None:
        time = f"{clock_text(reel.target)}/{clock_text(reel.length)}"
        draw_text(surface, time, (at[0], at[1]), anchor="bottomright")
        note, color = f"TICK {reel.target}", ui.SOFT
        if reel.target - reel.playback.tick > TICKS_PER_SECOND:
            note, color = f"SEEKING {reel.playback.tick / reel.target:.0%}", ui.GOLD
        elif reel.differs_at is not None and reel.target >= reel.differs_at:
            note, color = f"DIFFERS · {note}", ui.RED
        draw_text(surface, note, (at[0], at[1] + 6), size=8, color=color, anchor="topright")


def _draw_pause_button(surface: pygame.Surface, rect: pygame.Rect, is_lit: bool) -> None:
    ui.draw_button(surface, rect, "", is_lit)
    for left in (rect.centerx - 6, rect.centerx + 2):
        surface.fill(ui.NIGHT if is_lit else ui.SOFT, (left, rect.centery - 7, 4, 14))
