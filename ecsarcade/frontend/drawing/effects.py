"""Particles, flash and shake, each worked out from how long ago it began."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import chain

import numpy as np
import pygame

from ecsarcade.core.clock import DT
from ecsarcade.core.game import Game
from ecsarcade.frontend.drawing.art import Pose
from ecsarcade.frontend.drawing.batch import Batch
from ecsarcade.frontend.drawing.finish import Finish
from ecsarcade.frontend.drawing.noise import noise
from ecsarcade.frontend.drawing.picture import NOTHING, Picture, Rgb, blank_surface
from ecsarcade.frontend.drawing.recipes import OPAQUE, Cutout, PictureCache, Recipe, Shape
from ecsarcade.frontend.drawing.shapes import ShapeStyle
from ecsarcade.frontend.drawing.view import View
from ecsarcade.presentation.effects import Burst, Jolt
from ecsarcade.presentation.particles import Particles
from ecsarcade.presentation.sprites import Sprite, sprite_of
from ecsarcade.schema.colors import rgb

_STAGES = 24  # pictures over a particle's life
_KEYS_A_BURST = 8192


@lru_cache(maxsize=256)
def _recipes(kind: Particles, sprite: Sprite | None) -> list[Recipe | None]:
    """One for each stage of life; with `mix`, that for each colour."""
    ramps = [(color,) for color in kind.color] if kind.mix else [kind.color]
    return [_recipe(kind, sprite, ramp, i / _STAGES) for ramp in ramps for i in range(_STAGES)]


def _recipe(
    kind: Particles, sprite: Sprite | None, ramp: tuple[str, ...], progress: float
) -> Recipe | None:
    color = _along(ramp, progress)
    opacity = round(OPAQUE * min(1, 2 - 2 * progress)) if kind.fade else OPAQUE
    end = kind.size if kind.end_size is None else kind.end_size
    size = kind.size + (end - kind.size) * progress
    if sprite is not None:
        scale = size / kind.size if kind.size else 0
        finish = Finish(color, additive=kind.additive)
        frame = int(progress * sprite.count)
        return Recipe(Cutout(sprite), Pose(scale, scale), frame, finish, opacity) if scale else None
    size = round(size)
    style = ShapeStyle(color, hollow=kind.shape == "ring", outline_width=2)
    shape = Shape(style, box=(size, size)) if kind.shape == "square" else Shape(style, size / 2)
    return Recipe(shape, finish=Finish(additive=kind.additive), opacity=opacity) if size else None


def _along(ramp: tuple[str, ...], progress: float) -> Rgb:
    index, share = divmod(progress * (len(ramp) - 1), 1)
    first, second = rgb(ramp[int(index)]), rgb(ramp[min(int(index) + 1, len(ramp) - 1)])
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue


def particle_batch(
    picture_cache: PictureCache, game: Game, kind: Particles, bursts: Sequence[Burst], view: View
) -> Batch:
    count = int(kind.amount)
    table = np.fromiter(chain.from_iterable(bursts), np.float64).reshape(len(bursts), -1)
    x, y, angle, began, number = table.T.repeat(count, axis=1)
    keys = number.astype(np.int64) * _KEYS_A_BURST + np.arange(len(x)) % count
    way, slower, shorter, across, down, pick = noise(keys, 6)
    age = np.maximum(view.ticks - began, 0) * DT
    progress = age / (max(kind.life, DT) * (1 - kind.vary * shorter))
    travel = -np.expm1(-kind.drag * age) / kind.drag if kind.drag > 1e-6 else age
    travel = travel * kind.speed * (1 - kind.vary * slower)
    heading = np.radians(angle + kind.spread * (way - 0.5))
    x = x + np.cos(heading) * travel + kind.area[0] * (across - 0.5) - view.corner[0]
    y = y + np.sin(heading) * travel + kind.area[1] * (down - 0.5) - view.corner[1]
    y += kind.gravity / 2 * age * age
    alive = (progress < 1) & (began <= view.ticks)  # or a trail would run ahead of its entity
    which = (progress[alive] * _STAGES).astype(np.intp)
    if kind.mix:
        which += (pick[alive] * len(kind.color)).astype(np.intp) * _STAGES
    recipes = _recipes(kind, sprite_of(game, kind.sprite))
    pictures = [NOTHING] * len(recipes)
    for index in np.flatnonzero(np.bincount(which)).tolist():
        recipe = recipes[index]
        if recipe is not None and isinstance(picture := picture_cache.whole(recipe), Picture):
            pictures[index] = picture
    return Batch(pictures, which, x[alive], y[alive])


def _strength(jolt: Jolt, ticks: float) -> float:
    return jolt.strength * max(0.0, 1 - max(0.0, ticks - jolt.began) / jolt.ticks)


def shake_offset(shakes: Iterable[Jolt], tick: int) -> tuple[int, int]:
    strength = max((_strength(shake, tick) for shake in shakes), default=0.0)
    if not strength:
        return 0, 0
    # Each tick throws it roughly the other way, so that no two frames in a row look alike.
    angle = math.pi * tick + 2.4 * float(noise(np.array([tick]), 1)[0, 0])
    return round(strength * math.cos(angle)), round(strength * math.sin(angle))


def draw_flash(target: pygame.Surface, flashes: Iterable[Jolt], ticks: float) -> None:
    flash = max(flashes, key=lambda jolt: _strength(jolt, ticks), default=None)
    if flash is not None and flash.color is not None and (alpha := _strength(flash, ticks)):
        wash(target, rgb(flash.color), alpha)


def wash(target: pygame.Surface, color: Rgb, alpha: float) -> None:
    """Cover the whole target with a colour that shows through."""
    width, height = target.get_size()
    strip = blank_surface((width, 32))
    strip.fill(color)
    strip.set_alpha(round(alpha * OPAQUE))
    target.fblits([(strip, (0, y)) for y in range(0, height, 32)])
