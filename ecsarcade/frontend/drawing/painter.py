"""What the two back ends share: finding or making each instance's picture, within the limits."""

import itertools
from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from ecsarcade.core.columns import Floats, Rows
from ecsarcade.drawlist.draw_list import (
    Catalogue,
    DrawList,
    Instances,
    Item,
    Looks,
    Pass,
    Rect,
    Run,
    Source,
)
from ecsarcade.drawlist.meter import PICTURES, TEXT, metering
from ecsarcade.drawlist.recipes import WHITE, Finish, Label, Recipe, TileBlock
from ecsarcade.drawlist.table import Table
from ecsarcade.frontend.drawing.art import Art
from ecsarcade.frontend.drawing.finish import Patch, finished, patch_of, samples_for
from ecsarcade.frontend.drawing.picture import Image
from ecsarcade.frontend.drawing.store import PictureStore, StoreFullError
from ecsarcade.frontend.drawing.subjects import art_of
from ecsarcade.frontend.drawing.variants import Keys, SlotIndex, keys_of, recipe_of
from ecsarcade.schema.errors import ContentError, Fault

OVERDRAW_PIXELS = 250_000_000
LONGEST_SIDE = 8192
# What making a picture costs, in pixels of plain painting.
_ANY_PICTURE, _A_CHARACTER, _GLOWING_PIXEL = 4000, 200, 8

#: The first columns of `Slots.table`. A back end's own follow them.
LEFT, TOP, WIDTH, HEIGHT, AREA, IS_HUGE, COLUMNS = range(7)
_tokens = itertools.count()


class Slots:
    """The pictures that have been made for one catalogue since the store last turned over."""

    def __init__(self, columns: int) -> None:
        self.token = next(_tokens)
        self.index, self.table = SlotIndex(), Table(columns)
        self.pictures = np.empty(1, object)
        #: The first two of the back end's own numbers, once for each sort of picture that it has.
        self.sorts: set[tuple[float, ...]] = set()
        self.largest = 0.0
        #: Those that are too large to make whole, by slot; and the slots of their parts.
        self.huge: dict[int, Patch] = {}
        self.parts: dict[tuple[int, Patch], int] = {}
        self.table.add([0] * columns)  # so that 0 can stand for no slot

    def add(self, made: "Made", is_huge: bool = False) -> int:
        picture, left, top, width, height, numbers = made
        self.largest = max(self.largest, width * height)
        slot = self.table.add((left, top, width, height, width * height, is_huge, *numbers))
        if slot == len(self.pictures):
            self.pictures = np.resize(self.pictures, self.table.data.shape[1])
        self.pictures[slot] = picture
        self.sorts.add(numbers[:2])
        return slot


class Made(NamedTuple):
    """A back end's picture, and its numbers for `Slots.table`."""

    picture: Any
    left: float
    top: float
    width: int
    height: int
    numbers: tuple[float, ...] = ()


class Placed(NamedTuple):
    """Instances whose pictures are ready."""

    slots: Slots
    chosen: Rows  # each one's slot
    places: Floats
    #: What is still to be done to each as it is drawn.
    rest: Looks | None


class _Memo:
    """What a back end has worked out from some looks."""

    __slots__ = ("baked", "chosen", "keys", "rest", "token")

    def __init__(self, token: int, keys: Keys, baked: Looks | None, rest: Looks | None) -> None:
        self.token, self.keys, self.rest = token, keys, rest
        #: None for the looks themselves, which hold this: a cycle would wait for the collector.
        self.baked = baked
        self.chosen: Rows | None = None


class Painter:
    """A back end writes `split`, `make` and the drawing itself."""

    #: A picture with no pixels.
    nothing: Made

    def __init__(self, spare_pixels: int) -> None:
        self.store = PictureStore(spare_pixels)
        self._slots: WeakKeyDictionary[Catalogue, Slots] = WeakKeyDictionary()
        self._turns = 0
        self.largest_whole = 0

    def split(self, looks: Looks, catalogue: Catalogue) -> tuple[Looks, Looks | None]:
        """Of looks that are not plain: what goes into the pictures, and what is done later."""
        raise NotImplementedError

    def make(self, recipe: Recipe, part: Patch | None) -> Made | Patch:
        """The picture, or a part of it; or, if it is too large for that, its whole patch."""
        raise NotImplementedError

    def items_of(self, each: Pass) -> Sequence[Item]:
        return (*each.still, *each.items)

    def forget(self) -> None:
        """The store has turned over."""
        self._slots.clear()

    def place(self, frames: Sequence[DrawList]) -> dict[Instances, Placed]:
        """Have every picture ready. Raises `ContentError` past a limit, or for a damaged file."""
        width, height = frames[0].size
        self.largest_whole = 2 * (width + 256) * (height + 256)
        self.store.begin_frame(frames[0].size)
        try:
            return self._place_all(frames, may_turn=True)
        except StoreFullError:
            self.store.turn_over()
            return self._place_all(frames, may_turn=False)

    def image(self, recipe: Recipe, part: Patch | None) -> Image | Patch:
        """Paint it afresh. Opacity is left to the back end, and so is tint with no highlight."""
        subject, finish = recipe.subject, recipe.finish
        is_text = isinstance(subject, Label)
        with metering(TEXT if is_text else PICTURES, is_text):
            self.store.spend(_ANY_PICTURE + _source_cost(recipe))
            art: Art = art_of(recipe)
            patch = part or patch_of(art, finish.glow)
            area = patch.width * patch.height
            if part is None and (area > self.largest_whole or max(patch[2:]) > LONGEST_SIDE):
                return patch
            samples = samples_for(recipe)
            self.store.spend(area * (samples * samples + _GLOWING_PIXEL * bool(finish.glow)))
            image = finished(art, patch, finish, samples)
            return image._replace(left=0, top=0) if part else image  # a part is put by its corner

    def kept_image(self, recipe: Recipe, part: Patch | None) -> Image | Patch:
        def paint() -> tuple[Image | Patch, int]:
            image = self.image(recipe, part)
            return image, image.pixels.size if isinstance(image, Image) else 0

        return self.store.get((recipe, part), paint)

    def _place_all(self, frames: Sequence[DrawList], may_turn: bool) -> dict[Instances, Placed]:
        if self._turns != self.store.turns:
            self._turns = self.store.turns
            self.forget()
        placed: dict[Instances, Placed] = {}
        seen, at_most = [], 0.0
        for frame in frames:
            catalogue = frame.catalogue
            if (slots := self._slots.get(catalogue)) is None:
                slots = self._slots[catalogue] = Slots(COLUMNS + len(self.nothing.numbers))
            for each in frame.passes:
                for item in self.items_of(each):
                    if not isinstance(item, Run):
                        at_most += each.rect[2] * each.rect[3]
                    elif (instances := item.instances) not in placed:
                        found = self._place(instances, slots, catalogue, each.rect, may_turn)
                        placed[instances] = found
                        at_most += _area_at_most(found)
                        seen.append((instances, found, catalogue, each.rect))
        if at_most > OVERDRAW_PIXELS:
            _check_overdraw(seen)
        return placed

    def _place(
        self, instances: Instances, slots: Slots, catalogue: Catalogue, rect: Rect, may_turn: bool
    ) -> Placed:
        looks, members, places = instances.looks, instances.members, instances.places
        memo: _Memo | None = looks.memo
        if memo is None or memo.token != slots.token:
            baked, rest = (looks, None) if looks.is_plain else self.split(looks, catalogue)
            keys = keys_of(baked, catalogue)
            memo = looks.memo = _Memo(slots.token, keys, None if baked is looks else baked, rest)
        chosen, rest = memo.chosen if members is None else None, memo.rest
        if chosen is None or slots.huge:
            add = partial(self._add_for, slots, catalogue, memo.baked or looks, members, may_turn)
            if members is not None:
                chosen = slots.index.find(memo.keys.take(members), add)
                rest = rest and rest.of(members)
            elif chosen is None:
                chosen = memo.chosen = slots.index.find(memo.keys, add)
            if slots.huge:
                chosen, places = _parts_in_view(slots, chosen, places, rect, add)
        return Placed(slots, chosen, places, rest)

    def _add_for(
        self,
        slots: Slots,
        catalogue: Catalogue,
        baked: Looks,
        members: Rows | None,
        may_turn: bool,
        index: int,
        part: Patch | None = None,
    ) -> int:
        """Make the picture of one instance, or a part of it. Gives its slot."""
        index = index if members is None else members.item(index)
        try:
            return self._add(slots, recipe_of(baked, index, catalogue), part)
        except Fault as fault:
            if may_turn and isinstance(fault, StoreFullError):
                raise
            name, place = catalogue.pictures[baked.pictures.item(index)].source
            raise ContentError.at(place, f"drawing {name}: {fault}") from None

    def _add(self, slots: Slots, recipe: Recipe, part: Patch | None) -> int:
        with metering(PICTURES, 1):
            made = self.make(recipe, part)
        if isinstance(made, Patch):
            slots.huge[slots.table.count] = made
            return slots.add(self.nothing, is_huge=True)
        return slots.add(made)


def _parts_in_view(
    slots: Slots, chosen: Rows, places: Floats, rect: Rect, add: Callable[[int, Patch], int]
) -> tuple[Rows, Floats]:
    """Each picture that is too large to make whole gives way to the part of it that shows."""
    huge = slots.table.data[IS_HUGE].take(chosen).nonzero()[0]
    if len(huge):
        chosen, places = chosen.copy(), places.copy()
    for index in huge.tolist():
        slot, (x, y) = chosen.item(index), places[:, index].tolist()
        if part := slots.huge[slot].seen(x - rect[0], y - rect[1], rect[2:]):
            if (slot, part) not in slots.parts:
                slots.parts[slot, part] = add(index, part)
            chosen[index] = slots.parts[slot, part]
            places[:, index] = x + part.left, y + part.top  # both may be vast
        else:
            places[:, index] = 0
    return chosen, places


def plain(finish: Finish) -> Finish:
    """Without what a back end does to a finished image: tint, opacity and adding light."""
    if finish.highlight:
        return finish._replace(additive=False, opacity=Finish().opacity)
    return Finish(WHITE, glow=finish.glow)


def _source_cost(recipe: Recipe) -> float:
    """What is painted at full size first, however small the picture is."""
    subject = recipe.subject
    if isinstance(subject, Label):
        return len(subject.text) * _A_CHARACTER + min(
            len(subject.text) * subject.style.size**2, 4e6
        )
    if isinstance(subject, TileBlock):
        return subject.columns * subject.grid.cell[0] * subject.rows * subject.grid.cell[1]
    return 0


def _area_at_most(placed: Placed) -> float:
    slots, chosen, _, rest = placed
    if rest is not None and rest.scales is not None:
        return float(slots.table.data[AREA].take(chosen) @ np.abs(rest.scales[0] * rest.scales[1]))
    quick = len(chosen) * slots.largest
    return quick if quick < OVERDRAW_PIXELS / 16 else slots.table.data[AREA].take(chosen).sum()


def _check_overdraw(seen: list[tuple[Instances, Placed, Catalogue, Rect]]) -> None:
    """Count the pixels that pictures cover, and past the limit blame the one that covers most."""
    covered: Counter[Source] = Counter()
    for instances, (slots, chosen, places, rest), catalogue, rect in seen:
        boxes = slots.table.data[: HEIGHT + 1].take(chosen, axis=1)
        scales = 1 if rest is None or rest.scales is None else rest.scales
        ends = places + boxes[:2] * scales, places + (boxes[:2] + boxes[2:]) * scales
        corner = np.array(rect[:2])[:, None]
        first, last = (each.clip(corner, corner + np.array(rect[2:])[:, None]) for each in ends)
        pictures, members = instances.looks.pictures, instances.members
        pictures = pictures if members is None else pictures.take(members)
        areas = np.bincount(pictures, np.abs(last - first).prod(axis=0), minlength=1)
        for picture in areas.nonzero()[0].tolist():
            covered[catalogue.pictures[picture].source] += int(areas[picture])
    if covered.total() > OVERDRAW_PIXELS:
        (((name, place), _),) = covered.most_common(1)
        raise ContentError.at(
            place,
            f"drawing {name}: past the limit of {OVERDRAW_PIXELS:,} pixels drawn in one frame; "
            "show fewer large things on top of each other",
        )
