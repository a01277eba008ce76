"""Text that the window itself shows: passing notices, and errors."""

import sys
from functools import lru_cache

import pygame

from ecsarcade.drawlist.recipes import TextStyle
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.drawing.text import draw_text, text_image
from ecsarcade.frontend.shell.viewport import darken

_LONGEST = 1200  # characters


def text_size(window: pygame.Rect) -> int:
    """A crisp size that suits the window."""
    return 8 * max(1, min(window.width // 360, window.height // 270, 3))


class Notices:
    def __init__(self) -> None:
        #: Each text in view, with the ticks that it has left.
        self.shown: dict[str, int] = {}
        #: Pixels to keep free at the bottom, in the next drawing only.
        self.raised_by = 0

    def add(self, text: str, *, is_trouble: bool = False) -> None:
        """Trouble stays longer, and is also printed."""
        if self.shown.pop(text, None) is None and is_trouble:
            print(text, file=sys.stderr)
        self.shown[text] = 480 if is_trouble else 150

    def tick(self) -> None:
        self.shown = {text: left - 1 for text, left in self.shown.items() if left > 1}

    def draw(self, canvas: Canvas) -> None:
        size, (width, bottom) = text_size(canvas.rect), canvas.rect.size
        bottom, self.raised_by = bottom - self.raised_by, 0
        style = TextStyle(size, font="small", align="center", wrap=width - 2 * size)
        for text in list(reversed(self.shown))[:3]:
            plate = _on_a_plate(text[:_LONGEST], style)
            canvas.show_picture(plate, plate.get_rect(midbottom=(width // 2, bottom - size // 2)))
            bottom -= plate.height


@lru_cache(8)
def _on_a_plate(text: str, style: TextStyle) -> pygame.Surface:
    """So that it can be read over a screen's own text."""
    picture, body = text_image(text, style)
    margin = int(style.size) // 2
    plate = pygame.Surface(body.inflate(2 * margin, 2 * margin).size, pygame.SRCALPHA, 32)
    pygame.draw.rect(plate, (11, 9, 32, 240), plate.get_rect(), border_radius=margin)
    plate.blit(picture, (margin - body.x, margin - body.y))
    return plate


def draw_error(surface: pygame.Surface, heading: str, message: str, advice: str) -> None:
    darken(surface, 0.85)
    size, (width, height) = text_size(surface.get_rect()), surface.get_size()
    left, wrap, top = 2 * size, width - 4 * size, height // 4
    for text, color, font in (
        (heading, "tomato", "arcade"),
        (message[:_LONGEST], "white", "small"),
        (advice, "gold", "small"),
    ):
        drawn = draw_text(surface, text, (left, top), size=size, color=color, font=font, wrap=wrap)
        top = drawn.bottom + 2 * size
