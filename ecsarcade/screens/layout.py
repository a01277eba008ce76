"""Finds the entity that a direction or the mouse leads to."""

from collections.abc import Sequence

from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH
from ecsarcade.core.entity import Entity
from ecsarcade.maths import hypot
from ecsarcade.schema.types import Point

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}
_ASIDE_COSTS = 3  # so that a step keeps to its row or column


def neighbour(points: Sequence[Point], start: int, direction: str) -> int:
    """The nearest point that way. With none, it wraps round to the farthest the other way."""
    (dx, dy), (x, y) = DIRECTIONS[direction], points[start]
    ahead, behind = [], []
    for index, (px, py) in enumerate(points):
        along, aside = (px - x) * dx + (py - y) * dy, abs((px - x) * dy + (py - y) * dx)
        if along >= 1:
            ahead.append((along + _ASIDE_COSTS * aside, index))
        elif along <= -1:
            behind.append((along + _ASIDE_COSTS * aside, index))
    return min(ahead or behind, default=(0, start))[1]


def under(entities: Sequence[Entity], point: Point) -> int | None:
    """The nearest of those whose shape or text is at a point."""
    hits = [
        (hypot(e.position[0] - point[0], e.position[1] - point[1]), i)
        for i, e in enumerate(entities)
        if _covers(e, point)
    ]
    return min(hits)[1] if hits else None


def _covers(entity: Entity, point: Point) -> bool:
    (x, y), look = entity.position, entity.parts.get("look")
    width, height = (2 * entity.cells[half][entity.row] for half in (HALF_WIDTH, HALF_HEIGHT))
    if not width and look and look["text"]:
        lines, size = look["text"].split("\n"), look["size"]
        width = size * max(map(len, lines)) * (0.75 if look["font"] == "small" else 1)
        x += {"left": width / 2, "right": -width / 2}.get(look["align"], 0)
        width, height = width + size, size * (1.5 * len(lines) + 0.5)
    return abs(point[0] - x) <= (width or 32) / 2 and abs(point[1] - y) <= (height or 32) / 2
