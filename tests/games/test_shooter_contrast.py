"""Every ship and shot of the Shooter stands out from every sky, as the renderer draws them."""

import numpy as np
import pygame
import pytest

import ecsarcade
from tests.support import step

SKIES = ["starfield", "coast", "city", "orbit", "void"]
FLYING = {"player", "enemy", "bullet", "medal", "capsule"}
# WCAG asks this of graphics. A ship has dark seams too, so only part of it must reach this.
LEAST_RATIO, LEAST_SHARE = 3, 0.4
STUDIO = """
vars: {sky: coast, model: dart}
entities:   # a halo would be measured mixed with the backdrop
  bullet: {look: {glow: 0}}
  capsule: {look: {glow: 0}}
  fighter: {states: {shielded: {look: {glow: 0, pulse: 0}}}}
levels:
  empty_sky: {background: game.sky}
  portrait:
    background: "#ff00ff"
    vars: {heat: 1}
    place: [{type: game.model, at: [200, 300]}]
"""


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    mod = tmp_path_factory.mktemp("studio") / "studio.yaml"
    mod.write_text(STUDIO, encoding="utf-8")
    return ecsarcade.load("shooter", mods=[mod])


def luminance(colours):
    light = np.arange(256) / 255
    linear = np.where(light <= 0.04045, light / 12.92, ((light + 0.055) / 1.055) ** 2.4)
    return linear[colours] @ [0.2126, 0.7152, 0.0722]


@pytest.fixture(scope="module")
def models(game):
    """The luminance of each pixel of each type that flies."""
    renderer, found = ecsarcade.Renderer(game), {}
    for name, prefab in game.prefabs.items():
        if FLYING & set(prefab.kinds):
            with ecsarcade.Simulation(game, level="portrait", vars={"model": name}) as sim:
                pixels = pygame.surfarray.array3d(renderer.draw(sim))[70:330, 200:400]
            found[name] = luminance(pixels[(pixels != (255, 0, 255)).any(axis=2)])
    return found


def tones_of(game, sky):
    """From its darkest to its brightest patch of 8 pixels square, while its layers go by."""
    renderer, patches = ecsarcade.Renderer(game), []
    with ecsarcade.Simulation(game, level="empty_sky", vars={"sky": sky}) as sim:
        for _ in range(8):
            pixels = pygame.surfarray.array3d(renderer.draw(step(sim, 225)))[::2, ::2]
            patches.append(luminance(pixels).reshape(50, 4, 75, 4).mean(axis=(1, 3)))
    return np.linspace(np.min(patches), np.max(patches), 12)


def share_that_shows(pixels, tone):
    ratios = (pixels + 0.05) / (tone + 0.05)
    return np.mean(np.maximum(ratios, 1 / ratios) >= LEAST_RATIO)


@pytest.mark.parametrize("sky", SKIES)
def test_all_that_flies_stands_out_from_every_part_of_the_sky(game, models, sky):
    assert {"fighter", "wingman", "mine", "anvil", "bolt", "violet_seed"} < set(models)
    tones = tones_of(game, sky)
    shares = {
        name: min(share_that_shows(pixels, tone) for tone in tones)
        for name, pixels in models.items()
    }
    assert {name: share for name, share in shares.items() if not share >= LEAST_SHARE} == {}
