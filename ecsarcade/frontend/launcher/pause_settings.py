"""Puts a way to the settings on every pause screen, a game's own included."""

import pygame

from ecsarcade.frontend import widgets as ui
from ecsarcade.frontend.drawing import draw_text
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.launcher.settings import SettingsPage
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.devices import Button


class PauseSettings(AddOn):
    _uses_pad = False

    @property
    def rect(self) -> pygame.Rect:
        width, height = self.session.window.display.rect.size
        return pygame.Rect(width - 208, height - 48, 196, 36)

    def press(self, button: Button) -> bool:
        self._uses_pad = button.pad > 0
        is_click = button.name == "mouse_left" and self._is_pointed_at()
        if not self._is_shown() or not (is_click or button.name in ("tab", "pad_y")):
            return False
        window, game = self.session.window, self.session.game
        window.mixer.play("menu_select")
        window.push(SettingsPage(window, [game], game))
        return True

    def draw(self, canvas: Canvas) -> None:
        if self._is_shown():
            rect = self.rect
            surface = canvas.overlay(rect.inflate(16, 16))
            ui.draw_panel(surface, rect, ui.GOLD if self._is_pointed_at() else None)
            cap = "Y" if self._uses_pad else "TAB"
            ui.draw_caps(surface, [cap], (rect.x + 10, rect.y + 8), rect.right)
            draw_text(surface, "SETTINGS", (rect.right - 12, rect.centery), anchor="midright")

    def _is_shown(self) -> bool:
        screen = self.session.screen
        return screen is not None and screen.name == "pause" and not self.session.error

    def _is_pointed_at(self) -> bool:
        pointer = self.session.window.devices.pointer
        return pointer is not None and self.rect.collidepoint(pointer)
