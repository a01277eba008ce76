"""What each tile's number stands for."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

from ecsarcade import revisions
from ecsarcade.formats.elements import Element
from ecsarcade.loading.level_files.tiled.cells import NUMBER_BITS
from ecsarcade.loading.level_files.tiled.files import Files
from ecsarcade.presentation.animations import Animation
from ecsarcade.presentation.sprites import Flipbook, InlineSprite
from ecsarcade.presentation.tiles import Slot
from ecsarcade.schema.types import Point

MOST_FRAMES = 2_000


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

    def slot(self, size: Point) -> Slot:
        return Slot(size, self.tileset.offset, self.tileset.keeps_aspect)

    def slot_in(self, cell: Point) -> Slot:
        """In a tile layer."""
        return self.slot(
            cell if self.tileset.fills_cell else (self.size[0] + 0.0, self.size[1] + 0.0)
        )

    @cached_property
    def animation(self) -> tuple[list["Tile"], Animation]:
        """The tiles that it shows in turn, if any, and their timing."""
        shown: list[Tile] = []
        times: list[float] = []
        for frame in self.element.children("animation"):
            number, trouble = frame.whole("tileid"), "this frame is left out: "
            if len(shown) == MOST_FRAMES:
                trouble += f"an animation has up to {MOST_FRAMES:,}"
                self.tileset.remarks.warn(frame.place, trouble, 1)
            elif tile := self.tileset.find(number):
                shown.append(tile)
                times.append(max(0, frame.number("duration", 0, most=2**31)))
                if not times[-1]:
                    break  # Tiled stays on a frame with no duration
            else:
                self.tileset.remarks.warn(frame.place, trouble + self.tileset.lacks(number))
        loops, times = all(times), [time or times[0] or 1 for time in times]
        ends = tuple(end / 1000 for end in accumulate(times)) if len(set(times)) > 1 else ()
        fps = 1000 * len(times) / (sum(times) or 1)
        return shown, Animation(range(len(shown)), fps, loops, ends)

    @cached_property
    def look(self) -> dict[str, object]:
        """Draws an entity as this tile."""
        tiles, timing = self.animation
        if not tiles:
            return {"sprite": self.sheet, "frame": float(self.frame)}
        animated, sprite = InlineSprite(f"{self.sheet}_{self.frame}"), self.sheet.sprite
        if all(tile.sheet is self.sheet for tile in tiles):
            frames = tuple(tile.frame for tile in tiles)
            animated.sprite = replace(sprite, default=timing._replace(frames=frames))
            return {"sprite": animated}
        slot = self.slot(self.size)
        if any(slot.fit(tile.size) != slot.fit(self.size) for tile in tiles):
            message = "on an entity, frames of another size just fill this tile's box"
            self.tileset.remarks.warn(self.element.place, message)
        pages = tuple((tile.sheet.sprite, tile.frame) for tile in tiles)
        animated.sprite = replace(
            Flipbook(**vars(sprite), pages=pages), count=len(pages), default=timing
        )
        return {"sprite": animated}


class Tileset:
    """Its pictures are opened only when one of its tiles is used."""

    def __init__(self, element: Element, files: Files) -> None:
        self.element, self._files, self.remarks = element, files, files.remarks
        self._described = _described_tiles(element)
        self._tiles: dict[int, Tile] = {}
        offset = element.child("tileoffset") or Element(element.place)
        self.offset = offset.number("x", 0), offset.number("y", 0)
        settings = element.values if revisions.reads_maps_in_full() else {}
        self.fills_cell = settings.get("tilerendersize") == "grid"
        self.keeps_aspect = settings.get("fillmode") == "preserve-aspect-fit"
        grid = element.values.get("grid")
        has_shapes = any("objectgroup" in tile.values for tile in self._described.values())
        if (
            has_shapes
            and isinstance(grid, Element)
            and grid.values.get("orientation") == "isometric"
        ):
            self.remarks.warn(
                grid.place, "collision shapes are read as if this grid were orthogonal"
            )

    def find(self, number: int) -> Tile | None:
        if number not in self._tiles:
            described = self._described.get(number) or Element(self.element.place)
            if self._sheet and number < self._sheet.sprite.count:
                self._tiles[number] = Tile(self, described, self._sheet, number)
            elif "image" in described.values:
                self._tiles[number] = Tile(self, described, self._own_picture(described), 0)
        return self._tiles.get(number)

    def lacks(self, number: int) -> str:
        return f"tileset '{self.element.text('name')[:60]}' has no tile {number}"

    @cached_property
    def _sheet(self) -> InlineSprite | None:
        """None for a collection of pictures."""
        element = self.element
        if element.values.get("image", "") == "":
            return None
        size = [element.whole(side, least=1) for side in ("tilewidth", "tileheight")]
        margin, spacing = element.whole("margin", 0), element.whole("spacing", 0)
        sheet = self._files.sprite(element, size=size, margin=margin, spacing=spacing)
        stated, columns = element.values.get("columns"), sheet.sprite.columns
        if stated and str(stated) not in ("0", str(columns)):
            message = f"this tileset was saved with {str(stated)[:9]} columns, and its picture now "
            message += f"has {columns}; open the map in Tiled, which offers to renumber its tiles"
            self.remarks.warn(element.place_of("columns"), message)
        return sheet

    def _own_picture(self, tile: Element) -> InlineSprite:
        if not tile.whole("width", 0):
            return self._files.sprite(tile)
        region = [tile.whole(key, 0) for key in ("x", "y", "width", "height")]
        return self._files.sprite(tile, region=region)


def _described_tiles(tileset: Element) -> dict[int, Element]:
    if isinstance(tileset.values.get("tiles"), Element):
        tiles = _by_number(tileset, "tiles")
    else:
        tiles = {tile.whole("id"): tile for tile in tileset.children("tiles")}
    if revisions.reads_maps_in_full():
        for number, given in _by_number(tileset, "tileproperties").items():
            tiles.setdefault(number, Element(given.place)).values["properties"] = given
    return tiles


def _by_number(tileset: Element, key: str) -> dict[int, Element]:
    """As Tiled wrote tiles and their properties in JSON before 1.2."""
    written = tileset.values.get(key)
    tiles = written.values.items() if isinstance(written, Element) else ()
    return {int(n): t for n, t in tiles if n.isdecimal() and len(n) < 9 and type(t) is Element}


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
            tileset = self._by_first[first]
            if (tile := tileset.find(number - first)) is None:
                raise user.mistake(f"{tileset.lacks(number - first)}, which is used here")
            self._tiles[number] = tile
        return self._tiles[number]
