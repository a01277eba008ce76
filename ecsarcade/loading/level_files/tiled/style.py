"""What a layer hands down to all that is in it, groups included."""

from dataclasses import dataclass, field, replace
from typing import Any

from ecsarcade.formats.elements import Element
from ecsarcade.loading.level_files.tiled.properties import can_set
from ecsarcade.loading.level_files.tiled.remarks import Remarks
from ecsarcade.presentation.scenery import Layer
from ecsarcade.schema.colors import hex_color, rgb
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.types import Point

FOREGROUND = 50.0
_MOST_PARALLAX = 1000.0


@dataclass(frozen=True)
class Style:
    offset: Point = (0.0, 0.0)
    parallax: Point = (1.0, 1.0)
    opacity: float = 1.0
    tint: str = "white"
    additive: bool = False
    is_visible: bool = True
    is_on_top: bool = False  # above the topmost object layer
    kind: Element | None = None  # the nearest layer with a class
    depth: float | None = None  # from the property `layer`
    properties: dict[str, Element] = field(default_factory=dict)

    def within(self, layer: Element, remarks: Remarks) -> "Style":
        (x, y), (across, down), own = self.offset, self.parallax, layer.properties
        tint, (color, alpha) = self.tint, color_of(layer, "tintcolor", remarks)
        if color:
            tint = hex_color(*(a * b // 255 for a, b in zip(rgb(tint), rgb(color), strict=True)))
        right, lower = _offset_of(layer, remarks)
        return Style(
            offset=(x + right, y + lower),
            parallax=(
                _bounded(across * layer.number("parallaxx", 1)),
                _bounded(down * layer.number("parallaxy", 1)),
            ),
            opacity=self.opacity * _opacity_of(layer, remarks) * alpha,
            tint=tint,
            additive=_is_additive(layer, remarks),
            is_visible=self.is_visible and layer.flag("visible", True),
            kind=layer if layer.text("class") else self.kind,
            depth=self._depth(own["layer"], remarks) if "layer" in own else self.depth,
            properties=self.properties | own,
        )

    def _depth(self, given: Element, remarks: Remarks) -> float | None:
        try:
            return given.number("value")
        except ContentError:
            remarks.warn(
                given.place, "'layer' does not choose where this is drawn: it is no number"
            )
            return self.depth

    def of_object(self, item: Element, remarks: Remarks) -> "Style | None":
        """None if it is hidden."""
        if not (self.is_visible and item.flag("visible", True)):
            return None
        opacity = _opacity_of(item, remarks)
        return self if opacity == 1 else replace(self, opacity=self.opacity * opacity)

    def drawn(self, blank: Layer, at: Point, **content: Any) -> Layer:
        """A layer of the background, whose corner is `at` within this one."""
        return replace(
            blank,
            offset=(self.offset[0] + at[0], self.offset[1] + at[1]),
            parallax=self.parallax,
            opacity=self.opacity,
            tint=self.tint,
            additive=self.additive,
            layer=self.depth,
            **content,
        )

    @property
    def look(self) -> dict[str, Any]:
        """For entities that the map draws."""
        depth = FOREGROUND if self.depth is None and self.is_on_top else self.depth
        return {"alpha": 1.0, **self.finish} | ({} if depth is None else {"layer": depth})

    @property
    def finish(self) -> dict[str, Any]:
        """What it does to a picture, as fields of a look."""
        fields = {"alpha": self.opacity, "tint": self.tint, "additive": self.additive}
        usual = {"alpha": 1, "tint": "white", "additive": False}
        return {name: value for name, value in fields.items() if value != usual[name]}

    def class_of(self, element: Element, own: str) -> tuple[str, Element]:
        """An element's own class or else its layer's, with the element that says so."""
        return (own, element) if own or self.kind is None else (self.kind.text("class"), self.kind)

    def properties_for(self, names: dict[str, Any]) -> dict[str, Element]:
        """A layer with no class may hold several types, and each takes only what it knows."""
        given = self.properties.items()
        return {n: p for n, p in given if self.kind is not None or can_set(n, p, names)}


def _bounded(parallax: float) -> float:
    return min(_MOST_PARALLAX, max(-_MOST_PARALLAX, parallax))


def _offset_of(layer: Element, remarks: Remarks) -> Point:
    # Before Tiled 0.15, an image layer's offset was its x and y.
    is_old = layer.text("type") == "imagelayer" and "offsetx" not in layer.values
    x, y = (remarks.leniently(layer.number, axis, 0.0) if is_old else 0.0 for axis in "xy")
    if x or y:
        return x, y
    return layer.number("offsetx", 0), layer.number("offsety", 0)


def _opacity_of(element: Element, remarks: Remarks) -> float:
    return min(1.0, max(0.0, remarks.leniently(element.number, "opacity", 1.0)))


def _is_additive(layer: Element, remarks: Remarks) -> bool:
    mode, is_group = str(layer.values.get("mode") or "normal"), layer.text("type") == "group"
    if mode != "normal" and (is_group or mode != "add"):
        advice = "give it to each layer" if mode == "add" else "only normal and add can be drawn"
        remarks.warn(layer.place_of("mode"), f"blend mode '{mode[:40]}' is ignored; {advice}")
    return mode == "add" and not is_group


def color_of(element: Element, key: str, remarks: Remarks) -> tuple[str | None, float]:
    """As "#rrggbb", and the alpha that Tiled writes before that."""
    try:
        color = element.color(key)
    except ContentError as error:
        remarks.warn(element.place_of(key), f"this is ignored: {error.problems[0].message}")
        return None, 1.0
    alpha = element.text(key).removeprefix("#")[:-6]
    return color, int(alpha, 16) / 255 if alpha else 1.0
