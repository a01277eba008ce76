"""A snapshot holds all of a run, wherever and whenever it is restored."""

import json
import os
import pickle
import subprocess
import sys

import pygame
import pytest

import ecsarcade
from ecsarcade import ContentError, Simulation
from tests.support import sampled, step, var

BUNDLED = ["breakout", "hopper", "invaders", "pang", "pingpong", "rocks", "shooter", "snake"]
BUSY = """
    format: 1
    size: [160, 120]
    vars: {log: [], glide: 0}
    entities:
      dot:
        shape: {circle: 3}
        look: gold
        trail: {count: 1}
        vars: {word: red}
        rules:
          - on: spawn
            do:
              - tween: {self.y: "random(0, 99)", self.look.color: blue, time: 0.4, ease: in_out}
              - each: [1, 2, 3]
                do:
                  - let: {luck: "random(0, 9)", me: self}
                  - wait: 0.1
                  - append: {game.log: [it, luck, me.id]}
              - particles: {count: 9}
              - shake: 4
              - destroy: self
      label: {look: {text: "{game.glide:.1}"}}
    levels:
      one:
        place: [label]
        rules:
          - on: start
            do:
              - tween: {game.glide: 9, time: 0.3, repeat: yoyo}
              - wave: {type: dot, at: [20, 20], count: 4, every: 0.1, step: [9, 0], mirror: true}
              - wait: 0.3
              - level: next
      two: {place: [dot], rules: [{on: after 0.2, do: {end: won}}]}
"""


def play(sim, ticks):
    for _ in range(ticks):
        tick = sim.world.tick
        sim.step({"left" if tick % 50 < 25 else "right", *["fire"] * (tick % 7 < 3)})
    return sim.state()


def pixels(renderer, sim):
    return pygame.image.tobytes(renderer.draw(sim, 0.5), "RGB")


@pytest.mark.parametrize("name", sampled(BUNDLED, 4))
def test_every_bundled_level_goes_on_as_it_did(name):
    game = ecsarcade.load(name)
    for level in game.levels:
        with Simulation(game, seed=3, level=level) as sim:
            before = play(sim, 130)
            saved = sim.snapshot()
            after = play(sim, 70)
            sim.restore(saved)
            assert sim.state() == before, level
            assert not saved.is_exact or play(sim, 70) == after, level


def test_any_tick_of_waits_waves_tweens_and_levels_can_be_gone_back_or_forward_to(start):
    sim = start(BUSY)
    moments = [(sim.snapshot(), sim.state(), sim.step()) for _ in range(52)]
    assert sim.state()["status"] == "won"
    for saved, state, _ in [*moments[::-2], *moments[::7]]:
        sim.restore(saved)
        assert sim.state() == state
        assert step(sim, 52).state() == moments[-1][1]


@pytest.mark.parametrize("name", ["busy", "pang", "shooter", "snake", "hopper"])
def test_a_restored_run_is_drawn_the_same(write, name):
    game = ecsarcade.load(write(BUSY) if name == "busy" else name)
    ticks, renderer = 24 if name == "busy" else 200, ecsarcade.Renderer(game)
    with Simulation(game) as sim, Simulation(game, seed=9) as other:
        play(sim, ticks)
        saved = sim.snapshot()
        expected = [(pixels(renderer, sim), play(sim, 5)) for _ in range(2)]
        for each, by in ((sim, renderer), (other, ecsarcade.Renderer(game))):
            each.restore(saved)
            assert [(pixels(by, each), play(each, 5)) for _ in range(2)] == expected


def test_another_process_goes_on_from_a_pickled_one(write, tmp_path):
    program = """if True:
        import ecsarcade, json, pickle, sys
        for game, saved in pickle.load(sys.stdin.buffer):
            sim = ecsarcade.Simulation(ecsarcade.load(game))
            sim.restore(saved)
            for _ in range(20):
                sim.step({"fire"})
            print(json.dumps(sim.state()))
    """
    snapshots, expected = [], []
    for game, ticks in ((write(BUSY), 9), ("shooter", 250), ("snake", 90), ("hopper", 90)):
        with Simulation(ecsarcade.load(game), seed=4) as sim:
            play(sim, ticks)
            snapshots.append((game, sim.snapshot()))
            expected.append(step(sim, 20, {"fire"}).state())
    output = subprocess.check_output(
        [sys.executable, "-c", program],
        input=pickle.dumps(snapshots),
        env=os.environ | {"PYTHONHASHSEED": "77"},
    )
    assert [json.loads(line) for line in output.splitlines()] == expected


def test_a_level_from_a_file_is_restored_into_a_run_that_began_elsewhere(write):
    game = ecsarcade.load(write(BUSY))
    level = write("""
        format: 1
        place: [dot, {type: label, with: {look: {text: "Mine {game.glide}"}}}]
        rules: [{on: every 0.1, do: [{wait: 0.05}, {add: {game.glide: 1}}]}]
    """)
    with Simulation(game, level=level) as sim, Simulation(game) as other:
        other.restore(pickle.loads(pickle.dumps(step(sim, 7).snapshot())))
        assert play(other, 20) == play(sim, 20)
        assert var(other, "glide") == 4
        assert pixels(ecsarcade.Renderer(game), other) == pixels(ecsarcade.Renderer(game), sim)


def test_an_error_is_part_of_the_run(start):
    sim = start("""
        format: 1
        vars: {n: 3, m: 0}
        rules: [{on: tick, do: [{add: {game.n: -1}}, {set: {game.m: 6 / game.n}}]}]
        levels: {one: {}}
    """)
    before = sim.snapshot()
    with pytest.raises(ContentError) as first:
        step(sim, 3)
    after = pickle.loads(pickle.dumps(sim.snapshot()))
    sim.restore(before)
    assert var(step(sim, 2), "m") == 6
    sim.restore(after)
    with pytest.raises(ContentError) as again:
        sim.step()
    assert (again.value.problems, str(again.value)) == (first.value.problems, str(first.value))


def test_a_long_chain_of_destroyed_entities_is_copied(start):
    sim = start("""
        format: 1
        vars: {last: none, total: 0}
        entities:
          link:
            vars: {before: none, n: 1}
            rules:
              - {on: spawn, do: [{set: {self.before: game.last, game.last: self}}, {destroy: self}]}
        rules:
          - {on: start, do: {each: range(1200), do: {spawn: link}}}
          - on: tick
            do:
              each: range(1200)
              do: [{add: {game.total: game.last.id}}, {set: {game.last: game.last.before}}]
        levels: {one: {}}
    """)
    before = sim.hash()
    sim.restore(sim.snapshot())
    assert sim.hash() == before
    assert var(step(sim), "total") == sum(range(1201))


def test_a_destroyed_entity_keeps_an_owner_that_nothing_else_refers_to(start):
    sim = start("""
        format: 1
        vars: {shot: none, x: 0}
        entities:
          gun: {rules: [{on: spawn, do: {spawn: shot}}]}
          shot: {rules: [{on: spawn, do: [{set: {game.shot: self}}, {destroy: self}]}]}
        rules: [{on: tick, do: {set: {game.x: game.shot.owner.x}}}]
        levels: {one: {place: [{type: gun, at: [7, 0]}]}}
    """)
    sim.restore(sim.snapshot())
    assert var(step(sim), "x") == 7


def test_what_a_rule_wrote_to_a_destroyed_entity_is_copied(start):
    sim = start("""
        format: 1
        vars: {shot: none, seen: 0}
        entities:
          shot:
            vars: {n: 0}
            rules: [{on: spawn, do: [{set: {game.shot: self}}, {destroy: self}]}]
        rules:
          - {on: tick, do: [{add: {game.shot.n: 1, game.shot.vx: 2}}]}
          - {on: tick, do: {set: {game.seen: game.shot.n + game.shot.vx}}}
        levels: {one: {place: [{type: shot}]}}
    """)
    step(sim, 3).restore(sim.snapshot())
    assert var(step(sim), "seen") == 12


def test_a_list_that_is_being_edited_is_not_shared_with_the_snapshot(start):
    sim = start("""
        format: 1
        vars: {rows: [[0, 0, 0]]}
        rules: [{on: tick, do: [{add: {"game.rows[0][1]": 1}}, {append: {game.rows: 5}}]}]
        levels: {one: {}}
    """)
    saved = step(sim).snapshot()
    for _ in range(2):
        assert var(step(sim), "rows") == [[0, 2, 0], 5, 5]
        sim.restore(saved)


def test_what_is_no_snapshot_of_this_game_is_refused_and_changes_nothing(start):
    sim = step(start(BUSY), 5)
    before = sim.state()
    for wrong, message in [
        (start(BUSY.replace("count: 4", "count: 5")).snapshot(), "another game"),
        (Simulation(ecsarcade.load("snake")).snapshot(), "another game"),
        (before, r"snapshot\(\)"),
        (None, r"snapshot\(\)"),
    ]:
        with pytest.raises(ContentError, match=message):
            sim.restore(wrong)
    assert sim.state() == before
