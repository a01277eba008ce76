"""The heron, facing left, with its body in the middle of each frame."""

from PIL import Image, ImageFilter

from .sheet import Pen, sheet

INK, WHITE, GREY, SLATE, GOLD = "#22203a", "#f4f4fa", "#aab4cc", "#6c7898", "#ffc030"
WINGS = {
    "up": [30, 30, 44, 30, 58, 8, 50, 10, 48, 4, 42, 8, 36, 4],
    "level": [28, 28, 44, 32, 62, 24, 54, 22, 56, 18, 38, 20],
    "down": [28, 30, 44, 30, 52, 50, 46, 47, 42, 53, 38, 47, 33, 49],
    "folded": [28, 27, 42, 26, 55, 34, 40, 37, 31, 34],
}


def _head(pen: Pen, x: int, y: int, beak: list[int], crest: list[int]) -> None:
    pen.polygon(beak, GOLD)
    pen.ellipse([x - 4, y - 3, x + 4, y + 3], WHITE)
    pen.line(crest, INK, 2)
    pen.rectangle([x - 2, y - 1, x - 1, y], "#e02838")


def _diving(pen: Pen) -> None:
    pen.line([34, 18, 32, 2], GOLD)
    pen.line([38, 18, 40, 2], GOLD)
    for way in (-1, 1):
        wing = [(5, 32), (16, 24), (22, 4), (16, 9), (13, 5), (4, 18)]
        pen.polygon([(36 + way * across, y) for across, y in wing], SLATE)
    pen.ellipse([28, 13, 44, 37], GREY)
    pen.line([36, 30, 36, 42], WHITE, 5)
    _head(pen, 36, 42, [34, 44, 38, 44, 36, 57], [39, 41, 43, 34])


def _heron(pen: Pen, pose: str) -> None:
    if pose == "diving":
        _diving(pen)
        return
    is_stuck = pose.startswith("stuck")
    kick = 6 * (pose == "stuck and kicking")
    legs = [[38, 36, 42, 40, 39, 43], [44, 35, 53, 39 - kick, 58, 43 - 2 * kick]]
    for leg in legs if is_stuck else [[44, 35, 66, 38, 69, 36], [44, 37, 64, 41, 68, 42]]:
        pen.line(leg, GOLD)
    pen.polygon([44, 27, 57, 31, 44, 37], SLATE)
    pen.ellipse([22, 23, 50, 38], GREY)
    pen.ellipse([22, 29, 38, 38], WHITE)
    if is_stuck:
        pen.line([26, 30, 21, 24, 16, 25, 14, 33], WHITE, 4, "curve")
        _head(pen, 14, 34, [11, 36, 16, 36, 14, 43, 12, 43], [16, 31, 9, 25])
    else:
        pen.line([26, 32, 20, 33, 19, 29, 16, 26], WHITE, 4, "curve")
        _head(pen, 16, 26, [13, 25, 13, 28, 1, 28], [15, 23, 26, 20])
    pen.polygon(WINGS[("level" if kick else "folded") if is_stuck else pose], SLATE, INK)


def pictures() -> dict[str, Image.Image]:
    poses = ["up", "level", "down", "diving", "stuck", "stuck and kicking"]
    birds = sheet((72, 64), _heron, poses)
    outlined = Image.new("RGBA", birds.size)
    outlined.paste(INK, mask=birds.getchannel("A").filter(ImageFilter.MaxFilter(3)))
    outlined.alpha_composite(birds)
    return {"heron": outlined}
