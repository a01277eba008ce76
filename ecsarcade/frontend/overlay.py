"""Panels of text over a game, drawn in the window's own pixels."""

import textwrap
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame

from ecsarcade.frontend.drawing.text import draw_text
from ecsarcade.schema.types import Point

Surface = pygame.Surface
Event = pygame.event.Event
_BACKGROUND, _ALARM = (10, 12, 20), (90, 10, 16)
_PANEL_COLUMNS = 30
_BANNER_LINES = 10


class Line(NamedTuple):
    text: str
    color: str = "white"


class Metrics(NamedTuple):
    size: int
    advance: int
    line: int
    margin: int

    @classmethod
    def of(cls, surface: Surface, *, large: bool = False) -> "Metrics":
        """A whole multiple of the font's own size, so that it is crisp."""
        least = (400, 280) if large else (560, 400)
        scale = max(1, min(surface.width // least[0], surface.height // least[1]))
        return cls(8 * scale, 6 * scale, 11 * scale, 4 * scale)


def wheel_turn(event: Event) -> int:
    """How far the wheel was turned downward."""
    return -int(event.y) if event.type == pygame.MOUSEWHEEL else 0


def _shade(surface: Surface, rect: pygame.Rect, color: tuple[int, ...] = _BACKGROUND) -> None:
    veil = Surface(rect.size, 0, surface)
    veil.fill(color)
    veil.set_alpha(215)
    surface.blit(veil, rect)


@lru_cache(maxsize=1024)
def _wrapped(text: str, columns: int) -> list[str]:
    return textwrap.wrap(text, max(8, columns), subsequent_indent="   ") or [""]


def _write(surface: Surface, line: Line, at: Point, metrics: Metrics) -> None:
    words = line.text.lstrip()
    left = at[0] + (len(line.text) - len(words)) * metrics.advance
    if words:
        draw_text(surface, words, (left, at[1]), size=metrics.size, color=line.color, font="small")


def _write_box(
    surface: Surface, lines: Sequence[Line], rect: pygame.Rect, metrics: Metrics
) -> None:
    for index, line in enumerate(lines):
        at = rect.x + metrics.margin, rect.y + metrics.margin + index * metrics.line
        _write(surface, line, at, metrics)


def draw_banner(surface: Surface, heading: str, message: str) -> None:
    """Across the top, so that play goes on below it."""
    metrics = Metrics.of(surface, large=True)
    columns = (surface.width - 2 * metrics.margin) // metrics.advance
    rows = [row for text in message.splitlines()[:20] for row in _wrapped(text[:1000], columns)]
    more = ["… the terminal has the rest"] * (len(rows) > _BANNER_LINES)
    lines = [Line(heading, "gold"), *map(Line, rows[:_BANNER_LINES] + more)]
    rect = pygame.Rect(0, 0, surface.width, len(lines) * metrics.line + 2 * metrics.margin)
    _shade(surface, rect, _ALARM)
    _write_box(surface, lines, rect, metrics)


def draw_status(surface: Surface, text: str) -> None:
    metrics = Metrics.of(surface, large=True)
    rect = pygame.Rect(0, 0, len(text) * metrics.advance, metrics.size)
    rect.inflate_ip(2 * metrics.margin, 2 * metrics.margin)
    rect.midtop = surface.width // 2, metrics.margin
    _shade(surface, rect)
    _write_box(surface, [Line(text, "gold")], rect, metrics)


def draw_bar(surface: Surface, items: Sequence[tuple[str, str]]) -> int:
    """Keys and what they do, along the bottom. Returns its top."""
    metrics, placed, column, row = Metrics.of(surface), [], 0, 0
    for key, meaning in items:
        length = len(key) + 1 + len(meaning)
        if column and (column + length) * metrics.advance > surface.width - 2 * metrics.margin:
            column, row = 0, row + 1
        placed += [(Line(key, "gold"), column, row), (Line(meaning), column + len(key) + 1, row)]
        column += length + 2
    height = row * metrics.line + metrics.size + 2 * metrics.margin
    top = surface.height - height
    _shade(surface, pygame.Rect(0, top, surface.width, height))
    for line, column, row in placed:
        at = metrics.margin + column * metrics.advance, top + metrics.margin + row * metrics.line
        _write(surface, line, at, metrics)
    return top


class Panel:
    """Lines in a top corner, which scroll if they are too many."""

    def __init__(self) -> None:
        self.rect = pygame.Rect(0, 0, 0, 0)
        self._first = 0
        self._side: str | None = "left"

    def move(self) -> None:
        """To the right, out of sight, and back to the left."""
        self._side = {"left": "right", "right": None, None: "left"}[self._side]
        self.rect = pygame.Rect(0, 0, 0, 0)

    def scroll(self, turn: int) -> None:
        self._first += 3 * turn

    def rewind(self) -> None:
        self._first = 0

    def draw(self, surface: Surface, lines: Sequence[Line], bottom: int) -> None:
        if self._side is None:
            return
        metrics = Metrics.of(surface)
        rows = [Line(row, ink) for text, ink in lines for row in _wrapped(text, _PANEL_COLUMNS)]
        room = max(2, (bottom - 2 * metrics.margin) // metrics.line)
        self._first = max(0, min(self._first, len(rows) - room))
        shown = rows[self._first : self._first + room]
        if self._first + room < len(rows):
            shown[-1] = Line("▼ wheel for more", "gold")
        size = _PANEL_COLUMNS * metrics.advance, len(shown) * metrics.line
        self.rect = pygame.Rect(0, 0, size[0] + 2 * metrics.margin, size[1] + 2 * metrics.margin)
        if self._side == "right":
            self.rect.right = surface.width
        _shade(surface, self.rect)
        _write_box(surface, shown, self.rect, metrics)


class Chooser:
    """Names in columns over the whole window, to click one."""

    def __init__(self) -> None:
        self.is_open = False
        self.cells: dict[str, pygame.Rect] = {}
        self._first_column = 0

    def toggle(self) -> None:
        self.is_open = not self.is_open

    def scroll(self, turn: int) -> None:
        self._first_column += turn

    def name_at(self, point: Point) -> str | None:
        return next((name for name, cell in self.cells.items() if cell.collidepoint(point)), None)

    def draw(self, surface: Surface, names: Sequence[str], chosen: str | None, bottom: int) -> None:
        metrics = Metrics.of(surface)
        width = (max(map(len, names), default=0) + 2) * metrics.advance
        pitch, top = metrics.line + metrics.margin // 2, 2 * metrics.margin + metrics.line
        rows, columns = max(1, (bottom - top) // pitch), max(1, surface.width // width)
        hidden = max(0, -(-len(names) // rows) - columns)
        self._first_column = max(0, min(self._first_column, hidden))
        _shade(surface, pygame.Rect(0, 0, surface.width, bottom))
        heading = "Click the type to spawn" + (". The wheel shows more" if hidden else "")
        _write(surface, Line(heading, "gold"), (metrics.margin, metrics.margin), metrics)
        self.cells = {}
        for index, name in enumerate(names[self._first_column * rows :][: rows * columns]):
            column, row = divmod(index, rows)
            cell = pygame.Rect(metrics.margin + column * width, top + row * pitch, width, pitch)
            self.cells[name] = cell
            _write(
                surface, Line(name, "gold" if name == chosen else "white"), cell.topleft, metrics
            )
