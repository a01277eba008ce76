"""The system that draws a frame. The frontend lends it the painter."""

from collections.abc import Callable
from typing import Any, TypeVar

from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.presentation.look import renumber_looks

T = TypeVar("T")


@keeps()
class RenderSystem(System):
    name, is_per_frame = "render", True
    paint: Callable[[], Any] | None = None
    frame: Any = None

    def process(self) -> None:
        renumber_looks(self.world)
        self.frame = self.paint() if self.paint else None

    def workload(self) -> int:
        return self.world.having("look").count


def render(world: World, paint: Callable[[], T]) -> T:
    """Run the render system, and give what `paint` made of the world."""
    system = world.system(RenderSystem)
    system.paint = paint
    try:
        system.process()
        frame: T = system.frame
        return frame
    finally:
        system.paint = system.frame = None
