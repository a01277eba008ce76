"""A see-through panel in the window's corner: a scrolling stacked chart over lines of text."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import pygame

from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.drawing.text import draw_text

Surface = pygame.Surface
#: From the bottom up: a colour, and a height as a part of the chart's.
Bar = Sequence[tuple[str, float]]

COLUMNS = 58
BARS = 180
_SIZE, _LINE, _MARGIN, _KEY = 8, 11, 6, 10
_WIDTH, _CHART_HEIGHT = 2 * BARS, 48
_BACKGROUND = (10, 12, 20, 225)


class Line(NamedTuple):
    text: str
    color: str = "white"
    key: str | None = None  # the colour of a square before it


class ChartPanel:
    """Drawn small, and enlarged by a whole factor in a large window."""

    def __init__(self) -> None:
        self._panel = Surface((0, 0))
        self._chart = Surface((_WIDTH, _CHART_HEIGHT), 0, 32)

    def show(self, heading: str, bars: Iterable[Bar], lines: Sequence[Line]) -> None:
        top = _MARGIN + _LINE + _CHART_HEIGHT + _MARGIN
        size = _WIDTH + 2 * _MARGIN, top + _LINE * len(lines) + _MARGIN
        self._panel = panel = Surface(size, pygame.SRCALPHA, 32)
        panel.fill(_BACKGROUND)
        draw_text(panel, heading, (_MARGIN, _MARGIN), size=_SIZE, font="small")
        for index, (text, color, key) in enumerate(lines):
            y = top + _LINE * index
            if key:
                panel.fill(key, (_MARGIN, y + 1, 6, 6))
            if text:
                draw_text(panel, text, (_MARGIN + _KEY, y), size=_SIZE, color=color, font="small")
        self._chart.fill("black")
        for bar in bars:
            self.add(bar)

    def add(self, bar: Bar) -> None:
        chart, below = self._chart, 0.0
        chart.scroll(-2)
        chart.fill("black", (_WIDTH - 2, 0, 2, _CHART_HEIGHT))
        for color, part in bar:
            above = min(1.0, below + part)
            bottom, top = (round(_CHART_HEIGHT * (1 - level)) for level in (below, above))
            chart.fill(color, (_WIDTH - 2, top, 2, bottom - top))
            below = above

    def draw(self, canvas: Canvas) -> None:
        self._panel.blit(self._chart, (_MARGIN, _MARGIN + _LINE))
        factor = max(1, min(canvas.rect.width // 640, canvas.rect.height // 480))
        rect = self._panel.get_rect().scale_by(factor)
        rect.topright = canvas.rect.width - 4, 4
        canvas.show_picture(self._panel, rect)
