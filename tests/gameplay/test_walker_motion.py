"""Terrain that slides, turns, grows or rides carries and pushes walkers, as tiny steps would."""

import math
import random

import pytest

from ecsarcade.revisions import under
from tests.gameplay.slow_walker import depth, placed, rectangle, slow_tick, summit, turned
from tests.support import of_type, one, step, var

GAME = """
format: 1
size: [800, 600]
vars: {{log: []}}
entities:
  hero:
    shape: {{box: {size}}}
    gravity: {gravity}
    walker: {{jump: 60}}
    rules:
      - {{on: land, do: {{append: {{game.log: "'land'"}}}}}}
      - {{on: bump, do: {{append: {{game.log: normal}}}}}}
      - {{on: crush, do: {{append: {{game.log: other.type}}}}}}
  still: {{shape: {{box: [2000, 4]}}, solid: true}}
  hub: {{rules: [{{on: spawn, do: [{hub}]}}]}}
  mover: {{{mover}}}
levels: {{a: {{place: [{places}]}}}}
"""
SOLID, ONE_WAY = "solid: true", "surface: {one_way: true}"
SPEEDS = [90, 400, 2000, 6000]
SEEDS = 1


def game(mover, *places, hub="", size=(16, 24), gravity=1200):
    places = ", ".join(f"{{type: {each}}}" for each in places)
    return GAME.format(mover=mover, places=places, hub=hub, size=list(size), gravity=gravity)


def on_spawn(action):
    return f"rules: [{{on: spawn, do: {action}}}]"


def spot(sim):
    return sim.world.of_kind("hero").first.position


class Motion:
    """One way in which a bar at [400, 300] moves: as content, and as a function of the tick."""

    def __init__(self, way, speed, size, dice, toward):
        """`toward` is the axis along which it is thin."""
        self.way, self.size, self.hub, self.at = way, size, "", (400, 300)
        self.velocity, self.spin, self.gain, self.arm, self.drift = (
            (0, 0),
            0,
            (0, 0),
            (0, 0),
            (0, 0),
        )
        self.tilt, sign, pace = 0, dice.choice([-1, 1]), speed / 60
        self.ticks = 5
        if way in ("slides", "slides tilted", "is tweened"):
            self.tilt = dice.uniform(-30, 30) * (way == "slides tilted")
            self.velocity = turned((pace, 0), dice.choice([0, 90, 180, 270, dice.uniform(0, 360)]))
            goal = [400 + 60 * self.velocity[0], 300 + 60 * self.velocity[1]]
            self.text = f"velocity: {[60 * each for each in self.velocity]}"
            if way == "is tweened":
                self.text = on_spawn(f"{{tween: {{self.position: {goal}, time: 1}}}}")
        elif way in ("turns", "is turned by a rule"):
            self.spin = sign * math.degrees(pace / (max(size) / 2))
            self.ticks = max(1, min(5, int(40 / abs(self.spin))))
            self.text = on_spawn(f"{{tween: {{self.rotation: {60 * self.spin}, time: 1}}}}")
            if way != "turns":
                self.text = f"rules: [{{on: tick, do: {{add: {{self.rotation: {self.spin}}}}}}}]"
        elif way == "grows":
            self.gain = (0, pace) if toward else (pace, 0)
            self.drift = (0, -pace / 2) if toward else (sign * pace / 2, 0)
            end = "up" if toward else "right" if sign > 0 else "left"
            self.text = f"grow: {{toward: {end}, speed: {speed}, blocked: false}}"
        elif way in ("swells", "shrinks", "is set larger"):
            pace *= -2 if way == "shrinks" else 2
            self.gain = (0, pace) if toward else (pace, 0)
            if way == "shrinks":
                self.size = [side - 10 * gain for side, gain in zip(size, self.gain, strict=True)]
            goal = [side + 10 * gain for side, gain in zip(self.size, self.gain, strict=True)]
            self.text = on_spawn(f"{{tween: {{self.shape.box: {goal}, time: {10 / 60}}}}}")
            if way == "is set larger":
                self.text = (
                    f"rules: [{{on: tick, do: {{add: {{self.shape.box: {list(self.gain)}}}}}}}]"
                )
        else:
            self.arm = turned((600, 0), dice.uniform(0, 360))
            self.spin = sign * math.degrees(pace / 600)
            self.ticks = min(5, int(40 / abs(self.spin)))
            self.hub = f"{{tween: {{self.rotation: {60 * self.spin}, time: 1}}}}"
            self.text = f"attach: {{to: first(hub), turn: true, offset: {list(self.arm)}}}"
        self.travel = abs(pace) * 1.5

    def pose(self, time):
        rotation = self.tilt + self.spin * time
        reach = turned(self.arm, self.spin * time)
        x, y = (self.at[n] + self.velocity[n] * time + reach[n] - self.arm[n] for n in (0, 1))
        size = [side + gain * time for side, gain in zip(self.size, self.gain, strict=True)]
        centre = x + self.drift[0] * time, y + self.drift[1] * time
        return placed(rectangle(*size), *centre, rotation), (x, y, rotation)

    def game(self, kind, at, half, gravity):
        mover = f"shape: {{box: {list(self.size)}}}, rotation: {self.tilt}, {kind}, {self.text}"
        hub = f"hub, at: {[400 - self.arm[0], 300 - self.arm[1]]}"
        places = hub, "mover, at: [400, 300]", f"hero, at: {list(at)}"
        size = [2 * each for each in half]
        return game(mover, *places, hub=self.hub, size=size, gravity=gravity)

    def place_in_its_way(self, half, toward, dice, from_below):
        """Clear of the bar now, where one of its long sides will be."""
        for _ in range(50):
            outline = self.pose(dice.uniform(0.3, self.ticks))[0]
            a, b = dice.choice([(0, 1), (3, 2)] if toward else [(0, 3), (1, 2)])
            share = dice.uniform(0.15, 0.85)
            at = [outline[a][n] + (outline[b][n] - outline[a][n]) * share for n in (0, 1)]
            at[toward] += dice.choice([-1, 1]) * (half[toward] - 1)
            top = summit(self.pose(0)[0], at[0], half[0])
            is_above = top is not None and top[1] > at[1] + half[1]
            if is_above if from_below else not depth(self.pose(0)[0], *at, half):
                return at
        return None

    def passes_an_end(self, tick, at):
        """There a hair decides whether it is pushed or missed."""
        corners = (corner for n in range(9) for corner in self.pose(tick + n / 8)[0])
        return any(math.dist(at, corner) < 35 for corner in corners)

    def slowly(self, tick, at, half, stands, kind):
        def pose(moment):
            return self.pose(tick + moment)

        return slow_tick(pose, self.travel, *at, half, stands, kind == ONE_WAY)


WAYS = ["slides", "slides tilted", "is tweened", "turns", "is turned by a rule", "grows", "swells"]
WAYS += ["is set larger", "rides"]


def cases(*key):
    for speed in (random.Random(str(key)).choice(SPEEDS[:-1]), SPEEDS[-1]):
        for seed in range(SEEDS):
            dice = random.Random(f"{key}{speed}{seed}")
            yield speed, dice, (dice.uniform(2, 16), dice.uniform(2, 24)), f"{speed} {seed}"


@pytest.mark.parametrize("kind", [SOLID, ONE_WAY])
@pytest.mark.parametrize("way", [*WAYS, "shrinks"])
def test_a_floor_carries_it(start, way, kind):
    for speed, dice, half, name in cases(way, kind):
        motion = Motion(way, speed, (400, dice.choice([1, 8])), dice, toward=1)
        x = 400 + dice.uniform(-170, 170)
        at = x, summit(motion.pose(0)[0], x, half[0])[1] - half[1]
        sim = start(motion.game(kind, at, half, gravity=1200))
        for tick in range(motion.ticks):
            *wanted, stands = motion.slowly(tick, at, half, True, kind)
            at = spot(step(sim))
            assert stands and at == pytest.approx(wanted, abs=0.1), (name, tick)
        top = summit(motion.pose(motion.ticks)[0], at[0], half[0])
        assert at[1] + half[1] == pytest.approx(top[1], abs=0.01), name


@pytest.mark.parametrize(("toward", "kind"), [(0, SOLID), (1, SOLID), (1, ONE_WAY)])
@pytest.mark.parametrize("way", WAYS)
def test_what_comes_at_it_pushes_or_lifts_it(start, way, toward, kind):
    met = 0
    for speed, dice, half, name in cases(way, toward, kind):
        thin = dice.choice([1, 8])
        for _ in range(30):
            motion = Motion(way, speed, (400, thin) if toward else (thin, 400), dice, toward)
            if at := motion.place_in_its_way(half, toward, dice, from_below=kind == ONE_WAY):
                break
        sim, stands = start(motion.game(kind, at, half, gravity=0)), False
        for tick in range(motion.ticks):
            *wanted, stands = motion.slowly(tick, at, half, stands, kind)
            met += math.dist(at, wanted) > 0.01
            at, (outline, (_, _, rotation)) = spot(step(sim)), motion.pose(tick + 1)
            assert kind == ONE_WAY or depth(outline, *at, half) < 0.01, (name, tick)
            if motion.passes_an_end(tick, at):
                break
            error = turned((at[0] - wanted[0], at[1] - wanted[1]), -rotation)
            # Along the bar it depends on just when it was caught.
            assert abs(error[1 - toward]) < 30, (name, tick)
            assert abs(error[toward]) < 0.1, (name, tick)
    assert met


MACHINES = """
format: 1
size: [800, 600]
vars: {crushed: false}
entities:
  hero:
    shape: {box: %s}
    gravity: 1200
    walker: {jump: 60, speed: 250}
    rules: [{on: crush, do: {set: {game.crushed: true}}}]
  hub:
    rules:
      - on: spawn
        do:
          - tween: {self.rotation: %s, time: 10}
          - tween: {self.position: %s, time: 0.25, repeat: yoyo}
  side: {shape: {box: [1, 1]}, solid: true, attach: {to: first(hub), turn: true}}
levels: {a: {place: [{type: hub, at: [400, 300]}, {type: hero, at: [400, 300]}, %s]}}
"""


@pytest.mark.parametrize("speed", SPEEDS)
def test_it_never_gets_out_of_a_drum_that_turns_and_shakes(start, speed):
    for seed in range(2 * SEEDS):
        dice = random.Random(f"{speed}{seed}")
        half, count = (dice.uniform(2, 16), dice.uniform(2, 24)), dice.choice([4, 5, 8])
        corners = [turned((200, 0), 360 * n / count) for n in range(count)]
        sides = [
            f"{{type: side, at: [400, 300], with: {{shape: {{line: {[list(a), list(b)]}}}}}}}"
            for a, b in zip(corners, corners[1:] + corners[:1], strict=True)
        ]
        share = dice.choice([0, 1, dice.random()])
        spin = math.degrees(share * speed / 200) * dice.choice([-10, 10])
        ((*goal,),) = placed([turned(((1 - share) * speed / 4, 0), dice.uniform(0, 360))], 400, 300)
        sim = start(MACHINES % ([2 * half[0], 2 * half[1]], spin, goal, ", ".join(sides)))
        for tick in range(1, 36):
            if tick % 7 == 1:
                held = dice.sample(["left", "right", "fire", "down"], 2)
            x, y = spot(step(sim, 1, held))
            hub = one(sim, "hub")["position"]
            for a, b in placed(rectangle(2 * half[0], 2 * half[1]), x - hub[0], y - hub[1]):
                for n in range(count):
                    out, _ = turned((a, b), -spin * tick / 600 - 360 * (n + 0.5) / count)
                    assert out < 200 * math.cos(math.pi / count) - 0.99, (seed, tick)
        assert not var(sim, "crushed"), seed


FLOOR, HERO = "still, at: [400, 302]", "hero, at: [400, 288]"


@pytest.mark.parametrize("kind", [SOLID, ONE_WAY])
@pytest.mark.parametrize("speed", SPEEDS)
def test_a_lift_takes_it_from_the_floor_and_sets_it_down_again(start, kind, speed):
    trip = on_spawn(f"{{tween: {{self.y: {303 - speed / 4}, time: 0.25, repeat: yoyo}}}}")
    places = FLOOR, "mover, at: [400, 303]", HERO
    sim = start(game(f"shape: {{box: [60, 2]}}, {kind}, {trip}", *places))
    for _ in range(40):
        lift = one(step(sim), "mover")["position"][1] - 1
        assert spot(sim) == pytest.approx((400, min(lift, 300) - 12))
    assert var(sim, "log") == []


@pytest.mark.parametrize("kind", [SOLID, ONE_WAY])
def test_it_walks_and_jumps_on_a_fast_lift(start, kind):
    mover = f"shape: {{box: [400, 2]}}, {kind}, velocity: [0, -6000]"
    sim = step(start(game(mover, "mover, at: [400, 301]", HERO)), 20, ["right"])
    assert spot(sim)[0] > 445 and spot(sim)[1] == pytest.approx(288 - 2000)
    assert spot(step(step(sim, 10, ["fire"]), 30))[1] == pytest.approx(288 - 6000)


@pytest.mark.parametrize("speed", SPEEDS)
def test_a_wall_pushes_it_up_a_ramp_and_over_a_low_step(start, speed):
    ramp = "still, at: [405, 300], with: {shape: {polygon: [[0, 0], [2000, -1000], [2000, 0]]}}"
    kerb = "still, at: [404, 299], with: {shape: {box: [4, 2]}}"
    wall = f"shape: {{box: [1, 4000]}}, solid: true, velocity: [{speed}, 0]"
    places = FLOOR, ramp, kerb, "mover, at: [391.5, 300]", "hero, at: [393, 288]"
    sim = step(start(game(wall, *places, size=(2, 24))), 15)
    x, y = spot(sim)
    assert x == pytest.approx(393 + speed / 4)
    assert y == pytest.approx(288 - max(0, x + 1 - 405) / 2, abs=0.01)
    assert var(sim, "log") == [[1, 0]]


@pytest.mark.parametrize("speed", SPEEDS[1:])
@pytest.mark.parametrize(
    ("size", "at", "way"), [([1, 100], [350, 250], (1, 0)), ([100, 1], [400, 250], (0, 1))]
)
def test_what_pins_it_crushes_it_and_puts_it_through_nothing(start, speed, size, at, way):
    mover = f"shape: {{box: {size}}}, solid: true, velocity: {[speed * each for each in way]}"
    wall = "still, at: [420, 250], with: {shape: {box: [1, 100]}}"
    sim = step(start(game(mover, FLOOR, wall, f"mover, at: {at}", HERO)), 30)
    assert "mover" in var(sim, "log") and spot(sim)[0] <= 411.5 and spot(sim)[1] == 288


@pytest.mark.parametrize("speed", SPEEDS[1:])
def test_a_one_way_lift_leaves_it_under_a_roof(start, speed):
    mover = f"shape: {{box: [60, 2]}}, {ONE_WAY}, velocity: [0, {-speed}]"
    sim = start(game(mover, "still, at: [400, 200]", "mover, at: [400, 301]", HERO))
    assert min(spot(step(sim))[1] for _ in range(30)) >= 214 and "mover" not in var(sim, "log")


def test_a_round_wheel_takes_it_along(start):
    mover = "shape: {circle: 100}, solid: true, " + on_spawn(
        "{tween: {self.rotation: 30, time: 1}}"
    )
    sim = step(start(game(mover, "mover, at: [400, 400]", HERO)), 60)
    assert spot(sim) == pytest.approx((450, 400 - math.sqrt(100**2 - 42**2) - 12), abs=2)


@pytest.mark.parametrize("kind", [SOLID, ONE_WAY])
def test_it_keeps_its_place_on_a_seesaw_and_slides_off_a_steep_one(start, kind):
    rocks = "{tween: {self.rotation: %s, time: 0.5, repeat: %s}}"
    plank = f"shape: {{box: [400, 4]}}, {kind}, "
    places = "mover, at: [300, 302]", HERO
    sim = step(start(game(plank + on_spawn(rocks % (-30, "yoyo")), *places)), 240)
    assert spot(sim) == pytest.approx((400, 288), abs=0.1) and var(sim, "log") == []
    sim = start(game(plank + on_spawn(rocks % (-70, "once")), *places))
    for tick in range(1, 50):
        x, y = spot(step(sim))
        outline = placed(rectangle(400, 4), 300, 302, -70 * min(1, tick / 30))
        assert y + 12 < summit(outline, x, 8)[1] + 0.01
    assert y > 260


def test_a_bridge_that_grows_longer_does_not_drag_it(start):
    mover = "shape: {box: [60, 4]}, solid: true, grow: {toward: right, speed: 200}"
    assert spot(step(start(game(mover, "mover, at: [390, 302]", HERO)), 30)) == (400, 288)


def test_a_fast_ladder_carries_one_who_climbs_it(start):
    mover = "shape: {box: [16, 200]}, surface: {climbable: true}, " + on_spawn(
        "[{wait: 0.5}, {set: {self.velocity: [3000, -3000]}}]"
    )
    sim = step(start(game(mover, FLOOR, "mover, at: [400, 200]", HERO)), 24, ["up"])
    (x, y), ladder = spot(step(sim, 20)), one(sim, "mover")["position"]
    assert ladder[0] > 1000 and (x - ladder[0], y - ladder[1]) == pytest.approx((0, 44))


def test_a_fast_wall_pushes_it_across_the_seam_of_a_ring(start):
    mover = "shape: {box: [2, 100]}, solid: true, velocity: [6000, 0]"
    text = game(mover, FLOOR, "mover, at: [650, 250]", "hero, at: [20, 288]")
    text = text.replace("[2000, 4]", "[800, 4]").replace("vars:", "field_wraps: x\nvars:")
    sim = step(start(text), 12)
    assert spot(sim) == pytest.approx((one(sim, "mover")["position"][0] + 9, 288))


@pytest.mark.parametrize("slope", [-0.9, 0.9])
def test_one_that_runs_or_jumps_into_a_one_way_slope_stays_on_it(start, slope):
    line = [[-600, -600 * slope], [600, 600 * slope]]
    text = game(f"shape: {{line: {line}}}, {ONE_WAY}", "mover, at: [400, 320]", HERO)
    sim = step(start(text.replace("{jump: 60}", "{jump: 20, speed: 500}")), 20)
    for tick in range(50):
        x, y = spot(step(sim, 1, ["left" if slope > 0 else "right"] + ["fire"] * (tick > 20)))
        assert y + 12 < 320 + (x - 400) * slope - 8 * abs(slope)


def test_in_an_old_replay_a_fast_wall_still_passes_through(start):
    mover = "shape: {box: [2, 100]}, solid: true, velocity: [6000, 0]"
    with under(2):
        assert spot(step(start(game(mover, FLOOR, "mover, at: [350, 250]", HERO)), 3)) == (400, 288)


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("speed", [-6000, -60, 0, 6000])
def test_a_solid_walker_that_it_lands_on_rides_a_lift_with_it(start, order, speed):
    mover = "shape: {box: [400, 2]}, solid: true, " + on_spawn(
        f"[{{wait: 0.3}}, {{set: {{self.velocity: [30, {speed}]}}}}]"
    )
    pair = ["hero, at: [400, 250]", "hero, at: [400, 288]"][::order]
    text = game(mover, "mover, at: [400, 301]", *pair).replace(
        "  hero:\n", "  hero:\n    solid: true\n"
    )
    sim = step(start(text), 30)
    x, y = one(sim, "mover")["position"]
    upper, lower = (hero["position"] for hero in of_type(sim, "hero")[::order])
    assert upper + lower == pytest.approx([x, y - 37, x, y - 13]) and var(sim, "log") == ["land"]
