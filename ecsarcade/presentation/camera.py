"""A camera that follows a kind. It only decides what is drawn; play never reads it."""

import math
from typing import Any

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import START_X, X
from ecsarcade.core.feature import Feature
from ecsarcade.core.roles import keeps
from ecsarcade.core.system import System
from ecsarcade.core.world import World
from ecsarcade.gameplay.grid.lines import GLIDE_LEFT, glide_offsets
from ecsarcade.maths import exp
from ecsarcade.schema.fields import Name, Number, Record, Vector
from ecsarcade.schema.types import Point


@keeps(presentation=["_now", "_before"])
class Camera:
    """Where the screen's top-left corner is in the level, after this tick and before it."""

    def __init__(self, world: World) -> None:
        self._world = world
        self._now: Point | None = None
        self._before: Point | None = None
        self._lag, self._share = 0.0, 1.0  # of a gap that one tick closes

    def corner(self, blend: float = 1.0) -> Point:
        setting = self._world.settings.get("camera")
        if setting is None:
            return 0.0, 0.0
        now = self._now or self._centred(setting, X)
        before = self._before or now
        return before[0] + (now[0] - before[0]) * blend, before[1] + (now[1] - before[1]) * blend

    def follow(self, setting: dict[str, Any]) -> None:
        wanted = self._wanted(setting, X)
        if wanted is None:
            self._before = self._now
            return
        self._before = before = self._now or self._centred(setting, START_X)
        if setting["lag"] != self._lag:
            self._lag = setting["lag"]
            self._share = 1 - exp(-DT / self._lag) if self._lag else 1.0
        (across, down), share = setting["dead_zone"], self._share
        gap_x, gap_y = wanted[0] - before[0], wanted[1] - before[1]
        if across or down:
            gap_x, gap_y = _beyond(gap_x, across), _beyond(gap_y, down)
        self._now = self._within_field((before[0] + gap_x * share, before[1] + gap_y * share))

    def _centred(self, setting: dict[str, Any], x_column: int) -> Point:
        return self._within_field(self._wanted(setting, x_column) or (0.0, 0.0))

    def _wanted(self, setting: dict[str, Any], x_column: int) -> Point | None:
        """The corner that puts the middle of the followed entities in the middle of the screen."""
        world = self._world
        group = world.of_kind(setting["follow"])
        if not group.count:
            return None
        cells, row = world.columns.cells, group.rows.item(0)
        if group.count == 1 and not cells[GLIDE_LEFT][row]:
            x, y = cells[x_column][row], cells[x_column + 1][row]
        else:
            data = world.columns.data
            places = data[x_column : x_column + 2, group.rows]
            xs, ys = (places + glide_offsets(data, group.rows, 1.0)).tolist()
            x, y = (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2
        (width, height), (ahead_x, ahead_y) = world.game.size, setting["offset"]
        return x - width / 2 + ahead_x, y - height / 2 + ahead_y

    def _within_field(self, corner: Point) -> Point:
        field, (width, height) = self._world.field, self._world.game.size
        return (
            _within(corner[0], field.left, field.right - width),
            _within(corner[1], field.top, field.bottom - height),
        )


def _beyond(gap: float, zone: float) -> float:
    """The part of a gap from the middle of a zone that lies outside it."""
    return math.copysign(max(0.0, abs(gap) - abs(zone) / 2), gap)


def _within(at: float, low: float, high: float) -> float:
    if high < low:  # the screen is the larger: move only as far as shows the whole field
        at, low, high = 0.0, high, low
    return low if at < low else high if at > high else at


@keeps()
class CameraSystem(System):
    name = "camera"

    def process(self) -> None:
        if setting := self.world.settings.get("camera"):
            self.world.resource(Camera).follow(setting)


_CAMERA = Record(
    {
        "follow": Name("kind", "The kind to keep in view; of several, their middle."),
        "dead_zone": Vector("It moves freely in a box this large, mid-screen.", (0, 0)),
        "lag": Number("Seconds to close two thirds of a gap.", 0, least=0),
        "offset": Vector("Looks this far past it.", (0, 0)),
    },
    "Scrolls a field that is larger than the screen.",
    None,
    shorthand="follow",
)

FEATURE = Feature("camera", settings={"camera": _CAMERA})
