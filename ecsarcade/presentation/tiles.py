"""A grid of sprite frames, for backgrounds."""

import re
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ecsarcade.formats.pixel_rows import placed_lines
from ecsarcade.presentation.animations import Animation
from ecsarcade.presentation.sprites import Sprite, SpriteName, find_sprite
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Fault, Place
from ecsarcade.schema.fields import ListOf, MapOf, Number, Record, Text, Vector
from ecsarcade.schema.nodes import Map, Node, Scalar
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import Point
from ecsarcade.schema.values import INVALID, Value, constant

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1, 2, 4
FLIP_BITS = 3
_FLIPS = {"h": FLIP_X, "v": FLIP_Y, "d": FLIP_DIAGONAL}
_CELL = re.compile(r"([0-9]{1,8})([hvd]{0,3})")


class Slot(NamedTuple):
    """The box that a tile's picture is fitted to, before any flip."""

    size: Point
    offset: Point = (0.0, 0.0)  # in the picture's own pixels
    keeps_aspect: bool = False

    def fit(self, picture: Point) -> tuple[Point, Point]:
        """The size that a picture is drawn at, and how far its middle is from the box's."""
        size, across, down = self.size, self.size[0] / picture[0], self.size[1] / picture[1]
        if self.keeps_aspect:
            across = down = min(across, down)
            size = picture[0] * across, picture[1] * down
        return size, (self.offset[0] * across, self.offset[1] * down)


@dataclass(frozen=True, eq=False)
class TileGrid:
    sheets: tuple[Sprite, ...]
    cell: tuple[float, float]
    codes: NDArray[np.int32]  # a tile's number, shifted left past its flips; 0 is empty
    animations: dict[int, Animation]  # by number; their frames are numbers too
    #: By number, for every tile in use. If it is empty, each is drawn at its own size.
    slots: dict[int, Slot] = field(default_factory=dict)
    #: Tiles are drawn row by row, in these directions.
    rightward: bool = True
    downward: bool = True

    def frame(self, number: int) -> tuple[Sprite, int]:
        for sheet in self.sheets:
            if number <= sheet.count:
                break
            number -= sheet.count
        return sheet, number - 1


def _cell_size(size: tuple[float, float]) -> tuple[float, float]:
    if not 1 <= min(size) <= max(size) <= limits.FIELD_SIDE:
        raise Fault(f"a cell's width and height are from 1 to {limits.FIELD_SIDE:,}")
    return size


_NUMBER = Number(least=1, whole=True)
_FIELDS = {
    "sheets": ListOf(SpriteName(), "Tiles are numbered from 1 through their frames.", single=True),
    "cell": Vector("A cell's size. That of the first sheet's frames.", None).then(_cell_size),
    "rows": Text("A number a cell; 0 or '.' is empty. h, v or d after it flips the tile."),
    "animations": MapOf(
        Record(
            {
                "frames": ListOf(_NUMBER, "The tiles that it shows in turn."),
                "fps": Number("Frames a second.", 10, least=0, most=1000),
            },
            shorthand="frames",
        ),
        "Tiles that change, by number.",
        {},
        key=_NUMBER,
    ),
}


class Tiles(Record):
    """Gives a `TileGrid`."""

    def __init__(self, doc: str) -> None:
        super().__init__(_FIELDS, doc, None)

    def read(self, node: Node, scope: Scope) -> Value:
        value = super().read(node, scope)
        if not value.constant:
            return value
        assert isinstance(node, Map)
        given, rows = value.fixed, node.values["rows"]
        assert isinstance(rows, Scalar)
        found = [find_sprite(scope.vocabulary.sections, name) for name in given["sheets"]]
        if not found:
            raise Fault("'sheets' is empty; name a sprite there")
        sheets = tuple(filter(None, found))
        if len(sheets) < len(found):
            return INVALID
        count = sum(sheet.count for sheet in sheets)
        animations = {}
        for key, written in given["animations"].items():
            frames = tuple(map(int, written["frames"]))
            if not key.isdecimal() or not frames or max(frames) > count:
                message = f"tile {key} needs frames, each a tile from 1 to {count}"
                raise ContentError.at(node.values["animations"].place, message)
            animations[int(key)] = Animation(frames, written["fps"], True)
        width, height = (max(1, side) for side in sheets[0].scaled_size)
        return constant(
            TileGrid(sheets, given["cell"] or (width, height), _codes(rows, count), animations)
        )


def _codes(block: Scalar, count: int) -> NDArray[np.int32]:
    lines = [(line.replace(",", " ").split(), place) for line, place in placed_lines(block)]
    width = max(len(words) for words, _ in lines)
    if max(width, 1) * len(lines) > limits.MAP_CELLS:
        raise ContentError.at(block.place, f"past the map size limit of {limits.MAP_CELLS:,} cells")
    codes, known = np.zeros((len(lines), width), np.int32), {".": 0}
    for row, (words, place) in zip(codes, lines, strict=True):
        for word in sorted(set(words).difference(known)):
            known[word] = _code(word, count, place)
        row[: len(words)] = [known[word] for word in words]
    return codes


def _code(word: str, count: int, place: Place) -> int:
    match = _CELL.fullmatch(word)
    if match is None or int(match[1]) > count:
        message = f"'{word[:20]}' is not a tile; write '.' or a number from 1 to {count}"
        raise ContentError.at(place, f"{message}, with spaces between cells")
    number = int(match[1])
    return number and number << FLIP_BITS | sum(_FLIPS[letter] for letter in set(match[2]))
