"""Tiled's figures, which hang from a corner, as shapes about a centre."""

import math
from itertools import pairwise
from typing import Any, NamedTuple

from ecsarcade.formats.elements import Element
from ecsarcade.gameplay.shape import MOST_CORNERS, SHAPE
from ecsarcade.loading.level_files.tiled.cells import FLIP_DIAGONAL, FLIP_X, FLIP_Y
from ecsarcade.loading.level_files.tiled.remarks import Remarks
from ecsarcade.loading.level_files.tiled.tilesets import Tile
from ecsarcade.maths import cos_sin, hypot
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.types import Point

Shape = dict[str, Any]
_ROUND_CORNERS = 24


class Figure(NamedTuple):
    """Its points count from its object's x and y, before the object is turned."""

    form: str  # point, box, circle, polygon or line
    points: list[Point]

    @property
    def centre(self) -> Point:
        xs, ys = zip(*self.points, strict=True)
        return (min(xs) + max(xs)) / 2, (min(ys) + max(ys)) / 2

    @property
    def size(self) -> Point:
        xs, ys = zip(*self.points, strict=True)
        return max(xs) - min(xs), max(ys) - min(ys)

    def shape(self, about: Point, source: Element) -> Shape | None:
        """The value of the `shape` component, for an entity at `about`."""
        try:
            return self._shape(about)
        except Fault as fault:
            raise source.mistake(str(fault)) from None

    @property
    def trouble(self) -> str | None:
        """Why it can be no shape, if so."""
        try:
            self._shape(self.centre)
        except Fault as fault:
            return str(fault)
        return None

    def _shape(self, about: Point) -> Shape | None:
        if self.form == "point":
            return None
        form, value = self.form, tuple((x - about[0], y - about[1]) for x, y in self.points)
        is_centred = hypot(about[0] - self.centre[0], about[1] - self.centre[1]) < 1e-6
        given: Any = value
        if form in ("box", "circle") and not is_centred:
            form = "polygon"
        elif form in ("box", "circle"):
            given = self.size if form == "box" else self.size[0] / 2
        shape: Shape = SHAPE.check({**SHAPE.defaults, form: SHAPE.fields[form].check(given)})
        return shape


def usable(figures: list[Figure], source: Element, remarks: Remarks, *, many: bool) -> list[Figure]:
    """Tiled can draw what is no shape. With `many`, one figure may become several."""
    found = []
    for figure in figures:
        corners = list(dict.fromkeys(figure.points))
        if figure.form not in ("line", "polygon"):
            found.append(figure)
        elif len(corners) < 3:
            found += [Figure("line", corners)] if len(corners) == 2 else []
        elif (trouble := figure.trouble) is None:
            found.append(figure)
        else:
            outcome, stand_ins = _stand_ins(figure, many)
            remarks.warn(source.place, f"{outcome}: {trouble}")
            found += stand_ins
    return found


def _stand_ins(polygon: Figure, many: bool) -> tuple[str, list[Figure]]:
    points = polygon.points
    if many:
        sides = [Figure("line", [a, b]) for a, b in pairwise([*points, points[0]]) if a != b]
        return "this polygon becomes a line for each side", sides
    if len(points) > MOST_CORNERS:
        kept = [points[n * len(points) // MOST_CORNERS] for n in range(MOST_CORNERS)]
        if (thinned := Figure("polygon", kept)).trouble is None:
            return "this polygon loses some corners", [thinned]
    return "this polygon becomes the box around it", [box_around([polygon])]


def box_around(figures: list[Figure]) -> Figure:
    every = Figure("polygon", [point for figure in figures for point in figure.points])
    (x, y), (width, height) = every.centre, every.size
    return box(x - width / 2, y - height / 2, width, height)


def box(left: float, top: float, width: float, height: float) -> Figure:
    right, bottom = left + width, top + height
    return Figure("box", [(left, top), (right, top), (right, bottom), (left, bottom)])


def turned(point: Point, degrees: float, pivot: Point) -> Point:
    """A point that counts from the pivot, turned about it."""
    cos, sin = cos_sin(degrees)
    x, y = point[0] * cos - point[1] * sin, point[0] * sin + point[1] * cos
    return round(pivot[0] + x, 9), round(pivot[1] + y, 9)


def points_of(item: Element) -> list[Point]:
    corners = item.children("polygon") or item.children("polyline")
    return [(corner.number("x"), corner.number("y")) for corner in corners]


def figures_of(item: Element) -> list[Figure]:
    """One figure, except that a polyline gives one for each of its segments."""
    width, height, points = item.number("width", 0), item.number("height", 0), points_of(item)
    if item.children("polygon"):
        return [Figure("polygon", points)]
    if len(points) > 1:
        return [Figure("line", points[i : i + 2]) for i in range(len(points) - 1)]
    if item.flag("point") or not (width or height):
        return [Figure("point", [(0.0, 0.0)])]
    if (item.flag("ellipse") or item.flag("capsule")) and width and height:
        form = "circle" if math.isclose(width, height, rel_tol=0.02) else "polygon"
        radii = (min(width, height) / 2,) * 2 if item.flag("capsule") else (width / 2, height / 2)
        return [Figure(form, _rounded(width, height, radii))]
    return [box(0, 0, width, height)]


def _rounded(width: float, height: float, radii: Point) -> list[Point]:
    points = []
    for index in range(_ROUND_CORNERS):
        x, y = turned((1, 0), 360 * index / _ROUND_CORNERS, (0, 0))
        points.append(
            (
                x * radii[0] + (radii[0] if x < 0 else width - radii[0]),
                y * radii[1] + (radii[1] if y < 0 else height - radii[1]),
            )
        )
    return points


def collision_figures(tile: Tile, gid: int, size: Point) -> list[Figure]:
    """The shapes drawn in Tiled's collision editor, from the centre of a tile shown at `size`."""
    group = tile.element.child("objectgroup")
    width, height = tile.size[::-1] if gid & FLIP_DIAGONAL else tile.size
    across = size[0] / width * (-1 if gid & FLIP_X else 1)
    down = size[1] / height * (-1 if gid & FLIP_Y else 1)
    figures = []
    for item in group.children("objects") if group else ():
        pivot = item.number("x", 0) - tile.size[0] / 2, item.number("y", 0) - tile.size[1] / 2
        rotation = item.number("rotation", 0)
        for form, points in figures_of(item):
            placed = [turned(point, rotation, pivot) for point in points]
            flipped = [(y, x) for x, y in placed] if gid & FLIP_DIAGONAL else placed
            is_bent = (form == "box" and rotation) or (
                form == "circle" and abs(across) != abs(down)
            )
            scaled = [(x * across, y * down) for x, y in flipped]
            if form != "point":
                figures.append(Figure("polygon" if is_bent else form, scaled))
    return figures
