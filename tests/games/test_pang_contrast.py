"""Every ball stands out from all of Pang's scenery, wherever it is."""

import numpy as np
import pygame
import pytest

import ecsarcade
from ecsarcade.drawlist.composer import Composer
from tests.support import painted

KEY_COLOUR = (255, 0, 255)
RIM, SECTORS = 5, 8
#: By WCAG's formula, which asks 3 of graphics.
LEAST_CONTRAST = 4


def brightness(pixels):
    """Relative luminance plus flare, so that the ratio of two is their contrast."""
    share = pixels / 255
    linear = np.where(share <= 0.04045, share / 12.92, ((share + 0.055) / 1.055) ** 2.4)
    return linear @ (0.2126, 0.7152, 0.0722) + 0.05


def picture(game, level, variables=None):
    with ecsarcade.Simulation(game, level=level, vars=variables) as sim:
        return pygame.surfarray.array3d(painted(Composer(game).compose(sim.world)))


@pytest.fixture(scope="module")
def game():
    return ecsarcade.load("pang")


@pytest.fixture(scope="module")
def scenery(game, tmp_path_factory):
    """The brightness of each colour in the 25 backgrounds."""
    level = tmp_path_factory.mktemp("pang") / "bare.yaml"
    level.write_text("background: \"'place_' + text(game.scenery + 1)\"")
    fields = [picture(game, level, {"scenery": n})[10:618:2, 10:378:2] for n in range(25)]
    assert len({field.tobytes() for field in fields}) == 25
    return np.unique(brightness(np.stack(fields)))


@pytest.mark.long
@pytest.mark.parametrize("kind", ["ball", "hexagon"])
def test_each_side_of_each_rim_contrasts_with_all_scenery(game, scenery, write, kind):
    spots = {(size, c): (size * 120, 70 + c * 120) for size in range(1, 5) for c in range(3)}
    places = [
        f"{{type: {kind}, at: [{x}, {y}], vars: {{size: {size}, colour: {colour}}}}}"
        for (size, colour), (x, y) in spots.items()
    ]
    pixels = picture(game, write(f"background: magenta\nplace: [{', '.join(places)}]", "all.yaml"))
    across, down = np.indices((110, 110)) - 54.5
    sector = (np.arctan2(down, across) / (2 * np.pi) % 1 * SECTORS).astype(int)
    for which, (x, y) in spots.items():
        patch = pixels[x - 55 : x + 55, y - 55 : y + 55]
        body = (patch != KEY_COLOUR).any(axis=2)
        inner = np.all([np.roll(body, n, axis) for n in (-RIM, RIM) for axis in (0, 1)], axis=0)
        for side in range(SECTORS):
            rim = brightness(patch[body & ~inner & (sector == side)])
            contrast = np.maximum(rim.max() / scenery, scenery / rim.min())
            assert contrast.min() >= LEAST_CONTRAST, (which, side)
