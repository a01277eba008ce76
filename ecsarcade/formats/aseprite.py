"""Reads the JSON that Aseprite exports with a sprite sheet, in its hash or its array layout."""

import itertools
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import PureWindowsPath
from typing import NamedTuple

from ecsarcade.formats.elements import Element, parse_json
from ecsarcade.formats.pictures import IMAGE_PIXELS, IMAGE_SIDE
from ecsarcade.schema.errors import ContentError, Place, suggest
from ecsarcade.schema.nodes import Scalar
from ecsarcade.schema.words import RESERVED_WORDS

MOST_TAG_FRAMES = 100_000

_DIRECTIONS = ("forward", "reverse", "pingpong", "pingpong_reverse")
_DEFAULT_MILLISECONDS = 100
_NUMBERED = re.compile(r"(.*?)([0-9]{1,9})([^0-9]*)", re.S)


class Cel(NamedTuple):
    """The pixels of one frame, without the clear edges that were trimmed off."""

    corner: tuple[int, int]  # in the picture
    size: tuple[int, int]  # as it lies in the picture
    offset: tuple[int, int]  # from the frame's corner
    is_rotated: bool  # a quarter turn clockwise


class Tag(NamedTuple):
    frames: tuple[int, ...]  # in the order in which they play
    loop: bool


@dataclass(frozen=True, eq=False)
class Sheet:
    image: Scalar  # the picture's name
    image_size: tuple[int, int]
    frame_size: tuple[int, int]
    cels: tuple[Cel, ...]
    milliseconds: tuple[int, ...]
    tags: dict[str, Tag]


@lru_cache(maxsize=8)  # many sprites may extend one
def read_sheet(text: str, file: str) -> Sheet:
    root = parse_json(text, file) if text.lstrip().startswith("{") else Element(Place(file))
    if not {"frames", "meta"} <= root.values.keys():
        message = "this is not Aseprite's JSON data, which has 'frames' and 'meta'"
        raise ContentError.at(Place(file), f"{message}; make it with Export Sprite Sheet")
    meta, frames = _part(root, "meta"), _frames(root)
    image_size = _size(_part(meta, "size"))
    return Sheet(
        _image(meta),
        image_size,
        _frame_size(frames),
        tuple(_cel(frame, image_size) for frame in frames),
        tuple(frame.whole("duration", _DEFAULT_MILLISECONDS, least=1) for frame in frames),
        _tags(meta.children("frameTags"), len(frames)),
    )


def _part(parent: Element, key: str) -> Element:
    part = parent.child(key)
    if part is None:
        raise parent.wrong(key, "an object")
    return part


def _size(box: Element) -> tuple[int, int]:
    return box.whole("w"), box.whole("h")


def _image(meta: Element) -> Scalar:
    name = meta.text("image")
    if not name:
        raise meta.mistake("this names no picture; tick Output File too when exporting")
    path = PureWindowsPath(name)  # older versions wrote the whole path
    return Scalar(meta.place, path.name if path.anchor else name)


def _frames(root: Element) -> list[Element]:
    by_name = root.values["frames"]
    if isinstance(by_name, Element):
        # A name is only a label, which the export's options may leave the same for many.
        pairs = by_name.repeating or _in_order(by_name.values)
        root = Element(by_name.place, {"frames": [frame for _, frame in pairs]})
    if not (frames := root.children("frames")):
        raise root.mistake("this has no frames")
    return frames


def _in_order(frames: dict[str, object]) -> list[tuple[str, object]]:
    """Names that differ only by a number go by it: a tool that sorts keys puts 10 before 2."""
    parts = {
        name: match for name in frames if len(name) < 300 and (match := _NUMBERED.fullmatch(name))
    }
    if len(parts) < len(frames) or len({match.group(1, 3) for match in parts.values()}) > 1:
        return list(frames.items())
    return sorted(frames.items(), key=lambda pair: int(parts[pair[0]][2]))


def _frame_size(frames: list[Element]) -> tuple[int, int]:
    width, height = size = _size(_part(frames[0], "sourceSize"))
    if not 0 < width * height <= IMAGE_PIXELS or max(size) > IMAGE_SIDE:
        raise frames[0].mistake(
            f"a frame is {width:,} by {height:,}; the image size limit is "
            f"{IMAGE_SIDE:,} pixels a side and {IMAGE_PIXELS:,} in all"
        )
    for frame in frames:
        if _size(_part(frame, "sourceSize")) != size:
            advice = "export each sprite to a sheet of its own"
            raise frame.mistake(f"this frame is not {width} by {height} like the first; {advice}")
    return size


def _cel(frame: Element, image_size: tuple[int, int]) -> Cel:
    box, kept = _part(frame, "frame"), _part(frame, "spriteSourceSize")
    corner, offset = (box.whole("x"), box.whole("y")), (kept.whole("x"), kept.whole("y"))
    size = min(box.whole("w"), kept.whole("w")), min(box.whole("h"), kept.whole("h"))
    if not _fits(offset, size, _size(_part(frame, "sourceSize"))):
        raise kept.mistake("this is not inside the frame's 'sourceSize'; export it again")
    padding = (box.whole("w") - size[0]) // 2  # Inner Padding counts in `frame` alone
    is_rotated = frame.flag("rotated")
    cel = Cel(
        (corner[0] + padding, corner[1] + padding),
        (size[1], size[0]) if is_rotated else size,
        offset,
        is_rotated,
    )
    if not _fits(cel.corner, cel.size, image_size):
        raise box.mistake("this is not inside the picture, of {} by {}".format(*image_size))
    return cel


def _fits(corner: tuple[int, int], size: tuple[int, int], room: tuple[int, int]) -> bool:
    return corner[0] + size[0] <= room[0] and corner[1] + size[1] <= room[1]


def _tags(written: list[Element], count: int) -> dict[str, Tag]:
    tags: dict[str, Tag] = {}
    copies: dict[str, int] = {}
    room = MOST_TAG_FRAMES
    for element in written:
        name = word = _as_word(element.text("name"))
        while name in tags:
            copies[word] = copies.get(word, 1) + 1
            name = f"{word}_{copies[word]}"
        tags[name] = _tag(element, count, room)
        room -= len(tags[name].frames)
    return tags


def _as_word(name: str) -> str:
    """So that a rule can write it: 'Walk left' becomes Walk_left, and '2' becomes tag_2."""
    word = "_".join("".join(c if f"_{c}".isidentifier() else " " for c in name).split())
    return word if word.isidentifier() and word not in RESERVED_WORDS else f"tag_{word}"


def _tag(element: Element, count: int, room: int) -> Tag:
    first, last = element.whole("from"), element.whole("to")
    if not first <= last < count:
        raise element.mistake(
            f"this tag runs from frame {first} to {last}, and the frames from 0 to {count - 1}; "
            "export all frames, with Ignore Empty off"
        )
    direction, repeat = element.text("direction", "forward"), element.whole("repeat", 0)
    if direction not in _DIRECTIONS:
        raise element.mistake(
            f"unknown direction '{direction[:60]}'{suggest(direction, _DIRECTIONS)}"
        )
    way = range(last, first - 1, -1) if direction.endswith("reverse") else range(first, last + 1)
    if direction.startswith("pingpong") and len(way) > 1:
        # Each way counts as one repeat, and the frame at a turn shows once.
        cycle = [*way, *way[-2:0:-1]]
        length = 1 + repeat * (len(way) - 1) if repeat else len(cycle)
    else:
        cycle, length = list(way), len(way) * (repeat or 1)
    if length > room:
        raise element.mistake(
            f"with their repeats, the tags pass the limit of {MOST_TAG_FRAMES:,} frames"
        )
    return Tag(tuple(itertools.islice(itertools.cycle(cycle), length)), loop=not repeat)
