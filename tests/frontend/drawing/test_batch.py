import numpy as np
import pygame
import pytest

from ecsarcade.frontend.drawing.batch import Batch
from ecsarcade.frontend.drawing.cache import PixelCache
from ecsarcade.frontend.drawing.picture import Picture, blank_surface, surface_of


def picture(random, size, colors):
    pixels = random.choice(np.array(colors, np.uint32), size[::-1])
    pixels[0, 0] = colors[0]
    return Picture(surface_of(pixels), -size[0] / 2, -size[1] / 2)


def assert_same_as_blits(batch, screen, random):
    ours = surface_of(random.integers(0xFF000000, 1 << 32, screen[::-1], np.uint32))
    plain = ours.copy()
    batch.draw(ours)
    for index, x, y in zip(batch.which, batch.xs, batch.ys, strict=True):
        chosen = batch.pictures[index]
        corner = np.floor([x + chosen.left + 0.5, y + chosen.top + 0.5])
        plain.blit(chosen.surface, corner.astype(int).tolist())
    assert pygame.image.tobytes(ours, "RGB") == pygame.image.tobytes(plain, "RGB")


@pytest.mark.parametrize("count", [3, 400, 1500, 9000])
@pytest.mark.parametrize("size", [(1, 1), (3, 2), (8, 8), (48, 3), (5, 17)])
@pytest.mark.parametrize("colors", [[0xFF20C040], [0xFF20C040, 0], [0xFF000000, 0], [0x80FF0000]])
def test_copies_of_one_picture_equal_blits(count, size, colors):
    random = np.random.default_rng(count)
    xs, ys = random.uniform(-60, 700, count), random.uniform(-60, 460, count)
    batch = Batch([picture(random, size, colors)], np.zeros(count, np.intp), xs, ys)
    assert_same_as_blits(batch, (637, 401), random)


def test_runs_and_mixtures_keep_their_order():
    random = np.random.default_rng(1)
    inks = [[0xFFFF0000], [0xFF00FF00, 0], [0xFF0000FF, 0xFFFFFFFF, 0], [0x80FFFF00]]
    which = np.concatenate([[0] * 900, random.integers(0, 4, 300), [1] * 500, [2] * 200, [0] * 3])
    xs, ys = random.uniform(-9, 310, (2, len(which)))
    batch = Batch([picture(random, (6, 6), ink) for ink in inks], which, xs, ys)
    assert_same_as_blits(batch, (300, 300), random)


@pytest.mark.parametrize("count", [2, 5000])
def test_far_coordinates_draw_nothing(count):
    surface = blank_surface((64, 64))
    places = np.resize([1e300, -1e300, 2.0**32 + 5, 1e19], count)
    shown = picture(np.random.default_rng(0), (4, 4), [0xFFFFFFFF])
    Batch([shown], np.zeros(count, np.intp), places, places).draw(surface)
    assert not pygame.surfarray.array3d(surface).any()


def test_the_cache_forgets_what_was_used_longest_ago():
    cache = PixelCache(35_000)
    for key in "abc":
        cache.put(key, key, (100, 100))
    cache.get("a")
    cache.put("d", "d", (100, 100))
    assert [cache.get(key) for key in "abcd"] == ["a", None, "c", "d"]
