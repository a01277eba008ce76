"""A frame as plain data: which pictures go where, and how each is turned, scaled and faded."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ecsarcade.core.columns import Floats, Rows
from ecsarcade.drawlist.recipes import Recipe, Rgb
from ecsarcade.drawlist.table import Table
from ecsarcade.schema.errors import Fault, Place

Rect: TypeAlias = tuple[int, int, int, int]  # left, top, width, height


MOST_INSTANCES = 1_000_000


def check_instances(count: int) -> None:
    if count > MOST_INSTANCES:
        raise Fault(
            f"past the limit of {MOST_INSTANCES:,} things drawn in one frame; "
            "zoom in, or give a camera 'shows' or a 'background'"
        )


class Source(NamedTuple):
    """What in the content a picture comes from, for errors."""

    name: str
    place: Place


class Picture(NamedTuple):
    recipe: Recipe  # it holds the tint
    frames: tuple[int, ...] | range  # the sprite's frames that an instance chooses among
    source: Source


class Catalogue:
    """Numbers the pictures that draw lists use. It only grows, so a back end can keep tables."""

    def __init__(self) -> None:
        self.pictures: list[Picture] = []
        self._numbers: dict[tuple[Recipe, tuple[int, ...] | range], int] = {}
        self._reaches = Table(1)
        #: For each picture, how many frames those before it have.
        self.first_frames: Rows = np.zeros(1, np.intp)
        #: Of all its pictures together.
        self.frame_count = 0

    @property
    def reaches(self) -> Floats:
        """Each picture's `Recipe.reach`."""
        reaches: Floats = self._reaches.data[0]
        return reaches

    def number(self, recipe: Recipe, source: Source, frames: tuple[int, ...] | range = ()) -> int:
        key = recipe, frames or (recipe.frame,)
        number = self._numbers.get(key)
        if number is None:
            number = self._numbers[key] = self._reaches.add([recipe.reach])
            if number == len(self.first_frames):
                self.first_frames = np.resize(self.first_frames, 2 * number)
            self.first_frames[number] = self.frame_count
            self.frame_count += len(key[1])
            self.pictures.append(Picture(*key, source))
        return number


@dataclass(eq=False, slots=True)
class Looks:
    """How each of some instances looks. A field that is None is the default for all of them.

    It is never changed, and is handed out again for as long as it holds.
    """

    pictures: Rows  # their numbers in the catalogue
    frames: Rows | None = None  # indices of `Picture.frames`
    turns: Floats | None = None  # degrees, clockwise
    scales: Floats | None = None  # a row for x and a row for y; a negative one flips
    alphas: Floats | None = None
    highlights: Floats | None = None
    #: Whatever the latest back end worked out from these.
    memo: Any = None

    @property
    def fields(self) -> tuple[Any, ...]:
        return self.pictures, self.frames, self.turns, self.scales, self.alphas, self.highlights

    @property
    def is_plain(self) -> bool:
        """Nothing is turned, scaled, faded or highlighted."""
        return self.turns is self.scales is self.alphas is self.highlights is None

    def of(self, members: Rows) -> "Looks":
        """Those of some of the instances."""
        fields: list[Any] = [
            each if each is None else each.take(members, -1) for each in self.fields
        ]
        return Looks(*fields)

    def same_as(self, other: "Looks") -> bool:
        for ours, theirs in zip(self.fields, other.fields, strict=True):
            if ours is not theirs and (
                ours is None or theirs is None or ours.tobytes() != theirs.tobytes()
            ):
                return False
        return True


@dataclass(eq=False, slots=True)
class Instances:
    """Pictures at places on the screen, in order of drawing."""

    looks: Looks
    places: Floats  # a row for x and a row for y
    #: For each place, its index in `looks`. None if they match one to one.
    members: Rows | None = None

    def __len__(self) -> int:
        return self.places.size // 2

    def whole(self) -> "Run":
        return Run(self, 0, self.places.shape[1])


class Run(NamedTuple):
    """A stretch of some instances. Those of one layer are a run, and others may lie between."""

    instances: Instances
    start: int
    end: int


class Fill(NamedTuple):
    """Covers a whole pass with a colour."""

    color: Rgb
    alpha: float = 1.0


Item: TypeAlias = Run | Fill


class Pass(NamedTuple):
    """What is drawn in one part of the screen, and cut to it."""

    rect: Rect
    items: list[Item]
    #: Drawn first. It is the same object for as long as it looks the same, and hides all that was
    #: there, so a back end may keep it as one picture.
    still: tuple[Item, ...] = ()


@dataclass(eq=False, slots=True)
class DrawList:
    size: tuple[int, int]
    catalogue: Catalogue
    passes: list[Pass] = field(default_factory=list)
