"""The page on which the address of a score server is typed, pasted or cleared."""

import pygame

from ecsarcade.frontend import widgets as ui
from ecsarcade.frontend.drawing import draw_text
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.window import Window
from ecsarcade.gameplay.inputs import KEYS
from ecsarcade.screens.facts import Intent
from ecsarcade.storage.server_address import LONGEST, server_address

FIELD = pygame.Rect(132, 220, 800, 56)
_LABELS = ("SAVE", "PASTE", "CLEAR", "CANCEL")
BUTTONS = {name: pygame.Rect(132 + 204 * i, 352, 188, 48) for i, name in enumerate(_LABELS)}
_COLUMNS = (FIELD.width - 48) // 12
_ABOUT = (
    "Your high scores go to this server, each with your name and a replay of the run. "
    "With no address, nothing is sent."
)


class ServerPage(ui.Page):
    hints = (("↑↓", "↑↓", "TEXT OR BUTTONS"), ("ENTER", "A", "CHOOSE"), ("ESC", "B", "CANCEL"))

    def __init__(self, window: Window) -> None:
        super().__init__(window)
        self.text = window.data.settings.current.score_server
        self.mistake = ""
        self._caret = len(self.text)
        #: The button in focus. With none, the arrows move the caret and Enter saves.
        self._button: str | None = None

    @property
    def takes_text(self) -> bool:
        return True  # so that W, A, S and D are no arrows; the characters come as events

    def enter(self) -> None:
        if pygame.display.get_init():
            pygame.key.start_text_input()

    def close(self) -> None:
        if pygame.display.get_init():
            pygame.key.stop_text_input()

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.TEXTINPUT:
            self._replace(self._caret, self._caret, event.text)
        elif event.type == pygame.KEYDOWN and _is_paste(event):
            self._replace(self._caret, self._caret, _clipboard())

    def press(self, button: Button) -> bool:
        super().press(button)
        name = button.name
        if name == "delete":
            self._replace(self._caret, self._caret + 1, "")
        elif name in ("home", "end"):
            self._caret = 0 if name == "home" else len(self.text)
        else:
            return name == "space" and self._button is None
        return True

    def act(self, intent: Intent) -> None:
        name = "accept" if intent.text == " " else intent.name
        if name in ("point", "click"):
            self._button = next((b for b, r in BUTTONS.items() if r.collidepoint(intent.at)), None)
            if name == "click" and self._button:
                self._choose(self._button)
        elif name in ("up", "down"):
            self._button = None if self._button else "SAVE"
        elif name in ("left", "right"):
            self._move(1 if name == "right" else -1)
        elif name == "erase":
            self._replace(max(0, self._caret - 1), self._caret, "")
        elif name in ("accept", "back"):
            self._choose("CANCEL" if name == "back" else self._button or "SAVE")

    def paint(self, canvas: pygame.Surface, blend: float) -> None:
        ui.draw_heading(canvas, "SCORE SERVER")
        draw_text(canvas, _ABOUT, (FIELD.x, 144), font="small", color=ui.SOFT, wrap=FIELD.width)
        ui.draw_panel(canvas, FIELD, None if self._button else ui.GOLD)
        first, left = max(0, self._caret - _COLUMNS), FIELD.x + 24
        shown = self.text[first : first + _COLUMNS] or "http://localhost:8000"
        color = ui.WHITE if self.text else ui.EDGE if self._button else ui.FAINT
        draw_text(canvas, shown, (left, FIELD.centery), font="small", color=color, anchor="midleft")
        if not self._button and self.ticks % 60 < 40:
            canvas.fill(ui.GOLD, (left + 12 * (self._caret - first) - 2, FIELD.y + 14, 2, 28))
        at = FIELD.x, FIELD.bottom + 16
        draw_text(canvas, self.mistake, at, font="small", color=ui.RED, wrap=FIELD.width)
        for name, rect in BUTTONS.items():
            ui.draw_button(canvas, rect, name, name == self._button)

    def _move(self, step: int) -> None:
        if self._button:
            self._button = _LABELS[(_LABELS.index(self._button) + step) % len(_LABELS)]
            self.sound("move")
        else:
            self._caret = max(0, min(self._caret + step, len(self.text)))

    def _replace(self, start: int, end: int, text: str) -> None:
        """One character too many may stay, so that a long address is refused and not cut."""
        room = LONGEST + 1 - len(self.text) + end - start
        text = "".join(filter(str.isprintable, text.strip()[: max(0, room)]))
        self.text = self.text[:start] + text + self.text[end:]
        self._caret, self._button, self.mistake = start + len(text), None, ""

    def _choose(self, button: str) -> None:
        self.sound("back" if button == "CANCEL" else "select")
        if button == "SAVE":
            self._save()
        elif button == "CANCEL":
            self.window.pop()
        else:
            self._replace(0, len(self.text), _clipboard() if button == "PASTE" else "")

    def _save(self) -> None:
        try:
            address = server_address(self.text)
        except ValueError as error:
            self.mistake = f"Not saved: {error}"
        else:
            self.window.data.settings.change(score_server=address)
            self.window.pop()


def _is_paste(event: pygame.event.Event) -> bool:
    is_v = event.key == pygame.K_v or event.scancode == KEYS["v"]
    return is_v and bool(event.dict.get("mod", 0) & (pygame.KMOD_CTRL | pygame.KMOD_GUI))


def _clipboard() -> str:
    try:
        return pygame.scrap.get_text()
    except (pygame.error, UnicodeDecodeError):  # it holds no text
        return ""
