"""An entity-component-system arcade runtime whose games are YAML files."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from ecsarcade.loading.loader import load
from ecsarcade.schema.errors import ContentError
from ecsarcade.simulation import Simulation

if TYPE_CHECKING:
    from ecsarcade.frontend.drawing import Renderer

__all__ = ["ContentError", "Renderer", "Simulation", "load"]


def __getattr__(name: str) -> Any:
    """pygame is imported only by those who draw, and Gymnasium by those who train."""
    if name == "gym":
        return import_module("ecsarcade.gym")
    if name == "Renderer":
        from ecsarcade.frontend.drawing import Renderer

        return Renderer
    raise AttributeError(f"module 'ecsarcade' has no attribute '{name}'")
