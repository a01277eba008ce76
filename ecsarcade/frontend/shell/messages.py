"""Text that the window itself shows: passing notices, and errors."""

import sys
from collections.abc import Sequence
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
        self._top: int | None = None  # of the latest drawing

    def add(self, text: str, *, is_trouble: bool = False, stays: bool = False) -> None:
        """Trouble, like what `stays`, is shown for longer. It is also printed."""
        if self.shown.pop(text, None) is None and is_trouble:
            print(text, file=sys.stderr)
        self.shown[text] = 480 if is_trouble or stays else 150

    def remove(self, text: str) -> None:
        """It no longer holds."""
        self.shown.pop(text, None)

    def start_afresh(self) -> None:
        """What they gave way to is gone."""
        self._top = None

    def tick(self) -> None:
        self.shown = {text: left - 1 for text, left in self.shown.items() if left > 1}

    def draw(self, canvas: Canvas, busy: Sequence[pygame.Rect] = ()) -> None:
        """At the bottom, or as near it as is clear of `busy`. They move only when they must."""
        area, size = canvas.rect.copy(), text_size(canvas.rect)
        area.height, self.raised_by = area.height - self.raised_by - size // 4, 0
        style = TextStyle(size, font="small", align="center", wrap=area.width - 2 * size)
        plates = [on_a_plate(text[:_LONGEST], style) for text in list(self.shown)[-3:]]
        if not plates:
            self._top = None
            return
        stack = pygame.Rect(0, 0, max(p.width for p in plates), sum(p.height for p in plates))
        stack.midbottom = area.midbottom
        if self._top is not None and busy:
            stack.top = min(stack.top, self._top)
        self._top = top = clear_place(stack, area, busy).top
        for plate in plates:
            canvas.show_picture(plate, plate.get_rect(midtop=(area.centerx, top)))
            top += plate.height


def clear_place(wanted: pygame.Rect, area: pygame.Rect, busy: Sequence[pygame.Rect]) -> pygame.Rect:
    """The nearest place up or down that covers least of `busy`, with a gap if there is room."""
    if wanted.collidelist(busy) < 0:
        return wanted
    for gap in (text_size(area), 0):
        taken = [each.inflate(0, 2 * gap) for each in busy]
        tops = {wanted.top, *(y for each in taken for y in (each.top - wanted.height, each.bottom))}
        shifts = sorted((top - wanted.top for top in sorted(tops)), key=abs)
        places = (wanted.move(0, by) for by in shifts)
        fitting = [each for each in places if area.top <= each.top and each.bottom <= area.bottom]
        if clear := next((each for each in fitting if each.collidelist(taken) < 0), None):
            return clear
    return min(fitting, key=lambda each: covered_by(each, busy), default=wanted)


def covered_by(rect: pygame.Rect, busy: Sequence[pygame.Rect]) -> int:
    """In pixels."""
    overlaps = (rect.clip(busy[index]) for index in rect.collidelistall(busy))
    return sum(each.width * each.height for each in overlaps)


@lru_cache(8)
def on_a_plate(text: str, style: TextStyle) -> pygame.Surface:
    """So that it can be read over a screen's own text."""
    picture, body = text_image(text, style)
    margin = min(int(style.size) // 2, 12)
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
