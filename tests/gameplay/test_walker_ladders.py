"""Ladders lead up and down through sloping floors, whatever those are made of."""

import math
import random
from itertools import pairwise

import pytest

from ecsarcade.revisions import under
from tests.gameplay.slow_walker import placed, rectangle, summit
from tests.support import one, sampled, step, var

GAME = """
format: 1
size: [400, 400]
vars: {{stands: false, troubles: 0}}
entities:
  floor: {{shape: {{box: [1, 1]}}, {kind}}}
  wall: {{shape: {{box: [16, 16]}}, solid: true}}
  ladder: {{shape: {{box: [1, 1]}}, surface: {{climbable: true}}}}
  hero:
    shape: {{box: [{width}, 26]}}
    gravity: 700
    edges: stop
    walker: {{}}
    rules:
      - {{on: tick, do: {{set: {{game.stands: self.walker.grounded}}}}}}
      - {{on: crush, do: {{add: {{game.troubles: 1}}}}}}
levels: {{a: {{place: [{{type: hero, at: [{x}, {y}]}}, {places}]}}}}
"""
KINDS = ["solid: true", "surface: {one_way: true}"]


def thing(kind, at, shape, rotation=0):
    shape = str(shape).replace("(", "[").replace(")", "]").replace("'", "")
    return f"{{type: {kind}, at: {list(at)}, with: {{shape: {shape}, rotation: {rotation}}}}}"


def floor_of(form, tilt, dice):
    """Places, and their outlines, for a floor whose surface goes through [200, 200]."""
    slope, thickness = math.tan(math.radians(tilt)), dice.choice([2, 10, 24])
    first = dice.choice([-96, dice.uniform(-110, -90)])
    joints = [first + 12 * n for n in range(18)] if "pieces" in form else [-100, 100]
    places, outlines = [], []
    for a, b in pairwise(joints):
        for row in range(2 if form == "two rows of pieces" else 1):
            (middle,) = placed([((a + b) / 2, thickness * (row + 0.5))], 200, 200, tilt)
            outline = placed(rectangle(b - a, thickness), *middle, tilt)
            if form.startswith("box"):
                places.append(thing("floor", middle, {"box": [b - a, thickness]}, tilt))
            elif form.startswith("line"):
                ends = placed([((a - b) / 2, 0), ((b - a) / 2, 0)], 0, 0, tilt)
                places.append(thing("floor", middle, {"line": ends, "thickness": thickness}))
            else:
                top, bottom = 200 + thickness * row, 200 + thickness * (row + 1)
                outline = [(200 + x, top + x * slope) for x in (a, b)]
                outline += [(200 + x, bottom + x * slope) for x in (b, a)]
                if form == "concave":
                    outline.insert(3, (203, bottom + 3 * slope - thickness / 2))
                places.append(thing("floor", (0, 0), {"polygon": outline}))
            outlines.append(outline)
    return places, outlines


def ladder_of(top, bottom, width=16, rungs=1, x=200):
    each = (bottom - top) / rungs
    return [
        thing("ladder", (x, top + each * (n + 0.5)), {"box": [width, each]}) for n in range(rungs)
    ]


def game(places, kind=KINDS[0], width=16, x=200, feet=400):
    return GAME.format(kind=kind, width=width, x=x, y=feet - 13, places=", ".join(places))


def feet(sim):
    return one(sim, "hero")["position"][1] + 13


FORMS = ["box", "line", "polygon", "concave", "box pieces", "line pieces", "two rows of pieces"]
SEEDS = 4


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("form", sampled(FORMS, 3))
def test_a_ladder_leads_up_and_down_through_a_floor(start, form, kind):
    for seed in range(SEEDS):
        dice = random.Random(f"{form}{kind}{seed}")
        tilt = dice.choice([0, 2.5, dice.uniform(1, 15), dice.uniform(15, 45)]) * (-1) ** seed
        top, width = 200 + [-3, 0, 6, dice.uniform(-6, 6)][seed % 4], dice.choice([10, 16, 30])
        places, outlines = floor_of(form, tilt, dice)
        places += ladder_of(top, 310, dice.choice([8, 16, 24]), dice.choice([1, 1, 7]))
        places.append(thing("wall", (200, 320), {"box": [100, 20]}))
        sim = start(game(places, kind, width, 200 + dice.uniform(-3, 3), 310))
        surface = min([top] + [p[1] for o in outlines if (p := summit(o, 200, width / 2))])
        assert feet(step(sim, 80, ["up"])) == pytest.approx(surface, abs=0.01), seed
        assert var(sim, "stands") and feet(step(sim, 5)) == pytest.approx(surface, abs=0.01), seed
        step(step(sim, 1, [dice.choice(["left", "right"])]), 6)
        assert feet(step(sim, 80, ["down"])) == pytest.approx(310), seed
        assert var(sim, "stands") and not var(sim, "troubles"), seed


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("tilt", [-20, 20])
def test_it_walks_over_a_ladders_top_and_along_the_slope(start, kind, tilt):
    places, (outline,) = floor_of("box", tilt, random.Random(0))
    sim = start(game(places + ladder_of(197, 400), kind, x=140, feet=160))
    x, _ = one(step(step(sim, 30), 45, ["right"]), "hero")["position"]
    assert x > 250 and feet(sim) == pytest.approx(summit(outline, x, 8)[1], abs=0.01)


@pytest.mark.parametrize("tilt", [-10, 10])
def test_a_ladder_that_ends_deep_in_a_floor_does_not_lead_through(start, tilt):
    floor = thing("floor", (200, 215), {"box": [200, 30]}, tilt)
    assert feet(step(start(game([floor, *ladder_of(210, 400)])), 150, ["up"])) > 250


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("tilt", [-10, 10])
def test_a_ladder_that_stands_on_a_thin_slope_does_not_lead_down(start, kind, tilt):
    floor = thing("floor", (200, 201), {"line": [(-150, 0), (150, 0)]}, tilt)
    sim = step(start(game([floor, *ladder_of(100, 204)], kind, feet=190)), 60, ["down"])
    assert feet(sim) == pytest.approx(198.6, abs=0.1)
    assert one(step(sim, 20, ["down", "right"]), "hero")["position"][0] > 240


def test_a_wall_beside_a_ladder_is_no_way_through(start):
    walls = [thing("wall", (216, y), {"box": [16, 16]}) for y in range(168, 400, 16)]
    floor = thing("floor", (158, 205), {"box": [100, 10]}, 2)
    sim = step(start(game([floor, *walls, *ladder_of(200, 400)], width=24, x=195)), 130, ["up"])
    assert one(sim, "hero")["position"][0] == 196 and feet(sim) < 201


def test_an_old_replay_still_stops_under_a_slope(start):
    places = [thing("floor", (200, 205), {"box": [400, 10]}, 2.5), *ladder_of(197, 400)]
    with under(2):
        assert feet(step(start(game(places)), 150, ["up"])) > 230
    assert feet(step(start(game(places)), 150, ["up"])) == 197
