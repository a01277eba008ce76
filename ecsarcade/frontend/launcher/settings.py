"""The settings page. Each change is saved at once."""

from collections.abc import Iterable

import pygame

from ecsarcade.core.game import Game
from ecsarcade.frontend import widgets as ui
from ecsarcade.frontend.drawing import draw_text
from ecsarcade.frontend.launcher.rebinding import RebindingPage
from ecsarcade.frontend.launcher.server_page import ServerPage
from ecsarcade.frontend.sharing import Sharing
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.display import Offscreen
from ecsarcade.frontend.shell.window import Window
from ecsarcade.schema.types import Point
from ecsarcade.screens.facts import Intent
from ecsarcade.storage.settings import RENDERERS

LABELS = {
    "master_volume": "VOLUME",
    "effects_volume": "EFFECTS",
    "music_volume": "MUSIC",
    "fullscreen": "FULLSCREEN",
    "flash_and_shake": "FLASH AND SHAKE",
    "renderer": "DRAW WITH",
    "server": "SCORE SERVER",
    "controls": "CONTROLS",
    "back": "BACK",
}
_NOT_IN_A_WEB_PAGE = ("renderer", "server")
_NOTCHES = 10
_ASK_EVERY_SECONDS = 15.0

Rows = dict[str, pygame.Rect]


def _laid_out(names: Iterable[str]) -> Rows:
    return {name: pygame.Rect(192, 84 + 53 * index, 680, 46) for index, name in enumerate(names)}


ROWS = _laid_out(LABELS)
_WEB_ROWS = _laid_out(name for name in LABELS if name not in _NOT_IN_A_WEB_PAGE)


def value_area(row: str, rows: Rows = ROWS) -> pygame.Rect:
    """A row's slider, switch or choice."""
    return pygame.Rect(rows[row].x + 310, rows[row].y + 11, 280, 24)


class SettingsPage(ui.Page):
    """`games` are those whose controls can be changed, starting with `game`."""

    hints = (("←→", "←→", "CHANGE"), ("ENTER", "A", "CHOOSE"), ("ESC", "B", "BACK"))

    def __init__(self, window: Window, games: list[Game], game: Game | None) -> None:
        super().__init__(window)
        self.row = "master_volume"
        self._rows = _WEB_ROWS if window.sharing.is_fixed else ROWS
        self._games = games
        self._game = game or next(iter(games), None)
        self._is_dragging = False

    def tick(self) -> None:
        super().tick()
        if self._game and "server" in self._rows:
            self.window.sharing.refresh(self._game.name, older_than=_ASK_EVERY_SECONDS)

    def act(self, intent: Intent) -> None:
        name, rows = intent.name, list(self._rows)
        if name in ("up", "down"):
            self._focus(rows[(rows.index(self.row) + (1 if name == "down" else -1)) % len(rows)])
        elif name in ("left", "right"):
            self._adjust(1 if name == "right" else -1)
        elif name in ("point", "click"):
            self._point(intent.at, is_click=name == "click")
        elif name == "accept":
            self._accept()
        elif name == "back":
            self._leave()

    def paint(self, canvas: pygame.Surface, blend: float) -> None:
        ui.draw_heading(canvas, "SETTINGS")
        for row, rect in self._rows.items():
            accent, area = ui.GOLD if row == self.row else None, value_area(row, self._rows)
            ui.draw_panel(canvas, rect, accent)
            at = (rect.x + 24, rect.centery)
            draw_text(canvas, LABELS[row], at, color=accent or ui.WHITE, anchor="midleft")
            if row.endswith("volume"):
                _draw_slider(canvas, area, self._value(row))
            elif row in ("fullscreen", "flash_and_shake"):
                _draw_switch(canvas, area, bool(self._value(row)))
            elif row == "renderer":
                _draw_renderer(canvas, area, self.window.display)
            elif row == "server":
                _draw_server(canvas, area, self.window.sharing, self._game)
            elif row == "controls" and self._game:
                ui.draw_choice(canvas, area, self._game.title, len(self._games) > 1)

    def _value(self, row: str) -> float:
        if row == "fullscreen":
            return self.window.display.is_fullscreen
        return float(getattr(self.window.data.settings.current, row))

    def _focus(self, row: str) -> None:
        if row != self.row:
            self.row = row
            self.sound("move")

    def _point(self, at: Point, is_click: bool) -> None:
        self._is_dragging &= not is_click and Button("mouse_left") in self.window.devices.held
        row = next((name for name, rect in self._rows.items() if rect.collidepoint(at)), None)
        if row and not self._is_dragging:
            self._focus(row)
        area = value_area(self.row, self._rows)
        if is_click and row and row.endswith("volume"):
            self._is_dragging = area.inflate(40, 30).collidepoint(at)
        if self._is_dragging:
            self._set_volume(int((at[0] - area.x) / area.width * _NOTCHES + 1))
        elif is_click and row in ("renderer", "controls") and (step := ui.arrow_at(area, at)):
            self._adjust(step)
        elif is_click and row:
            self._accept()

    def _adjust(self, step: int) -> None:
        if self.row.endswith("volume"):
            self._set_volume(round(self._value(self.row) * _NOTCHES) + step)
        elif self.row == "controls" and self._game:
            self._game = self._games[(self._games.index(self._game) + step) % len(self._games)]
            self.sound("move")
        elif self.row == "renderer":
            index = RENDERERS.index(self.window.display.renderer) + step
            self.window.set_renderer(RENDERERS[index % len(RENDERERS)])
            self.sound("move")
        elif self.row not in ("server", "back"):
            self._accept()

    def _set_volume(self, notch: int) -> None:
        volume, settings = max(0, min(notch, _NOTCHES)) / _NOTCHES, self.window.data.settings
        if volume != self._value(self.row):
            settings.change(**{self.row: volume})  # type: ignore[arg-type]
            self.window.mixer.set_volumes(settings.current)
            self.sound("move")

    def _accept(self) -> None:
        window = self.window
        if self.row == "back":
            self._leave()
            return
        if self.row == "renderer":
            self._adjust(1)
            return
        self.sound("select")
        if self.row == "fullscreen":
            window.set_fullscreen(not window.display.is_fullscreen)
        elif self.row == "flash_and_shake":
            window.data.settings.change(flash_and_shake=not self._value(self.row))
        elif self.row == "server":
            window.push(ServerPage(window))
        elif self.row == "controls" and self._game:
            window.push(RebindingPage(window, self._game))

    def _leave(self) -> None:
        self.sound("back")
        self.window.pop()


def _draw_slider(canvas: pygame.Surface, area: pygame.Rect, value: float) -> None:
    width = area.width // _NOTCHES
    for notch in range(_NOTCHES):
        lit = pygame.Color(ui.CYAN).lerp(ui.PINK, notch / (_NOTCHES - 1))
        color = lit if notch < round(value * _NOTCHES) else ui.EDGE
        pygame.draw.rect(canvas, color, (area.x + notch * width, area.y, width - 4, 24), 0, 3)
    at = (area.right + 70, area.centery)
    draw_text(canvas, f"{value:.0%}", at, color=ui.SOFT, anchor="midright")


def _draw_renderer(canvas: pygame.Surface, area: pygame.Rect, display: Offscreen) -> None:
    ui.draw_choice(canvas, area, display.renderer.upper(), True)
    used, at = "GPU" if display.gpu_name else "SOFTWARE", (area.right + 74, area.centery)
    draw_text(canvas, f"NOW\n{used}", at, size=8, color=ui.SOFT, anchor="midright")


def _draw_server(
    canvas: pygame.Surface, area: pygame.Rect, sharing: Sharing, game: Game | None
) -> None:
    if not sharing.server:
        draw_text(canvas, "NONE", area.midleft, color=ui.SOFT, anchor="midleft")
        return
    text = ui.shortened(sharing.server.partition("//")[2].rstrip("/"), 24)
    draw_text(canvas, text, area.midleft, font="small", color=ui.CYAN, anchor="midleft")
    if game and (board := sharing.board(game.name)).answered:
        state, color = ("AWAY", ui.RED) if board.is_away else ("ONLINE", ui.SOFT)
        at = area.right + 74, area.centery
        draw_text(canvas, state, at, size=8, color=color, anchor="midright")


def _draw_switch(canvas: pygame.Surface, area: pygame.Rect, is_on: bool) -> None:
    track = pygame.Rect(area.topleft, (52, 24))
    pygame.draw.rect(canvas, ui.CYAN if is_on else ui.EDGE, track, border_radius=12)
    knob = (track.right - 12 if is_on else track.x + 12, track.centery)
    pygame.draw.circle(canvas, ui.NIGHT if is_on else ui.SOFT, knob, 9)
    at = (track.right + 16, area.centery)
    draw_text(canvas, "ON" if is_on else "OFF", at, color=ui.SOFT, anchor="midleft")
