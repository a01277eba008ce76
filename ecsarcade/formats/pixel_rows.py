"""Pictures typed as rows of characters, and the palettes that colour them."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ecsarcade.formats.pictures import IMAGE_PIXELS, IMAGE_SIDE
from ecsarcade.schema.errors import ContentError, Fault, Place
from ecsarcade.schema.fields import REQUIRED, Color, Field, JsonSchema, ListOf, MapOf, Name, Text
from ecsarcade.schema.nodes import Map, Node, Scalar, is_blank, listed
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import INVALID, Value

CLEAR = ". "
_NO_PALETTE = {"#": "white"}


@dataclass(frozen=True)
class Drawn:
    """Frames one above another, in rows of equal length."""

    rows: tuple[str, ...]
    palette: tuple[tuple[str, str], ...]
    frame_height: int

    @property
    def size(self) -> tuple[int, int]:
        return len(self.rows[0]), len(self.rows)


def _one_character(key: str) -> str:
    if len(key) != 1 or key in CLEAR:
        raise Fault(f"a palette's key is one character other than '.' and ' ', not '{key[:20]}'")
    return key


PALETTE = MapOf(
    Color(), "The colour of each character of pixel rows.", key=Text().then(_one_character)
).fixed()


class Palette(Field):
    """A palette, named or written in place."""

    def read(self, node: Node, scope: Scope) -> Value:
        if isinstance(node, Map):
            return PALETTE.parse(node, scope)
        name = Name("palette").fixed().parse(node, scope)
        palette: Value = scope.vocabulary.sections.get("palettes", {}).get(name.fixed, INVALID)
        return palette

    def summary(self) -> str:
        return "a palette's name, or a map of characters to colours"

    def json_schema(self) -> JsonSchema:
        return {"anyOf": [{"type": "string"}, PALETTE.json_schema()]}


class Rows(ListOf):
    def __init__(self, doc: str = "", default: Any = REQUIRED) -> None:
        super().__init__(Text(), doc, default, single=True)

    def summary(self) -> str:
        return "rows of characters after 'rows: |', or a list of such blocks"


def placed_lines(block: Scalar) -> Iterator[tuple[str, Place]]:
    """Each line of a text, with the line of the file that it stands on."""
    file, first, _ = block.place
    for number, line in enumerate(block.text.rstrip("\n").split("\n")):
        yield line, Place(file, first + 1 + number) if block.style == "|" else block.place


def check_rows(node: Node, palette: dict[str, str] | None) -> Drawn:
    palette = _NO_PALETTE if palette is None else palette
    frames = [_frame(block, palette) for block in listed(node) if isinstance(block, Scalar)]
    if not frames:
        raise ContentError.at(node.place, "a sprite needs at least one frame")
    width = max(len(row) for frame in frames for row in frame)
    height = len(frames[0])
    for frame, block in zip(frames, listed(node), strict=True):
        if len(frame) != height:
            message = (
                f"this frame has {len(frame)} rows and the first has {height}; make them equal"
            )
            raise ContentError.at(block.place, message)
    if max(width, height) > IMAGE_SIDE or width * height * len(frames) > IMAGE_PIXELS:
        message = f"past the image size limit of {IMAGE_SIDE:,} a side and {IMAGE_PIXELS:,} in all"
        raise ContentError.at(node.place, message)
    rows = tuple(row.ljust(width) for frame in frames for row in frame)
    return Drawn(rows, tuple(palette.items()), height)


def _frame(block: Scalar, palette: dict[str, str]) -> list[str]:
    folded = block.style == ">" and " " in block.text.strip() and "\n" not in block.text.strip()
    if (
        is_blank(block)
        or not block.text.strip()
        or folded
        or (not block.style and " " in block.text)
    ):
        message = "write '|' here, with the rows indented on the lines below it"
        raise ContentError.at(block.place, message)
    rows = []
    for line, place in placed_lines(block):
        if strangers := set(line).difference(palette, CLEAR):
            char = min(strangers, key=line.index)
            message = f"{char!r} is not in the palette, which has {' '.join(palette)}; '.' is clear"
            raise ContentError.at(place, message)
        rows.append(line.rstrip())
    return rows
