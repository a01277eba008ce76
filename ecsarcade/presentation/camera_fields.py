"""How content describes its cameras."""

from dataclasses import dataclass
from typing import Any, TypeAlias

from ecsarcade.core.feature import Feature
from ecsarcade.core.world import World
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Color, KindOrBoard, ListOf, Name, Number, Record, Vector
from ecsarcade.schema.nodes import Node
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.translator import without_random
from ecsarcade.schema.values import INVALID, Frame, Value, constant

Camera: TypeAlias = dict[str, Any]

MOST_CAMERAS = 8
_LEAST_ZOOM, _MOST_ZOOM = 0.001, 100


@dataclass(frozen=True, eq=False)
class _ChangingZoom:
    value: Value


class _Zoom(Number):
    """Other settings are worked out as the level starts; this one is kept for each tick."""

    def parse(self, node: Node, scope: Scope) -> Value:
        value = Number().parse(node, without_random(scope))
        if value is INVALID:
            return value
        if value.constant:
            return super().parse(node, scope)
        scope.vocabulary.catalogue.append(zoom := _ChangingZoom(value))
        return constant(zoom)


def zoom_of(world: World, camera: Camera) -> float:
    """One that changes is clamped, so that an easing may overshoot."""
    zoom: float | _ChangingZoom = camera["zoom"]
    if isinstance(zoom, _ChangingZoom):
        return float(max(_LEAST_ZOOM, min(zoom.value.get(Frame(world)), _MOST_ZOOM)))
    return zoom


def _rectangle(numbers: tuple[float, ...]) -> tuple[int, ...]:
    if len(numbers) != 4:
        raise Fault(f"a view is [left, top, width, height], and this has {len(numbers)} numbers")
    if min(numbers[2:]) < 1:
        raise Fault("a view is [left, top, width, height], at least 1 pixel wide and high")
    return tuple(map(round, numbers))


def _one_aim(camera: Camera) -> Camera:
    if camera["follow"] is None and camera["seat"] is not None:
        raise Fault("'seat' picks among those that the camera follows; add 'follow', with a kind")
    return camera


def _not_too_many(cameras: tuple[Camera, ...]) -> tuple[Camera, ...]:
    if len(cameras) > MOST_CAMERAS:
        raise Fault(f"past the limit of {MOST_CAMERAS} cameras")
    return cameras


_CAMERA = Record(
    {
        "follow": Name("kind", "The kind to keep in view; of several, their middle.", None),
        "seat": Number("Only those of this seat.", None, least=1, most=limits.SEATS, whole=True),
        "at": Vector("The point that it looks at until there is something to follow.", None),
        "dead_zone": Vector("It moves freely in a box this large, mid-view.", (0, 0)),
        "lag": Number("Seconds to close two thirds of a gap.", 0, least=0),
        "offset": Vector("Looks this far past it.", (0, 0)),
        "zoom": _Zoom(
            "Screen pixels to one of the level's. It is worked out at each tick.",
            1,
            least=_LEAST_ZOOM,
            most=_MOST_ZOOM,
        ),
        "view": ListOf(
            Number(least=0, most=limits.WINDOW_SIDE),
            "Its part of the screen: [left, top, width, height]. All of it by default.",
            None,
        ).then(_rectangle),
        "shows": ListOf(
            KindOrBoard(), "Only these kinds and boards, and no particles.", None, single=True
        ),
        "background": Color("A colour in place of the level's background.", None),
    },
    "Scrolls a field that is larger than the screen.",
    None,
    shorthand="follow",
).then(_one_aim)

#: What a level with no camera is seen through.
FIXED_CAMERA: Camera = dict(_CAMERA.defaults)

FEATURE = Feature(
    "camera",
    settings={
        "camera": _CAMERA,
        "cameras": ListOf(
            _CAMERA, "Several cameras, each drawn over the last.", None, single=True
        ).then(_not_too_many),
    },
)
