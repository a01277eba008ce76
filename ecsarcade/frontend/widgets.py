"""The look and the parts that the launcher, the settings and the replay viewer share."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import pygame

from ecsarcade.drawlist.noise import noise
from ecsarcade.frontend.drawing import draw_text
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.keyboard import caption
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.scene import Scene
from ecsarcade.frontend.shell.viewport import Viewport
from ecsarcade.frontend.shell.window import Window
from ecsarcade.gameplay.inputs import device_of, plain_caption
from ecsarcade.schema.types import Point
from ecsarcade.screens.facts import Intent

SIZE = WIDTH, HEIGHT = (1064, 600)
NIGHT, PANEL, RAISED, EDGE = "#0b0920", "#151233", "#272158", "#3b3478"
WHITE, SOFT, FAINT = "#ffffff", "#c3bdf0", "#857dc0"
GOLD, CYAN, PINK, RED = "#ffd23f", "#35e0ff", "#ff4f9a", "#ff6b5e"
_HORIZON = 420


class Page(Scene):
    """Painted at `SIZE`, and fitted to the window. Points reach `act` in the page's own pixels."""

    hints: tuple[tuple[str, str, str], ...] = ()  # a key, a gamepad button, and what they do

    def __init__(self, window: Window) -> None:
        self.window = window
        self.ticks = 0
        self.uses_pad = False
        self._page = pygame.Surface(SIZE, 0, 32)

    def act(self, intent: Intent) -> None:
        raise NotImplementedError

    def paint(self, canvas: pygame.Surface, blend: float) -> None:
        raise NotImplementedError

    def sound(self, name: str) -> None:
        self.window.mixer.play(f"menu_{name}")

    def to_page(self, point: Point) -> Point:
        return self._viewport().to_picture(point)

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEWHEEL and event.y:
            self.act(Intent("up" if event.y > 0 else "down"))

    def press(self, button: Button) -> bool:
        self.uses_pad = button.pad > 0
        return False

    def intend(self, intent: Intent) -> None:
        self.act(intent._replace(at=self.to_page(intent.at)))

    def tick(self) -> None:
        self.ticks += 1

    def draw(self, canvas: Canvas, blend: float) -> None:
        _draw_scenery(self._page, self.ticks + blend)
        self.paint(self._page, blend)
        if not self.window.notices.shown:  # they take the same place
            self._draw_hints()
        canvas.show_picture(self._page, self._viewport().rect)

    def _viewport(self) -> Viewport:
        return Viewport.fit(SIZE, self.window.display.rect)

    def _draw_hints(self) -> None:
        x = 24
        for key, pad, meaning in self.hints:
            x = draw_caps(self._page, [pad if self.uses_pad else key], (x, HEIGHT - 26))
            at = (x + 4, HEIGHT - 17)
            x = draw_text(self._page, meaning, at, size=8, color=SOFT, anchor="midleft").right
            x += 24


@cache
def _sky() -> pygame.Surface:
    heights = (0, 250, _HORIZON - 1, _HORIZON, HEIGHT)
    colors = np.array([(7, 6, 24), (20, 11, 50), (72, 22, 92), (24, 10, 48), (8, 6, 24)])
    column = np.stack([np.interp(range(HEIGHT), heights, channel) for channel in colors.T], 1)
    sky = pygame.Surface(SIZE, 0, 32)
    sky.blit(pygame.transform.scale(pygame.surfarray.make_surface(column[None]), SIZE), (0, 0))
    for x, y, glow in noise(np.arange(170), 3).T:
        side = 1 + (glow > 0.85)
        color = pygame.Color(EDGE).lerp(SOFT, glow**3)
        sky.fill(color, (x * WIDTH, y * y * (_HORIZON - 40), side, side))
    for lane in range(-24, 25):
        ends = (WIDTH / 2 + 26 * lane, _HORIZON), (WIDTH / 2 + 150 * lane, HEIGHT)
        pygame.draw.aaline(sky, "#2a1454", *ends)
    return sky


def _draw_scenery(canvas: pygame.Surface, ticks: float) -> None:
    canvas.blit(_sky(), (0, 0))
    for line in range(8):
        nearness = (line + ticks / 90 % 1) / 8
        canvas.fill("#2a1454", (0, _HORIZON + nearness**2 * (HEIGHT - _HORIZON), WIDTH, 1))


def draw_panel(
    surface: pygame.Surface, rect: pygame.Rect, accent: str | None = None, fill: str = PANEL
) -> None:
    """With an accent, it is the one in focus."""
    pygame.draw.rect(surface, RAISED if accent else fill, rect, border_radius=8)
    pygame.draw.rect(surface, accent or EDGE, rect, 2 if accent else 1, border_radius=8)


def draw_button(
    surface: pygame.Surface, rect: pygame.Rect, label: str, is_lit: bool, accent: str = GOLD
) -> None:
    if is_lit:
        pygame.draw.rect(surface, accent, rect, border_radius=8)
    else:
        draw_panel(surface, rect)
    draw_text(surface, label, rect.center, color=NIGHT if is_lit else SOFT, anchor="center")


def cap_width(text: str) -> int:
    return max(20, 8 * len(text) + 10)


def draw_caps(
    surface: pygame.Surface, captions: Iterable[str], at: tuple[int, int], right: int = WIDTH
) -> int:
    """Key caps in a row, as many as fit before `right`. Returns where the next would start."""
    x, y = at
    for text in captions:
        cap = pygame.Rect(x, y, cap_width(text), 20)
        if cap.right > right:
            break
        pygame.draw.rect(surface, FAINT, cap, border_radius=4)
        pygame.draw.rect(surface, "#e9e6ff", (x, y, cap.width, 17), border_radius=4)
        draw_text(surface, text, (cap.centerx, y + 9), size=8, color=NIGHT, anchor="center")
        x = cap.right + 4
    return x


def draw_heading(canvas: pygame.Surface, text: str) -> None:
    draw_text(canvas, text, (26, 24), size=32, color=PINK)
    draw_text(canvas, text, (24, 22), size=32, color=WHITE)


def shortened(text: str, columns: int) -> str:
    """One line that is at most so many characters wide. Hangul and the like count double."""
    text, used = " ".join(text.split()), 0
    for index, character in enumerate(text):
        used += 1 + (character >= "\u2e80")
        if used > columns:
            return text[: max(0, index - 1)] + "…"
    return text


def cap_text(input_: str) -> str:
    """Short, for a cap whose place already says which device it is of."""
    device, name = device_of(input_), input_.partition("_")[2]
    if device == "mouse":
        return "CLICK" if name == "left" else f"{name.upper()} CLICK"
    if device == "keys":
        return caption(input_)
    start, _, end = name.rpartition("_")
    if end in ("bumper", "trigger"):
        return (start[0] + end[0]).upper()
    return f"{start.replace('right', 'r').replace('_', ' ').upper()} {plain_caption(end)}".strip()


def draw_choice(surface: pygame.Surface, area: pygame.Rect, text: str, has_others: bool) -> None:
    text = shortened(text.upper(), area.width // 16 - 4)
    draw_text(surface, text, area.center, color=CYAN, anchor="center")
    if has_others:
        draw_text(surface, "◀", area.midleft, color=SOFT, anchor="midleft")
        draw_text(surface, "▶", area.midright, color=SOFT, anchor="midright")


def arrow_at(area: pygame.Rect, point: Point) -> int:
    """Which arrow of a choice is at a point: -1, 1, or 0 for neither."""
    return (abs(point[0] - area.right + 8) < 24) - (abs(point[0] - area.left - 8) < 24)
