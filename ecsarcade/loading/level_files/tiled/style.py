"""What a layer hands down to all that is in it, groups included."""

from dataclasses import dataclass, field, replace
from typing import Any

from ecsarcade.formats.elements import Element
from ecsarcade.presentation.scenery import Layer
from ecsarcade.schema.colors import hex_color, rgb
from ecsarcade.schema.types import Point


@dataclass(frozen=True)
class Style:
    offset: Point = (0.0, 0.0)
    parallax: Point = (1.0, 1.0)
    opacity: float = 1.0
    tint: str = "white"
    is_visible: bool = True
    kind: Element | None = None  # the nearest layer with a class
    depth: float | None = None  # from the property `layer`
    properties: dict[str, Element] = field(default_factory=dict)

    def within(self, layer: Element) -> "Style":
        (x, y), (across, down), own = self.offset, self.parallax, layer.properties
        tint = self.tint
        if color := layer.color("tintcolor"):
            tint = hex_color(*(a * b // 255 for a, b in zip(rgb(tint), rgb(color), strict=True)))
        return Style(
            offset=(x + layer.number("offsetx", 0), y + layer.number("offsety", 0)),
            parallax=(
                _bounded(across * layer.number("parallaxx", 1)),
                _bounded(down * layer.number("parallaxy", 1)),
            ),
            opacity=self.opacity * min(1.0, max(0.0, layer.number("opacity", 1))),
            tint=tint,
            is_visible=self.is_visible and layer.flag("visible", True),
            kind=layer if layer.text("class") else self.kind,
            depth=own["layer"].number("value") if "layer" in own else self.depth,
            properties=self.properties | own,
        )

    def drawn(self, blank: Layer, at: Point, **content: Any) -> Layer:
        """A layer of the background, whose corner is `at` within this one."""
        return replace(
            blank,
            offset=(self.offset[0] + at[0], self.offset[1] + at[1]),
            parallax=self.parallax,
            opacity=self.opacity,
            tint=self.tint,
            layer=self.depth,
            **content,
        )

    @property
    def look(self) -> dict[str, Any]:
        """For entities that the map draws."""
        look = {"alpha": self.opacity, "tint": self.tint, "layer": self.depth}
        return {key: value for key, value in look.items() if value not in (None, "white")}

    def class_of(self, element: Element, own: str) -> tuple[str, Element]:
        """An element's own class or else its layer's, with the element that says so."""
        return (own, element) if own or self.kind is None else (self.kind.text("class"), self.kind)

    def properties_for(self, names: dict[str, Any]) -> dict[str, Element]:
        """A layer with no class may hold several types, and each takes only what it knows."""
        return {n: p for n, p in self.properties.items() if self.kind is not None or n in names}


def _bounded(parallax: float) -> float:
    return min(1000.0, max(-1000.0, parallax))
