"""The game's side of shared scores: the same code on the desktop and in a web page."""

from ecsarcade.frontend.sharing.client import Sharing

__all__ = ["Sharing"]
