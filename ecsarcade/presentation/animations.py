"""A sprite's animations: those that are written, and the tags of Aseprite's export."""

import itertools
import re
from functools import lru_cache
from typing import Any, NamedTuple

from ecsarcade.formats.aseprite import Sheet
from ecsarcade.schema import types
from ecsarcade.schema.errors import ContentError, Fault, suggest
from ecsarcade.schema.fields import Boolean, Expression, Number, Record
from ecsarcade.schema.nodes import Map, Node, Scalar
from ecsarcade.schema.operations import show
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import Value, constant

_DEFAULT_FPS = 10.0
_RANGE = re.compile(r"range\((?:([0-9]{1,4}), *)?([0-9]{1,4})\)")


class Animation(NamedTuple):
    frames: tuple[int, ...] | range
    fps: float
    loop: bool
    #: The second at which each frame ends, if they differ in length. `fps` is then their mean.
    ends: tuple[float, ...] = ()


def _frame_numbers(frames: Any) -> tuple[int, ...]:
    numbers = frames if isinstance(frames, tuple) else (frames,)
    if not numbers:
        raise Fault("an animation needs at least one frame")
    if odd := [number for number in numbers if number < 0 or not number.is_integer()]:
        raise Fault(f"frames are counted 0, 1, 2 and so on, so there is none at {show(odd[0])}")
    return tuple(map(int, numbers))


class _Frames(Expression):
    def read(self, node: Node, scope: Scope) -> Value:
        # The function `range` needs a running game, and sprites are known at load.
        if match := _RANGE.fullmatch(node.text if isinstance(node, Scalar) else ""):
            return constant(tuple(map(float, range(int(match[1] or 0), int(match[2])))))
        return super().read(node, scope)


ANIMATION = Record(
    {
        "frames": _Frames(
            types.either(types.NUMBER, types.list_of(types.NUMBER)),
            "Frames of the sprite, counted from 0: [0, 1, 2], or range(4, 8).",
            None,
        )
        .fixed()
        .then(_frame_numbers),
        "fps": Number(
            "Frames a second. The sprite's, or Aseprite's durations, or 10.",
            None,
            least=0,
            most=1000,
        ),
        "loop": Boolean("When false, it stays on its last frame. True, or as its tag.", None),
    },
    shorthand="frames",
)


def default_animation(given: dict[str, Any], count: int, sheet: Sheet | None) -> Animation:
    """All the frames of a sprite with these fields. An export with no tags is one animation."""
    if sheet and not sheet.tags and given["fps"] is None:
        return _timed(range(count), given["loop"], sheet)
    return Animation(range(count), given["fps"] or 0.0, given["loop"])


def named_animations(
    given: dict[str, Any], count: int, sheet: Sheet | None, node: Map
) -> dict[str, Animation]:
    tags = _tag_animations(sheet, given["fps"]) if sheet else {}
    animations = {}
    for name, written in given["animations"].items():
        named = node.values["animations"]
        assert isinstance(named, Map)
        place, tag = named.values[name].place, tags.get(name)
        frames = written["frames"] or (tag and tag.frames)
        if not frames:
            hint = f"this is no tag{suggest(name, tags)}" if tags else "add it, as in [0, 1, 2]"
            raise ContentError.at(place, f"'frames' is missing; {hint}")
        if max(frames) >= count:
            raise ContentError.at(place, no_frame(max(frames), count))
        fps = (given["fps"] or None) if written["fps"] is None else written["fps"]
        loop = (tag is None or tag.loop) if written["loop"] is None else written["loop"]
        if sheet and fps is None:
            animations[name] = _timed(frames, loop, sheet)
        else:
            animations[name] = Animation(frames, _DEFAULT_FPS if fps is None else fps, loop)
    return tags | animations


@lru_cache(maxsize=8)  # many sprites may extend one
def _tag_animations(sheet: Sheet, fps: float | None) -> dict[str, Animation]:
    return {
        name: Animation(frames, fps, loop) if fps else _timed(frames, loop, sheet)
        for name, (frames, loop) in sheet.tags.items()
    }


def _timed(frames: tuple[int, ...] | range, loop: bool, sheet: Sheet) -> Animation:
    lengths = [sheet.milliseconds[frame] for frame in frames]
    ends = tuple(end / 1000 for end in itertools.accumulate(lengths))
    fps = 1000 * len(lengths) / sum(lengths)
    return Animation(frames, fps, loop, ends if len(set(lengths)) > 1 else ())


def no_frame(frame: float, count: int) -> str:
    return f"there is no frame {show(float(frame))}: the frames run from 0 to {count - 1}"
