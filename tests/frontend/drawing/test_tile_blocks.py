import numpy as np
import pytest
from PIL import Image

from ecsarcade.drawlist.composer import Composer
from ecsarcade.drawlist.draw_list import Fill
from ecsarcade.drawlist.tile_blocks import Band, bands_of

SIDE, COLUMNS, ROWS = 8, 75, 40
SKY = 0x102030
# A solid tile, one with a hole, and a faint one.
SHEET = np.zeros((4, SIDE, SIDE), int)
SHEET[1], SHEET[2, :, :5], SHEET[2, 3], SHEET[3] = 1, 2, 1, 3


@pytest.fixture(autouse=True)
def sheet(tmp_path):
    inks = np.array([(0, 0, 0, 0), (255, 0, 0, 255), (0, 255, 0, 255), (255, 255, 255, 128)])
    Image.fromarray(inks.astype(np.uint8)[np.hstack(SHEET[1:])]).save(tmp_path / "sheet.png")


def game_of(codes, behind, speed):
    rows = [" ".join(map(str, row)) for row in codes]
    return f"""
sprites: {{sheet: {{file: sheet.png, size: [{SIDE}, {SIDE}]}}}}
entities: {{eye: {{velocity: {speed}}}}}
levels:
  one:
    field: [0, 0, {COLUMNS * SIDE}, {ROWS * SIDE}]
    camera: {{follow: eye}}
    background: [{behind}, {{tiles: {{sheets: sheet, rows: "{"|".join(rows)}"}}}}]
    place: [{{type: eye, at: [50, 40]}}]
""".replace("|", "\\n")


def map_of(kind):
    random = np.random.default_rng(len(kind))
    rows, columns = np.indices((ROWS, COLUMNS))
    is_filled = {
        "floors": (rows % 7 == 4) & (columns % 19 > 3) | (random.random(rows.shape) < 0.004),
        "scattered": random.random(rows.shape) < 0.2,
        "full": rows >= 0,
        "empty": rows < 0,
    }[kind]
    return is_filled * random.integers(1, 4, rows.shape)


@pytest.mark.parametrize("kind", ["floors", "scattered", "full", "empty"])
@pytest.mark.parametrize("behind", ['{color: "#102030"}', '{gradient: ["#102030", "#102030"]}'])
def test_a_scrolling_map_shows_each_tile_in_its_cell(stage, kind, behind):
    codes = map_of(kind)
    inks = SHEET[codes].swapaxes(1, 2).reshape(ROWS * SIDE, COLUMNS * SIDE)
    whole = np.array([SKY, 0xFF0000, 0x00FF00, 0x889098])[inks]
    scene = stage(game_of(codes, behind, [780, 360]))
    for tick in range(39):
        wanted = whole[6 * tick : 6 * tick + 80, 13 * tick : 13 * tick + 100]
        channels = [(each[..., None] >> [16, 8, 0]) & 255 for each in (scene.pixels(), wanted)]
        assert np.abs(channels[0] - channels[1]).max() <= 1, tick
        scene.step()


@pytest.mark.parametrize(("kind", "is_filled"), [("floors", True), ("full", False)])
def test_only_a_sparse_map_is_drawn_on_a_fill(stage, kind, is_filled):
    scene = stage(game_of(map_of(kind), '{color: "#102030"}', [600, 0])).step(3)
    (only,) = Composer(scene.game).compose(scene.sim.world).passes
    assert (Fill((0x10, 0x20, 0x30)) in only.still) == is_filled


def test_bands_are_joined_only_if_that_takes_in_little():
    rows = ["..##....", "..###...", "........", "........", "#......#", ".......#"]
    is_filled = np.array([[cell == "#" for cell in row] for row in rows])
    assert bands_of(is_filled, 1) == [Band(2, 0, 5, 2), Band(0, 4, 8, 5), Band(7, 5, 8, 6)]
    assert bands_of(is_filled, 40) == [Band(0, 0, 8, 6)]
