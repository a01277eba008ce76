"""Flights along a curve."""

import math
from itertools import pairwise

import pytest

import ecsarcade
from ecsarcade.crowds import turns
from tests.support import of_type, one, problems, step, var

SWOOP = [[100, 100], [130, 300], [400, 400], [420, 200], [700, 100]]
GAME = """
format: 1
size: [800, 600]
vars: {{arrivals: 0, touches: 0, points: []}}
routes:
  swoop: {swoop}
  dash: [[0, 0], [120, 0]]
entities:
  dot: {{shape: {{circle: 1}}}}
  bee:
    shape: {{circle: 1}}
    route: {route}
    {part}
    rules:
      - {{on: arrive, do: [{{add: {{game.arrivals: 1}}}}, {then}]}}
      - {{on: touch dot, do: {{add: {{game.touches: 1}}}}}}
      - {{on: press fire, do: {{set: {{self.route.speed: 600}}}}}}
levels:
  one: {{place: [{{type: bee, at: {at}}}, {{type: dot, at: [60, 0]}}]}}
"""


def game(route, at=(100, 100), part="", then="", swoop=SWOOP):
    return GAME.format(route=route, at=list(at), part=part, then=then, swoop=swoop)


def flight(sim):
    places = [one(sim, "bee")["position"]]
    while not var(sim, "arrivals") and len(places) < 999:
        places.append(one(step(sim), "bee")["position"])
    return places


@pytest.mark.parametrize("part", ["", "gravity: 900"])
def test_it_goes_smoothly_through_every_point_at_an_even_speed(start, part):
    places = flight(start(game("{along: swoop, speed: 240}", part=part)))
    steps = [complex(*b) - complex(*a) for a, b in pairwise(places)][:-1]
    assert [abs(each) for each in steps] == pytest.approx([4] * len(steps), abs=0.01)
    assert max(abs(b - a) for a, b in pairwise(steps)) < 1
    assert all(min(math.dist(point, place) for place in places) <= 2 for point in SWOOP)
    assert places[-1] == SWOOP[-1]


def test_it_stays_at_the_end_and_arrives_once(start):
    sim = step(start(game("{along: dash, speed: 120}", at=(0, 0))), 59)
    assert var(sim, "arrivals") == 0
    assert var(step(sim), "arrivals") == 1
    assert (one(step(sim, 99), "bee")["position"], var(sim, "arrivals")) == ([120, 0], 1)


@pytest.mark.parametrize(
    ("fields", "end"),
    [
        ("mirror: true", [100, 100]),
        ("relative: true", [650, 20]),
        ("relative: true, mirror: true", [-550, 20]),
        ("loop: true", pytest.approx([100, 100], abs=10)),
    ],
)
def test_where_it_ends_from_a_start_off_the_curve(start, fields, end):
    places = flight(start(game(f"{{along: swoop, speed: 600, {fields}}}", at=(50, 20))))
    assert places[-1] == end
    assert max(math.dist(a, b) for a, b in pairwise(places)) < 10.001


def test_a_fast_one_touches_what_it_passes(start):
    sim = step(start(game("{along: dash, speed: 99999}", at=(0, 0))))
    assert (var(sim, "touches"), var(sim, "arrivals")) == (1, 1)


def test_a_new_speed_keeps_its_place_and_setting_the_route_again_restarts_it(start):
    then = "{set: {self.route.along: dash}}"
    sim = step(start(game("{along: dash, speed: 60, relative: true}", (0, 0), then=then)), 20)
    assert one(step(sim, 15, ["fire"]), "bee")["position"] == pytest.approx([170, 0])
    assert var(sim, "arrivals") == 1


def test_a_snapshot_goes_on_alike(start):
    sim = step(start(game("{along: swoop, speed: 900, loop: true}", at=(0, 0))), 5)
    saved, expected = sim.snapshot(), step(sim, 300).hash()
    sim.restore(saved)
    assert step(sim, 300).hash() == expected
    assert var(sim, "arrivals") == 2


def test_states_take_turns_and_a_waves_twin_is_mirrored(start):
    sim = start("""
        format: 1
        size: [800, 600]
        routes: {dive: [[0, 0], [30, 40]]}
        entities:
          bee:
            states:
              entering:
                route: {along: [[100, 0], [200, 0]], speed: 600}
                rules: [{on: arrive, do: {state: diving}}]
              diving:
                route: {along: dive, relative: true}
        levels: {one: {rules: [{on: start, do: {wave: {type: bee, at: [100, 0], mirror: true}}}]}}
    """)
    assert [each["position"] for each in of_type(step(sim, 60), "bee")] == [[230, 40], [630, 40]]


def test_it_follows_a_line_from_tiled(start, write):
    write(
        """<map orientation="orthogonal" width="20" height="20" tilewidth="16" tileheight="16">
        <objectgroup><object id="1" type="bee" x="10" y="20">
        <polyline points="0,0 50,80 50,80 100,0"/></object></objectgroup></map>""",
        "sky.tmx",
    )
    sim = start("""
        format: 1
        entities:
          bee: {vars: {path: []}, route: {along: self.path, speed: 600}}
        levels: {one: {file: sky.tmx}}
    """)
    assert one(step(sim, 30), "bee")["position"] == [110, 20]


@pytest.mark.parametrize(
    ("text", "line", "message"),
    [
        (game("{along: swop}"), 11, "did you mean 'swoop'"),
        (game("{along: swoop, speed: -1}"), 11, "a number from 0"),
        (game("swoop", swoop=[[1, 1], [1, 1]]), 5, "2 different points"),
        (game("swoop", swoop=[[i, 0] for i in range(1001)]), 5, "1,000 points"),
        (game("swoop", swoop="game.touches"), 5, "expected a list"),
    ],
    ids=range(5),
)
def test_mistakes_are_found_at_load(write, text, line, message):
    ((found, _, said),) = problems(write(text))
    assert found == line
    assert message in said


def test_a_named_route_may_be_computed(start):
    circle = '"[[100, 200] + vector(100, i * 30 - 90) for i in range(12)]"'
    places = flight(start(game("{along: swoop, speed: 600, loop: true}", swoop=circle)))
    assert [math.dist(each, (100, 200)) for each in places] == pytest.approx([100] * 64, abs=0.3)


def test_bad_points_in_play_name_their_line(start):
    with pytest.raises(ecsarcade.ContentError, match=r":11:.*2 different points"):
        start(game("{along: game.points}"))


CONVOY = """
vars: {arrivals: 0}
routes:
  lap: [[100, 100], [300, 120], [200, 300]]
entities:
  car:
    gravity: self.id * 9
    route: {along: lap, speed: 900 + self.id * 90, mirror: self.id % 2 == 0, FIELDS}
    rules:
      - {on: arrive, do: {add: {game.arrivals: self.id}}}
      - {on: after self.id / 30, do: {set: {self.route.speed: 2000}}}
  bus: {extends: car}
levels:
  one:
    rules:
      - {on: start, do: {each: range(12), do: {spawn: {type: car, at: [it * 20, 100]}}}}
      - {on: every 0.15, do: [{destroy: first(car)}, {spawn: bus}]}
      - {on: after 0.4, do: [{time_scale: {bus: 0}}, {wait: 0.1}, {time_scale: {bus: 0.5}}]}
"""


@pytest.mark.parametrize("fields", ["loop: true", "loop: false", "relative: true"])
def test_many_on_one_curve_go_as_each_would_alone(start, monkeypatch, fields):
    histories = []
    for smallest in (math.inf, 1):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        sim = start(CONVOY.replace("FIELDS", fields))
        histories.append([step(sim).state() for _ in range(60)])
    assert histories[0] == histories[1]
    assert var(sim, "arrivals")


TRAFFIC = """
vars: {arrivals: 0}
routes:
  east: [[0, 100], [300, 120], [200, 300]]
  west: [[400, 0], [20, 200]]
  after_last: "[all(car)[-1].velocity, [9, 9]]"
entities:
  car:
    route: {along: "choice([east, west])", speed: "random(200, 900)", mirror: chance(0.3)}
    rules:
      - on: arrive
        do: [{add: {game.arrivals: self.id}}, {if: chance(0.7), then: {destroy: self}}]
    states:
      driving:
        rules:
          - {on: every 0.2, if: chance(0.2), do: {set: {self.route.along: "choice([east, west])"}}}
          - {on: every 0.3, if: chance(0.2), do: {set: {self.route.speed: "random(0, 900)"}}}
          - {on: after 0.25, if: chance(0.1), do: {state: parked}}
      parked: {route: false, rules: [{on: after 0.1, do: {state: driving}}]}
  follower: {route: after_last, rules: [{on: after 0.1, do: {set: {self.route.mirror: true}}}]}
levels:
  one:
    rules:
      - {on: tick, if: time() % 2 < 0.7, do: {each: range(2), do: {spawn: car}}}
      - {on: after 0.5, do: {spawn: follower}}
"""


@pytest.mark.parametrize("smallest", [1, 12, 48])
def test_those_that_come_go_and_change_routes_go_as_each_would_alone(start, monkeypatch, smallest):
    histories = []
    for crowd in (math.inf, smallest):
        monkeypatch.setattr(turns, "SMALLEST", crowd)
        sim = start(TRAFFIC)
        histories.append([step(sim, 25).state() for _ in range(6)])
        saved = sim.snapshot()
        histories.append(step(sim, 40).state())
        sim.restore(saved)
        assert step(sim, 40).state() == histories[-1]
    assert histories[:2] == histories[2:]
    assert var(sim, "arrivals")
