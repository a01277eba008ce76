"""The two back ends draw the same picture, within the tolerance that docs/drawing.md states."""

import numpy as np
import pygame
import pytest

import ecsarcade
from ecsarcade.cli.play import standard_add_ons
from ecsarcade.drawlist.composer import Composer
from ecsarcade.frontend.launcher.settings import SettingsPage
from ecsarcade.frontend.shell.default_screens import default_game
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.shell.preview import draw_screen
from ecsarcade.frontend.shell.run import Start
from ecsarcade.frontend.widgets import SIZE
from ecsarcade.loading.sources import bundled_games
from ecsarcade.simulation.bots import Bot
from tests.support import sampled

CLOSE, MOST_APART, MOST_MEAN = 8, 0.01, 3


def gaps(first, second):
    """For each pixel, the largest difference of a channel."""
    first, second = (pygame.surfarray.array3d(each).astype(np.int16) for each in (first, second))
    assert first.any(), "nothing was drawn"
    return np.abs(first - second).max(axis=2)


def assert_agree(pictures, what="", most_apart=MOST_APART):
    found = gaps(*pictures)
    assert (found > CLOSE).mean() <= most_apart, what
    assert found.mean() <= MOST_MEAN, what


def drawn(pair, draw):
    for display in pair:
        draw(display.begin())
        display.show(cursor=False)
    return [display.canvas.screenshot() for display in pair]


def played(pair, composer, sim):
    frame = composer.compose(sim.world, 0.6)
    return drawn(pair, lambda canvas: canvas.show([frame], canvas.rect))


@pytest.mark.parametrize("name", sampled(bundled_games(), 4))
def test_every_level_and_screen_of_a_game(displays, name):
    game = ecsarcade.load(name)
    pair, composer = displays(game.size), Composer(game)
    for level in game.levels:
        with ecsarcade.Simulation(game, 1, level) as sim:
            bot = Bot(game, 1)
            for tick in range(1, 601 if level == game.about["bot"].level else 6):
                sim.advance(bot.decide(sim.world))
                if tick % 100 == 5:
                    assert_agree(played(pair, composer, sim), (level, tick))
                if sim.world.status != "playing":
                    break
    with ecsarcade.Simulation(game, 1) as sim:
        for screen in game.sections["screens"] | default_game().sections["screens"]:
            pictures = drawn(pair, lambda canvas, name=screen: draw_screen(sim, name, 40, canvas))
            assert_agree(pictures, screen)


GALLERY = """
format: 1
size: [240, 160]
background: [{gradient: [navy, teal]}, {stars: 20}]
sprites:
  flag: {palette: {r: red, w: white}, scale: 4, origin: [0, 3], rows: "wrrr\\nwrr.\\nw...\\nw..."}
entities:
  thing: {shape: SHAPE, look: {LOOK}}
levels:
  one: {place: [{type: thing, at: [120.3, 80.6]}, {type: thing, at: [128, 90]}]}
"""
SUBJECTS = {
    "sprite": ("{circle: 9}", "sprite: flag"),
    "text": ("{circle: 9}", "text: Hi, outline: maroon"),
    "box": ("{box: [31, 18]}", "color: gold"),
    "ball": ("{circle: 12}", "color: tomato, shaded: true"),
    "brick": ("{box: [30, 18]}", "color: lime, bevel: 3"),
}
#: These change no pixel's place, so the pictures agree in every pixel.
EXACT = [
    "alpha: 0.4",
    "tint: orange",
    "additive: true",
    "highlight: 0.5, highlight_color: cyan, tint: orange",
    "glow: 9, tint: orange, alpha: 0.7",
    "glow: 6, highlight: 0.75, tint: orange",
    "flip_x: true, flip_y: true",
    "scale: 2",
    "scale: 0.25",
    "scale: 2, glow: 5",
    "angle: 90",
    "scale: 300",
    "scale: 10000, angle: 30",
]


@pytest.mark.parametrize("subject", SUBJECTS)
def test_each_effect_on_each_kind_of_picture(displays, start, subject):
    pair, (shape, look) = displays((240, 160)), SUBJECTS[subject]
    for effect in [*EXACT, "angle: 30", "angle: 200, scale: 1.5, stretch: [1, -2]"]:
        sim = start(GALLERY.replace("SHAPE", shape).replace("LOOK", f"{look}, {effect}"))
        pictures = played(pair, Composer(sim.game), sim)
        assert_agree(pictures, effect, 0 if effect in EXACT else MOST_APART)


def test_cameras_on_a_ring(displays, start):
    sim = start("""
        format: 1
        size: [240, 160]
        field: [0, 0, 600, 120]
        field_wraps: x
        background: {tiles: {sheets: [rock], rows: "1 . 1\\n. 1 ."}}
        cameras:
          - {follow: ship, zoom: 2, view: [0, 40, 240, 120]}
          - {follow: ship, zoom: 0.25, view: [45, 4, 150, 30], shows: ship, background: navy}
        sprites: {rock: {rows: "##.\\n.##\\n#.#", scale: 20}}
        entities: {ship: {shape: {box: [20, 12]}, look: red, velocity: [90, 0]}}
        levels: {one: {place: [{type: ship, at: [590, 60]}]}}
    """)
    pair, composer = displays(sim.game.size), Composer(sim.game)
    for _ in range(12):
        sim.step()
        assert_agree(played(pair, composer, sim), most_apart=0)


def test_more_pictures_than_a_page_holds(displays, start):
    """Each tick brings new ones, so the store also turns over."""
    sim = start("""
        format: 1
        size: [400, 400]
        entities:
          slab:
            vars: {n: 0}
            shape: {box: [300 + self.n, 280 + self.n * 5]}
            look: {color: "rgb(self.n * 5, 90, 200)", outline: white, alpha: 0.3}
            rules: [{on: tick, do: {add: {self.look.outline_width: 1}}}]
        levels:
          one:
            rules:
              - on: start
                do: {each: range(50), do: {spawn: {type: slab, at: [it * 8, 200], vars: {n: it}}}}
    """)
    pair, composer = displays(sim.game.size), Composer(sim.game)
    for _ in range(4):
        sim.step()
        assert_agree(played(pair, composer, sim), most_apart=0)
    assert pair[1].canvas.painter.store.turns


def test_what_the_window_itself_draws(opengl, tmp_path):
    """At twice the size of Pang and of the default screens, so that neither back end blends."""
    game, steps = ecsarcade.load("pang"), []
    for renderer in ("software", "gpu"):
        driver = Driver(tmp_path / renderer, (game.size[0] * 2, game.size[1] * 2), renderer)
        driver.play(game, Start(0, "stage_1"), standard_add_ons()).wait(200)
        driver.window.notices.add("Gamepad 1 is ready")
        steps.append([driver.press(key).screenshot() for key in ("f1", "f7", "f1", "escape")])
        assert bool(driver.window.display.gpu_name) == (renderer == "gpu")
        driver.window.quit()
        driver.window.display.close()
    for number, pictures in enumerate(zip(*steps, strict=True)):
        assert_agree(pictures, number)


def test_a_page(displays, tmp_path):
    page = SettingsPage(Driver(tmp_path, SIZE).window, [], None)
    assert not gaps(*drawn(displays(SIZE), lambda canvas: page.draw(canvas, 0))).any()
