"""The look of a text object."""

from functools import partial
from typing import Any

from ecsarcade.formats.elements import Element
from ecsarcade.loading.level_files.tiled import geometry
from ecsarcade.loading.level_files.tiled.remarks import Remarks
from ecsarcade.loading.level_files.tiled.style import Style, color_of
from ecsarcade.presentation.look import LOOK_FIELD
from ecsarcade.schema.nodes import node_from
from ecsarcade.schema.scope import Scope

_ACROSS = {"left": -0.5, "center": 0.0, "right": 0.5}
_DOWN = {"top": -0.5, "middle": 0.0, "bottom": 0.5}
_LETTER_WIDTH = 0.7  # of a line's height, near that of Tiled's own font
_CRISP = 8  # the font is sharp at multiples of this size
_LARGEST = 256
_LOOK = LOOK_FIELD.partial()
_USUAL = {"italic": False, "underline": False, "strikeout": False, "kerning": True}


def text_look(
    item: Element, text: Element, style: Style, scope: Scope, remarks: Remarks, *, is_plain: bool
) -> dict[str, Any]:
    """`is_plain` is for a type with no lettering of its own."""
    width, height = item.number("width", 0), item.number("height", 0)
    align = word if (word := text.text("halign")) in _ACROSS else "left"
    valign = {"center": "middle", "middle": "middle", "bottom": "bottom"}.get(text.text("valign"))
    anchor = width * _ACROSS[align], height * _DOWN[valign or "top"]
    written = {
        "align": align,
        "valign": valign or "top",
        "offset": geometry.turned(anchor, item.number("rotation", 0), (0, 0)),
        "wrap": abs(width) * text.flag("wrap"),
    }
    look = style.look
    if word == "justify":
        remarks.warn(text.place_of("halign"), "justified text is drawn aligned to the left")
    if is_plain:
        color, alpha = color_of(text, "color", remarks)
        written |= {"color": color or "black", **_lettering(text, scope, remarks)}
        look["alpha"] *= alpha

    def parsed(words: str, inner: Scope) -> Any:
        return _LOOK.parse(node_from({"text": words, **written}, text.place), inner).fixed

    words = text.text("text")
    literal = words.replace("{", "{{").replace("}", "}}")
    found = remarks.attempt(partial(parsed, words), text.place, "this text is shown as it is")
    found = found or remarks.attempt(partial(parsed, literal), text.place, "this is not drawn")
    return look | (found or {"visible": False})


def _lettering(text: Element, scope: Scope, remarks: Remarks) -> dict[str, Any]:
    family = remarks.leniently(text.text, "fontfamily", "sans-serif")
    size = text.number("pixelsize", 16)
    font = "_".join(family.lower().replace("-", " ").split())
    is_own_font = font in scope.vocabulary.names["font"]
    for name, usual in (_USUAL | ({"bold": False} if is_own_font else {})).items():
        if remarks.leniently(text.flag, name, usual) != usual:
            remarks.warn(text.place_of(name), f"this text's '{name}' setting is ignored")
    if not is_own_font:
        if font != "sans_serif":
            advice = f"for {family[:40]}, add a font named '{font[:40]}' to the game's fonts"
            remarks.warn(text.place_of("fontfamily"), f"this is in a built-in font; {advice}")
        font = "arcade" if text.flag("bold") else "small"
        size = max(1, round(size * _LETTER_WIDTH / _CRISP)) * _CRISP
    size = max(1, size)
    if size > _LARGEST:
        remarks.warn(text.place_of("pixelsize"), f"this text is drawn at size {_LARGEST}, the most")
    return {"font": font, "size": min(_LARGEST, size)}
