"""Fonts from TTF and OTF files, beside the two that are built in."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

from ecsarcade.core.feature import Feature, Section
from ecsarcade.core.game import Game
from ecsarcade.formats.font_files import FONT_SUFFIXES, inspect_font
from ecsarcade.schema.errors import Place
from ecsarcade.schema.fields import Number, Record
from ecsarcade.schema.files import File
from ecsarcade.schema.nodes import Node
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import INVALID, Value, constant

BUILT_IN_FONTS = ("arcade", "small")


@dataclass(frozen=True)
class FontFile:
    path: Path
    changed: int  # tells a saved file from its earlier self in caches
    place: Place  # where content names it
    pixel_size: int = 0  # of a pixel font


#: A font's file, or the name of one that is built in.
Font: TypeAlias = FontFile | str


class _FontField(File):
    """Gives a `FontFile`."""

    def read(self, node: Node, scope: Scope) -> Value:
        path = super().read(node, scope).fixed
        font = FontFile(path, inspect_font(path), node.place)
        scope.vocabulary.note_use("font file", str(path), node.place)
        return constant(font)


_FONT = Record(
    {
        "file": _FontField(" ".join(FONT_SUFFIXES), "A TTF or OTF font."),
        "pixel_size": Number(
            "The size that a pixel font was drawn for. It then shows crisp, at the nearest "
            "multiple of this.",
            None,
            least=4,
            most=256,
            whole=True,
        ),
    },
    "A font for the text of looks.",
    shorthand="file",
).then(lambda given: replace(given["file"], pixel_size=int(given["pixel_size"] or 0)))


def font_of(game: Game, name: str) -> Font:
    """A name that a reload has taken away gives the default."""
    font: FontFile | None = game.sections["fonts"].get(name, INVALID).fixed
    return font or (name if name in BUILT_IN_FONTS else BUILT_IN_FONTS[0])


FEATURE = Feature(
    "fonts", sections=[Section("fonts", "font", _FONT.fixed(), built_in=BUILT_IN_FONTS)]
)
