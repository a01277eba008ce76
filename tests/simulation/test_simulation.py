import gc
import json
import os
import subprocess
import sys
import weakref
from pathlib import Path

import esper
import pytest

import ecsarcade
from ecsarcade.schema.collector import collector_paused
from ecsarcade.tools.playtest.coverage import watch_rules
from ecsarcade.tools.playtest.findings import Tally
from tests.support import step

EXAMPLES = Path(__file__).parent.parent / "examples"
NAMES = ["breakout", "shooter", "splitting"]


def example(name):
    return ecsarcade.load(EXAMPLES / f"{name}.yaml")


def controls(tick):
    return {"left" if tick % 50 < 25 else "right", *["fire"] * (tick % 7 < 3)}


def test_simulations_stepped_in_turn_equal_their_solo_runs():
    games = [example("shooter"), example("shooter"), example("breakout")]
    solo = []
    for seed, game in enumerate(games):
        with ecsarcade.Simulation(game, seed) as sim:
            for tick in range(300):
                sim.step(controls(tick))
            solo.append(sim.state())
    sims = [ecsarcade.Simulation(game, seed) for seed, game in enumerate(games)]
    for tick in range(300):
        for sim in sims:
            sim.step(controls(tick))
    assert [sim.state() for sim in sims] == solo
    assert solo[0]["hash"] != solo[1]["hash"]


@pytest.mark.parametrize("name", NAMES)
def test_another_process_gets_the_same_hash_without_drawing(name):
    game = example(name)
    renderer = ecsarcade.Renderer(game)
    with ecsarcade.Simulation(game, seed=5) as sim:
        for _ in range(200):
            assert renderer.draw(step(sim, 1, {"fire", "left"})).get_size() == game.size
        state = sim.state()
    options = ["--ticks", "200", "--seed", "5", "--hold", "fire", "--hold", "left", "--json"]
    command = [sys.executable, "-m", "ecsarcade", "run", str(game.path), *options]
    output = subprocess.check_output(command, env={**os.environ, "PYTHONHASHSEED": "77"})
    assert json.loads(output) == state


def test_loading_leaves_no_young_objects_for_a_tick_to_collect():
    prefab = ecsarcade.load("pingpong").prefabs["ball"]
    assert not any(each is prefab for age in (0, 1) for each in gc.get_objects(age))


@pytest.mark.parametrize("is_playtested", [False, True])
def test_a_dropped_simulation_is_freed_without_a_collection(is_playtested):
    with collector_paused():
        sim = ecsarcade.Simulation(ecsarcade.load("shooter"), level="bloom")
        if is_playtested:
            watch_rules(sim.world, Tally())
        world = weakref.ref(step(sim, 120, ["fire"]).world)
        del sim
        assert world() is None


def test_a_thousand_simulations_leave_nothing_behind():
    game, worlds = example("breakout"), []
    step(ecsarcade.Simulation(game), 2).close()
    gc.collect()
    before, objects = esper.list_worlds(), len(gc.get_objects())
    for number in range(1000):
        sim = step(ecsarcade.Simulation(game), 2)
        worlds.append(weakref.ref(sim.world))
        if number % 2:
            sim.close()
    del sim
    gc.collect()
    assert esper.list_worlds() == before
    assert not any(world() for world in worlds)
    assert len(gc.get_objects()) - objects < 1500  # the weak references themselves


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda game: ecsarcade.Simulation(game, level="clasic"), "did you mean 'classic'"),
        (lambda game: ecsarcade.Simulation(game, vars={"scor": 1}), "did you mean 'score'"),
        (lambda game: ecsarcade.Simulation(game, vars={"score": "x"}), "holds a number"),
        (lambda game: ecsarcade.Simulation(game).step({"lef"}), "did you mean 'left'"),
        (lambda game: ecsarcade.Simulation(game).step(pointer=(1, float("nan"))), "finite"),
        (lambda game: ecsarcade.load("no_such_game"), "there is no game"),
    ],
)
def test_wrong_arguments_are_named(call, message):
    with pytest.raises(ecsarcade.ContentError, match=message):
        call(example("breakout"))


def test_simulating_does_not_import_pygame():
    program = (
        "import ecsarcade, sys; ecsarcade.Simulation(ecsarcade.load(sys.argv[1])).step();"
        "sys.exit('pygame' in sys.modules)"
    )
    assert (
        subprocess.run([sys.executable, "-c", program, EXAMPLES / "shooter.yaml"]).returncode == 0
    )
