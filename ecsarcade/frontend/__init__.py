"""The window, drawing, sound and devices: everything that needs pygame."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

_REPAIR = (
    "ecsarcade needs pygame-ce, which cannot share an environment with pygame. To repair it, run:\n"
    "  python -m pip uninstall -y pygame pygame-ce\n"
    "  python -m pip install pygame-ce"
)


class PygameError(ImportError):
    """pygame-ce is missing, or `pygame` was installed over it."""


def _require_community_edition() -> None:
    try:
        import pygame
    except ImportError as error:
        raise PygameError(f"pygame-ce does not load ({error}). {_REPAIR}") from error
    if not getattr(pygame, "IS_CE", False):
        raise PygameError(f"pygame is installed over pygame-ce. {_REPAIR}")


_require_community_edition()
