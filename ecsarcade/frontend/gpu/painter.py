"""Draws a draw list as instanced quads."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple
from weakref import WeakKeyDictionary

import moderngl
import numpy as np

from ecsarcade.core.columns import Floats
from ecsarcade.drawlist.draw_list import (
    Catalogue,
    DrawList,
    Fill,
    Instances,
    Looks,
    Run,
)
from ecsarcade.drawlist.meter import BLITTING, CHOOSING, metering
from ecsarcade.drawlist.recipes import OPAQUE, WHITE, Recipe, Shape
from ecsarcade.frontend.drawing.finish import Patch
from ecsarcade.frontend.drawing.painter import COLUMNS, LONGEST_SIDE, Made, Painter, Placed, plain
from ecsarcade.frontend.drawing.picture import Image
from ecsarcade.frontend.gpu.baking import Baking
from ecsarcade.frontend.gpu.shaders import program_of
from ecsarcade.frontend.gpu.textures import Atlas, GpuTable, Region

#: This back end's own columns of `Slots.table`.
RECORD, TEXTURE = COLUMNS, COLUMNS + 1

_SPARE_PIXELS = 3_000_000
_RECORD_NUMBERS = 16
_FIELDS = 8  # of an instance, as instances.vert lists them
_NUMBERS_UNIT, _RECORDS_UNIT = 1, 2


class _Batch(NamedTuple):
    """Instances whose numbers are in the table."""

    starts: list[int]
    #: The texture of each; None if all are on the first page.
    textures: Floats | None


class GpuPainter(Painter):
    """`prepare` sends a frame's pictures and numbers to the GPU, and `submit` has it draw them."""

    nothing = Made(None, 0, 0, 0, 0, (0, 0))

    def __init__(self, context: moderngl.Context) -> None:
        super().__init__(_SPARE_PIXELS)
        self._atlas = Atlas(context)
        self._numbers, self._records = GpuTable(context, 1), GpuTable(context, 4)
        self._bakings: WeakKeyDictionary[Catalogue, Baking] = WeakKeyDictionary()
        self._batches: dict[Instances, _Batch] = {}
        program = program_of(context, "instances.vert", "instances.frag")
        program["numbers"].value, program["records"].value = _NUMBERS_UNIT, _RECORDS_UNIT
        self._starts, self._first, self._screen = (
            program[n] for n in ("starts", "first", "screen")
        )
        self._quads = context.vertex_array(program, [])
        self._fill_program = program_of(context, "picture.vert", "fill.frag")
        self._filling = context.vertex_array(self._fill_program, [])
        self.forget()

    def prepare(self, frames: Sequence[DrawList]) -> None:
        """Raises `ContentError` past a limit, or for a damaged file."""
        with metering(CHOOSING):
            placed = self.place(frames)
        with metering(BLITTING, sum(map(len, placed))):
            self._numbers.clear()
            self._batches = {instances: self._batch(each) for instances, each in placed.items()}
            self._numbers.use(_NUMBERS_UNIT)
            self._records.use(_RECORDS_UNIT)

    def submit(self, frames: Sequence[DrawList], target: moderngl.Framebuffer) -> None:
        """Draw what was just prepared, each frame over the last."""
        with metering(BLITTING):
            target.use()
            self._screen.value = target.size
            for each in (each for frame in frames for each in frame.passes):
                target.scissor = each.rect
                for item in self.items_of(each):
                    if isinstance(item, Run):
                        self._draw(self._batches[item.instances], item.start, item.end)
                    else:
                        self._fill(item)
            target.scissor = target.viewport

    def split(self, looks: Looks, catalogue: Catalogue) -> tuple[Looks, Looks]:
        if catalogue not in self._bakings:
            self._bakings[catalogue] = Baking(min(math.sqrt(self.largest_whole), LONGEST_SIDE) / 2)
        return self._bakings[catalogue].split(looks, catalogue)

    def make(self, recipe: Recipe, part: Patch | None) -> Made | Patch:
        # What is on the GPU lasts only until the store turns over.
        return self.store.get((recipe, part, self.store.turns), partial(self._made, recipe, part))

    def forget(self) -> None:
        super().forget()
        self._atlas.clear()
        self._records.clear()
        self._records.extend(_RECORD_NUMBERS)[:] = 0  # that of `nothing`

    def _made(self, recipe: Recipe, part: Patch | None) -> tuple[Made | Patch, int]:
        finish, base = recipe.finish, recipe._replace(finish=plain(recipe.finish))
        image = self.kept_image(base, part)
        if not isinstance(image, Image):
            return image, 0
        region: Region = self.store.get(
            (base, part, self.store.turns, Region), lambda: (self._atlas.add(image.pixels), 0)
        )
        height, width = image.pixels.shape
        is_soft = isinstance(recipe.subject, Shape) or finish.glow > 0
        colors = (
            *(WHITE if finish.highlight else finish.tint),
            finish.opacity,
            *finish.highlight_color,
        )
        number = self._records.count // _RECORD_NUMBERS
        self._records.extend(_RECORD_NUMBERS)[:] = (
            *(image.left, image.top, width, height),
            *(region.x, region.y, is_soft, not finish.additive),
            *(each / OPAQUE for each in (*colors, 0)),
        )
        return Made(None, image.left, image.top, width, height, (number, region.texture)), 0

    def _batch(self, placed: Placed) -> _Batch:
        (slots, chosen, places, rest), table = placed, self._numbers
        count, data, starts = len(chosen), slots.table.data, [-1] * _FIELDS
        first = table.count
        numbers = table.extend(3 * count)
        numbers[: 2 * count] = places.ravel()
        records = data[RECORD].astype(np.float32)
        records.take(chosen, None, numbers[2 * count :], "wrap")  # which needs no copy between
        starts[:3] = first, first + count, first + 2 * count
        if rest is not None:
            scales = (None, None) if rest.scales is None else rest.scales
            for field, values in enumerate((rest.turns, *scales, rest.alphas, rest.highlights), 3):
                if values is not None:
                    starts[field] = table.count
                    table.extend(count)[:] = values
        return _Batch(starts, data[TEXTURE].take(chosen) if len(self._atlas.textures) > 1 else None)

    def _draw(self, batch: _Batch, start: int, end: int) -> None:
        if start == end:
            return
        self._starts.value, textures, bounds = batch.starts, batch.textures, [start, end]
        if textures is not None:
            changes = (textures[start + 1 : end] != textures[start : end - 1]).nonzero()[0]
            bounds[1:1] = (changes + start + 1).tolist()
        for first, last in pairwise(bounds):
            self._atlas.textures[0 if textures is None else int(textures[first])].use(0)
            self._first.value = first
            self._quads.render(moderngl.TRIANGLE_STRIP, 4, instances=last - first)

    def _fill(self, fill: Fill) -> None:
        color = [part / OPAQUE * fill.alpha for part in (*fill.color, OPAQUE)]
        self._fill_program["color"].value = color
        self._filling.render(moderngl.TRIANGLE_STRIP, 4)
