"""One by one and as a fleet, steering must give the same bits."""

import random

import pytest

import ecsarcade
from ecsarcade.gameplay.steering import system
from tests.support import step

FIELDS = {
    "accelerate": [50, -400, 12.3],
    "force": [[0, 150], [-33.3, 0]],
    "thrust": [300, -20],
    "drag": [0.7, 3],
    "max_speed": [0, 120],
    "min_speed": [20, 300],
    "turn": [45, -200.5, 5400],
    "spin": [60, -777],
    "home": ["prey", "t0", "t1", "absent"],
    "home_rate": [0, 85, 100000],
    "weave": [45, -60],
    "duration": [0, 0.4],
}


def invent(seed):
    dice = random.Random(seed)
    names = dice.sample(list(FIELDS), dice.choice([1, 3, len(FIELDS)]))
    types, places = "", ["{type: prey, at: [50, 50]}"] * dice.randrange(3)
    for number in range(8):
        steering = {name: dice.choice(FIELDS[name]) for name in names if dice.random() < 0.5}
        shape = dice.choice(["{circle: 3}", "{box: [8, 2]}"])
        types += f"  t{number}: {{shape: {shape}, steering: {steering}}}\n".replace("'", "")
    for _ in range(60):
        at = [dice.randrange(0, 200, 50), dice.randrange(0, 200, 50)]
        motion = f"speed: {dice.choice([0, 100, 37.7])}, heading: {dice.choice([0, 90, 180, -7.1])}"
        places.append(f"{{type: t{dice.randrange(8)}, at: {at}, {motion}}}")
    return f"""format: 1
entities:
  prey: {{velocity: [-0.0, 5]}}
  absent: {{}}
{types}levels:
  only:
    place: [{", ".join(places)}]
    rules:
      - {{on: every 0.2, do: {{time_scale: {{t2: "choice([0, 0.3, 1])"}}}}}}
      - {{on: every 0.1, do: [{{destroy: "first(t3)"}}, {{spawn: {{type: t3, at: [9, 9]}}}}]}}
"""


@pytest.mark.parametrize("seed", range(12))
def test_every_path_gives_the_same_bits(write, monkeypatch, seed):
    game, endings = ecsarcade.load(write(invent(seed))), set()
    for few in (10**6, -1, system.FEW, 10, 16):
        monkeypatch.setattr(system, "FEW", few)
        sim = step(ecsarcade.Simulation(game, seed), 60)
        endings.add(sim.world.columns.used.tobytes())
        sim.close()
    assert len(endings) == 1


CURVING = """
format: 1
entities:
  shot: {velocity: "choice([[0, 0], [-0.0, 3], [40, 7], [9, -2]])", steering: {turn: 45}}
  slow: {velocity: [5, 5], steering: {turn: 45}}
  brief: {velocity: [5, 5], steering: {turn: 45, duration: 0.2}}
levels:
  only:
    place: [{type: slow, at: [1, 1]}, {type: brief, at: [1, 1]}]
    rules:
      - {on: start, do: {time_scale: {slow: 0.5}}}
      - {on: tick, do: {wave: {type: shot, count: 3, at: [9, 9]}}}
"""


def test_turning_on_whole_columns_gives_the_same_bits(start, monkeypatch):
    endings = set()
    for few, many in ((10**6, 0), (-1, 10**6), (-1, 0)):
        monkeypatch.setattr(system, "FEW", few)
        monkeypatch.setattr(system, "MANY", many)
        endings.add(step(start(CURVING), 40).world.columns.used.tobytes())
    assert len(endings) == 1
