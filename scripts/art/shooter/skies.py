"""Scrolling layers. Each one's top meets its bottom."""

import numpy as np
from PIL import Image, ImageDraw

from .paint import dither, noise, shade, slope

SIZE = (400, 1200)


def sea() -> Image.Image:
    land = noise(SIZE, 330, 11, 2.3) - 1.0
    swell = np.repeat(noise((100, 1200), 7, 2), 4, axis=1)
    water = "081c40 0a2450 0c2e60 0e3a70 104478 125080 145c84 186880"
    pixels = shade(water, 0.3 + 0.11 * land + 0.75 * np.exp(land * 2.6) + 0.035 * swell, 0.9)
    pixels[(swell > 2.5) & (land < -0.3)] = (44, 100, 156, 255)
    pixels[(land > -0.05) & (swell > -0.6)] = (56, 108, 132, 255)
    pixels[land > 0] = shade("504c34 605c3c 706c48", 1 - land * 6)[land > 0]
    trees = slope(noise(SIZE, 9, 3, 3))
    green = shade(
        "0c241c 143424 1c482c 285430 346034 406c38", 0.45 + slope(land, 2) * 1.3 + trees * 0.09
    )
    pixels[land > 0.13] = green[land > 0.13]
    return Image.fromarray(pixels)


def clouds(ramp: str, cover: float, seed: int, opacity: int) -> Image.Image:
    mass = noise(SIZE, 210, seed, 2.4) - cover
    pixels = shade(ramp, 0.45 + slope(mass, 4) * 0.55 + mass * 0.25, 0.8)
    thickness = np.clip(np.rint(mass * 6 + dither(mass.shape)), 0, 4) / 4
    pixels[..., 3] = thickness * opacity
    pixels[thickness == 0] = 0
    return Image.fromarray(pixels)


def city() -> Image.Image:
    dice = np.random.default_rng(5)
    image = Image.new("RGBA", SIZE, "#120e24")
    draw = ImageDraw.Draw(image)
    wealth = noise(SIZE, 260, 8, 3)
    middle = (
        200
        + 90 * np.sin(np.arange(1200) / 1200 * 2 * np.pi)
        + 30 * np.sin(np.arange(1200) / 200 * np.pi)
    )
    for top in range(0, 1200, 40):
        for left in range(0, 400, 40):
            for step in range(0, 40, 5):
                glow = str(dice.choice(["#5c3c2c", "#3c2830", "#84582c", "#2c2038"]))
                draw.point([(left + step, top + 1), (left + 1, top + step)], glow)
    river = np.abs(np.arange(400) - middle[:, None]) - 26
    pixels = np.array(image)
    ripple = np.repeat(noise((80, 1200), 5, 4), 5, axis=1)
    pixels[river < 2] = (52, 40, 76, 255)
    pixels[river < 0] = shade("0c1030 141840 1c2450 303064", 0.35 + ripple * 0.18)[river < 0]
    image = Image.fromarray(pixels)
    draw = ImageDraw.Draw(image)
    for top in range(0, 1200, 40):
        if top % 240 == 120:
            draw.rectangle((0, top - 2, 400, top + 4), "#241c38")
            draw.point([(x, top + y) for x in range(0, 400, 4) for y in (-2, 4)], "#94642c")
        for left in range(0, 400, 40):
            lots = (
                [(4, 5, 33, 32)]
                if dice.random() < 0.25
                else [(x, y, 15, 15) for y in (5, 22) for x in (4, 22)]
            )
            for x, y, width, height in lots:
                box = (left + x, top + y, left + x + width, top + y + height)
                if river[box[1] : box[3], box[0] : box[2]].min() > 3 and dice.random() < 0.92:
                    _tower(draw, dice, box, wealth[top, left])
    return image


def _tower(
    draw: ImageDraw.ImageDraw,
    dice: np.random.Generator,
    box: tuple[int, int, int, int],
    wealth: float,
) -> None:
    left, top, right, bottom = box
    wall = int(np.clip(6 + wealth * 2 + dice.integers(-2, 3), 2, 9))
    tone = int(dice.integers(0, 14)) + wall
    draw.rectangle(box, (18, 14, 36))
    draw.rectangle((left, top, right, bottom - wall), (26 + tone, 22 + tone, 50 + tone * 3 // 2))
    draw.line(
        [(left, bottom - wall), (left, top), (right, top)], (50 + tone * 2, 36 + tone, 76 + tone)
    )
    x, y = int(dice.integers(left + 2, right - 5)), int(dice.integers(top + 2, bottom - wall - 2))
    draw.rectangle((x, y, x + 3, y + 2), (22, 18, 44))
    light = str(dice.choice(["#a07838", "#a07838", "#38788c", "#84406c"]))
    windows = [
        (x, y) for x in range(left + 1, right, 2) for y in range(bottom - wall + 2, bottom, 2)
    ]
    draw.point([window for window in windows if dice.random() < 0.45], light)


def nebula() -> Image.Image:
    warm, cold = noise(SIZE, 420, 21, 2.0), noise(SIZE, 380, 34, 2.0)
    red = shade("040310 080518 100822 1a0a2e 280e3a 381444 4c1c4c", 0.3 + warm * 0.24, 1)
    blue = shade("040310 04081a 061026 081a34 0a2640 0e344c", 0.15 + cold * 0.27, 1)
    return Image.fromarray(np.maximum(red, blue))


def rubble() -> Image.Image:
    dice, (rows, columns) = np.random.default_rng(9), np.indices(SIZE[::-1])
    lumps, height = noise(SIZE, 26, 6, 2.8), np.zeros(SIZE[::-1])
    for y in range(40, 1170, 52):
        x, radius = dice.uniform(0, 400), dice.choice([5, 7, 9, 14, 24])
        reach = np.hypot(columns - x, rows - y) / radius + lumps * 0.09
        height = np.maximum(height, np.sqrt(np.clip(1 - reach**2, 0, 1)) * radius)
    light = 0.36 + np.tanh(slope(height) * 0.35) * 0.5 + slope(lumps) * 0.1
    pixels = shade("0a0818 14122a 201c3a 302a4c 464064", light)
    pixels[height == 0] = 0
    return Image.fromarray(pixels)


def pictures() -> dict[str, Image.Image]:
    return {
        "sea": sea(),
        "clouds": clouds("44689c 6488b8 8cacd0 b8d0e8 dce8f8", 0.7, 3, 150),
        "city": city(),
        "smog": clouds("201438 34204c 502c60 784070 a05c78", 0.45, 17, 170),
        "nebula": nebula(),
        "rubble": rubble(),
    }
