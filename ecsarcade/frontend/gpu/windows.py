"""A canvas on the GPU, in a window or with none. Only one may be open at a time."""

import ctypes
import sys
from typing import Any

import moderngl
import pygame

from ecsarcade.frontend.gpu import FAILURES
from ecsarcade.frontend.gpu.canvas import GpuCanvas, Size
from ecsarcade.frontend.sdl import sdl

_SOFTWARE_NAMES = ("llvmpipe", "softpipe", "swiftshader", "software", "gdi generic", "basic render")


class GpuWindow:
    """The window starts hidden, so that one that is of no use is never seen."""

    def __init__(self, title: str, size: Size) -> None:
        for attribute, value in (
            (pygame.GL_CONTEXT_MAJOR_VERSION, 3),
            (pygame.GL_CONTEXT_MINOR_VERSION, 3),
            (pygame.GL_CONTEXT_PROFILE_MASK, pygame.GL_CONTEXT_PROFILE_CORE),
            (pygame.GL_CONTEXT_FLAGS, pygame.GL_CONTEXT_FORWARD_COMPATIBLE_FLAG),  # for macOS
            (pygame.GL_DEPTH_SIZE, 0),
        ):
            pygame.display.gl_set_attribute(attribute, value)
        self.window = pygame.Window(
            title, size, opengl=True, allow_high_dpi=True, resizable=True, hidden=True
        )
        try:
            moderngl.init_context(_SdlLoader())
            self.canvas = GpuCanvas(moderngl.get_context())
            self.name = str(self.canvas.context.info["GL_RENDERER"])
            self.has_vsync = sdl().SDL_GL_SetSwapInterval(1) == 0
        except Exception:
            self.close()
            raise

    @property
    def is_hardware(self) -> bool:
        return not any(word in self.name.lower() for word in _SOFTWARE_NAMES)

    def begin(self) -> None:
        width, height = ctypes.c_int(), ctypes.c_int()
        handle = ctypes.c_void_p(sdl().SDL_GetWindowFromID(self.window.id))
        sdl().SDL_GL_GetDrawableSize(handle, ctypes.byref(width), ctypes.byref(height))
        self.canvas.begin(self.canvas.context.screen, self.window.size, (width.value, height.value))

    def close(self) -> None:
        self.window.destroy()


class Windowless:
    """For tests and measurements. It has `density` pixels to each unit of `size`."""

    def __init__(self, size: Size, density: int = 1) -> None:
        self._size, self._pixels = size, (size[0] * density, size[1] * density)
        options: dict[str, Any] = {"backend": "egl"} if sys.platform == "linux" else {}
        with FAILURES:
            self.canvas = GpuCanvas(moderngl.create_context(standalone=True, **options))
            self.name = str(self.canvas.context.info["GL_RENDERER"])
            self._target = self.canvas.context.simple_framebuffer(self._pixels)
        self.begin()

    def begin(self) -> None:
        self.canvas.begin(self._target, self._size, self._pixels)

    def close(self) -> None:
        self.canvas.context.release()


class _SdlLoader:
    """Has SDL find OpenGL's functions: moderngl's own way knows X, and not Wayland."""

    def load_opengl_function(self, name: str) -> int:
        return sdl().SDL_GL_GetProcAddress(name.encode()) or 0
