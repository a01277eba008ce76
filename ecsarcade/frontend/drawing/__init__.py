"""Turns a simulation into pixels. Needs no window."""

from ecsarcade.frontend.drawing.renderer import Renderer
from ecsarcade.frontend.drawing.text import draw_text

__all__ = ["Renderer", "draw_text"]
