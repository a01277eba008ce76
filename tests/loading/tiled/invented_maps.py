"""Random maps, each saved as TMX and as JSON, of what `tmxrasterizer` 1.8 can draw."""

import base64
import json
import random
import struct
import zlib
from xml.etree import ElementTree

from PIL import Image

#: Two empty layers are offset this far, so that Tiled's picture has just this margin.
MARGIN = 64
COLUMNS, ROWS = 7, 6
CHUNK = 16
FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29
KEY_COLOR = (255, 0, 255)
ALIGNMENTS = "topleft top topright left center right bottomleft bottom bottomright"
GAME = """
entities:
  ground: {solid: true, shape: {box: [1, 1]}}
  crate: {lifetime: 100}
"""
TILES = 4  # in each tileset


class InventedMap:
    def __init__(self, seed, folder):
        self.dice, self.folder = random.Random(seed), folder
        self.cell = self.dice.choice([(8, 8), (8, 8), (12, 8), (7, 9)])
        self.is_infinite = self.chance(0.25)
        self.sizes, self.files = {}, {}  # each tile's; the tilesets and templates that it names
        self.crates, self.centred = [], []
        self.is_tinted = self.chance(0.5)
        #: `tmxrasterizer` 1.8.2 finds templates only in JSON, and repeats images only in TMX.
        self.suffix_for_tiled = self.dice.choice(["tmx", "tmj"])
        self.tilesets = [self.tileset(1 + 10 * index) for index in range(3)]
        frame = [self.framing_layer(-MARGIN), self.framing_layer(MARGIN)]
        self.map = {
            "type": "map",
            "orientation": "orthogonal",
            "renderorder": self.dice.choice(["right-down", "right-up", "left-down", "left-up"]),
            "width": COLUMNS,
            "height": ROWS,
            "tilewidth": self.cell[0],
            "tileheight": self.cell[1],
            "infinite": self.is_infinite,
            "tilesets": self.tilesets,
            "layers": frame + [self.layer(0) for _ in range(self.dice.randint(3, 6))],
        }

    @property
    def area(self):
        """The left, top, width and height of what Tiled draws."""
        left, top, columns, rows = (-CHUNK, 0, 2 * CHUNK, CHUNK) if self.is_infinite else _WHOLE
        (x, y), rim = self.cell, MARGIN
        return left * x - rim, top * y - rim, columns * x + 2 * rim, rows * y + 2 * rim

    def save(self, suffix):
        """As "tmx" or "tmj". A `?` in a file's name is the last letter of that."""
        for name, content in {"map.tm?": self.map, **self.files}.items():
            text = json.dumps(content, indent=1) if suffix == "tmj" else _xml_text(content)
            path = self.folder / name.replace("?", suffix[-1])
            path.write_text(text.replace("?", suffix[-1]), encoding="utf-8")
        return self.folder / f"map.{suffix}"

    def chance(self, share):
        return self.dice.random() < share

    def maybe(self, share, **values):
        return values if self.chance(share) else {}

    def picture(self, width, height, holes=(0, 0, 0, 0)):
        """Noise, so that any flip or slip shows."""
        image, name = Image.new("RGBA", (width, height)), f"{self.dice.getrandbits(32):x}.png"
        # Tiled's tint adds some of its own colour to a translucent pixel.
        alphas = 255, 255, 255, 255 if self.is_tinted or holes[3] else 140
        inks = [(*self.dice.choices(range(250), k=3), alpha) for alpha in alphas] + [holes]
        image.putdata(self.dice.choices(inks, k=width * height))
        image.save(self.folder / name)
        return {"image": name, "imagewidth": width, "imageheight": height}

    def keyed_picture(self, width, height):
        if self.chance(0.7):
            return self.picture(width, height)
        return self.picture(width, height, (*KEY_COLOR, 255)) | {"transparentcolor": "#ff00ff"}

    def tileset(self, first):
        dice, is_plain = self.dice, first == 1
        width, height = self.cell if is_plain else (dice.randint(5, 20), dice.randint(5, 20))
        tileset = {"name": f"set{first}", "tilewidth": width, "tileheight": height}
        tileset |= self.maybe(0.4, tileoffset={"x": dice.randint(-6, 6), "y": dice.randint(-6, 6)})
        tileset |= self.maybe(0.5, objectalignment=dice.choice(ALIGNMENTS.split()))
        if tileset.get("objectalignment") in ("top", "left", "center", "right", "bottom"):
            self.centred += range(first, first + TILES)
        tiles = [{"id": number} for number in range(TILES)]
        if is_plain or self.chance(0.5):
            margin, spacing = dice.randint(0, 2), dice.randint(0, 2)
            sheet = (2 * side + 2 * margin + spacing for side in (width, height))
            tileset |= {"margin": margin, "spacing": spacing, **self.keyed_picture(*sheet)}
            self.sizes |= {first + number: (width, height) for number in range(TILES)}
        else:
            for tile in tiles:
                # Tile 0 may be animated, with frames of its own size or half of it.
                times = dice.randint(1, 2) if tile["id"] and "tileoffset" not in tileset else 2
                self.sizes[first + tile["id"]] = size = width * times, height * times
                tile |= self.picture(*size)
        if self.chance(0.5):
            lengths = dice.choices([0, 55, 55, 110, 165, 165], k=3)  # none ends near a tick shown
            tiles[0]["animation"] = [
                {"tileid": dice.randrange(TILES), "duration": n} for n in lengths
            ]
        tiles[1] |= self.maybe(0.5, type="ground")
        if self.chance(0.5):
            tiles[2]["type"] = "crate"
            self.crates.append(first + 2)
        tileset["tiles"] = tiles
        if self.chance(0.5):
            return {"firstgid": first, **tileset}
        self.files[f"set{first}.ts?"] = {"type": "tileset", **tileset}
        return {"firstgid": first, "source": f"set{first}.ts?"}

    def framing_layer(self, offset):
        layer = {"type": "tilelayer", "opacity": 0, "offsetx": offset, "offsety": offset}
        return layer | self.cells([1] * COLUMNS * ROWS, -3 if offset < 0 else 0)

    def layer(self, depth):
        dice = self.dice
        layer = {"opacity": dice.choice([1, 1, 1, 0.6]), "visible": self.chance(0.93)}
        layer |= self.maybe(0.3, offsetx=dice.randint(-9, 9), offsety=dice.randint(-9, 9))
        layer |= self.maybe(
            0.4 * self.is_tinted, tintcolor=dice.choice(["#ffc080", "#80ffff", "#a0c0ff60"])
        )
        kinds = [self.tile_layer] * 3 + [self.object_layer] * 3 + [self.image_layer]
        if depth < 2 and self.chance(0.15):
            return layer | {"type": "group", "layers": [self.layer(depth + 1) for _ in range(2)]}
        return layer | dice.choice(kinds)()

    def image_layer(self):
        repeats = {"repeatx": self.chance(0.3), "repeaty": self.chance(0.2)}
        repeats = repeats if self.suffix_for_tiled == "tmx" else {}
        size = self.dice.randint(9, 30), self.dice.randint(9, 30)
        return {"type": "imagelayer", **repeats, **self.keyed_picture(*size)}

    def tile_layer(self):
        dice, crates = self.dice, self.crates or [3]
        others = [gid for gid in self.sizes if gid not in crates]
        # Entities and plain tiles of one layer do not overlap, since that is only warned of.
        used = dice.choice([[1, 2, 3, 4], others, others, crates])
        flips = [0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y]
        if self.cell[0] == self.cell[1] or used in (others, crates):
            flips += [flip | FLIP_DIAGONAL for flip in flips]
        gids = [
            (dice.choice(used) | dice.choice(flips)) * self.chance(0.4)
            for _ in range(COLUMNS * ROWS)
        ]
        return {"type": "tilelayer", **self.cells(gids, dice.randint(-4, 0))}

    def cells(self, gids, left):
        size = {"width": COLUMNS, "height": ROWS}
        packing, data = {"encoding": "csv"}, gids
        if self.chance(0.5):
            packing = {"encoding": "base64", "compression": "zlib"}
            data = base64.b64encode(zlib.compress(struct.pack(f"<{len(gids)}I", *gids))).decode()
        if self.is_infinite:
            return size | packing | {"chunks": [{"x": left, "y": 0, **size, "data": data}]}
        return size | packing | {"data": data}

    def object_layer(self):
        items = [self.tile_object() for _ in range(self.dice.randint(1, 7))]
        order = self.dice.choice(["topdown", "index"])
        return {"type": "objectgroup", "draworder": order, "objects": items}

    def tile_object(self):
        dice = self.dice
        gid = dice.choice(list(self.sizes))
        width, height = (side * dice.choice([2, 2, 4]) for side in self.sizes[gid])
        if gid not in self.centred and self.chance(0.6):  # else it could lie between pixels
            width, height = self.sizes[gid]
        flips = dice.choice([0, 0, FLIP_X, FLIP_Y, FLIP_X | FLIP_Y])
        item = {"gid": gid | flips, "width": width, "height": height, "visible": self.chance(0.9)}
        item |= {"rotation": dice.choice([0, 0, 0, 90, 180, -90]), **self.maybe(0.2, type="crate")}
        at = {"x": dice.randint(0, 50), "y": dice.randrange(0, 50, 5)}
        tileset = self.tilesets[gid // 10]
        if "source" not in tileset or self.suffix_for_tiled == "tmx" or self.chance(0.4):
            return item | at
        name, item["gid"] = f"thing{len(self.files)}.t?", gid % 10 | flips
        self.files[name] = {
            "type": "template",
            "tileset": tileset | {"firstgid": 1},
            "object": item,
        }
        return {"template": name, **at, **self.maybe(0.3, rotation=180)}


_WHOLE = 0, 0, COLUMNS, ROWS
_TAGS = {"tilesets": "tileset", "tiles": "tile", "objects": "object", "chunks": "chunk"}
_PICTURE = {
    "image": "source",
    "imagewidth": "width",
    "imageheight": "height",
    "transparentcolor": "trans",
}


def _xml_text(content):
    root = _xml(content["type"], content)
    ElementTree.indent(root)
    return ElementTree.tostring(root, encoding="unicode")


def _xml(tag, content):
    """An element of TMX, from what JSON has for it."""
    element, rest = ElementTree.Element(tag), dict(content)
    if tag not in ("tile", "object"):
        rest.pop("type", None)
    if picture := {name: str(rest.pop(key)) for key, name in _PICTURE.items() if key in rest}:
        ElementTree.SubElement(element, "image", picture)
    holder = element
    if packing := {key: rest.pop(key) for key in ("encoding", "compression") if key in rest}:
        holder = ElementTree.SubElement(element, "data", packing)
    for key, value in rest.items():
        if key == "data":
            holder.text = value if isinstance(value, str) else ",".join(map(str, value))
        elif key == "layers":
            element.extend(_xml(each["type"].replace("tilelayer", "layer"), each) for each in value)
        elif key == "animation":
            ElementTree.SubElement(element, key).extend(_xml("frame", each) for each in value)
        elif isinstance(value, list):
            holder.extend(_xml(_TAGS[key], each) for each in value)
        elif isinstance(value, dict):
            element.append(_xml(key, value))
        else:
            element.set(key, str(int(value) if isinstance(value, bool) else value))
    return element
