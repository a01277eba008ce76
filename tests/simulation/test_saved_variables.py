"""`saved` in the language. The player's file is in tests/frontend/shell/test_saving.py."""

import json

import jsonschema
import pytest
import yaml

import ecsarcade
from ecsarcade.crowds import turns
from ecsarcade.schema import limits
from ecsarcade.simulation.reloading import reload
from ecsarcade.tools.live.readout import world_lines
from tests.support import one, problems, step, var

GAME = """
saved: {best: [0, 0, 0], unlocked: 1, hat: cap, seen: false}
names: [crown]
vars: {stage: saved.unlocked}
rules:
  - on: press fire
    do:
      - set: {"saved.best[1]": 7, saved.hat: crown, saved.seen: true}
      - add: {saved.unlocked: 1}
      - append: {saved.best: 9}
  - {on: press up, do: {level: restart}}
"""
DEFAULTS = {"best": [0, 0, 0], "unlocked": 1, "hat": "cap", "seen": False}


def saved(sim):
    return sim.state()["saved"]


def test_rules_read_and_set_them_across_levels_and_each_run_starts_from_the_defaults(start):
    sim = step(step(start(GAME), 1, {"fire"}), 1, {"up"})
    assert saved(sim) == {"best": [0, 7, 0, 9], "unlocked": 2, "hat": "crown", "seen": True}
    assert saved(ecsarcade.Simulation(sim.game)) == DEFAULTS


def test_a_caller_gives_them_like_game_variables_and_game_defaults_follow(start, write, cli):
    assert var(start(GAME, vars={"saved.unlocked": 4}), "stage") == 4
    _, printed = cli("run", write(GAME), "--set", "saved.unlocked=3", "--set", "saved.hat=1")
    assert "game.stage = 3" in printed
    assert 'saved.hat = "1"' in printed
    with pytest.raises(ecsarcade.ContentError, match=r"did you mean 'saved\.unlocked'"):
        start(GAME, vars={"unlocked": 4})
    with pytest.raises(ecsarcade.ContentError, match=r"'saved\.best' holds a list"):
        start(GAME, vars={"saved.best": 4})


def test_a_default_may_be_worked_out(start):
    assert saved(start('saved: {best: "[n * 2 for n in range(3)]"}')) == {"best": [0, 2, 4]}


def test_they_are_in_the_hash_and_the_snapshot(start):
    sim = start(GAME)
    assert sim.hash() != start(GAME, vars={"saved.seen": True}).hash()
    before, hash_ = sim.snapshot(), sim.hash()
    after = step(sim, 1, {"fire"}).snapshot()
    sim.restore(before)
    assert (saved(sim), sim.hash()) == (DEFAULTS, hash_)
    sim.restore(after)
    assert saved(sim)["best"] == [0, 7, 0, 9]


@pytest.mark.parametrize("count", [1, 20, 200])
def test_one_entity_a_loop_and_a_crowd_read_and_change_them(start, monkeypatch, count):
    crowds, take_turns = [], turns.take_turns
    monkeypatch.setattr(
        "ecsarcade.rules.systems.take_turns", lambda *args: crowds.append(take_turns(*args))
    )
    sim = start(f"""
        saved: {{pace: 2, steps: 0}}
        vars: {{pace: 50, steps: 0}}
        entities:
          ant:
            rules:
              - {{on: tick, do: {{add: {{self.x: saved.pace, saved.steps: 1}}}}}}
              - {{on: hold fire, do: {{add: {{self.x: saved.pace, saved.steps: 1}}}}}}
        rules: [{{on: start, do: {{each: range({count}), do: {{spawn: ant}}}}}}]
    """)
    step(sim, 5, {"fire"})
    assert (saved(sim)["steps"], var(sim, "steps")) == (10 * count, 0)
    assert {entity.position[0] for entity in sim.world.entities} == {420}
    assert bool(crowds) == (count == 200)


def test_their_lists_count_towards_the_limit_of_stored_items(start, monkeypatch):
    monkeypatch.setattr(limits, "STORED_ITEMS", 20_000)
    with pytest.raises(ecsarcade.ContentError, match="limit"):
        rules = "rules: [{on: tick, do: {append: {saved.log: range(1000)}}}]"
        step(start(f"saved: {{log: []}}\n{rules}"), 200)


def test_a_game_s_own_names_hide_the_word(start):
    sim = start("""
        saved: {hp: 100}
        vars: {saved: 1, sum: 0}
        entities:
          saved: {vars: {hp: 3, saved: 20}}
        levels: {one: {vars: {saved: 400}, place: [saved]}}
        rules:
          - on: start
            do:
              - add: {game.sum: game.saved + level.saved + first(saved).saved + saved.hp}
              - {each: all(saved), as: saved, do: {add: {saved.hp: 1}}}
    """)
    assert (var(sim, "sum"), one(sim, "saved")["vars"]["hp"], saved(sim)) == (521, 4, {"hp": 100})


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("vars: {a: saved.bset}", "unknown variable 'saved.bset'; did you mean 'best'?"),
        ("vars: {a: saved.other}", "declare it in the game's 'saved'"),
        ("vars: {a: game.best}", "did you mean 'saved.best'?"),
        ("vars: {a: best + 1}", "did you mean 'saved.best'?"),
        ("vars: {a: saved + 1}", "as in saved.best"),
        ("rules: [{on: start, do: {set: {saved.best: true}}}]", "expected a number"),
        ("  pal: none", "an entity cannot be saved"),
        ("  next: saved.best + 1", "cannot read saved.best"),
        ("  luck: random(1, 2)", "random"),
        ("  two words: 1", "is not a name"),
    ],
)
def test_mistakes_are_found_at_load(write, line, message):
    ((number, _, said),) = problems(write(f"saved:\n  best: 0\n{line}"))
    assert number == 3
    assert message in said


def test_a_type_that_is_only_known_in_play_is_checked_there(start):
    with pytest.raises(ecsarcade.ContentError, match="expected a number"):
        start("""
            saved: {best: 0, log: [true]}
            rules: [{on: start, do: {set: {saved.best: "saved.log[0]"}}}]
        """)


def test_files_and_mods_add_to_them(write, tmp_path):
    write("saved: {a: 1, b: 2}", "g/game.yaml")
    write("saved: {c: 3}", "g/more.yaml")
    game = ecsarcade.load(tmp_path / "g", [write("saved: {a: 5, b: null, d: 4}")])
    assert saved(ecsarcade.Simulation(game)) == {"a": 5, "c": 3, "d": 4}


def test_an_edit_keeps_what_play_has_changed(start, write):
    rules = "\nrules: [{on: press fire, do: {add: {saved.kept: 1}}}]"
    first = "saved: {kept: 0, idle: 1, retyped: 2, gone: 3}"
    sim = step(start(first + rules, vars={"saved.retyped": 9}), 1, {"fire"})
    reload(sim, ecsarcade.load(write("saved: {kept: 5, idle: 6, retyped: [7], new: 8}" + rules)))
    assert saved(sim) == {"kept": 1, "idle": 6, "retyped": [7], "new": 8}


def test_the_trace_the_inspector_and_the_schema_know_them(start, write, cli):
    _, printed = cli("run", write(GAME), "--hold", "fire", "--trace", "saved")
    assert "tick 1: saved.unlocked changed from 1 to 2, by the rule 'press fire' at " in printed
    assert "saved.best changed from [0, 0, 0] to [0, 7, 0, 9]" in printed
    assert " hat: cap" in [line.text for line in world_lines(start(GAME).world)]
    content = {"saved": yaml.safe_load(GAME)["saved"], "controls": {"left": {"repeat": 0.1}}}
    jsonschema.validate(content, json.loads(cli("schema")[1]))
