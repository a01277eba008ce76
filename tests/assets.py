"""Makes fonts, MP3 files and Aseprite exports for tests."""

import json

from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from PIL import Image

#: Each glyph's character, advance and boxes (left, bottom, right, top), in eighths of the size.
GLYPHS = {
    ".notdef": (None, 6, [(0, 0, 5, 1), (0, 5, 5, 6)]),
    "space": (" ", 3, []),
    "H": ("H", 5, [(0, 0, 1, 6), (3, 0, 4, 6), (1, 3, 3, 4)]),
    "I": ("I", 2, [(0, 0, 1, 6)]),
    "L": ("L", 5, [(0, 0, 1, 6), (1, 0, 4, 1)]),
    "T": ("T", 6, [(2, 0, 3, 5), (0, 5, 5, 6)]),
    "p": ("p", 2, [(0, -4, 1, 4)]),  # below the font's descent
    "Iacute": ("Í", 2, [(0, 0, 1, 6), (0, 9, 1, 10)]),  # above its ascent
    "one": ("1", 2, [(0, 0, 1, 1)]),
    "two": ("2", 2, [(0, 0, 1, 2)]),
    "bet": ("ב", 2, [(0, 0, 1, 3)]),
    "gimel": ("ג", 2, [(0, 0, 1, 4)]),
    "beh": ("ب", 2, [(0, 0, 1, 5)]),
    "beh.init": (None, 2, [(0, 0, 2, 1)]),
    "beh.fina": (None, 2, [(0, 0, 2, 2)]),
}
_FEATURES = """
languagesystem latn dflt; languagesystem arab dflt;
feature kern { pos L T -%d; } kern;
feature init { sub beh by beh.init; } init;
feature fina { sub beh by beh.fina; } fina;
"""


def save_font(path, glyphs=GLYPHS, unit=128, em=1024, ascent=7):
    """A font of boxes: TrueType, or CFF if the name ends in .otf."""
    is_cff = path.suffix == ".otf"
    builder = FontBuilder(em, isTTF=not is_cff)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(char): name for name, (char, _, _) in glyphs.items() if char})
    drawn = {}
    for name, (_, advance, boxes) in glyphs.items():
        pen = T2CharStringPen(advance * unit, None) if is_cff else TTGlyphPen(None)
        for left, bottom, right, top in boxes:
            pen.moveTo((left * unit, bottom * unit))
            for x, y in (left, top), (right, top), (right, bottom):
                pen.lineTo((x * unit, y * unit))
            pen.closePath()
        drawn[name] = pen.getCharString() if is_cff else pen.glyph()
    builder.setupCFF("Boxes", {}, drawn, {}) if is_cff else builder.setupGlyf(drawn)
    builder.setupHorizontalMetrics({name: (glyph[1] * unit, 0) for name, glyph in glyphs.items()})
    builder.setupHorizontalHeader(ascent=ascent * unit, descent=-2 * unit)
    builder.setupNameTable({"familyName": "Boxes", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    addOpenTypeFeaturesFromString(builder.font, _FEATURES % (2 * unit))
    builder.save(path)
    return path


def mp3(frames, header=b"\xff\xfb\x14\xc0", length=96):
    """Silent frames: by default of 24 ms, at 48 kHz and 32 kbit/s."""
    return header.ljust(length, b"\0") * frames


def aseprite_export(folder, tags=(), milliseconds=(100, 100, 100, 100), layout="hash"):
    """Saves crab.png and crab.json: 2 by 2 frames of red, lime, blue and white in turn."""
    picture, frames = Image.new("RGBA", (2 * len(milliseconds), 2)), {}
    for number, duration in enumerate(milliseconds):
        picture.paste(
            ("red", "lime", "blue", "white")[number % 4], (2 * number, 0, 2 * number + 2, 2)
        )
        frames[f"crab {number}.aseprite"] = {
            "frame": {"x": 2 * number, "y": 0, "w": 2, "h": 2},
            "rotated": False,
            "trimmed": False,
            "spriteSourceSize": {"x": 0, "y": 0, "w": 2, "h": 2},
            "sourceSize": {"w": 2, "h": 2},
            "duration": duration,
        }
    if layout == "array":
        frames = [{"filename": name} | frame for name, frame in frames.items()]
    size = {"w": picture.width, "h": picture.height}
    meta = {"image": "crab.png", "size": size, "scale": "1", "frameTags": list(tags)}
    picture.save(folder / "crab.png")
    (folder / "crab.json").write_text(json.dumps({"frames": frames, "meta": meta}, indent=1))
    return {"frames": frames, "meta": meta}
