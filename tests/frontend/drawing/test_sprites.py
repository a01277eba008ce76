import pygame
import pytest

import ecsarcade

SPRITES = """
    palettes: {inks: {r: red, g: lime, b: blue, w: white}}
    sprites:
      flag:
        palette: inks
        rows: |
          rgb
          w..
      large: {extends: flag, scale: 2}
      panel:
        palette: inks
        border: 1
        rows: |
          wrrw
          bgbb
          wrrw
      light:
        palette: inks
        rows: [r, g, b]
        animations:
          cycle: {frames: "range(3)", fps: 30}
          once: {frames: [2, 1], fps: 30, loop: false}
"""


@pytest.mark.parametrize(
    ("look", "shown"),
    [
        ("sprite: flag", "rgb w.."),
        ("sprite: flag, flip_x: true", "bgr ..w"),
        ("sprite: flag, flip_y: true", "w.. rgb"),
        ("sprite: flag, angle: 90", "wr .g .b"),
        ("sprite: flag, turn: heading", "b. g. rw"),
        ("sprite: large", "rrggbb rrggbb ww.... ww...."),
        ("sprite: flag, fit: stretch", "rrggbb rrggbb ww.... ww...."),
        ("sprite: flag, fit: tile", "rgbrgb w..w.. rgbrgb w..w.."),
        ("sprite: flag, fit: tile_x", "rgbrgb w..w.."),
        ("sprite: flag, fit: tile_y", "rgb w.. rgb w.."),
        ("sprite: panel, fit: tile", "wrrrrw bgbgbb bgbgbb wrrrrw"),
        ("sprite: panel, fit: stretch", "wrrrrw bggbbb bggbbb wrrrrw"),
        ("sprite: light, frame: 2", "b"),
        ("sprite: {rows: '#.#'}", "w.w"),
    ],
)
def test_poses_and_fits(lone, look, shown):
    stage = lone(f"shape: {{box: [6, 4]}}, velocity: [0, -1], look: {{{look}}}", SPRITES)
    assert stage.letters() == shown


def test_origin_lies_at_the_position_and_flips_with_it(lone):
    sprite = "sprite: {rows: '####', origin: [0, 0]}"
    assert lone(f"look: {{{sprite}}}").box() == (50, 40, 4, 1)
    assert lone(f"look: {{{sprite}, flip_x: true}}").box() == (46, 40, 4, 1)


def film(stage, frames):
    return "".join(stage.step(2).letters() for _ in range(frames))


def test_animations_loop_or_stop(lone):
    assert film(lone("look: {sprite: light, animation: cycle}", SPRITES).step(), 5) == "gbrgb"
    assert film(lone("look: {sprite: light, animation: once}", SPRITES), 4) == "bggg"


def test_only_a_change_of_animation_restarts_it(lone):
    rule = "{on: tick, do: {set: {self.look.animation: once if game.n > 6 else cycle}}}"
    stage = lone(
        f"look: {{sprite: light}}, rules: [{{on: tick, do: {{add: {{game.n: 1}}}}}}, {rule}]",
        SPRITES + "    vars: {n: 0}",
    )
    assert film(stage, 6) == "rgbbgg"


@pytest.fixture
def sheet(tmp_path):
    surface = pygame.Surface((7, 4))
    surface.fill("magenta")
    surface.fill("red", (1, 1, 2, 2))
    surface.fill("blue", (4, 1, 2, 1))
    surface.fill("lime", (4, 2, 1, 1))
    pygame.image.save(surface, tmp_path / "sheet.png")
    return tmp_path / "sheet.png"


def test_a_sheet_with_margin_spacing_and_a_clear_colour(lone, sheet):
    sprite = "{file: sheet.png, size: [2, 2], margin: 1, spacing: 1, transparent: magenta}"
    assert lone(f"look: {{sprite: {sprite}, frame: 1}}").letters() == "bb g."


def test_a_damaged_picture_is_a_content_error(lone, sheet):
    sheet.write_bytes(sheet.read_bytes()[:45])
    stage = lone("look: {sprite: {file: sheet.png}}")
    with pytest.raises(ecsarcade.ContentError, match=r"game.yaml:4:\d+: .*'sheet.png' is damaged"):
        stage.pixels()


def test_a_variable_may_hold_an_animation(lone):
    stage = lone("vars: {move: once}, look: {sprite: light, animation: self.move}", SPRITES)
    assert stage.letters() == "b"


@pytest.mark.parametrize(("scale", "shown"), [(1, "rgbrgb"), (0.5, "rrggbb"), (0, "rrrrrr")])
def test_an_animation_plays_in_its_entitys_own_time(lone, scale, shown):
    slowing = f"    rules: [{{on: start, do: {{time_scale: {{thing: {scale}}}}}}}]"
    assert film(lone("look: {sprite: light, animation: cycle}", SPRITES + slowing), 6) == shown


@pytest.mark.parametrize(("frame", "shown"), [(-3, "r"), (1.9, "g"), (4, "g"), (2.0**70, "g")])
def test_a_frame_that_a_rule_sets_is_rounded_down_and_wraps(lone, frame, shown):
    rule = "{on: tick, do: {set: {self.look.frame: game.n}}}"
    stage = lone(f"look: {{sprite: light}}, rules: [{rule}]", SPRITES + f"    vars: {{n: {frame}}}")
    assert stage.step().letters() == shown
