"""A grid mover's line as one body: a piece for each cell, and discs at the gliding ends."""

from typing import Any

import numpy as np

from ecsarcade.core.columns import POSITION, RESTING_HEADING, Floats, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.drawlist.draw_list import Catalogue, Instances, Looks, Source
from ecsarcade.drawlist.recipes import Coat, Recipe, RibbonPiece
from ecsarcade.drawlist.view import View
from ecsarcade.gameplay.grid.cells import WAY_VECTORS, WAYS, Grid, ways_of
from ecsarcade.gameplay.grid.lines import GLIDE, Lines, glide_left
from ecsarcade.schema.colors import rgb

_NECK = 2  # cells at the front that are drawn with discs
_DISC_GAP = 2  # pixels
_TIP = 0.3  # of the full width
_WIDTHS = 64  # at most so many discs of each coat, from nothing to the full width


class Pieces:
    """The numbers of one ribbon's pictures."""

    def __init__(self, catalogue: Catalogue, coats: tuple[Coat, ...], side: int, source: Source):
        def number(piece: RibbonPiece) -> int:
            return catalogue.number(Recipe(piece), source)

        def disc(coat: Coat, share: float) -> int:
            radius = round(2 * (coat.radius * share - coat.inset)) / 2
            coats = (Coat(coat.color, radius),)
            return number(RibbonPiece(coats, 2 * int(radius + 0.5))) if radius > 0 else -1

        shares = np.linspace(0, 1, _WIDTHS + 1).tolist()
        self.discs = np.array([[disc(coat, share) for share in shares] for coat in coats], np.intp)
        self.shifts = np.array([[coat.shift] for coat in coats], np.float64)
        arms = [(WAYS[out], WAYS[(into + 2) % 4]) for out in range(4) for into in range(4)]
        #: By the way out times 4, plus the way in.
        self.cells = np.array([number(RibbonPiece(coats, side, each)) for each in arms], np.intp)


class Ribbons:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self._pieces: dict[tuple[Any, ...], Pieces] = {}

    def seen_in(self, world: World, mover: Entity, view: View) -> Instances:
        data, side = world.columns.data, world.resource(Grid).side
        ribbon, rows = mover.parts["ribbon"], world.resource(Lines).drawn_rows(mover)
        ends = rows[[0, -1]]
        is_gliding = data[GLIDE].take(ends, axis=1).any(axis=0)
        front, rear = (glide_left(data, ends, view.blend) * is_gliding).tolist()
        cells = data[POSITION].take(rows, axis=1)
        is_new_cell = np.append(True, (cells[:, 1:] != cells[:, :-1]).any(axis=0))
        cells, ways = cells[:, is_new_cell], ways_of(data[RESTING_HEADING].take(rows[is_new_cell]))
        last, pieces = len(ways) - 1, self._pieces_of(mover, side)
        taper = min(ribbon["taper"], last)
        # Distances along the body count cells back from the mover's.
        end, last_piece = last + rear, int(last - taper - 1)
        spans = [(front, _NECK), (last_piece, end)] if last_piece >= _NECK else [(front, end)]
        along = np.concatenate([_spaced(*span, side) for span in spans])
        shares = np.interp(end - along, [0, taper], [_TIP, 1]) if taper else np.ones(len(along))
        pictures = pieces.discs.take((shares * _WIDTHS + 0.5).astype(np.intp), axis=1).ravel()
        places = (_points(along, cells, ways, side)[:, None] + pieces.shifts).reshape(2, -1)
        if last_piece >= _NECK:
            joints = ways[_NECK - 1 : last_piece] * 4 + ways[_NECK : last_piece + 1]
            pictures = np.concatenate([pictures, pieces.cells.take(joints)])
            places = np.concatenate([places, cells[:, _NECK : last_piece + 1]], axis=1)
        scales = view.seamless_scales(round(side), round(side), len(pictures))
        seen = view.visible(view.project(places), lambda: 2 * side * view.zoom + 2, pictures >= 0)
        return Instances(Looks(pictures, scales=scales), *seen)

    def _pieces_of(self, mover: Entity, side: float) -> Pieces:
        ribbon, prefab = mover.parts["ribbon"], mover.prefab
        key = side, *ribbon.values()
        if key not in self._pieces:
            source = Source(f"'{prefab.name}'", prefab.place)
            self._pieces[key] = Pieces(self._catalogue, _coats(ribbon, side), round(side), source)
        return self._pieces[key]


def _coats(ribbon: dict[str, Any], side: float) -> tuple[Coat, ...]:
    radius, rim = round(ribbon["width"] * side / 2), max(1, round(side / 14))
    coats = [
        ("shadow", radius, max(0, min(2 * rim, int(side / 2 - radius))), 0),
        ("outline", radius, 0, 0),
        ("color", radius, 0, rim if ribbon["outline"] else 0),
        ("shine", radius / 2, 0, 0),
    ]
    return tuple(Coat(rgb(ribbon[name]), *rest) for name, *rest in coats if ribbon[name])


def _spaced(start: float, end: float, side: float) -> Floats:
    gaps = int(abs(end - start) * min(side / _DISC_GAP, 32)) + 1
    return start + np.arange(gaps + 1) * ((end - start) / gaps)


def _points(along: Floats, places: Floats, ways: Rows, side: float) -> Floats:
    """Measured from the nearest cell, so that a body that wraps is in two pieces."""
    nearest = np.minimum(np.maximum(np.rint(along).astype(np.intp), 0), len(ways) - 1)
    ahead = nearest - along
    way = ways.take(nearest - (ahead > 0), mode="clip")
    points: Floats = places.take(nearest, axis=1) + WAY_VECTORS.take(way, axis=1) * ahead * side
    return points
