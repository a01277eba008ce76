"""The copy of SDL that pygame has loaded, for the few calls that pygame does not offer."""

import ctypes
import os
from functools import cache

import pygame


@cache
def sdl() -> ctypes.CDLL:
    library = ctypes.CDLL("SDL2.dll" if os.name == "nt" else pygame.base.__file__)
    library.SDL_GL_GetProcAddress.restype = library.SDL_GetWindowFromID.restype = ctypes.c_void_p
    return library
