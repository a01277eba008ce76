"""Lanes, rungs and crowds must move a walker exactly as a stride does."""

import random

import pytest

import ecsarcade
from ecsarcade.gameplay.walker import columns, crowd, steering, walking
from ecsarcade.gameplay.walker.crowd import CrowdStride
from ecsarcade.gameplay.walker.lanes import Lanes
from ecsarcade.gameplay.walker.rungs import Rungs
from ecsarcade.physics.terrain import StillTerrain, Terrain
from tests.support import of_type, one, sampled, step

NOTE = '{set: {game.story: "(game.story * 31 + self.id + %s) %% 1000003"}}'
LISTENS = {
    "land": "impact",
    "bump": "normal.x + 3 * normal.y + (other.id if other else 0)",
    "ledge": "5",
    "crush": "7",
    "edge": "11",
    "touch ground": "other.id + normal.y",
    "untouch ground": "other.id",
}
TERRAIN = """
  ground: {shape: {box: [16, 16]}, solid: true}
  shelf: {shape: {box: [60, 6]}, surface: {one_way: true}}
  ice: {extends: ground, surface: {grip: 0.05}}
  belt: {extends: ground, surface: {belt: 30}}
  ladder: {shape: {box: [16, 80]}, surface: {climbable: true}}
  ramp: {shape: {polygon: [[0, 0], [40, -20], [60, 0]]}, solid: true}
  boulder: {shape: {circle: 12}, solid: true}
  lift:
    extends: ground
    rules: [{on: every 1.5, do: {tween: {self.y: "random(100, 380)", time: 0.7}}}]
  trap:
    extends: ground
    states:
      shut: {rules: [{on: after 0.9, do: {state: open}}]}
      open: {solid: false, rules: [{on: after 0.4, do: {state: shut}}]}
  paddle:
    shape: {box: [70, 4]}
    solid: true
    rules: [{on: every 0.8, do: {tween: {self.rotation: "random(-360, 360)", time: 0.2}}}]
  piston:
    extends: shelf
    rules: [{on: every 0.7, do: {set: {self.shape.box: "[random(9, 90), random(4, 90)]"}}}]
  crumb: {extends: ground, lifetime: "random(0.5, 3)"}
"""
ODD = ["shelf", "shelf", "ice", "belt", "ladder", "ramp", "boulder", "lift", "trap", "crumb"]
ODD += ["paddle", "piston"]
WHIMS = [
    "{jump: 40}",
    "{jump: 90}",
    '{set: {self.x: "random(0, 640)"}}',
    '{set: {self.walker.direction: "choice([-1, 0, 0.4, 1])"}}',
    '{set: {self.walker.climb: "choice([-1, 0, 0, 1])"}}',
    '{set: {self.walker.step: "choice([0, 5, 20])"}}',
    '{set: {self.vx: "random(-900, 900)"}}',
    '{set: {self.shape.box: "[random(1, 20), random(4, 20)]"}}',
    '{set: {self.edges.bottom: "choice([stop, wrap])"}}',
    "[{spawn: {type: w0, at: [320, 20]}}, {destroy: self}]",
]


def invent(seed):
    dice, types, places = random.Random(seed), [], []
    pick, is_plain = dice.choice, seed % 2
    for number in range(6):
        rules = [
            f"{{on: {trigger}, do: {NOTE % value}}}"
            for trigger, value in LISTENS.items()
            if number % 2 and dice.random() < 0.4
        ]
        rules += [f'{{on: "every random(0.4, 2)", do: {whim}}}' for whim in dice.sample(WHIMS, 2)]
        wall = pick(["stop", "bounce", "wrap"])
        types.append(f"""
  w{number}:
    shape: {{box: [{pick([7.3, 12, 16])}, {pick([9.1, 16, 24])}]}}
    gravity: {pick([0, 400, 900, 900, 2000])}
    solid: {pick([False] * 9 + [not is_plain])}
    look: white
    edges: {{left: {wall}, right: {wall}, bottom: {pick(["stop", "wrap"])}, top: stop}}
    walker:
      {{speed: {pick([30, 60, 77.7, 400])}, acceleration: {pick([0, 300, 100000, 100000])},
       controls: {number == 5}, jump: 50, direction: {pick([-1, 1])}, step: {pick([0, 6, 17])},
       turn: {pick(["never", "walls", "ledges"])}, slope: {pick([0, 50, 80])},
       fall_speed: {pick([0, 200, 900])}, animate: {pick([False, True])}}}
    rules: [{", ".join(rules)}]""")
    for y in (104, 200.3, 296):
        x = 8
        while x < 640:
            width = pick([16, 16, 16, 48, 160])
            kind = pick(["ground"] * 8 + ["shelf"] + ([] if is_plain else ODD))
            shape = f", with: {{shape: {{box: [{width}, 16]}}}}" * (kind in ("ground", "belt"))
            rise = pick([0] * 8 + [0.0004, 4, 16])
            places.append(f"{{type: {kind}, at: [{x + width / 2}, {y - rise}]{shape}}}")
            x += width + pick([0, 0, 0, 0, 3, 40])
    for _ in range(40):
        at = [pick([dice.uniform(0, 640), dice.randrange(640)]), dice.randrange(400)]
        places.append(f"{{type: w{dice.randrange(6)}, at: {at}}}")
    dice.shuffle(places)
    text = f"""format: 1
size: [640, 400]
vars: {{story: 0}}
entities:{TERRAIN}{"".join(types)}
levels:
  only:
    place: [{", ".join(places)}]
    rules: [{{on: every 1.1, do: {{time_scale: {{w1: "choice([0, 0.5, 1, 1])"}}}}}}]
"""
    return text.replace("True", "true").replace("False", "false")


def history(game, seed):
    sim, dice, found = ecsarcade.Simulation(game, seed), random.Random(seed), []
    for _ in range(24):
        held = dice.sample(["left", "right", "down", "up", "fire"], 2)
        for _ in range(10):
            world = step(sim, 1, held).world
            walkers = world.having("walker").entities
            own = slice(columns.GROUNDED, columns.STARTED + 1)
            numbers = world.columns.data.take([each.row for each in walkers], axis=1)
            looks = [each.parts["look"] for each in walkers]
            found.append((numbers[:8].tobytes(), numbers[own].tobytes(), looks))
            found.append(sim.state()["vars"] if world.tick % 10 == 0 else None)
    sim.close()
    return found


def _forget(terrain, refresh=Terrain.refresh):
    terrain.learn_content()
    refresh(terrain)


def _steer_afresh(system, entities, steer=steering.WalkerSteeringSystem._steer_each):
    system.world.columns.data[columns.STEADY_VX] = columns.UNSTEADY
    steer(system, entities)


def _as_a_crowd(patch, few_at_walls):
    patch.setattr(walking, "FEW", 0)
    patch.setattr(steering, "FEW", 0)
    patch.setattr(crowd, "FEW_AT_WALLS", few_at_walls)


PATHS = {
    "lanes": lambda patch: patch.setattr(walking, "FEW", 10**6),
    "crowd": lambda patch: _as_a_crowd(patch, 0),
    "crowd, walls one by one": lambda patch: _as_a_crowd(patch, 10**6),
    "usual": lambda patch: None,
}


@pytest.mark.parametrize("seed", sampled(range(6), 6))
def test_every_path_gives_the_same_bits(write, monkeypatch, seed):
    game = ecsarcade.load(write(invent(seed)))
    with monkeypatch.context() as patch:
        patch.setattr(walking, "FEW", 10**6)
        patch.setattr(steering, "FEW", 10**6)
        patch.setattr(Lanes, "stroll", lambda self, entity: False)
        patch.setattr(Rungs, "climb", lambda self, entity: False)
        patch.setattr(Terrain, "refresh", _forget)
        patch.setattr(steering.WalkerSteeringSystem, "_steer_each", _steer_afresh)
        expected = history(game, seed)
    for name, force in PATHS.items():
        with monkeypatch.context() as patch:
            force(patch)
            found = history(game, seed)
        differing = [index // 2 + 1 for index, each in enumerate(found) if each != expected[index]]
        assert differing[:1] == [], name


def invent_shafts(seed):
    """Stacks of ladders, some of them uneven, with all sorts of things in the way."""
    dice, places = random.Random(seed), []
    pick, others = dice.choice, ODD[:8] + ["lift"] * 8

    def place(kind, x, top, width, height, more=""):
        shape = f"shape: {{box: [{width}, {height}]}}{more}"
        places.append(f"{{type: {kind}, at: [{x}, {top + height / 2}], with: {{{shape}}}}}")

    for x in range(100, 4000, 200):
        top = y = pick([10, 30, 60.3])
        while y < 300:
            height = pick([16, 16, 40, 150])
            odd = pick([""] * 150 + [", solid: true", ", surface: {belt: 30}"])
            place("ladder", x + pick([0] * 150 + [3]), y, pick([16] * 150 + [30]), height, odd)
            y += height + pick([0] * 150 + [0.0004, 5, -5])
        for _ in range(pick([0, 1, 1, 2, 3])):
            height = pick([4, 16, 16, 16, 16, 140])
            level = pick([top, top - height, top - 4, y - height, y - 5, y, *range(40, 300, 32)])
            width = pick([16, 90])
            aside = pick([0] * 12 + [width / 2 + 3, width / 2 + 6, width / 2])
            place(pick(["ground", "ground", "shelf"]), x + aside, level, width, height)
        if dice.random() < 0.2:
            places.append(
                f"{{type: {pick(others)}, at: [{x + pick([0, 30])}, {pick([100, 200])}]}}"
            )
        for _ in range(3):
            own = {"shape": {"box": [pick([7.3, 12, 16, 24]), pick([3, 16, 16, 24])]}}
            own["walker"] = {"climb_speed": pick([60, 77.7, 400]), "step": pick([0, 6, 17])}
            at = [x + pick([0, 0, 5]), dice.uniform(top, y)]
            places.append(f"{{type: climber, at: {at}, with: {own}}}")
    dice.shuffle(places)
    return f"""format: 1
field: [0, 0, 4000, {pick([400, 500])}]
vars: {{story: 0}}
entities:{TERRAIN}
  climber:
    shape: {{box: [12, 16]}}
    look: white
    gravity: 900
    edges: stop
    walker: {{controls: false, climb: -1, animate: true}}
    rules:
      - on: every random(0.5, 3)
        do: {{set: {{self.walker.climb: "choice([-1, 0, 0.7, 1])"}}}}
      - {{on: ladder_end, do: {{set: {{self.walker.climb: -self.walker.climb}}}}}}
      - {{on: bump, do: {NOTE % LISTENS["bump"]}}}
levels: {{only: {{place: [{", ".join(places)}]}}}}
"""


@pytest.mark.parametrize("seed", sampled(range(8), 4))
def test_a_climber_takes_its_short_cut_to_the_same_bits(write, monkeypatch, seed):
    game, climb, taken = ecsarcade.load(write(invent_shafts(seed))), Rungs.climb, []
    monkeypatch.setattr(Rungs, "climb", lambda *given: taken.append(climb(*given)) or taken[-1])
    found = history(game, seed)
    assert 300 < sum(taken) < len(taken)
    monkeypatch.setattr(Rungs, "climb", lambda *_: False)
    expected = history(game, seed)
    assert [index // 2 + 1 for index, each in enumerate(found) if each != expected[index]][:1] == []


LOW_SHELF = """
format: 1
size: [800, 600]
entities:
  floor: {shape: {box: [800, 10]}, solid: true}
  shelf: {shape: {box: [200, 4]}, surface: {one_way: true}}
  flea:
    shape: {box: [8, 4]}
    gravity: 900
    walker: {controls: false, direction: 1, speed: 60, step: 17}
levels:
  only:
    place:
      - {type: floor, at: [400, 305]}
      - {type: shelf, at: [200, 288]}
      - {type: flea, at: [40, 298]}
"""


@pytest.mark.parametrize("path", PATHS)
def test_a_walker_steps_onto_a_one_way_ledge_that_is_over_its_head(start, monkeypatch, path):
    PATHS[path](monkeypatch)
    assert one(step(start(LOW_SHELF), 120), "flea")["position"][1] == 284


PEN = """
format: 1
size: [800, 600]
entities:
  floor: {shape: {box: [800, 10]}, solid: true}
  wall: {shape: {box: [10, 100]}, solid: true}
  ant:
    shape: {box: [8, 8]}
    gravity: 900
    walker: {controls: false, direction: 1, turn: walls}
levels:
  only:
    place: [{type: wall, at: [300, 260]}, {type: wall, at: [500, 260]}]
    rules:
      - on: start
        do:
          - wave: {type: ant, count: %d, at: "[random(320, 480), random(200, 300)]"}
          - wave: {type: floor, count: %d, at: [400, 309]}
"""


def counted(monkeypatch, owner, name):
    calls, original = [], getattr(owner, name)
    monkeypatch.setattr(owner, name, lambda *given: calls.append(1) or original(*given))
    return calls


def test_a_crowd_falls_lands_and_turns_in_bulk_on_terrain_indexed_once(start, monkeypatch):
    sim = step(start(PEN % (400, 1)), 2)
    strides, indexes = (counted(monkeypatch, c, "__init__") for c in (walking.Stride, StillTerrain))
    places = [ant["position"] for ant in of_type(step(sim, 200), "ant")]
    assert all(309 <= x <= 491 and y == 300 for x, y in places)
    assert len(strides) < 400 * 200 / 20
    assert not indexes


def test_a_thousand_walkers_on_a_thousand_floors_move_as_a_crowd(start, monkeypatch):
    sim = step(start(PEN % (1000, 1000)))
    strides = counted(monkeypatch, walking.Stride, "__init__")
    crowds = counted(monkeypatch, CrowdStride, "take")
    step(sim, 2)
    assert (len(strides), len(crowds)) == (0, 2)


def test_a_pile_that_must_go_one_by_one_is_refused_at_the_work_limit(start):
    text = PEN.replace("{box: [800, 10]}", "{circle: 400}") % (1500, 1500)
    with pytest.raises(ecsarcade.ContentError, match="work limit"):
        step(start(text), 3)


def test_a_polygon_that_changes_within_its_box_is_seen(start):
    sim = start("""
        format: 1
        entities:
          ramp:
            solid: true
            states:
              rising:
                shape: {polygon: [[-40, 20], [40, -20], [40, 20]]}
                rules: [{on: after 1, do: {state: sinking}}]
              sinking: {shape: {polygon: [[-40, 20], [-40, -20], [40, 20]]}}
          ant: {shape: {box: [8, 8]}, gravity: 900, walker: {controls: false}}
        levels: {only: {place: [{type: ramp, at: [100, 100]}, {type: ant, at: [120, 60]}]}}
    """)
    assert one(step(sim, 50), "ant")["position"][1] == pytest.approx(84)
    assert one(step(sim, 50), "ant")["position"][1] == pytest.approx(104)


@pytest.mark.parametrize("count", [1, 40])
def test_animate_follows_the_motion_and_overrides_a_rule(start, count):
    text = PEN.replace("turn: walls}", "turn: walls, animate: true}\n    look: white")
    text = text.replace("[random(320, 480), random(200, 300)]", "[400, 250]")
    sim = start(text % (count, 1))
    world, fields = sim.world, sim.game.registry.properties

    def poses():
        looks = [each.parts["look"] for each in world.having("walker").entities]
        return {(look["animation"], look["flip_x"]) for look in looks}

    step(sim, 5)
    assert poses() == {("fall", False)}
    step(sim, 25)
    assert poses() == {("walk", False)}
    first = world.having("walker").first
    world.set_field(first, fields["look.flip_x"], True)
    step(sim)
    assert poses() == {("walk", False)}
    world.put(first, "look", first.parts["look"] | {"animation": "idle"})
    step(sim)
    assert poses() == {("walk", False)}
    step(sim, 30)
    assert poses() == {("walk", True)}
