import numpy as np
import pygame
import pytest

from ecsarcade.drawlist.draw_list import Instances, Looks
from ecsarcade.drawlist.recipes import Finish
from ecsarcade.frontend.drawing.blending import lay_over
from ecsarcade.frontend.drawing.blitter import Blitter
from ecsarcade.frontend.drawing.blitting import blit_ready, draw_items
from ecsarcade.frontend.drawing.cache import PixelCache
from ecsarcade.frontend.drawing.occlusion import not_hidden
from ecsarcade.frontend.drawing.painter import COLUMNS, Placed, Slots
from ecsarcade.frontend.drawing.picture import Image, blank_surface, fill_in_cache, surface_of


def picture(random, size, colors):
    pixels = random.choice(np.array(colors, np.uint32), size[::-1])
    pixels[0, 0] = colors[0]
    return Image(pixels, -size[0] / 2, -size[1] / 2)


class Comparer:
    """Draws frame after frame of some images, both by the back end's means and one by one."""

    def __init__(self, images, blitter=None):
        self.images, self.slots, self.blitter = images, Slots(COLUMNS + 6), blitter or Blitter()
        self.numbers = np.array([self.slots.add(blit_ready(each, Finish())) for each in images])

    def draw(self, target, which, places):
        instances = Instances(Looks(which), places)
        placed = {instances: Placed(self.slots, self.numbers.take(which), places, None)}
        self.blitter.begin_frame()
        draw_items(target, [instances.whole()], placed, self.blitter)

    def check(self, which, places, screen, random):
        ours = surface_of(random.integers(0xFF000000, 1 << 32, screen[::-1], np.uint32))
        plain, images = ours.copy(), self.images
        self.draw(ours, which, places)
        surfaces = [surface_of(image.pixels, pygame.SRCALPHA) for image in images]
        for index, x, y in zip(which, *places, strict=True):
            corner = np.floor([x + images[index].left + 0.5, y + images[index].top + 0.5])
            lay_over(plain, surfaces[index], [corner.astype(int).tolist()])
        assert pygame.image.tobytes(ours, "RGB") == pygame.image.tobytes(plain, "RGB")


def assert_same_as_blits(images, which, places, screen, random):
    comparer = Comparer(images)
    comparer.draw(blank_surface(screen), which, places)  # it learns cores
    comparer.check(which, places, screen, random)


@pytest.mark.parametrize("count", [3, 400, 1500, 9000])
@pytest.mark.parametrize("size", [(1, 1), (3, 2), (8, 8), (48, 3), (5, 17)])
@pytest.mark.parametrize("colors", [[0xFF20C040], [0xFF20C040, 0], [0xFF000000, 0], [0x80800000]])
def test_copies_of_one_picture_equal_blits(count, size, colors):
    random = np.random.default_rng(count)
    places = np.array([random.uniform(-60, 700, count), random.uniform(-60, 460, count)])
    images = [picture(random, size, colors)]
    assert_same_as_blits(images, np.zeros(count, np.intp), places, (637, 401), random)


def test_runs_and_mixtures_keep_their_order():
    random = np.random.default_rng(1)
    inks = [[0xFFFF0000], [0xFF00FF00, 0], [0xFF0000FF, 0xFFFFFFFF, 0], [0x80808000]]
    which = np.concatenate([[0] * 900, random.integers(0, 4, 300), [1] * 500, [2] * 200, [0] * 3])
    images = [picture(random, (6, 6), ink) for ink in inks]
    assert_same_as_blits(
        images, which, random.uniform(-9, 310, (2, len(which))), (300, 300), random
    )


@pytest.mark.parametrize("count", [5, 1024, 2100])
def test_kept_pairs_follow_the_places_and_the_pictures(count):
    random, blitter = np.random.default_rng(count), Blitter()
    inks = [[0xFF0000FF, 0xFFFFFFFF], [0xFF00FF00, 0xFFFF0000, 0], [0x80808000], [0x40004000]]
    first, second = (
        Comparer([picture(random, (5, 4), ink) for ink in inks], blitter) for _ in range(2)
    )
    which = random.integers(0, 4, count)
    changed = np.append(which[:-1], (which[-1] + 1) % 4)
    for comparer, pictures in [(first, which), (second, which), (second, changed)]:
        for shown in (pictures, pictures, pictures, pictures[:-2], pictures):
            comparer.check(shown, random.uniform(-9, 210, (2, len(shown))), (200, 200), random)


@pytest.mark.parametrize("color", [(0, 0, 0), (1, 2, 3)])
@pytest.mark.parametrize("flags", [0, pygame.SRCALPHA])
@pytest.mark.parametrize("clip", [None, (2, 1, 3, 2), (0, 0, 1, 5), (9, 9, 1, 1)])
def test_a_fill_is_pygames(color, flags, clip):
    surfaces = [surface_of(np.full((8, 9), 0x80C0FFEE, np.uint32), flags) for _ in range(2)]
    ours, theirs = (each.subsurface(1, 2, 6, 5) for each in surfaces)
    for each in (ours, theirs):
        each.set_clip(clip)
    fill_in_cache(ours, color)
    theirs.fill(color)
    assert pygame.image.tobytes(surfaces[0], "RGBA") == pygame.image.tobytes(surfaces[1], "RGBA")


def blob(random, width, height):
    """An opaque oval of random colours, with a soft rim and a hole."""
    x, y = np.linspace(-1, 1, width), np.linspace(-1, 1, height)[:, None]
    pixels = random.integers(0xFF000000, 1 << 32, (height, width), np.uint32)
    pixels[x**4 + y**4 > 0.7] = 0x80402010
    pixels[x**4 + y**4 > 1.2] = pixels[height // 5, width // 3] = 0
    return Image(pixels, -width / 2, -height / 2)


@pytest.mark.parametrize("seed", range(12))
def test_leaving_out_what_is_hidden_changes_no_pixel(seed, monkeypatch):
    random, shown = np.random.default_rng(seed), []
    images = [blob(random, *random.integers(24, 31, 2)) for _ in range(1 + seed % 4)]
    images += [blob(random, 70, 60), blob(random, 9, 9), picture(random, (20, 20), [0x80800000])]
    usual = len(images) - 3
    which = np.where(
        random.random(3000) < 0.03, random.integers(3, size=3000) + usual, np.arange(3000) % usual
    )
    places = random.uniform(-30 * (seed % 3), 260, (2, 3000))

    def spy(*arguments):
        shown.append(not_hidden(*arguments))
        return shown[-1]

    monkeypatch.setattr("ecsarcade.frontend.drawing.blitting.not_hidden", spy)
    assert_same_as_blits(images, which, places, (241, 203), random)
    assert len(shown[-1]) < 0.9 * len(which)


def test_the_cache_forgets_what_was_used_longest_ago():
    cache = PixelCache(35_000)
    for key in "abc":
        cache.put(key, key, (100, 100))
    cache.get("a")
    cache.put("d", "d", (100, 100))
    assert [cache.get(key) for key in "abcd"] == ["a", None, "c", "d"]
