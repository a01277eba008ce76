import math

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ecsarcade.physics import flyers
from ecsarcade.physics.rebounds import rebound_together
from tests.support import of_type, one, step, var

ROW = "b" * 200


def balls(count, spawn, extra="", ball="", size="[800, 600]", place=""):
    return f"""
size: {size}
vars: {{hits: 0, lean: 0}}
entities:
  ball: {{shape: {{circle: 4}}, bounce: {{}}, vars: {{was: 0}}, {ball}}}
  {extra}
levels:
  one:
    {place}
    rules:
      - on: start
        do:
          - each: range({count})
            do: {{spawn: {{type: ball, {spawn}}}}}
"""


@pytest.mark.parametrize("gravity", [0, 900])
def test_no_ball_passes_through_a_thin_solid(start, gravity):
    sim = start(
        balls(
            1000,
            'at: ["random(10, 390)", "random(10, 590)"], speed: "random(100, 6000)", '
            'heading: "random(-80, 80)"',
            "wall: {shape: {box: [2, 600]}, solid: true}",
            f"edges: bounce, gravity: {gravity}",
            place="place: [{type: wall, at: [400, 300]}]",
        )
    )
    for _ in range(20):
        positions = [ball["position"] for ball in of_type(step(sim, 3), "ball")]
        assert len(positions) == 1000
        assert all(
            4 - 1e-6 <= x <= 395 + 1e-6 and 4 - 1e-6 <= y <= 596 + 1e-6 for x, y in positions
        )


@pytest.mark.parametrize("top_speed", [600, 6000])
def test_adjoining_blocks_reflect_like_one(start, top_speed):
    sim = start(
        balls(
            1000,
            f'at: ["random(900, 1100)", "random(280, 295)"], speed: "random(200, {top_speed})", '
            'heading: "random(10, 170)"',
            "block: {shape: {box: [10, 10]}, solid: true}",
            size="[2000, 600]",
            place=f"map: {{origin: [0, 300], cell: [10, 10], legend: {{b: block}}, rows: {ROW}}}",
        )
    )
    before = [ball["velocity"] for ball in of_type(sim, "ball")]
    after = [ball["velocity"] for ball in of_type(step(sim, 40), "ball")]
    assert (
        sum(new != pytest.approx([vx, -vy]) for (vx, vy), new in zip(before, after, strict=True))
        == 0
    )


@pytest.mark.parametrize("bounce", ["{apex: 20}", "{}"])
@pytest.mark.parametrize("floor", ["edge bottom", "touch floor"])
def test_the_thousandth_bounce_is_as_high_as_the_first(start, bounce, floor):
    rest = 596 if floor == "edge bottom" else 491
    sim = start(f"""
        vars: {{bounces: 0, top: 999}}
        entities:
          floor: {{shape: {{box: [800, 10]}}, solid: true}}
          ball:
            shape: {{circle: 4}}
            gravity: 3000
            velocity: [70, 0]
            bounce: {bounce}
            edges: bounce
            rules:
              - {{on: {floor}, do: {{add: {{game.bounces: 1}}}}}}
              - on: tick
                if: game.bounces == 1000
                do: {{set: {{game.top: "min(game.top, self.y)"}}}}
              - {{on: when game.bounces > 1000, do: {{end: won}}}}
        levels:
          one:
            place:
              - {{type: ball, at: [100, {rest - 20}]}}
              - {{type: floor, at: [400, {500 if rest == 491 else -50}]}}
    """)
    assert step(sim, 15000).state()["status"] == "won"
    assert rest - var(sim, "top") == pytest.approx(20, abs=0.5)


@pytest.mark.parametrize("bounce", ["{keep_speed: true}", "{}", "{elasticity: 0.2}"])
@pytest.mark.parametrize("height", [300, 306, 315])
def test_a_pinched_ball_stays_in_the_field(start, bounce, height):
    sim = start(f"""
        entities:
          paddle: {{shape: {{box: [100, 15]}}, solid: true, move: {{speed: 900}}, edges: stop}}
          ball: {{shape: {{circle: 10}}, velocity: [50, 0], bounce: {bounce}, edges: bounce}}
        levels:
          one:
            place: [{{type: paddle, at: [600, 300]}}, {{type: ball, at: [740, {height}]}}]
    """)
    for tick in range(200):
        ball = one(step(sim, 1, {"right" if tick < 100 else "left"}), "ball")
        assert 10 - 1e-6 <= ball["position"][0] <= 790 + 1e-6
        assert math.hypot(*ball["velocity"]) <= 6000 + 1e-6
        if "keep" in bounce:
            assert math.hypot(*ball["velocity"]) == pytest.approx(50)


def test_a_fast_solid_carries_a_slow_ball_and_touches_it_once(start):
    sim = start("""
        vars: {hits: 0}
        entities:
          bat: {shape: {box: [2, 100]}, solid: true, velocity: [3000, 0]}
          ball:
            shape: {circle: 5}
            velocity: [-100, 0]
            bounce: {keep_speed: true}
            rules: [{on: touch bat, do: {add: {game.hits: 1}}}]
        levels:
          one: {place: [{type: bat, at: [0, 300]}, {type: ball, at: [130, 300]}]}
    """)
    ball = one(step(sim, 10), "ball")
    assert ball["position"][0] == pytest.approx(506)
    assert ball["velocity"] == pytest.approx([100, 0])
    assert var(sim, "hits") == 1


def test_off_narrows_the_solids_and_min_angle_steepens(start):
    sim = start("""
        entities:
          glass: {shape: {box: [10, 600]}, solid: true}
          wall: {shape: {box: [10, 600]}, solid: true}
          ball: {shape: {circle: 5}, velocity: [600, 10], bounce: {off: [wall], min_angle: 30}}
        levels:
          one:
            place:
              - {type: glass, at: [200, 300]}
              - {type: wall, at: [400, 300]}
              - {type: ball, at: [100, 100]}
    """)
    ball = one(step(sim, 32), "ball")
    assert ball["position"][0] > 300
    assert math.degrees(math.atan2(*ball["velocity"][::-1])) == pytest.approx(150)


@pytest.mark.parametrize("count", [1, 30])
def test_dull_balls_come_to_rest_and_keep_touching(start, count):
    sim = start(
        balls(
            count,
            "at: [300 + 5 * it, 250]",
            "floor: {shape: {box: [400, 20]}, solid: true}",
            "gravity: 600, rules: [{on: touching floor, do: {add: {game.hits: 1}}}]",
            place="place: [{type: floor, at: [400, 310]}]",
        ).replace("bounce: {}", "bounce: {elasticity: 0.4}")
    )
    before = var(step(sim, 200), "hits")
    assert var(step(sim, 10), "hits") - before == 10 * count
    for ball in of_type(sim, "ball"):
        assert ball["position"][1] == pytest.approx(296)
        assert ball["velocity"] == [0, 0]


def test_the_circle_bounces_and_not_its_box(start):
    text = """
        entities:
          block: {shape: {box: [20, 20]}, solid: true}
          ball: {shape: {circle: 10}, velocity: [60, -60], bounce: {}}
        levels:
          one: {place: [{type: block, at: [110, 110]}, {type: ball, at: [%s, 132]}]}
    """
    assert one(step(start(text % 52), 80), "ball")["velocity"] == [60, -60]
    assert one(step(start(text % 58), 80), "ball")["velocity"] != [60, -60]


@settings(max_examples=25)
@given(
    shape=st.sampled_from(
        [
            "shape: {circle: 60}",
            "shape: {box: [120, 3]}, rotation: 30",
            "shape: {line: [[-90, 20], [90, -40]]}",
            "shape: {polygon: [[-80, -60], [0, 0], [80, -60], [0, 70]]}",
        ]
    ),
    speed=st.floats(50, 6000),
    seed=st.integers(0, 999),
)
def test_any_solid_turns_balls_without_changing_their_speed(start, shape, speed, seed):
    text = balls(
        12,
        f'at: ["random(10, 290)", 10], speed: {speed}, heading: "random(0, 360)"',
        f"rock: {{{shape}, solid: true}}",
        "edges: bounce, rules: [{on: touching rock, if: dot, do: {add: {game.hits: 1}}}]",
        size="[300, 300]",
        place="place: [{type: rock, at: [150, 150]}]",
    ).replace("dot", '"distance(self, [150, 155]) < 1"')
    sim = step(start(text, seed=seed), 60)
    assert var(sim, "hits") == 0
    for ball in of_type(sim, "ball"):
        assert math.hypot(*ball["velocity"]) == pytest.approx(speed)
        assert all(4 - 1e-6 <= value <= 296 + 1e-6 for value in ball["position"])


@pytest.mark.parametrize("way", [-70, 70])
def test_keep_vx_survives_corners(start, way):
    text = balls(
        20,
        f'at: ["random(10, 290)", 10], velocity: [{way}, 0]',
        "peg: {shape: {box: [6, 6]}, solid: true}",
        "edges: bounce, gravity: 500, rules: [{on: touch peg, do: {add: {game.hits: 1}}}]",
        size="[300, 300]",
        place="place: [{type: peg, at: [150, 150]}, {type: peg, at: [100, 200]}]",
    ).replace("bounce: {}", "bounce: {keep_vx: true}")
    sim = step(start(text), 400)
    assert var(sim, "hits") > 3
    assert {abs(ball["velocity"][0]) for ball in of_type(sim, "ball")} == {70}


@pytest.mark.parametrize("bounce", ["{}", "{elasticity: 0.6}", "{keep_speed: true}"])
@pytest.mark.parametrize("gravity", [0, 700])
def test_a_crowd_bounces_exactly_as_its_balls_would_alone(start, monkeypatch, bounce, gravity):
    content = balls(
        1500,
        'at: ["random(10, 790)", "random(10, 590)"], speed: "random(50, 700)", '
        'heading: "random(0, 360)"',
        "slab: {shape: {box: [60, 14]}, solid: true, "
        "rules: [{on: touch ball, do: {add: {game.hits: 1, game.lean: normal.x}}}]}",
        f"edges: bounce, gravity: {gravity}",
        place="map: {cell: [100, 100], legend: {s: slab}, rows: "
        '"ssssssss\\nssssssss\\nssssssss\\nssssssss\\nssssssss"}',
    ).replace("bounce: {}", f"bounce: {bounce}")
    flown = []

    def counted(*arguments):
        done = rebound_together(*arguments)
        flown.append(done.sum())
        return done

    monkeypatch.setattr(flyers, "rebound_together", counted)
    together = step(start(content), 40).state()
    monkeypatch.setattr(flyers, "_FEW_REBOUNDS", math.inf)
    assert step(start(content), 40).state() == together
    assert sum(flown) > 500
