"""3, 2, 1 before a paused run goes on. The run stands still, so no replay holds it."""

import math
from collections.abc import Sequence

import pygame

from ecsarcade.drawlist.recipes import TextStyle
from ecsarcade.frontend.audio import Mixer
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.shell.messages import clear_place, on_a_plate, text_size

_TICKS_A_COUNT = 30
COUNTDOWN_TICKS = 3 * _TICKS_A_COUNT


class Countdown:
    def __init__(self, mixer: Mixer) -> None:
        self._mixer = mixer
        self.ticks_left = 0

    @property
    def number(self) -> int:
        """0 when there is no countdown."""
        return math.ceil(self.ticks_left / _TICKS_A_COUNT)

    def tick(self) -> None:
        is_beat = self.ticks_left % _TICKS_A_COUNT == 0
        self.ticks_left -= 1
        if is_beat or not self.ticks_left:
            self._mixer.play("menu_move", pitch=1 if is_beat else 2)

    def draw(self, canvas: Canvas, busy: Sequence[pygame.Rect]) -> None:
        """Above the middle, where it hides least of the play."""
        area = canvas.rect
        plate = on_a_plate(str(self.number), TextStyle(3 * text_size(area), "gold"))
        wanted = plate.get_rect(center=(area.centerx, area.height // 3))
        canvas.show_picture(plate, clear_place(wanted, area, busy))
