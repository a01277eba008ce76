"""Pictures and tables of numbers, kept on the GPU."""

from typing import NamedTuple

import moderngl
import numpy as np
from numpy.typing import NDArray

from ecsarcade.frontend.drawing.picture import Pixels
from ecsarcade.frontend.gpu.shaders import TABLE_WIDTH

_PAGE_SIDE = 2048
_LARGEST_SHARED = 512  # a picture with a longer side gets a texture of its own
_SHELF_STEP = 8


class Region(NamedTuple):
    texture: int  # its index in `Atlas.textures`
    x: int
    y: int


class Atlas:
    """Packs small pictures on the shelves of a few pages, so that a crowd takes one draw call."""

    def __init__(self, context: moderngl.Context) -> None:
        self._context = context
        self.textures = [self._texture((_PAGE_SIDE, _PAGE_SIDE))]
        self.clear()

    def clear(self) -> None:
        while len(self.textures) > 1:
            self.textures.pop().release()
        self._next_shelf = Region(0, 0, 0)
        #: By height, where the next picture goes.
        self._shelves: dict[int, Region] = {}

    def add(self, pixels: Pixels) -> Region:
        height, width = pixels.shape
        if max(width, height) > _LARGEST_SHARED:
            region = self._new_page((width, height))
        else:
            shelf = -(-height // _SHELF_STEP) * _SHELF_STEP
            if shelf not in self._shelves or self._shelves[shelf].x + width > _PAGE_SIDE:
                self._shelves[shelf] = self._new_shelf(shelf)
            region = self._shelves[shelf]
            self._shelves[shelf] = region._replace(x=region.x + width)
        area = region.x, region.y, width, height
        self.textures[region.texture].write(np.ascontiguousarray(pixels), area)
        return region

    def _new_shelf(self, height: int) -> Region:
        shelf = self._next_shelf
        if shelf.y + height > _PAGE_SIDE:
            shelf = self._new_page((_PAGE_SIDE, _PAGE_SIDE))
        self._next_shelf = shelf._replace(y=shelf.y + height)
        return shelf

    def _new_page(self, size: tuple[int, int]) -> Region:
        self.textures.append(self._texture(size))
        return Region(len(self.textures) - 1, 0, 0)

    def _texture(self, size: tuple[int, int]) -> moderngl.Texture:
        texture = self._context.texture(size, 4)
        texture.swizzle = "BGRA"
        return texture


class GpuTable:
    """A list of numbers that a shader reads by index, `depth` to a texel."""

    def __init__(self, context: moderngl.Context, depth: int) -> None:
        self._context, self._depth, self._row = context, depth, TABLE_WIDTH * depth
        self._numbers = np.zeros(self._row, np.float32)
        self._texture = self._new_texture()
        self.clear()

    def clear(self) -> None:
        self.count = self._sent = 0

    def extend(self, count: int) -> NDArray[np.float32]:
        """Room for so many more numbers, for the caller to fill at once."""
        start, self.count = self.count, self.count + count
        if self.count > len(self._numbers):
            self._numbers = np.resize(self._numbers, -(-2 * self.count // self._row) * self._row)
            self._texture.release()
            self._texture, self._sent = self._new_texture(), 0
        return self._numbers[start : self.count]

    def use(self, unit: int) -> None:
        """Send what is new, and let shaders read it."""
        if self._sent < self.count:
            first, last = self._sent // self._row, -(-self.count // self._row)
            rows = self._numbers[first * self._row : last * self._row]
            self._texture.write(rows, (0, first, TABLE_WIDTH, last - first))
            self._sent = self.count
        self._texture.use(unit)

    def _new_texture(self) -> moderngl.Texture:
        size = TABLE_WIDTH, len(self._numbers) // self._row
        return self._context.texture(size, self._depth, dtype="f4")
