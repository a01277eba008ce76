"""Opens what a map names: tilesets, templates and pictures, all within the scope's roots."""

from pathlib import Path, PureWindowsPath

from ecsarcade.formats.elements import Element
from ecsarcade.formats.pictures import PICTURE_SUFFIXES
from ecsarcade.loading.level_files.tiled.elements import parse
from ecsarcade.loading.level_files.tiled.remarks import Remarks
from ecsarcade.loading.level_files.tiled.style import color_of
from ecsarcade.presentation.sprites import InlineSprite, SpriteName
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Fault, Place
from ecsarcade.schema.files import as_typed, find_file, read_text
from ecsarcade.schema.nodes import node_from
from ecsarcade.schema.scope import Scope

_SUFFIXES = {"tileset": (".tsx", ".tsj"), "template": (".tx", ".tj")}
_SPRITE = SpriteName()


def picture_trouble(name: str) -> str | None:
    if name.lower().endswith(PICTURE_SUFFIXES):
        return None
    what = f"'{name[:60]}' is not PNG or JPEG" if name else "this has no picture file"
    return f"{what}; save the picture as PNG and choose it in Tiled"


class Files:
    def __init__(self, scope: Scope, remarks: Remarks) -> None:
        self.scope, self.remarks = scope, remarks
        self._read: dict[tuple[Path, str], Element] = {}
        self._named: dict[tuple[str, str, str], Element] = {}
        self._length = 0

    def read(self, path: Path, kind: str) -> Element:
        if (path, kind) not in self._read:
            text = read_text(path)
            self._length += len(text)
            if self._length > limits.GAME_BYTES:
                message = f"past the size limit of {limits.GAME_BYTES:,} bytes for one map's files"
                raise ContentError.at(Place(str(path)), message)
            self._read[path, kind] = parse(text, str(path), kind, self.remarks)
        return self._read[path, kind]

    def named(self, element: Element, key: str, kind: str) -> Element:
        """The tileset or template whose file an element names."""
        name = element.text(key)
        known = element.place.file, name, kind
        if known not in self._named:
            suffixes = (*_SUFFIXES[kind], ".json", ".xml")
            if PureWindowsPath(name).suffix.lower() not in suffixes:
                raise element.mistake(
                    f"a {kind}'s file ends in {', '.join(suffixes)}, unlike '{name}'"
                )
            folder = Path(element.place.file).parent
            try:
                path = find_file(name, element.place.file, self.scope.vocabulary.roots)
            except Fault as fault:
                raise element.mistake(str(fault)) from None
            self.scope.vocabulary.assets.add(path)
            self._named[known] = self.read(as_typed(path, folder), kind)
        return self._named[known]

    def sprite(self, element: Element, **cutting: object) -> InlineSprite:
        """The picture of a tileset, a tile or an image layer."""
        name = element.text("image")
        if trouble := picture_trouble(name):
            raise element.mistake(trouble)
        written = {"file": name, **cutting}
        if transparent := color_of(element, "transparentcolor", self.remarks)[0]:
            written["transparent"] = transparent
        sprite = _SPRITE.parse(node_from(written, element.place), self.scope).fixed
        if not isinstance(sprite, InlineSprite):
            raise ContentError([])  # the report has it
        return sprite
