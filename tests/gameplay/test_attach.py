import math

import pytest

from ecsarcade.gameplay import riders
from ecsarcade.physics import edge_screen
from tests.support import of_type, one, step, var

RIDERS = """
format: 1
size: [400, 400]
entities:
  cart:
    shape: {box: [20, 20]}
    velocity: [60, 0]
    edges: stop
    rules:
      - {on: spawn, do: {spawn: {type: hat, at: "self.position + [0, -20]"}}}
      - {on: press fire, do: {destroy: self}}
      - {on: press up, do: {set: {self.position: [50, 300], self.rotation: 90}}}
  hat:
    attach: %s
    rules: [{on: spawn, do: {spawn: feather}}]
  feather: {attach: {offset: [3, -5]}}
levels: {first: {place: [{type: cart, at: [360, 100]}]}}
"""
ROPES = """
format: 1
size: [400, 400]
vars: {hits: 0, stops: [], knocks: 0}
entities:
  rope:
    shape: {box: [4, 10]}
    grow: {speed: 3000}
    rules:
      - {on: touch fly, do: {add: {game.hits: 1}}}
      - {on: touch roof, do: {add: {game.knocks: 1}}}
      - {on: grown, do: {append: {game.stops: [other != none, self.height]}}}
  fly: {shape: {circle: 2}}
  roof: {shape: {box: [100, 2]}, solid: true}
  cart: {velocity: [60, 0]}
levels: {first: {place: [%s]}}
"""
ROPE = "{type: rope, at: [200, 295]}"


def test_riders_keep_their_offsets_when_the_carrier_moves_stops_or_jumps(start):
    sim = start(RIDERS % "{}")
    for ticks, held, (x, y) in ((10, (), (370, 100)), (50, (), (390, 100)), (1, {"up"}, (50, 300))):
        step(sim, ticks, held)
        assert one(sim, "hat")["position"] == pytest.approx([x, y - 20])
        assert one(sim, "feather")["position"] == pytest.approx([x + 3, y - 25])


def test_a_rider_may_move_to_another_carrier(start):
    hop = "{on: after 0.05, do: {set: {self.attach.to: first(cart)}}}"
    game = (RIDERS % "{}").replace("[3, -5]}}", f"[3, -5]}}, rules: [{hop}]}}")
    assert one(step(start(game), 10), "feather")["position"] == pytest.approx([373, 95])


def test_a_rider_may_turn_with_its_carrier(start):
    sim = step(start(RIDERS % "{turn: true}"), 1, {"up"})
    assert one(sim, "hat")["position"] == pytest.approx([71, 300])


@pytest.mark.parametrize(
    ("own", "given"),
    [
        ("attach: {turn: true}, rotation: 90", "{}"),
        ("rotation: 90, attach: {turn: true}", "{}"),
        ("attach: {turn: true}", "{rotation: 90}"),
        ("attach: {turn: true}, states: {out: {rotation: 90}}", "{}"),
    ],
)
def test_a_turning_rider_s_rotation_counts_from_its_carrier_s(start, own, given):
    sim = start(f"""
        vars: {{seen: 0}}
        entities:
          hub: {{rotation: 30, rules: [{{on: spawn, do: {{spawn: {{type: arm, with: {given}}}}}}}]}}
          arm: {{{own}, rules: [{{on: tick, do: {{set: {{game.seen: self.rotation}}}}}}]}}
        levels: {{first: {{place: [hub]}}}}
    """)
    assert step(sim, 3).state()["vars"]["seen"] == 120


def test_riders_die_with_the_carrier_unless_told_not_to(start):
    assert step(start(RIDERS % "{}"), 1, {"fire"}).state()["entities"] == []
    sim = step(start(RIDERS % "{dies: false}"), 5, {"fire"})
    assert one(sim, "hat")["position"] == [360, 80] and of_type(sim, "feather")


@pytest.mark.parametrize("dies", [False, True])
def test_a_rule_may_change_whether_a_rider_dies_with_its_carrier(start, dies):
    game = RIDERS % f"{{dies: {not dies}}}"
    change = f"{{on: after 0.05, do: {{set: {{self.attach.dies: {dies}}}}}}}"
    sim = step(start(game.replace("spawn: feather}}", f"spawn: feather}}}}, {change}")), 5)
    assert bool(of_type(step(sim, 2, ["fire"]), "hat")) != dies


def test_a_rope_grows_from_its_anchor_to_the_edge(start):
    sim = step(start(ROPES % ROPE), 20)
    assert one(sim, "rope")["position"] == pytest.approx([200, 150])
    assert var(sim, "stops") == [[False, 300]]


def test_a_solid_stops_it_and_shelters_what_is_behind(start):
    things = ", {type: roof, at: [200, 100]}, {type: fly, at: [200, 95]}"
    sim = step(start(ROPES % (ROPE + things + ", {type: fly, at: [200, 305]}")), 20)
    assert (var(sim, "hits"), var(sim, "knocks"), var(sim, "stops")) == (0, 1, [[True, 199]])


def test_it_is_deadly_along_its_length_to_something_fast(start):
    sim = start(ROPES % (ROPE + ", {type: fly, at: [-850, 250], velocity: [6000, 0]}"))
    assert var(step(sim, 20), "hits") == 1


def test_it_grows_along_its_rotation_to_its_length(start):
    turned = "{type: rope, at: [105, 100], with: {rotation: 90, grow: {length: 100}}}"
    assert one(step(start(ROPES % turned), 9), "rope")["position"] == pytest.approx([150, 100])


def test_its_anchor_rides_on_a_carrier(start):
    rope = "{type: rope, with: {attach: {to: first(cart), offset: [0, -5]}, grow: {speed: 60}}}"
    sim = step(start(ROPES % ("{type: cart, at: [0, 300]}, " + rope)), 30)
    assert one(sim, "rope")["position"] == pytest.approx([30, 280])


CROWD = """
size: [300, 200]
vars: {hits: 0}
entities:
  post: {shape: {box: [4, 60]}}
  cart:
    shape: {circle: 4}
    edges: {left: wrap, right: wrap, top: bounce, bottom: bounce}
    steering: {spin: self.id % 5 * self.id * 40}
    rules: [{on: spawn, do: {spawn: hat}}]
  hat:
    shape: {box: [6, 6]}
    attach: {offset: [self.id % 7, -9], dies: self.id % 3 > 0, turn: TURNS}
    rules: [{on: touch post, do: {add: {game.hits: self.id}}}]
    states: {worn: {}, lost: {attach: false, gravity: 300}}
    actions: {become(new): [{state: new}]}
  pole: {extends: hat, grow: {speed: 30}}
  tower:
    extends: hat
    rules: [{on: spawn, do: {spawn: hat}}, {on: after 0.1, do: {state: askew}}]
    states: {upright: {}, askew: {rotation: 20}}
levels:
  one:
    place: [{type: post, at: [20, 30]}, {type: post, at: [150, 190]}]
    rules:
      - on: start
        do: {each: range(20), do: {spawn: {type: cart, speed: it * 150, heading: it * 47}}}
      - {on: every 0.2, do: CHANGE}
"""


@pytest.mark.parametrize(
    "change",
    [
        "{set: {first(cart).x: 9}}",
        "{destroy: first(cart)}",
        "{destroy: first(hat)}",
        "{each: 'all(hat)[randint(0, 9):12]', do: {it.become: lost}}",
        "[{each: 'all(hat)[:3]', do: {it.become: 'choice([worn, lost])'}}, {spawn: cart}]",
        "{spawn: {type: cart, speed: 500, heading: 80}}",
        "[{spawn: {type: cart, speed: 90}}, {destroy: 'all(cart)[:2]'}, {destroy: 'all(hat)[9]'}]",
        "{spawn: {type: hat, with: {attach: {to: 'all(hat)[-1]'}}}}",
        "{set: {first(hat).attach.offset: '[game.hits % 40, 20]'}}",
        "{set: {first(hat).attach.to: 'all(hat)[-1] if chance(0.5) else all(cart)[-1]'}}",
        "{spawn: {type: pole, with: {attach: {to: first(cart)}}}}",
        "[{spawn: {type: tower, with: {attach: {to: 'all(cart)[1]'}}}}, {destroy: first(cart)}]",
        "[{time_scale: {hat: 0}}, {add: {first(cart).rotation: 30}}]",
    ],
)
@pytest.mark.parametrize("turns", ["false", "self.id % 4 > 0"])
def test_a_crowd_of_riders_goes_as_each_would_alone(start, monkeypatch, change, turns):
    histories = []
    for few in (0, math.inf):
        monkeypatch.setattr(riders, "FEW", few)
        if few:  # then their order is also worked out afresh
            monkeypatch.setattr(riders.Riders, "_amend", lambda *_: False)
        sim = start(CROWD.replace("CHANGE", change).replace("TURNS", turns))
        history = ((step(sim).state(), [e.start for e in sim.world.entities]) for _ in range(60))
        histories.append(list(history))
    assert histories[0] == histories[1]
    assert var(sim, "hits")


@pytest.mark.parametrize("count", [2, 200])
def test_a_state_turns_any_number_of_riders_on_their_carrier(start, count):
    sim = start(f"""
        entities:
          mast:
            rotation: 30
            rules: [{{on: spawn, do: {{each: range({count}), do: {{spawn: flag}}}}}}]
          flag:
            attach: {{turn: true}}
            vars: {{turned: 0}}
            rules: [{{on: tick, do: {{set: {{self.turned: self.rotation}}}}}}]
            states:
              up: {{rules: [{{on: after 0.05, do: {{state: askew}}}}]}}
              askew: {{rotation: 15}}
        levels: {{one: {{place: [{{type: mast}}]}}}}
    """)
    assert {flag["vars"]["turned"] for flag in of_type(step(sim, 6), "flag")} == {45}


AT_EDGES = """
size: [200, 200]
entities:
  post: {shape: {circle: 30}}
  cart: {shape: {circle: 4}, edges: bounce, steering: {spin: 200}}
  hat:
    shape: {box: [6, 6]}
    rules:
      - {on: touch post, do: {add: {self.vx: normal.x}}}
      - {on: touch cart, do: {add: {self.vy: normal.x}}}
    PARTS
levels:
  one:
    place: [{type: post, at: [0, 100]}, {type: post, at: [200, 40]}, {type: post, at: [90, 200]}]
    rules:
      - on: start
        do:
          - each: [cart, hat]
            as: kind
            do:
              each: range(30)
              do: {spawn: {type: kind, at: [it * 7, it * 47 % 200], speed: 400, heading: it * 47}}
      - on: after 0.1
        do: {each: all(hat), do: LATER}
"""
RIDES = "attach: {to: 'all(cart)[self.id % 30]', offset: [20, 9], turn: true}"
STAYS = "{let: {unused: 0}}"


@pytest.mark.parametrize(
    ("parts", "later"),
    [
        (f"edges: stop\n    gravity: 900\n    {RIDES}", STAYS),
        ("edges: stop\n    gravity: 4000\n    grow: {speed: 300, blocked: false}", STAYS),
        (f"edges: wrap\n    {RIDES}", "{set: {it.attach.to: 'all(hat)[(it.id * 7) % 30]'}}"),
    ],
)
def test_riders_and_growing_things_meet_edges_alike_in_a_crowd(start, monkeypatch, parts, later):
    histories = []
    for few in (0, 10**9):
        monkeypatch.setattr(edge_screen, "FEW_AT_EDGES", few)
        monkeypatch.setattr(edge_screen, "_FEW_MEMBERS", few)
        sim = start(AT_EDGES.replace("PARTS", parts).replace("LATER", later))
        histories.append([step(sim).hash() for _ in range(60)])
    assert histories[0] == histories[1]
