"""The gamepads that SDL finds."""

import pygame
from pygame._sdl2 import controller

from ecsarcade.frontend.shell.gamepads import Gamepads, Pad


class SdlGamepads(Gamepads):
    def __init__(self) -> None:
        """From now on SDL announces each pad, those that are plugged in already too."""
        super().__init__()
        controller.init()

    def find(self, index: int) -> Pad | None:
        try:
            handle = controller.Controller(index)
            joystick = handle.as_joystick()
        except pygame.error:  # it is gone again
            return None
        return Pad(joystick.get_instance_id(), joystick.get_guid(), handle)

    def close(self) -> None:
        super().close()
        controller.quit()
