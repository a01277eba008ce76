"""The page on which a game's controls get other keys and buttons, seat by seat."""

import pygame

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.core.controls import seated
from ecsarcade.core.game import Game
from ecsarcade.frontend import widgets as ui
from ecsarcade.frontend.drawing import draw_text
from ecsarcade.frontend.keyboard import caption
from ecsarcade.frontend.shell.bindings import Bindings
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.window import Window
from ecsarcade.gameplay.controls import SEATS
from ecsarcade.gameplay.inputs import RESERVED, device_of
from ecsarcade.schema.types import Point
from ecsarcade.screens.facts import Intent

#: For each device: its heading, what to ask for, and its column's left and width.
_COLUMNS = {
    "keys": ("KEYBOARD", "PRESS A KEY", 332, 236),
    "pad": ("GAMEPAD", "PRESS A BUTTON", 576, 272),
    "mouse": ("MOUSE", "CLICK", 856, 184),
}
SEAT = pygame.Rect(24, 76, 296, 40)
RESET, BACK = pygame.Rect(332, 516, 236, 44), pygame.Rect(576, 516, 272, 44)
_TOP, _STEP, _ROWS_SHOWN = 128, 46, 8
_WAIT_TICKS = 5 * TICKS_PER_SECOND  # so that someone without that device is not stuck


def rebound(bindings: Bindings, control: str, seat: int, input_: str) -> dict[str, list[str]]:
    """The changes that make `input_` the control's one input on its device.

    Another control gives it up, and takes this one's old inputs if it would be left with none.
    """
    device, name = device_of(input_), seated(control, seat)
    old = [i for i in bindings.inputs[name] if device_of(i) == device and i != input_]
    changes = {name: [input_, *(i for i in bindings.inputs[name] if device_of(i) != device)]}
    seats = [seat] if device == "pad" else SEATS  # each seat has a gamepad of its own
    for other in (seated(each.name, s) for each in bindings.controls for s in seats):
        if other != name and input_ in bindings.inputs[other]:
            rest = [i for i in bindings.inputs[other] if i != input_]
            changes[other] = rest if device in map(device_of, rest) else old + rest
    return changes


class RebindingPage(ui.Page):
    """Row -1 chooses the seat. Then come the controls, and last the buttons."""

    hints = (("ENTER", "A", "CHANGE"), ("DELETE", "X", "CLEAR"), ("ESC", "B", "BACK"))

    def __init__(self, window: Window, game: Game) -> None:
        super().__init__(window)
        self.game = game
        self.seat, self.row, self.column = 1, 0, 0
        self._read_bindings()
        self.controls = sorted(self.bindings.controls, key=lambda control: not control.is_listed)
        self._first_shown = 0
        self._ticks_to_wait = 0

    @property
    def devices(self) -> list[str]:
        return [device for device in _COLUMNS if device != "mouse" or self.seat == 1]

    def cells(self) -> dict[tuple[int, int], pygame.Rect]:
        """All that can be chosen and is in view, by row and column."""
        count = len(self.controls)
        cells = {(-1, 0): SEAT, (count, 0): RESET, (count, 1): BACK}
        for line, row in enumerate(range(count)[self._first_shown :][:_ROWS_SHOWN]):
            for column, device in enumerate(self.devices):
                _, _, left, width = _COLUMNS[device]
                cells[row, column] = pygame.Rect(left, _TOP + line * _STEP, width, _STEP - 6)
        return cells

    def press(self, button: Button) -> bool:
        super().press(button)
        if self._ticks_to_wait:
            self._answer(button.name)
        elif button.name in ("pad_x", "mouse_middle"):
            self._clear()
        else:
            return False
        return True

    def act(self, intent: Intent) -> None:
        name = intent.name
        if self._ticks_to_wait:
            return
        if name in ("up", "down"):
            row = (self.row + 1 + (1 if name == "down" else -1)) % (len(self.controls) + 2) - 1
            self._focus(row, min(self.column, self._columns_in(row) - 1))
        elif name in ("left", "right"):
            self._sideways(1 if name == "right" else -1)
        elif name in ("point", "click"):
            self._point(intent.at, is_click=name == "click")
        elif name == "accept":
            self._accept()
        elif name == "erase":
            self._clear()
        elif name == "back":
            self._leave()

    def tick(self) -> None:
        super().tick()
        self._ticks_to_wait = max(0, self._ticks_to_wait - 1)

    def paint(self, canvas: pygame.Surface, blend: float) -> None:
        ui.draw_heading(canvas, f"{ui.shortened(self.game.title.upper(), 22)} CONTROLS")
        ui.draw_panel(canvas, SEAT, ui.GOLD if self.row == -1 else None)
        ui.draw_choice(canvas, SEAT.inflate(-32, 0), f"PLAYER {self.seat}", True)
        for heading, _, left, _ in map(_COLUMNS.__getitem__, self.devices):
            draw_text(canvas, heading, (left + 12, 100), color=ui.FAINT)
        for (row, column), rect in self.cells().items():
            is_lit = (row, column) == (self.row, self.column)
            if row == len(self.controls):
                ui.draw_button(canvas, rect, "BACK" if column else "RESET ALL", is_lit)
            elif row >= 0:
                self._paint_cell(canvas, rect, row, column, is_lit)
        if self._first_shown + _ROWS_SHOWN < len(self.controls):
            draw_text(canvas, "▼ MORE", (36, _TOP + _ROWS_SHOWN * _STEP), size=8, color=ui.SOFT)

    def _paint_cell(
        self, canvas: pygame.Surface, rect: pygame.Rect, row: int, column: int, is_lit: bool
    ) -> None:
        control, device = self.controls[row], self.devices[column]
        if column == 0:
            color = ui.GOLD if row == self.row else ui.WHITE if control.is_listed else ui.FAINT
            label, at = ui.shortened(control.label, 24), (36, rect.centery)
            draw_text(canvas, label, at, color=color, font="small", anchor="midleft")
        if is_lit and self._ticks_to_wait:
            ui.draw_button(canvas, rect, _COLUMNS[device][1], True, ui.PINK)
            # A bar, since a number here would read as the key to press.
            left = (rect.width - 16) * self._ticks_to_wait // _WAIT_TICKS
            canvas.fill(ui.NIGHT, (rect.left + 8, rect.bottom - 7, left, 3))
            return
        ui.draw_panel(canvas, rect, ui.GOLD if is_lit else None)
        inputs = self.bindings.inputs[seated(control.name, self.seat)]
        captions = [ui.cap_text(input_) for input_ in inputs if device_of(input_) == device]
        ui.draw_caps(canvas, captions, (rect.x + 12, rect.y + 10), rect.right - 4)

    def _read_bindings(self) -> None:
        self.bindings = Bindings(self.game, self.window.data.settings.current)

    def _columns_in(self, row: int) -> int:
        return 1 if row == -1 else 2 if row == len(self.controls) else len(self.devices)

    def _focus(self, row: int, column: int) -> None:
        if (row, column) != (self.row, self.column):
            self.row, self.column = row, column
            self.sound("move")
        if 0 <= row < len(self.controls):
            self._first_shown = max(min(self._first_shown, row), row - _ROWS_SHOWN + 1)

    def _sideways(self, step: int) -> None:
        if self.row == -1:
            self.seat = (self.seat - 1 + step) % len(SEATS) + 1
            self.sound("move")
        else:
            self._focus(self.row, (self.column + step) % self._columns_in(self.row))

    def _point(self, at: Point, is_click: bool) -> None:
        cell = next((cell for cell, rect in self.cells().items() if rect.collidepoint(at)), None)
        if cell:
            self._focus(*cell)
        if cell and is_click and self.row == -1:
            self._sideways(-1 if at[0] < SEAT.x + SEAT.width / 3 else 1)
        elif cell and is_click:
            self._accept()

    def _accept(self) -> None:
        if self.row == -1:
            self._sideways(1)
        elif self.row < len(self.controls):
            self._ticks_to_wait = _WAIT_TICKS
            self.sound("select")
        elif self.column == 0:
            self.window.data.settings.reset_bindings(self.game.name)
            self._read_bindings()
            self.window.notices.add("The controls are the game's own again")
            self.sound("select")
        else:
            self._leave()

    def _answer(self, input_: str) -> None:
        """An input of another device calls the change off."""
        self._ticks_to_wait = 0
        if input_ in RESERVED or device_of(input_) != self.devices[self.column]:
            if input_ in RESERVED - {"escape"}:
                self.window.notices.add(f"The window keeps {caption(input_)} for itself")
            self.sound("back")
            return
        changes = rebound(self.bindings, self.controls[self.row].name, self.seat, input_)
        self._save(changes)
        for other in list(changes)[1:]:
            label = next(control.label for control in self.controls if other in control.inputs)
            self.window.notices.add(f"{caption(input_)} is taken from player {other[1]}'s {label}")

    def _clear(self) -> None:
        if 0 <= self.row < len(self.controls):
            name = seated(self.controls[self.row].name, self.seat)
            device = self.devices[self.column]
            self._save({name: [i for i in self.bindings.inputs[name] if device_of(i) != device]})

    def _save(self, changes: dict[str, list[str]]) -> None:
        for name, inputs in changes.items():
            self.window.data.settings.bind(self.game.name, name, inputs)
        self._read_bindings()
        self.sound("select")

    def _leave(self) -> None:
        self.sound("back")
        self.window.pop()
