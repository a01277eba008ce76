"""Sprites: pixel rows or picture files, cut into frames, with named animations."""

import hashlib
import re
from dataclasses import dataclass
from typing import Any

from ecsarcade.core.feature import Feature, Section
from ecsarcade.core.game import Game
from ecsarcade.formats.aseprite import Cel, Sheet
from ecsarcade.formats.pictures import PictureFile
from ecsarcade.formats.pixel_rows import PALETTE, Drawn, Palette, Rows, check_rows
from ecsarcade.presentation.animations import (
    ANIMATION,
    Animation,
    default_animation,
    named_animations,
)
from ecsarcade.presentation.sprite_files import SPRITE_SUFFIXES, SpriteFileField
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Fault, suggest
from ecsarcade.schema.fields import (
    REQUIRED,
    Boolean,
    Color,
    JsonSchema,
    ListOf,
    MapOf,
    Name,
    Number,
    Record,
    Vector,
)
from ecsarcade.schema.nodes import Map, Node
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import INVALID, Value, constant

#: Left out of an inline sprite's name while they are empty, so that stored replays keep theirs.
_ASEPRITE_ONLY = re.compile(r", (ends=|'cels': )\(\)")


@dataclass(frozen=True, eq=False)
class Sprite:
    source: PictureFile | Drawn
    size: tuple[int, int]  # of one frame
    columns: int
    count: int
    start: tuple[int, int]  # the first frame's corner
    spacing: int
    scale: float
    origin: tuple[float, float] | None
    border: tuple[int, ...]  # left, top, right, bottom
    transparent: str | None
    default: Animation
    animations: dict[str, Animation]
    cels: tuple[Cel, ...] = ()  # where Aseprite put each frame, in place of the grid

    @property
    def scaled_size(self) -> tuple[float, float]:
        return self.size[0] * self.scale, self.size[1] * self.scale

    def corner(self, frame: int) -> tuple[int, int]:
        row, column = divmod(frame, self.columns)
        return (
            self.start[0] + column * (self.size[0] + self.spacing),
            self.start[1] + row * (self.size[1] + self.spacing),
        )

    def animation(self, name: str | None) -> Animation:
        """A name that this sprite lacks gives the default, as rules set the two in turn."""
        return self.animations.get(name or "", self.default)


@dataclass(frozen=True, eq=False)
class Flipbook(Sprite):
    """Its frames are those of other sprites, each stretched to its size."""

    pages: tuple[tuple[Sprite, int], ...] = ()


def _pixels(least: int) -> Number:
    return Number(least=least, most=1_000_000, whole=True)


def _counted(*counts: int) -> Any:
    def check(numbers: tuple[float, ...]) -> tuple[int, ...]:
        if len(numbers) not in counts:
            wanted = " or ".join(map(str, counts))
            raise Fault(f"expected {wanted} numbers, and this has {len(numbers)}")
        return tuple(map(int, numbers))

    return check


_FIELDS = {
    "rows": Rows("The pixels, a character each; '.' and ' ' are clear. A list gives frames.", None),
    "palette": Palette("The colour of each character: a map, or a name from 'palettes'.", None),
    "file": SpriteFileField(
        "A PNG or JPEG picture or sheet, or Aseprite's JSON, instead of rows.", None
    ),
    "size": ListOf(_pixels(1), "Width and height of one frame of a sheet.", None).then(_counted(2)),
    "region": ListOf(_pixels(0), "Only this part: [x, y, width, height].", None).then(_counted(4)),
    "margin": Number("Pixels around the frames of a sheet.", 0, least=0, whole=True),
    "spacing": Number("Pixels between the frames of a sheet.", 0, least=0, most=8192, whole=True),
    "transparent": Color("A colour of the picture that counts as clear.", None),
    "scale": Number("Screen pixels to each of its pixels.", 1, least=0.01, most=1000),
    "origin": Vector("The point of a frame that lies at the position. Its centre.", None),
    "border": ListOf(
        _pixels(0),
        "Edges that keep their size when a look fits it to a shape: one width, or "
        "[left, top, right, bottom].",
        (0, 0, 0, 0),
        single=True,
    ).then(_counted(1, 4)),
    "fps": Number(
        "Plays every frame at this rate when no animation is named.", None, least=0, most=1000
    ),
    "loop": Boolean("When false, that stays on the last frame.", True),
    "animations": MapOf(ANIMATION, "Named runs of frames.", {}),
}


class SpriteRecord(Record):
    """Gives a `Sprite`."""

    def __init__(self) -> None:
        super().__init__(_FIELDS, "A picture, or a sheet of frames.", shorthand="file")

    def read(self, node: Node, scope: Scope) -> Value:
        node = self.expand(node)
        if isinstance(node, Map) and isinstance(named := node.values.get("animations"), Map):
            scope.vocabulary.declare("animation", named.values)
        value = super().read(node, scope)
        if not value.constant:
            return value
        assert isinstance(node, Map)
        given = value.fixed
        if (given["rows"] is None) == (given["file"] is None):
            raise Fault("a sprite needs either 'rows' or 'file'")
        source, sheet = given["file"] or (check_rows(node.values["rows"], given["palette"]), None)
        return constant(_sprite(source, sheet, given, node))


def _sprite(
    source: PictureFile | Drawn, sheet: Sheet | None, given: dict[str, Any], node: Map
) -> Sprite:
    def mistake(key: str, message: str) -> ContentError:
        return ContentError.at(node.values.get(key, node).place, message)

    x, y, width, height = given["region"] or (0, 0, *source.size)
    if x + width > source.size[0] or y + height > source.size[1] or not width * height:
        raise mistake("region", "this is not inside the picture, of {} by {}".format(*source.size))
    margin, spacing = int(given["margin"]), int(given["spacing"])
    tall = min(height, source.frame_height) if isinstance(source, Drawn) else height
    size = given["size"] or (width - 2 * margin, tall - 2 * margin)
    columns, rows = (
        (room - margin + spacing) // max(1, side + spacing)
        for room, side in zip((width, height), size, strict=True)
    )
    if sheet:
        for key in ("size", "region", "margin", "spacing"):
            if given[key]:
                raise mistake(key, f"Aseprite's JSON says where the frames are; remove '{key}'")
        size, columns, rows = sheet.frame_size, len(sheet.cels), 1
    if min(columns, rows, *size) < 1:
        raise mistake("size", f"no frame of this size fits in the picture, of {width} by {height}")
    if max(map(abs, given["origin"] or (0,))) > limits.FIELD_SIDE:
        raise mistake("origin", f"an origin is within {limits.FIELD_SIDE:,} pixels of the frame")
    border = (given["border"] * 4)[:4]
    if border[0] + border[2] >= size[0] or border[1] + border[3] >= size[1]:
        raise mistake("border", "this leaves no middle in a frame of {} by {}".format(*size))
    return Sprite(
        source=source,
        size=size,
        columns=columns,
        count=columns * rows,
        start=(x + margin, y + margin),
        spacing=spacing,
        scale=given["scale"],
        origin=given["origin"],
        border=border,
        transparent=given["transparent"],
        default=default_animation(given, columns * rows, sheet),
        animations=named_animations(given, columns * rows, sheet, node),
        cels=sheet.cels if sheet else (),
    )


def no_animation(name: str, sprite: Sprite) -> str:
    return f"this sprite has no animation '{name}'{suggest(name, sprite.animations)}"


SPRITE = SpriteRecord().fixed()


class InlineSprite(str):
    """A sprite written where it is used. To expressions it is a name like any other."""

    sprite: Sprite
    __hash__ = str.__hash__

    def __eq__(self, other: object) -> bool:
        """A picture that was saved anew keeps its name, but a reload must tell the two apart."""
        if isinstance(other, InlineSprite) and _saved_at(self.sprite) != _saved_at(other.sprite):
            return False
        return str.__eq__(self, other) is True

    def __ne__(self, other: object) -> bool:
        return not self == other


def _saved_at(sprite: Sprite) -> int:
    if isinstance(sprite, Flipbook):
        return sum(_saved_at(page) for page, _ in sprite.pages)
    return sprite.source.changed if isinstance(sprite.source, PictureFile) else 0


class SpriteName(Name):
    """The name of a sprite, or a sprite written in place."""

    def __init__(self, doc: str = "", default: Any = REQUIRED, *, settable: bool = False) -> None:
        super().__init__("sprite", doc, default, settable=settable)

    def read(self, node: Node, scope: Scope) -> Value:
        if not isinstance(node, Map):
            if (text := getattr(node, "text", "")).lower().endswith(SPRITE_SUFFIXES):
                suffix = text.rpartition(".")[2]
                raise Fault(f"name a sprite here; for a picture write {{file: NAME.{suffix}}}")
            return super().read(node, scope)
        value = SPRITE.parse(node, scope)
        if value is INVALID:
            return value
        # The name may reach the state's hash, so it holds nothing of where the game is stored.
        source = value.fixed.source
        written = (vars(value.fixed) | {"source": None}, source.size, node.place[1:])
        content = (
            getattr(node.values["file"], "text", "") if isinstance(source, PictureFile) else source
        )
        described = _ASEPRITE_ONLY.sub("", repr((written, content)))
        name = InlineSprite(hashlib.sha256(described.encode()).hexdigest()[:16])
        name.sprite = value.fixed
        return constant(name, self.type)

    def json_schema(self) -> JsonSchema:
        return {"anyOf": [{"type": "string"}, SPRITE.json_schema()]}


def find_sprite(sections: dict[str, dict[str, Any]], name: str) -> Sprite | None:
    """None if its declaration has a mistake, or a reload has taken it away."""
    if isinstance(name, InlineSprite):
        return name.sprite
    sprite: Sprite | None = sections.get("sprites", {}).get(name, INVALID).fixed
    return sprite


def sprite_of(game: Game, name: str | None) -> Sprite | None:
    return None if name is None else find_sprite(game.sections, name)


FEATURE = Feature(
    "sprites",
    sections=[
        Section("palettes", "palette", PALETTE),
        Section("sprites", "sprite", SPRITE, inherits=True),
    ],
)
