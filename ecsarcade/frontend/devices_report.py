"""What this machine offers for display, sound and gamepads."""

import pygame

from ecsarcade.frontend.gpu import FAILURES, GpuError, may_have_hardware

_UNSEEN_DRIVERS = ("dummy", "offscreen")


def versions() -> str:
    return f"pygame-ce {pygame.version.ver}, SDL {'.'.join(map(str, pygame.get_sdl_version()))}"


def display() -> tuple[bool, str]:
    try:
        pygame.display.init()
        driver, sizes = pygame.display.get_driver(), pygame.display.get_desktop_sizes()
    except pygame.error as error:
        return False, f"none ({error}); `ecsarcade run` needs none"
    if driver in _UNSEEN_DRIVERS:
        return False, f"none (SDL's driver is '{driver}'); `ecsarcade run` needs none"
    return True, f"{driver}, " + ", ".join(f"{width}x{height}" for width, height in sizes)


def graphics() -> tuple[bool, str]:
    """What a window would be drawn with, if the choice were left to it."""
    try:
        with FAILURES:
            if not display()[0]:
                return False, "software, as there is no display"
            from ecsarcade.frontend.gpu.windows import GpuWindow

            gpu = GpuWindow("ecsarcade", (64, 64))
            gpu.close()
    except GpuError as error:
        return False, f"software, since the GPU cannot be used: {error}"
    if not (gpu.is_hardware and may_have_hardware()):
        return False, f"software, since OpenGL here is {gpu.name}, which is no hardware"
    return True, f"GPU, {gpu.name}, {'with' if gpu.has_vsync else 'without'} vsync"


def sound() -> tuple[bool, str]:
    try:
        pygame.mixer.init()
    except (pygame.error, NotImplementedError) as error:
        return False, f"none ({error}); games play silently"
    driver, (rate, _, channels) = pygame.mixer.get_driver(), pygame.mixer.get_init() or (0, 0, 0)
    pygame.mixer.quit()
    if driver in _UNSEEN_DRIVERS:
        return False, f"none (SDL's driver is '{driver}'); games play silently"
    return True, f"{driver}, {rate} Hz, {channels} channels"


def gamepads() -> tuple[bool, str]:
    try:
        pygame.joystick.init()
        names = [pygame.Joystick(index).get_name() for index in range(pygame.joystick.get_count())]
    except pygame.error as error:
        return False, f"cannot be listed ({error})"
    return True, ", ".join(names) or "none plugged in"
