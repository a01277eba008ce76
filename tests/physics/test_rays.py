"""`ray` and `ray_end`."""

import math
import random

import numpy as np
import pytest

import ecsarcade
from ecsarcade.crowds import turns
from ecsarcade.crowds.pauses import Pauses
from ecsarcade.physics import crowd_rays
from ecsarcade.physics.probes import probes_of
from ecsarcade.physics.rays import first_hit
from tests.support import one, step, var

GAME = """
format: 1
size: [800, 600]
{extra}
vars: {{hit: 0, end: [0, 0]}}
entities:
  wall: {{shape: {{box: [20, 20]}}}}
  eye:
    extends: wall
    rules:
      - on: tick
        do:
          - let: {{met: "ray({ends}, wall)"}}
          - set: {{game.hit: met.id if met else 0, game.end: "ray_end({ends}, wall)"}}
levels:
  one: {{place: [{{type: eye, at: [100, 100]}}, {walls}]}}
"""
SHAPES = {
    "{circle: 10}": 290,
    "{box: [20, 40]}": 290,
    "{box: [20, 20]}, rotation: 45": 300 - 200**0.5,
    "{line: [[-9, 0], [9, 0]], thickness: 4}, rotation: 90": 298,
    "{polygon: [[-20, -20], [20, -20], [20, 20], [-20, 20], [10, 0]]}": 310,
    "{chain: [[-50, -20], [5, -20], [5, 20], [-50, 20]]}": 304,
    "{chain: [[-50, -20], [5, -20], [5, 20], [-50, 20]]}, rotation: 180": 294,
}


def wall(x, y, shape="{box: [20, 20]}"):
    return f"{{type: wall, at: [{x}, {y}], with: {{shape: {shape}}}}}"


def look(start, ends, *walls, extra=""):
    sim = step(start(GAME.format(ends=ends, walls=", ".join(walls), extra=extra)))
    return var(sim, "hit"), pytest.approx(var(sim, "end"))


@pytest.mark.parametrize(("shape", "x"), SHAPES.items())
def test_it_passes_self_and_stops_on_the_exact_shape(start, shape, x):
    walls = wall(500, 100), wall(300, 100, shape)
    assert look(start, "self.position, [700, 100]", *walls) == (3, [x, 100])


@pytest.mark.parametrize(
    ("ends", "hit", "end"),
    [
        ("self, [289, 100]", 0, [289, 100]),
        ("[200, 110], [700, 110]", 2, [290, 110]),  # along the seam: the older
        ("[300, 120], [700, 120]", 3, [300, 120]),
        ("[300, 120], [300, 120]", 3, [300, 120]),
        ("[290, 100], [200, 100]", 0, [200, 100]),
        ("all(wall)[1], [700, 100]", 0, [700, 100]),
    ],
)
def test_short_rays_ties_and_starts(start, ends, hit, end):
    assert look(start, ends, wall(300, 100), wall(300, 120)) == (hit, end)


def test_it_crosses_the_seam_of_a_ring(start):
    found = look(start, "self, all(wall)[1]", wall(700, 100), extra="field_wraps: x")
    assert found == (2, [-90, 100])


CAVE = "boards: {cave: {size: [1, 1], cell: 20, origin: [%d, 90], values: {rock: {solid: true}}}}"


@pytest.mark.parametrize(("left", "hit", "x"), [(200, 0, 200), (290, 2, 290), (400, 2, 290)])
def test_a_solid_cell_stops_it_unless_an_entity_is_as_near(start, left, hit, x):
    assert look(start, "self, [700, 100]", wall(300, 100), extra=CAVE % left) == (hit, [x, 100])


def test_with_a_board_s_name_only_cells_stop_it_across_a_seam_too(start):
    text = GAME.format(ends="self, [-300, 100]", walls=wall(50, 100), extra=CAVE % 700)
    sim = step(start(text.replace("], wall)", "], cave)") + "field_wraps: x"))
    assert (var(sim, "hit"), var(sim, "end")) == (0, pytest.approx([-80, 100]))


def test_among_many_shapes_it_agrees_with_pymunk(start):
    dice = random.Random(1)
    shapes = [
        each.partition(", rotation")[0] + f", rotation: {n * 37}" for n, each in enumerate(SHAPES)
    ]
    walls = [
        wall(dice.uniform(0, 800), dice.uniform(0, 600), dice.choice(shapes)) for _ in range(90)
    ]
    world = step(start(GAME.format(ends="self, self", walls=", ".join(walls), extra=""))).world
    hits = 0
    for _ in range(120):
        x, y, reach = dice.uniform(0, 800), dice.uniform(0, 600), dice.choice([40, 600])
        dx, dy = dice.uniform(-reach, reach), dice.uniform(-reach, reach)
        shares = []
        for entity in world.entities:
            a, b = x - entity.position[0], y - entity.position[1]
            queries = [probe.segment_query((a, b), (a + dx, b + dy)) for probe in probes_of(entity)]
            shares += [(query.alpha, entity.id) for query in queries if query]
        hit = first_hit(world, (x, y), (dx, dy), "wall", ())
        assert (hit and (hit.share, hit.entity.id)) == (
            pytest.approx(min(shares)) if shares else None
        )
        hits += bool(hit)
    assert 30 < hits < 110


def test_each_of_a_crowd_sees_past_itself_and_sees_this_ticks_moves(start):
    sim = start("""
        format: 1
        vars: {gaps: 0}
        entities:
          post:
            shape: {circle: 1}
            rules:
              - on: tick
                do:
                  - add: {game.gaps: "ray_end([0, 0], [999, 0], post).x"}
                  - set: {self.y: 50}
        levels:
          one:
            rules: [{on: start, do: {wave: {type: post, at: [10, 0], step: [10, 0], count: 60}}}]
    """)
    assert var(step(sim), "gaps") == pytest.approx(sum(range(19, 600, 10)) + 999)


def test_rays_count_toward_the_work_limit(start):
    sim = start("""
        format: 1
        entities:
          post: {shape: {circle: 1}}
        levels:
          one:
            rules:
              - {on: start, do: {wave: {type: post, at: [50, 90], count: 9000}}}
              - {on: tick, do: {each: range(5000), do: {destroy: "ray([0, 0], [99, 99], post)"}}}
    """)
    with pytest.raises(ecsarcade.ContentError, match="work limit"):
        step(sim)


def test_a_games_own_names_keep_their_meaning(start):
    sim = start("""
        format: 1
        names: [arrive]
        vars: {seen: []}
        functions:
          ray_end(a): a * 2
        entities:
          ray: {}
          chain: {}
          route:
            vars: {route: [3, 4], chain: 5, ray: 6}
            rules:
              - {on: spawn, do: [{add: {self.route: [1, 1]}}, {signal: arrive}]}
              - on: signal arrive
                do:
                  set:
                    game.seen:
                      [self.route.x, self.chain, ray_end(self.ray), count(ray), count(route)]
        levels: {one: {place: [ray, route]}}
    """)
    assert var(step(sim), "seen") == [4, 5, 12, 1, 1]
    assert one(sim, "route")["vars"]["route"] == [4, 5]


BOARD = "boards: {land: {size: [8, 8], cell: 50, values: {air: {}, rock: {solid: true}}}}"


@pytest.mark.parametrize("extra", ["", BOARD, "field: [0, 0, 400, 410]\nfield_wraps: both"])
@pytest.mark.parametrize("pairs_at_once", [500, 1 << 21])
def test_many_rays_at_once_meet_just_what_each_does(start, monkeypatch, extra, pairs_at_once):
    monkeypatch.setattr(crowd_rays, "_PAIRS_AT_ONCE", pairs_at_once)
    dice, shapes = random.Random(4), [*SHAPES, "{circle: 0}", "{box: [20, 0]}", "null"]

    def number():
        return dice.choice([10.0 * dice.randrange(40)] * 3 + [dice.uniform(0, 400)])

    walls = [wall(number(), number(), dice.choice(shapes + shapes[:2] * 5)) for _ in range(70)]
    world = start(GAME.format(ends="self, self", walls=", ".join(walls), extra=extra)).world
    for codes in world.board_codes.values():
        codes[::5] = bytes([1] * len(codes[::5]))
    starts = [(number(), number()) for _ in range(1500)]
    ways = [[dice.choice([0.0, number() - 200, number() / 10]) for _ in "xy"] for _ in starts]
    passed = [dice.choice(world.entities) for _ in starts]
    with np.errstate(all="ignore"):
        ignored = [np.array([each.row for each in passed])]
        cast = world, np.array(starts).T, np.array(ways).T, "wall", ignored
        (shares, rows), any_hits = crowd_rays.first_hits(*cast), crowd_rays.any_hits(*cast)
    assert any_hits.tolist() == (rows >= 0).tolist()
    found = list(zip(shares.tolist(), world.by_row.or_none(rows), strict=True))
    rays = zip(starts, ways, passed, strict=True)
    hits = [first_hit(world, begin, tuple(way), "wall", (but,)) for begin, way, but in rays]
    assert found == [hit or (math.inf, None) for hit in hits]
    assert 300 < hits.count(None) < 1200


@pytest.mark.parametrize("wraps", ["none", "x", "both"])
@pytest.mark.parametrize(
    ("ends", "is_on_columns"),
    [
        ("self, [400, 300], wall", True),
        ("self.position + [0, 30], nearest(wall), thing", True),
        ("nearest(wall), self, thing", True),
        ("first(wall), self, wall", True),
        ("self, [self.id * 9, 0], wall if self.id % 2 else eye", False),
    ],
)
def test_a_crowd_casts_its_rays_on_columns(start, monkeypatch, ends, is_on_columns, wraps):
    game = f"""
        field_wraps: {wraps}
        entities:
          thing: {{abstract: true, shape: {{box: [24, 24]}}}}
          wall: {{extends: thing, steering: {{spin: self.id % 2 * 99}}}}
          eye:
            extends: thing
            vars: {{met: none, end: [0, 0], sees: false}}
            edges: bounce
            look: white
            rules:
              - on: tick
                do:
                  - set: {{self.met: "ray({ends})", self.end: "ray_end({ends})"}}
                  - set: {{self.sees: "not ray({ends})"}}
                  - set: {{self.look.color: red if self.sees else blue}}
        levels:
          one:
            rules:
              - on: start
                do:
                  each: range(60)
                  do:
                    spawn:
                      type: eye if it % 3 else wall
                      at: [it * 37 % 800, it * 91 % 600]
                      velocity: [it * 9, 200]
    """
    runs = []
    for smallest in (math.inf, 16):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        sim = start(game)
        runs.append([step(sim).state() for _ in range(20)])
    assert runs[0] == runs[1]
    assert bool(sim.world.resource(Pauses)) != is_on_columns


def test_of_two_that_a_crowds_ray_meets_within_rounding_it_takes_the_older(start):
    walls = wall(300.00000000002, 100), wall(300, 100)
    world = start(GAME.format(ends="self, self", walls=", ".join(walls), extra="")).world
    with np.errstate(all="ignore"):
        ray = np.array([[200.0], [100.0]]), np.array([[900.0], [0.0]])
        _, (row,) = crowd_rays.first_hits(world, *ray, "wall", [])
    assert world.by_row[row].id == first_hit(world, (200, 100), (900, 0), "wall", ()).entity.id == 2
