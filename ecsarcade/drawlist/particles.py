"""Particles, each worked out from how long ago its burst began."""

from collections import deque
from itertools import chain

import numpy as np

from ecsarcade.core.clock import DT
from ecsarcade.core.columns import Floats, Mask
from ecsarcade.core.world import World
from ecsarcade.drawlist.dotted_rings import DOT, LARGEST_WHOLE, dotted
from ecsarcade.drawlist.draw_list import Catalogue, Instances, Looks, Run, Source
from ecsarcade.drawlist.noise import noise
from ecsarcade.drawlist.recipes import (
    OPAQUE,
    Cutout,
    Finish,
    Pose,
    Recipe,
    Rgb,
    Shape,
    ShapeStyle,
)
from ecsarcade.drawlist.view import View
from ecsarcade.presentation.effects import Burst
from ecsarcade.presentation.particles import Particles
from ecsarcade.presentation.sprites import Sprite, sprite_of
from ecsarcade.schema.colors import rgb

_STAGES = 24  # pictures over a particle's life
_KEYS_A_BURST = 8192
_LEAST_DRAG = 1e-9


class ParticleLooks:
    """Call `update` once for a frame, and then `seen_in` for each view."""

    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        #: For each kind, its numbers, the first of which is where its stages begin in `_stages`.
        self.kinds: dict[Particles, tuple[float, ...]] = {}
        #: For each stage: its picture, and for a ring that is drawn as dots, its diameter.
        self._stages, self._diameters = np.zeros(0, np.intp), np.zeros(0, np.intp)
        self._launched: object = None

    def update(self, world: World, bursts: dict[Particles, deque[Burst]], ticks: float) -> None:
        showing = [(kind, each[0], each[-1]) for kind, each in bursts.items()], world
        if showing != self._launched:
            self._launch(world, bursts)
            self._launched = showing
        age = np.maximum(ticks - self._began, 0)
        age *= DT
        progress = age * self._stages_a_second
        # One that has not begun is left out, or a trail would run ahead of its entity.
        alive: Mask = (progress < _STAGES) & (self._began <= ticks)
        stages = (np.minimum(progress, _STAGES - 1) + self._first_stage).astype(np.intp)
        self._pictures = self._stages.take(stages)
        self._alive = alive & (self._pictures >= 0)
        self._places = self._velocities * (np.expm1(self._slowing * age) / self._slowing)
        self._places += self._starts
        self._places[1] += self._fall * age * age
        self._ends = self._kind_ends
        if self._may_be_dotted and (diameters := self._diameters.take(stages) * self._alive).any():
            self._places, counts = dotted(self._places, diameters)
            self._pictures, self._alive = self._pictures.repeat(counts), self._alive.repeat(counts)
            self._ends = counts.cumsum().take(np.subtract(self._kind_ends, 1)).tolist()

    def seen_in(self, view: View) -> list[tuple[float, Run]]:
        """A run for each kind, and its layer."""
        places, members = view.visible(
            view.project(self._places.copy()),
            lambda: self._catalogue.reaches.take(self._pictures) * view.zoom + 2,
            self._alive,
        )
        pictures = self._pictures if members is None else self._pictures.take(members)
        instances = Instances(Looks(pictures, scales=view.scales(len(pictures))), places)
        ends = self._ends if members is None else members.searchsorted(self._ends).tolist()
        spans = zip(self._layers, [0, *ends], ends, strict=False)
        return [(layer, Run(instances, start, end)) for layer, start, end in spans]

    def _launch(self, world: World, bursts: dict[Particles, deque[Burst]]) -> None:
        """Work out where each particle starts, and how it sets off."""
        rows, counts, self._kind_ends, self._layers = [], [], [], []
        self._may_be_dotted = any(_is_dotted(k, max(k.size, k.end_size or 0)) for k in bursts)
        for kind, each in sorted(bursts.items(), key=lambda item: item[0].layer or 0.0):
            numbers = self.kinds.get(kind) or self._learn(world, kind)
            rows += [burst + numbers for burst in each]
            counts += [int(kind.amount)] * len(each)
            self._kind_ends.append(sum(counts))
            self._layers.append(kind.layer or 0.0)
        table = np.fromiter(chain.from_iterable(rows), np.float64).reshape(len(rows), -1)
        table[:, 4] = table[:, 4] * _KEYS_A_BURST - (np.cumsum(counts) - counts)
        particles: Floats = table.T.repeat(counts, axis=1)
        angle, self._began, key, first, colors, life, speed, vary, spread = particles[2:11]
        self._slowing, self._fall = particles[11:13]
        chances = noise(key.astype(np.int64) + np.arange(len(key)), 6)
        way, slower, shorter, _, _, pick = chances
        self._stages_a_second = _STAGES / (life * (1 - vary * shorter))
        self._first_stage = first + np.floor(pick * colors) * _STAGES
        heading = np.radians(angle + spread * (way - 0.5))
        self._velocities = np.array([np.cos(heading), np.sin(heading)])
        self._velocities *= speed * (1 - vary * slower)
        self._starts = particles[:2] + particles[13:] * (chances[3:5] - 0.5)

    def _learn(self, world: World, kind: Particles) -> tuple[float, ...]:
        sprite, source = sprite_of(world.game, kind.sprite), Source("particles", world.level.place)
        ramps = [(color,) for color in kind.color] if kind.mix else [kind.color]
        recipes = [_recipe(kind, sprite, r, i / _STAGES) for r in ramps for i in range(_STAGES)]
        stages = [self._catalogue.number(each, source) if each else -1 for each in recipes]
        self.kinds[kind] = (
            *(len(self._stages), len(ramps), max(kind.life, DT), kind.speed, kind.vary),
            *(kind.spread, -max(kind.drag, _LEAST_DRAG), kind.gravity / 2, *kind.area),
        )
        self._stages = np.append(self._stages, stages)
        sizes = [round(_size_at(kind, i / _STAGES)) for i in range(_STAGES)] * len(ramps)
        self._diameters = np.append(self._diameters, [s * _is_dotted(kind, s) for s in sizes])
        return self.kinds[kind]


def _recipe(
    kind: Particles, sprite: Sprite | None, ramp: tuple[str, ...], progress: float
) -> Recipe | None:
    opacity = round(OPAQUE * min(1, 2 - 2 * progress)) if kind.fade else OPAQUE
    finish = Finish(_along(ramp, progress), additive=kind.additive, opacity=opacity)
    size = _size_at(kind, progress)
    if sprite is not None:
        scale, frame = size / kind.size if kind.size else 0, int(progress * sprite.count)
        return Recipe(Cutout(sprite), finish, Pose(scale, scale), frame) if scale else None
    size = round(size)
    if _is_dotted(kind, size):
        return Recipe(Shape(ShapeStyle(), box=(DOT, DOT)), finish)
    style = ShapeStyle(hollow=kind.shape == "ring", outline_width=DOT)
    shape = Shape(style, box=(size, size)) if kind.shape == "square" else Shape(style, size / 2)
    return Recipe(shape, finish) if size else None


def _size_at(kind: Particles, progress: float) -> float:
    end = kind.size if kind.end_size is None else kind.end_size
    return kind.size + (end - kind.size) * progress


def _is_dotted(kind: Particles, size: float) -> bool:
    return kind.shape == "ring" and kind.sprite is None and size > LARGEST_WHOLE


def _along(ramp: tuple[str, ...], progress: float) -> Rgb:
    index, share = divmod(progress * (len(ramp) - 1), 1)
    first, second = rgb(ramp[int(index)]), rgb(ramp[min(int(index) + 1, len(ramp) - 1)])
    red, green, blue = (round(a + (b - a) * share) for a, b in zip(first, second, strict=True))
    return red, green, blue
