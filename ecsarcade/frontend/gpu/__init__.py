"""The GPU back end, on OpenGL 3.3. This file is what can be known without loading moderngl."""

import sys
from pathlib import Path
from types import TracebackType

import pygame

from ecsarcade.schema.errors import ContentError

_LINUX_DEVICES = ("/dev/dri", "/dev/nvidiactl", "/dev/dxg")


class GpuError(Exception):
    """The GPU back end cannot start, or cannot go on. The text says why."""


class _Failures:
    """Makes a `GpuError` of whatever goes wrong inside it, except a game's own mistake."""

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, _: TracebackType | None) -> None:
        if isinstance(error, Exception) and not isinstance(error, ContentError | GpuError):
            raise GpuError(" ".join(str(error).split())[:200] or type(error).__name__) from error


FAILURES = _Failures()


def may_have_hardware() -> bool:
    """Asking OpenGL itself would load Mesa's software driver, which takes 100 MB."""
    if pygame.display.get_driver() in ("dummy", "offscreen"):
        return False
    return sys.platform != "linux" or any(Path(each).exists() for each in _LINUX_DEVICES)
