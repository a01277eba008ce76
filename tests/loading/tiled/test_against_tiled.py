"""Invented maps look as they do in Tiled's own `tmxrasterizer`."""

import os
import shutil
import subprocess

import numpy as np
import pygame
import pytest
from PIL import Image

import ecsarcade
from tests.loading.tiled.invented_maps import GAME, InventedMap
from tests.support import lacks, sampled, step

#: Of 255. The two round differently at each layer that is tinted or translucent.
TOLERANCE = 6
SEEDS = int(os.environ.get("ECSARCADE_INVENTED_MAPS", "40"))


@pytest.fixture(scope="session")
def rasterizer():
    program = shutil.which("tmxrasterizer")
    if program is None:
        lacks("Tiled's tmxrasterizer")
    return program


def drawn_by_tiled(program, file, milliseconds):
    """On black."""
    picture = file.with_name("by_tiled.png")
    command = [program, "--no-smoothing", "--advance-animations", str(milliseconds), file, picture]
    own = dict.fromkeys(("HOME", "XDG_RUNTIME_DIR"), str(file.parent))
    environment = os.environ | own | {"QT_QPA_PLATFORM": "offscreen"}
    subprocess.run(command, env=environment, check=True, capture_output=True)
    with Image.open(picture) as image:
        pixels = np.asarray(image.convert("RGBA"), float)
    return pixels[..., :3] * pixels[..., 3:] / 255


def drawn_here(file, area, ticks):
    level = f"{{file: {file.name}, field: {list(area)}, camera: {{at: [0, 0]}}}}"
    game = file.with_name("game.yaml")
    game.write_text(f"size: {list(area[2:])}{GAME}levels: {{one: {level}}}", encoding="utf-8")
    with ecsarcade.Simulation(ecsarcade.load(game)) as sim:
        assert sim.game.warnings == []
        surface = ecsarcade.Renderer(sim.game).draw(step(sim, ticks))
    return pygame.surfarray.array3d(surface).swapaxes(0, 1)


@pytest.mark.parametrize("seed", sampled(range(SEEDS), 4))
def test_every_pixel_is_as_in_tiled(rasterizer, tmp_path, seed):
    invented, ticks = InventedMap(seed, tmp_path), 6 * (seed % 4)
    file = invented.save(invented.suffix_for_tiled)
    theirs = drawn_by_tiled(rasterizer, file, ticks * 1000 // 60)
    for suffix in ("tmx", "tmj"):
        ours = drawn_here(invented.save(suffix), invented.area, ticks)
        Image.fromarray(ours).save(tmp_path / "by_ecsarcade.png")
        wrong = int(np.count_nonzero(abs(ours - theirs).max(axis=2) > TOLERANCE))
        assert wrong == 0, f"from {suffix}; both pictures are in {tmp_path}"
