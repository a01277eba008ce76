"""The system's window, and a stand-in for it that needs no display."""

import errno
import os

import pygame

from ecsarcade.frontend.shell.viewport import Size

_DESKTOP_SHARE = 0.9
_SMALLEST = (160, 120)


class NoDisplayError(OSError):
    def __init__(self, reason: str) -> None:
        advice = "To run a game with no window: ecsarcade run GAME --screenshot shot.png"
        super().__init__(
            errno.ENODEV, f"a window cannot be opened ({reason}). {advice}", "no display"
        )


class Offscreen:
    """A surface that nobody sees."""

    def __init__(self, size: Size) -> None:
        self.is_fullscreen = False
        self.title = ""
        self.refresh_rate = 60
        self._surface = pygame.Surface(size, 0, 32)

    @property
    def surface(self) -> pygame.Surface:
        return self._surface

    def show(self, *, cursor: bool) -> None:
        """Put what was drawn on `surface` in view."""

    def set_fullscreen(self, wanted: bool) -> None:
        self.is_fullscreen = wanted

    def close(self) -> None:
        pass


class Display(Offscreen):
    """A real window, as large a whole multiple of `size` as sits well on the desktop."""

    def __init__(self, size: Size, title: str) -> None:
        super().__init__((1, 1))
        self.title = title
        try:
            _start_video()
            self._window = pygame.Window(title, _opening_size(size), resizable=True)
            self._window.minimum_size = _SMALLEST
            self._window.set_icon(_icon())
            self._window.get_surface()
        except pygame.error as error:
            pygame.display.quit()
            raise NoDisplayError(str(error)) from None
        self.refresh_rate = max([60, *pygame.display.get_desktop_refresh_rates()])
        pygame.key.stop_text_input()  # or an input method would swallow keys

    @property
    def surface(self) -> pygame.Surface:
        return self._window.get_surface()

    def show(self, *, cursor: bool) -> None:
        if self._window.title != self.title:
            self._window.title = self.title
        if cursor != pygame.mouse.get_visible():
            pygame.mouse.set_visible(cursor)
        self._window.flip()

    def set_fullscreen(self, wanted: bool) -> None:
        if wanted and not self.is_fullscreen:
            self._window.set_fullscreen(desktop=True)
        elif self.is_fullscreen and not wanted:
            self._window.set_windowed()
        self.is_fullscreen = wanted

    def close(self) -> None:
        self._window.destroy()
        pygame.display.quit()


def _start_video() -> None:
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
    scale = max(1, int(room * _DESKTOP_SHARE)) if room >= 1 else room * _DESKTOP_SHARE
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _icon() -> pygame.Surface:
    icon = pygame.Surface((32, 32), pygame.SRCALPHA)
    pygame.draw.rect(icon, "#3c78f0", (3, 22, 26, 8), border_radius=3)
    pygame.draw.rect(icon, "gainsboro", (14, 12, 4, 10))
    pygame.draw.circle(icon, "tomato", (16, 9), 7)
    return icon
