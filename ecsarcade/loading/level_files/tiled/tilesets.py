"""What each tile's number stands for."""

import math
from dataclasses import dataclass, replace

from ecsarcade.formats.elements import Element
from ecsarcade.loading.level_files.tiled.cells import NUMBER_BITS
from ecsarcade.loading.level_files.tiled.files import Files
from ecsarcade.presentation.animations import Animation
from ecsarcade.presentation.sprites import InlineSprite

_MOST_STEPS = 2_000


@dataclass(frozen=True, eq=False)
class Tile:
    tileset: "Tileset"
    element: Element  # its class, properties, collision shapes and animation
    sheet: InlineSprite
    frame: int

    @property
    def size(self) -> tuple[int, int]:
        return self.sheet.sprite.size

    @property
    def kind(self) -> str:
        return self.element.text("class") or self.element.text("type")

    def animation(self) -> tuple[list["Tile"], float]:
        """The tiles that it shows, with longer ones repeated, and how many a second."""
        frames = self.element.children("animation")[:_MOST_STEPS]
        times = [max(1, round(frame.number("duration"))) for frame in frames]
        step = max(math.gcd(*times), math.ceil(sum(times) / _MOST_STEPS), 1)
        shown = [self.tileset.tile(frame.whole("tileid"), frame) for frame in frames]
        repeats = [max(1, round(time / step)) for time in times]
        return [t for t, n in zip(shown, repeats, strict=True) for _ in range(n)], 1000 / step

    def look(self) -> dict[str, object]:
        """Draws an entity as this tile. A sprite has one picture, so only a sheet can animate."""
        tiles, fps = self.animation()
        if not tiles or any(tile.sheet is not self.sheet for tile in tiles):
            return {"sprite": self.sheet, "frame": float(self.frame)}
        animated = InlineSprite(f"{self.sheet}_{self.frame}")
        frames = tuple(tile.frame for tile in tiles)
        animated.sprite = replace(self.sheet.sprite, default=Animation(frames, fps, True))
        return {"sprite": animated}


class Tileset:
    """Its pictures are opened only when one of its tiles is used."""

    def __init__(self, element: Element, files: Files) -> None:
        self.element, self._files = element, files
        self._described = _described_tiles(element)
        self._tiles: dict[int, Tile] = {}
        self._sheet: InlineSprite | None = None
        offset = element.child("tileoffset") or Element(element.place)
        self.offset = offset.number("x", 0), offset.number("y", 0)

    def tile(self, number: int, user: Element) -> Tile:
        if number not in self._tiles:
            described = self._described.get(number) or Element(self.element.place)
            sheet: InlineSprite | None
            if "image" in self.element.values:
                sheet, frame = self._whole_sheet(), number
            else:
                sheet, frame = self._own_picture(described) if described.values else None, 0
            if sheet is None or frame >= sheet.sprite.count:
                name = self.element.text("name")[:60]
                raise user.mistake(f"tileset '{name}' has no tile {number}, which is used here")
            self._tiles[number] = Tile(self, described, sheet, frame)
        return self._tiles[number]

    def _whole_sheet(self) -> InlineSprite:
        if self._sheet is None:
            element = self.element
            size = [element.whole(side, least=1) for side in ("tilewidth", "tileheight")]
            margin, spacing = element.whole("margin", 0), element.whole("spacing", 0)
            self._sheet = self._files.sprite(element, size=size, margin=margin, spacing=spacing)
        return self._sheet

    def _own_picture(self, tile: Element) -> InlineSprite:
        if not tile.whole("width", 0):
            return self._files.sprite(tile)
        region = [tile.whole(key, 0) for key in ("x", "y", "width", "height")]
        return self._files.sprite(tile, region=region)


def _described_tiles(tileset: Element) -> dict[int, Element]:
    by_number = tileset.values.get("tiles")
    if isinstance(by_number, Element):  # as Tiled wrote them before 1.2
        tiles = by_number.values.items()
        return {int(n): t for n, t in tiles if n.isdecimal() and len(n) < 9 and type(t) is Element}
    return {tile.whole("id"): tile for tile in tileset.children("tiles")}


class Tilesets:
    """Those of a map or a template, each from its first number."""

    def __init__(self, references: list[Element], files: Files) -> None:
        self._by_first: dict[int, Tileset] = {}
        self._tiles: dict[int, Tile] = {}
        loaded: dict[int, Tileset] = {}
        for each in references:
            element = files.named(each, "source", "tileset") if "source" in each.values else each
            if id(element) not in loaded:
                loaded[id(element)] = Tileset(element, files)
            self._by_first[each.whole("firstgid", least=1, most=NUMBER_BITS)] = loaded[id(element)]

    def tile(self, gid: int, user: Element) -> Tile:
        number = gid & NUMBER_BITS
        if number not in self._tiles:
            first = max((first for first in self._by_first if first <= number), default=None)
            if first is None:
                raise user.mistake(f"tile {number} is used here, and no tileset holds it")
            self._tiles[number] = self._by_first[first].tile(number - first, user)
        return self._tiles[number]
