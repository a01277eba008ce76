"""A sprite's `file`: a picture, or Aseprite's JSON with the picture that it names."""

from pathlib import Path
from typing import Any, NamedTuple

from ecsarcade.formats.aseprite import Sheet, read_sheet
from ecsarcade.formats.pictures import PICTURE_SUFFIXES, PictureField, PictureFile
from ecsarcade.schema.errors import ContentError, Fault
from ecsarcade.schema.fields import REQUIRED
from ecsarcade.schema.files import File, as_typed, read_text
from ecsarcade.schema.nodes import Node, Scalar
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import Value, constant

SPRITE_SUFFIXES = (*PICTURE_SUFFIXES, ".json")
_PICTURE = PictureField()


class SpriteFile(NamedTuple):
    picture: PictureFile
    sheet: Sheet | None = None


class SpriteFileField(File):
    """Gives a `SpriteFile`."""

    def __init__(self, doc: str = "", default: Any = REQUIRED) -> None:
        super().__init__(" ".join(SPRITE_SUFFIXES), doc, default)

    def read(self, node: Node, scope: Scope) -> Value:
        name = node.text.lower() if isinstance(node, Scalar) else ""
        if name.endswith(PICTURE_SUFFIXES):
            return constant(SpriteFile(_PICTURE.read(node, scope).fixed))
        if name.endswith((".ase", ".aseprite")):
            raise Fault("in Aseprite, use Export Sprite Sheet with JSON Data, and name that file")
        try:
            path = as_typed(super().read(node, scope).fixed, Path(node.place.file))
            sheet = read_sheet(read_text(path), str(path))
        except (ContentError, Fault):
            if name.endswith(".json"):
                scope.vocabulary.incomplete.add("animation")
            raise
        scope.vocabulary.declare("animation", sheet.tags)
        found = _PICTURE.parse(sheet.image, scope)
        if not found.constant:
            return found
        if found.fixed.size != sheet.image_size:
            sizes = "is {} by {}, and its JSON says {} by {}".format(
                *found.fixed.size, *sheet.image_size
            )
            raise Fault(f"'{sheet.image.text}' {sizes}; export both again")
        return constant(SpriteFile(found.fixed, sheet))
