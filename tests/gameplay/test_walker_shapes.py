"""A walker that changes shape keeps its feet on its floor, and stays on its side of walls."""

import random

import pytest

from ecsarcade.revisions import under
from tests.gameplay.slow_walker import placed, rectangle, summit
from tests.support import of_type, one, step, var

GAME = """
format: 1
size: [400, 400]
vars: {{log: []}}
entities:
  hero:
    shape: {{box: {old}}}
    gravity: 1400
    walker: {{}}
    states: {{first: {{}}, second: {{shape: {{box: {new}}}}}}}
    rules:
      - {rule}
      - {{on: press fire, do: {{state: first}}}}
      - {{on: land, do: {{append: {{game.log: "'land'"}}}}}}
      - {{on: crush, do: {{append: {{game.log: other.type}}}}}}
  solid: {{shape: {{box: [200, 4]}}, solid: true}}
  shelf: {{shape: {{box: [200, 4]}}, surface: {{one_way: true}}}}
  ladder: {{shape: {{box: [200, 4]}}, surface: {{climbable: true}}}}
  wall: {{shape: {{box: [2, 300]}}, solid: true}}
  roof: {{extends: solid}}
levels:
  a:
    vars: {{is_late: false}}
    rules: [{{on: after 0.1, do: {{set: {{level.is_late: true}}}}}}]
    place: [{{type: hero, at: [{x}, {y}]}}, {places}]
"""
CHANGES = {
    "state": "{on: after 0.1, do: {state: second}}",
    "set": "{on: after 0.1, do: {set: {self.shape.box: NEW}}}",
    "late set": "{on: when level.is_late, do: {set: {self.shape.box: NEW}}}",
    "tween": "{on: after 0.1, do: {tween: {self.shape.box: NEW, time: 0.1}}}",
    "tween from its spawn": "{on: spawn, do: {tween: {self.shape.box: NEW, time: 0.2}}}",
}


def game(places, old=(16, 16), new=(16, 48), rule=CHANGES["state"], x=200, feet=300):
    rule, y = rule.replace("NEW", str(list(new))), feet - old[1] / 2
    places = ", ".join(f"{{type: {each}}}" for each in places)
    return GAME.format(old=list(old), new=list(new), rule=rule, x=x, y=y, places=places)


def box(sim):
    """Its x, its y and its half size."""
    (hero,) = sim.world.of_kind("hero").entities
    return *hero.position, [side / 2 for side in hero.parts["shape"]["box"]]


SEEDS = 3


@pytest.mark.parametrize("floor", ["solid", "shelf", "ladder"])
@pytest.mark.parametrize("change", CHANGES)
def test_it_stands_on_its_floor_and_out_of_walls_in_every_tick(start, floor, change):
    for seed in range(SEEDS):
        dice = random.Random(f"{floor}{change}{seed}")
        old, new = ([dice.uniform(4, 60), dice.uniform(4, 80)] for _ in range(2))
        tilt = 0 if floor == "ladder" or seed % 3 == 0 else dice.uniform(-45, 45)
        outline = placed(rectangle(200, 4), 200, 300, tilt)
        places = [f"{floor}, at: [200, 300], with: {{rotation: {tilt}}}"]
        side = dice.choice([-1, 1])
        wall_x = 200 + side * (old[0] / 2 + 1 + dice.choice([0, 3, 100]))
        places.append(f"wall, at: [{wall_x}, 250]")
        feet = summit(outline, 200, old[0] / 2)[1]
        sim = start(game(places, old, new, CHANGES[change], feet=feet))
        for _ in range(16):
            x, y, half = box(step(sim))
            assert y + half[1] == pytest.approx(summit(outline, x, half[0])[1], abs=0.01), seed
            clear_x = wall_x - side * (half[0] + 1)
            is_shrinking = new[0] < old[0]
            assert x == pytest.approx(
                200 if is_shrinking or side * (clear_x - 200) > 0 else clear_x, abs=0.01
            ), seed
        assert half == pytest.approx([new[0] / 2, new[1] / 2]) and var(sim, "log") == [], seed


@pytest.mark.parametrize("speed", [-6000, 6000])
@pytest.mark.parametrize("new", [(30, 60), (6, 6)])
@pytest.mark.parametrize("change", ["state", "late set", "tween"])
def test_it_keeps_its_place_on_a_fast_lift(start, speed, new, change):
    drive = f"{{on: after 0.05, do: {{set: {{first(shelf).vy: {speed}}}}}}}"
    sim = start(
        game(["shelf, at: [200, 302]"], new=new, rule=f"{CHANGES[change]}\n      - {drive}")
    )
    for _ in range(16):
        _, y, half = box(step(sim))
        assert y + half[1] == pytest.approx(one(sim, "shelf")["position"][1] - 2)


def test_an_author_who_moves_it_by_hand_gets_no_second_lift(start):
    rule = "{on: after 0.1, do: {set: {self.shape.box: NEW, self.y: 276}}}"
    sim = step(start(game(["shelf, at: [200, 302]"], rule=rule)), 6)
    assert box(sim) == (200, 276, [8, 24])


def test_it_keeps_a_foot_on_a_brink_as_it_narrows(start):
    sim = step(start(game(["solid, at: [85, 302]"], old=(40, 16), new=(8, 16))), 30)
    assert box(sim) == (184, 292, [4, 8])


def test_under_a_low_roof_it_is_crushed_but_stays_there_and_can_walk_out(start):
    sim = step(start(game(["shelf, at: [250, 302]", "roof, at: [130, 278]"])), 20)
    assert box(sim) == (200, 276, [8, 24]) and var(sim, "log") == ["roof"]
    x, y, _ = box(step(sim, 30, ["right"]))
    assert x > 260 and y == 276
    assert box(step(sim, 30, ["left"]))[:2] == (238, 276)


def test_it_shrinks_back_under_a_low_roof(start):
    sim = step(start(game(["shelf, at: [200, 302]", "roof, at: [200, 278]"])), 20)
    assert box(step(sim, 1, ["fire"])) == (200, 292, [8, 8])


def test_between_two_walls_it_stays_between_them(start):
    walls = ["wall, at: [189, 250]", "wall, at: [215, 250]", "solid, at: [200, 302]"]
    sim = step(start(game(walls, new=(90, 16))), 30, ["left"])
    assert box(sim) == (202, 292, [45, 8]) and "wall" in var(sim, "log")


def test_in_the_air_it_grows_about_its_centre_and_away_from_a_roof(start):
    text = game(["roof, at: [200, 282]"]).replace("gravity: 1400", "gravity: 0")
    assert box(step(start(text), 9))[:2] == (200, 308)
    assert box(step(start(text.replace("[200, 282]", "[200, 100]")), 9))[:2] == (200, 292)


def test_one_that_turns_stays_on_a_one_way_floor(start):
    rule = "{on: after 0.1, do: {tween: {self.rotation: 90, time: 0.2}}}"
    sim = step(start(game(["shelf, at: [200, 302]"], old=(40, 10), rule=rule)), 30)
    assert box(sim)[:2] == pytest.approx((200, 280))


def test_a_crowd_grows_on_one_way_floors(start):
    others = [f"hero, at: [{110 + 3 * n}, 292]" for n in range(60)]
    sim = step(start(game(["shelf, at: [200, 302]", *others])), 20)
    assert {hero["position"][1] for hero in of_type(sim, "hero")} == {276}


def test_it_widens_on_a_ladder_inside_a_floor(start):
    tiles = [f"solid, at: [{x}, 260], with: {{shape: {{box: [16, 40]}}}}" for x in (184, 200, 216)]
    places = ["ladder, at: [200, 270], with: {shape: {box: [16, 60]}}", "solid, at: [200, 302]"]
    rule = "{on: after 0.3, do: {state: second}}"
    sim = step(start(game(places + tiles, new=(30, 30), rule=rule)), 60, ["up"])
    assert box(sim) == (200, 225, [15, 15]) and var(sim, "log") == []


def test_an_old_replay_still_falls_through(start):
    with under(2):
        assert box(step(start(game(["shelf, at: [200, 302]"])), 40))[1] > 400


def test_a_one_way_floor_that_a_landing_enlarges_lifts_the_walker(start):
    sim = start("""
        entities:
          hero:
            shape: {box: [16, 16]}
            gravity: 1400
            walker: {}
            rules: [{on: land, do: {set: {first(floor).shape.box: [400, 60]}}}]
          floor: {surface: {one_way: true}, shape: {box: [400, 16]}}
        levels: {a: {place: [{type: hero, at: [200, 250]}, {type: floor, at: [200, 300]}]}}
    """)
    assert one(step(sim, 60), "hero")["position"] == pytest.approx([200, 262])
