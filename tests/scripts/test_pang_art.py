"""The pictures that Pang ships, and the generator that draws them."""

import subprocess
import sys
from itertools import combinations
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
ART = ROOT / "content" / "pang" / "art"


def pixels(name, folder=ART):
    with Image.open(folder / f"{name}.png") as image:
        return np.asarray(image.convert("RGBA")).astype(int)


def test_the_backgrounds_fill_the_playfield_and_all_differ():
    backgrounds = [pixels(f"background_{number}") for number in range(1, 26)]
    assert all(each.shape == (368, 608, 4) and each[..., 3].all() for each in backgrounds)
    samples = [each[::8, ::8, :3] for each in backgrounds]
    assert min(np.abs(one - other).mean() for one, other in combinations(samples, 2)) > 10


def test_the_frame_is_clear_exactly_over_the_playfield():
    playfield = np.zeros((460, 628), dtype=bool)
    playfield[10:378, 10:618] = True
    assert np.array_equal(pixels("frame")[..., 3] == 0, playfield)


@pytest.mark.parametrize("name", ["player1", "player2"])
def test_players_keep_a_foot_on_the_bottom_row_while_standing_walking_and_shooting(name):
    grounded = pixels(name)[63, :, 3].reshape(20, 52).any(axis=1)
    assert grounded[:15].all()


@pytest.mark.long
def test_the_generator_draws_the_same_picture_in_every_process(tmp_path):
    program = (
        "import pathlib, sys; from scripts.art.pang import canvas, places;"
        "canvas.save(places.TOUR[0].picture(), pathlib.Path(sys.argv[1]))"
    )
    for name in ("first", "second"):
        command = [sys.executable, "-c", program, tmp_path / f"{name}.png"]
        subprocess.run(command, cwd=ROOT, check=True)
    assert np.array_equal(pixels("first", tmp_path), pixels("second", tmp_path))
