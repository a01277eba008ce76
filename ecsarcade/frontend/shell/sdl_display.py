"""The system's window."""

import errno
import os
from typing import TYPE_CHECKING

import pygame

from ecsarcade.frontend import keyboard
from ecsarcade.frontend.drawing.software_canvas import SoftwareCanvas
from ecsarcade.frontend.gpu import may_have_hardware
from ecsarcade.frontend.sdl import sdl
from ecsarcade.frontend.shell.display import Offscreen
from ecsarcade.frontend.shell.viewport import Size, crisp

if TYPE_CHECKING:
    from ecsarcade.frontend.gpu.windows import GpuWindow

_DESKTOP_SHARE = 0.9
_SMALLEST = (160, 120)
_VSYNC_LEAD = 0.9  # of a refresh: the loop must be early, or it would miss the display's beat


class NoDisplayError(OSError):
    def __init__(self, reason: str) -> None:
        advice = "To run a game with no window: ecsarcade run GAME --screenshot shot.png"
        super().__init__(
            errno.ENODEV, f"a window cannot be opened ({reason}). {advice}", "no display"
        )


class Display(Offscreen):
    """A real window, as large a crisp multiple of `size` as sits well on the desktop."""

    _window: pygame.Window

    def __init__(self, size: Size, title: str, renderer: str = "auto") -> None:
        self._first_title = title
        self._position: Size | int = pygame.WINDOWPOS_UNDEFINED
        try:
            start_video()
            super().__init__(_opening_size(size), renderer)
        except pygame.error as error:
            pygame.display.quit()
            raise NoDisplayError(str(error)) from None
        self.title = title
        keyboard.layout = sdl().SDL_GetKeyFromScancode

    @property
    def rect(self) -> pygame.Rect:
        return pygame.Rect((0, 0), self._window.size)

    def show(self, *, cursor: bool) -> None:
        super().show(cursor=cursor)
        if self._window.title != self.title:
            self._window.title = self.title
        if cursor != pygame.mouse.get_visible():
            pygame.mouse.set_visible(cursor)
        self._window.flip()

    def confine_mouse(self, wanted: bool) -> None:
        """SDL frees it by itself for as long as another window has the focus."""
        super().confine_mouse(wanted)
        if self._window.grab_mouse != wanted:
            self._window.grab_mouse = wanted

    def choose(self, renderer: str) -> None:
        """SDL cannot change how a window is drawn, so another one takes its place."""
        was_fullscreen = self.is_fullscreen
        self.set_fullscreen(False)
        self._position = self._window.position
        if not was_fullscreen:
            self._size = self._window.size
        self._stop()
        self._start(renderer)
        self.set_fullscreen(was_fullscreen)

    def set_fullscreen(self, wanted: bool) -> None:
        if wanted and not self.is_fullscreen:
            self._size = self._window.size
            self._window.set_fullscreen(desktop=True)
        elif self.is_fullscreen and not wanted:
            self._window.set_windowed()
        self.is_fullscreen = wanted

    def close(self) -> None:
        self._stop()
        pygame.display.quit()

    def _start(self, renderer: str) -> None:
        self.frame_seconds = 1 / max([60, *pygame.display.get_desktop_refresh_rates()])
        super()._start(renderer)
        self._window.position = self._position
        self._window.minimum_size = _SMALLEST
        self._window.set_icon(_icon())
        self._window.show()
        pygame.key.stop_text_input()  # or an input method would swallow keys

    def _stop(self) -> None:
        super()._stop()
        self._window.destroy()

    def _open_gpu(self) -> "GpuWindow | None":
        if self.renderer == "auto" and not may_have_hardware():
            return None
        from ecsarcade.frontend.gpu.windows import GpuWindow

        gpu = GpuWindow(self._first_title, self._size)
        if self.renderer == "auto" and not gpu.is_hardware:
            gpu.close()
            return None
        self._window = gpu.window
        self.frame_seconds *= _VSYNC_LEAD if gpu.has_vsync else 1
        return gpu

    def _open_software(self) -> None:
        self._window = pygame.Window(self._first_title, self._size, resizable=True, hidden=True)
        self._software = SoftwareCanvas(self._surface())

    def _surface(self) -> pygame.Surface:
        return self._window.get_surface()


def start_video() -> None:
    os.environ.setdefault("SDL_WINDOWS_DPI_AWARENESS", "permonitorv2")  # or Windows blurs it
    pygame.display.init()
    driver = pygame.display.get_driver()
    is_asked_for = driver in os.environ.get("SDL_VIDEODRIVER", "").lower()
    if driver in ("offscreen", "dummy", "evdev") and not is_asked_for:
        raise pygame.error("no screen was found")
    if driver == "x11":  # X takes finished pixels as they are; OpenGL would only add its memory
        os.environ.setdefault("SDL_FRAMEBUFFER_ACCELERATION", "0")


def _opening_size(size: Size) -> Size:
    desktop = pygame.display.get_desktop_sizes()[0]
    room = min(desktop[0] / size[0], desktop[1] / size[1])
    scale = max(1, crisp(room * _DESKTOP_SHARE)) if room >= 1 else room * _DESKTOP_SHARE
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _icon() -> pygame.Surface:
    icon = pygame.Surface((32, 32), pygame.SRCALPHA)
    pygame.draw.rect(icon, "#3c78f0", (3, 22, 26, 8), border_radius=3)
    pygame.draw.rect(icon, "gainsboro", (14, 12, 4, 10))
    pygame.draw.circle(icon, "tomato", (16, 9), 7)
    return icon
