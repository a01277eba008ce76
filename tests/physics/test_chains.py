"""Shapes from one list expression, and open chains."""

import pytest

import ecsarcade
from tests.support import one, problems, step, var

HEAD = "format: 1\nsize: [800, 600]\nvars: {n: 0, points: []}\n"
FLAT = '"[[i * 10, 400] for i in range(81)]"'
HILLS = '"[[i * 20, 400 + 30 * sin(i * 20)] for i in range(41)]"'


def game(chain, thing, at):
    return f"""{HEAD}
entities:
  ground: {{shape: {{chain: {chain}}}, solid: true, look: lime}}
  thing: {thing}
levels:
  one: {{place: [{{type: ground, at: [0, 0]}}, {{type: thing, at: {at}}}]}}
"""


def track(sim, ticks):
    for _ in range(ticks):
        yield step(sim).world.of_kind("thing").first


def test_a_ball_bounces_along_joints_as_on_one_floor(start):
    ball = "{shape: {circle: 6}, velocity: [100, 0], gravity: 900, bounce: {}}"
    for thing in track(start(game(FLAT, ball, [20, 385])), 300):
        assert thing.velocity[0] == pytest.approx(100, abs=1e-6)
        assert 384.5 < thing.position[1] <= 393.01


@pytest.mark.parametrize("shape", ["{box: [16, 16]}", "{circle: 8}"])
def test_a_rigid_body_slides_over_joints(start, shape):
    body = f"{{shape: {shape}, velocity: [150, 0], gravity: 900, body: {{friction: 0}}}}"
    *_, thing = track(start(game(FLAT, body, [20, 391])), 240)
    assert thing.velocity[0] == pytest.approx(150, abs=1)
    assert thing.position[1] == pytest.approx(391, abs=0.5)


def test_a_walker_crosses_hills_without_a_bump(start):
    walker = """{shape: {box: [12, 20]}, gravity: 900, walker: {controls: false, direction: 1},
      rules: [{on: bump, do: {add: {game.n: 1}}}]}"""
    sim = step(start(game(HILLS, walker, [20, 385])), 20)
    for thing in track(sim, 240):
        assert thing.velocity[0] == 160
        assert thing.position[1] < 430
    assert var(sim, "n") == 0


@pytest.mark.parametrize("part", ["bounce: {}", "body: {elasticity: 1}"])
@pytest.mark.parametrize(
    "chain", ["[[0, 0], [400, 500], [800, 0]]", "[[0, 599], [400, 300], [800, 599]]"]
)
def test_a_fast_ball_does_not_pass_through_a_joint(start, part, chain):
    ball = f"{{shape: {{circle: 2}}, velocity: [0, 6000], {part}}}"
    *_, thing = track(start(game(chain, ball, [400, 100])), 8)
    x, y = thing.position
    assert y < (500 - abs(x - 400) * 1.25 if "500" in chain else 300 + abs(x - 400) * 0.75)


@pytest.mark.parametrize(
    "shape", ["{circle: 4}", "{box: [8, 8]}", "{chain: [[-4, 0], [0, 4], [4, 0]]}"]
)
def test_a_chain_is_touched_on_its_sides_and_not_across_its_mouth(start, shape):
    thing = f"""{{shape: {shape}, velocity: [0, 600],
      rules: [{{on: touch ground, do: {{set: {{game.n: self.y}}}}}}]}}"""
    sim = start(game("[[100, 100], [300, 400], [500, 400], [700, 100]]", thing, [400, 50]))
    assert var(step(sim, 60), "n") == 400


def test_a_spinning_bar_touches_a_chain_with_its_tip(start):
    bar = """{shape: {box: [60, 2]}, steering: {spin: 360},
      rules: [{on: touch ground, do: {add: {game.n: 1}}}]}"""
    assert var(step(start(game(FLAT, bar, [405, 372])), 60), "n") == 2
    assert var(step(start(game(FLAT, bar, [405, 368])), 60), "n") == 0


def test_a_computed_polygon_may_be_concave(start):
    sim = start(f"""{HEAD}
entities:
  star: {{shape: {{polygon: "[vector(20 if i % 2 else 100, i * 45) for i in range(8)]"}}}}
  dot: {{shape: {{circle: 1}}, rules: [{{on: touch star, do: {{destroy: self}}}}]}}
levels:
  one:
    place: [{{type: star, at: [0, 0]}}, {{type: dot, at: [80, 0]}}, {{type: dot, at: [30, 30]}}]
""")
    assert one(step(sim, 2), "dot")["position"] == [30, 30]


@pytest.mark.parametrize(
    ("shape", "message"),
    [
        ("chain: game.points", "2 different points"),
        ('chain: "[[i, game.n] for i in range(9999)]"', "at most 256 points, and this has 9,999"),
        ('chain: "concat(game.points, [1, 2, 3])"', "expected a vector"),
        ('chain: "[[0, 0], [game.n, 1e9]]"', "size limit"),
        ('polygon: "[vector(9, i + game.n) for i in range(65)]"', "from 3 to 64"),
    ],
)
def test_bad_points_in_play_name_their_line(start, shape, message):
    with pytest.raises(ecsarcade.ContentError, match=message) as caught:
        start(f"{HEAD}entities:\n  a: {{shape: {{{shape}}}}}\nlevels: {{one: {{place: [a]}}}}")
    assert caught.value.problems[0].place.line == 5


def test_points_of_the_wrong_type_are_found_at_load(write):
    path = write(f"{HEAD}entities:\n  a: {{shape: {{chain: game.n}}}}\nlevels: {{one: {{}}}}")
    assert problems(path) == [(5, 22, "expected a list, but 'game.n' is a number")]


def test_a_chain_is_drawn_without_holes_at_its_joints():
    import numpy as np

    from ecsarcade.drawlist.recipes import Pose
    from ecsarcade.frontend.drawing.shapes import chain

    figure = chain(((0, 0), (50, 50), (100, 0)), 10, Pose())
    covered = figure.cover(np.array([50.0]), np.arange(60.0))[:, 0].nonzero()[0]
    assert covered.tolist() == list(range(43, 54))
