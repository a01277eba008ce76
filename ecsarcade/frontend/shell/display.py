"""What a window draws on. As it stands it needs no display; each host builds on it."""

from contextlib import suppress
from typing import TYPE_CHECKING

import pygame

from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.drawing.picture import blank_surface
from ecsarcade.frontend.drawing.software_canvas import SoftwareCanvas
from ecsarcade.frontend.gpu import FAILURES, GpuError
from ecsarcade.frontend.shell.viewport import Size

if TYPE_CHECKING:
    from ecsarcade.frontend.gpu.windows import GpuWindow, Windowless


class Offscreen:
    """A picture that nobody sees. `renderer` is "auto", "gpu" or "software"."""

    def __init__(self, size: Size, renderer: str = "auto") -> None:
        self.is_fullscreen = False
        self.title = ""
        self.confines_mouse = False
        #: The least time from one frame to the next, in seconds.
        self.frame_seconds = 1 / 60
        #: Why the GPU was given up, until someone takes it to tell the player.
        self.trouble: str | None = None
        self.renderer, self._size = renderer, size
        self._gpu: GpuWindow | Windowless | None = None
        self._start(renderer)

    @property
    def rect(self) -> pygame.Rect:
        return pygame.Rect((0, 0), self._size)

    @property
    def canvas(self) -> Canvas:
        return self._gpu.canvas if self._gpu else self._software

    @property
    def gpu_name(self) -> str | None:
        """None in software."""
        return self._gpu.name if self._gpu else None

    def begin(self) -> Canvas:
        """Start a frame. Until it is shown, any drawing may raise `GpuError`."""
        if self._gpu:
            self._gpu.begin()
        else:
            self._software.begin(self._surface())
        return self.canvas

    def show(self, *, cursor: bool) -> None:
        """Put the frame in view."""
        self.canvas.finish()

    def confine_mouse(self, wanted: bool) -> None:
        self.confines_mouse = wanted

    def wait(self) -> None:
        """Until the GPU has done all that it was given."""
        if self._gpu:
            self._gpu.canvas.context.finish()

    def choose(self, renderer: str) -> None:
        """Change the back end, between two frames."""
        self._stop()
        self._start(renderer)

    def give_up_gpu(self, error: GpuError) -> None:
        renderer = self.renderer
        self.choose("software")
        self.renderer, self.trouble = renderer, _in_software(error)

    def set_fullscreen(self, wanted: bool) -> None:
        self.is_fullscreen = wanted

    def close(self) -> None:
        self._stop()

    def _start(self, renderer: str) -> None:
        self.renderer = renderer
        try:
            with FAILURES:
                self._gpu = self._open_gpu() if renderer != "software" else None
        except GpuError as error:
            self.trouble = _in_software(error)
        if not self._gpu:
            self._open_software()

    def _stop(self) -> None:
        gpu, self._gpu = self._gpu, None
        if gpu:
            with suppress(GpuError), FAILURES:
                gpu.close()

    def _open_gpu(self) -> "GpuWindow | Windowless | None":
        if self.renderer != "gpu":
            return None
        from ecsarcade.frontend.gpu.windows import Windowless

        return Windowless(self._size)

    def _open_software(self) -> None:
        self._picture = blank_surface(self._size)
        self._software = SoftwareCanvas(self._picture)

    def _surface(self) -> pygame.Surface:
        return self._picture


def _in_software(error: GpuError) -> str:
    return f"Drawing in software, since the GPU cannot be used: {error}"
