"""What an edit does to a run in progress."""

import textwrap

import pytest

import ecsarcade
from ecsarcade.simulation.reloading import reload
from tests.support import of_type, one, step, var


@pytest.fixture
def editing(write):
    """Starts some YAML. Gives the simulation, and a function that replaces words and reloads."""

    def start(text):
        path = write(textwrap.dedent(text))
        sim = ecsarcade.Simulation(ecsarcade.load(path))

        def edit(*pairs):
            text = path.read_text(encoding="utf-8")
            for old, new in zip(pairs[::2], pairs[1::2], strict=True):
                assert old in text
                text = text.replace(old, new)
            path.write_text(text, encoding="utf-8")
            reload(sim, ecsarcade.load(path))

        return sim, edit

    return start


def placed(types, rest=""):
    """A game with one `a` in it."""
    level = "levels: {main: {place: [{type: a, at: [100, 100]}]}}"
    return f"entities:\n{textwrap.indent(textwrap.dedent(types), '  ')}\n{level}\n{rest}"


def parts(sim, index=0):
    return sim.world.entities[index].parts


def test_a_changed_field_is_applied_and_the_others_keep_what_play_made_of_them(editing):
    sim, edit = editing(
        placed("""
        a:
          shape: {circle: 5}
          look: {color: red, alpha: 1}
          rules: [{on: spawn, do: {set: {self.look.color: blue, self.look.alpha: 0.2}}}]
        """)
    )
    edit("alpha: 1}", "alpha: 0.7}")
    assert (parts(sim)["look"]["color"], parts(sim)["look"]["alpha"]) == ("blue", 0.7)


def test_components_come_and_go_with_their_systems(editing):
    sim, edit = editing(placed("a: {tags: [x]}"))
    edit("tags: [x]", "gravity: 60, lifetime: 9")
    assert one(step(sim, 60), "a")["velocity"] == pytest.approx([0, 60])
    edit("gravity: 60, lifetime: 9", "tags: [x]")
    assert one(step(sim, 600), "a")["velocity"] == pytest.approx([0, 60])


def test_a_field_follows_the_variable_that_it_reads(editing):
    sim, edit = editing(placed("a: {vars: {size: 5}, shape: {circle: self.size * 2}}"))
    edit("size: 5", "size: 8")
    assert parts(sim)["shape"]["circle"] == 16


def test_a_field_left_to_chance_is_rolled_again_only_if_edited(editing):
    sim, edit = editing(placed("a: {gravity: 1, shape: {circle: 'random(1, 9)'}}"))
    before = parts(sim)["shape"]["circle"]
    edit("gravity: 1", "gravity: 2")
    assert parts(sim)["shape"]["circle"] == before
    edit("random(1, 9)", "random(20, 30)")
    assert 20 <= parts(sim)["shape"]["circle"] <= 30


def test_what_a_spawn_gave_wins_over_an_edit_of_the_type(editing):
    sim, edit = editing("""
        entities: {a: {shape: {circle: 5}, look: red}}
        rules: [{on: start, do: {spawn: {type: a, with: {shape: {circle: 50}}}}}]
        """)
    edit("circle: 5}, look: red", "circle: 6}, look: blue")
    assert (parts(sim)["shape"]["circle"], parts(sim)["look"]["color"]) == (50, "blue")


def test_defaults_reach_only_variables_that_are_still_at_the_old_default(editing):
    sim, edit = editing("""
        vars: {kept: 1, used: 1, gone: 1}
        entities: {a: {vars: {kept: 1, used: 1, gone: 1}}}
        levels:
          main:
            vars: {kept: 1, used: 1, gone: 1}
            place: [{type: a, at: [0, 0]}]
            rules:
              - on: start
                do: {set: {game.used: 7, level.used: 7, first(a).used: 7}}
        """)
    edit("{kept: 1, used: 1, gone: 1}", "{kept: 2, used: 2, added: 3}")
    wanted, state = {"kept": 2, "used": 7, "added": 3}, sim.state()
    assert [state["vars"], state["level_vars"], one(sim, "a")["vars"]] == [wanted] * 3


def test_a_variable_that_changes_its_type_starts_afresh(editing):
    sim, edit = editing("vars: {x: 1}\nrules: [{on: start, do: {set: {game.x: 2}}}]")
    edit("x: 1", "x: [1, 1]", "x: 2", "x: [2, 2]")
    assert var(sim, "x") == [1, 1]


STATES = placed("""
    a:
      gravity: 1
      look: {color: red, alpha: 1}
      states:
        calm: {look: {color: blue}, rules: [{on: press fire, do: {state: wild}}]}
        wild: {gravity: 5}
    """)


def test_a_state_keeps_its_fields_and_gives_back_the_edited_ones(editing):
    sim, edit = editing(STATES)
    edit("red, alpha: 1", "green, alpha: 0.5")
    assert (parts(sim)["look"]["color"], parts(sim)["look"]["alpha"]) == ("blue", 0.5)
    edit("{color: blue}", "{color: gold}, gravity: 3")
    assert (parts(sim)["look"]["color"], parts(sim)["gravity"]) == ("gold", 3)
    step(sim, held=["fire"])
    assert (parts(sim)["look"]["color"], parts(sim)["gravity"]) == ("green", 5)
    edit("wild: {gravity: 5}", "wild: {}")
    assert parts(sim)["gravity"] == 1


def test_an_entity_whose_state_is_gone_enters_the_first(editing):
    sim, edit = editing(STATES)
    step(sim, held=["fire"])
    edit("wild", "angry")
    assert (one(sim, "a")["state"], parts(sim)["gravity"]) == ("calm", 1)


def test_timers_keep_their_wait_and_run_the_edited_actions(editing):
    sim, edit = editing("""
        vars: {n: 0, once: 0}
        rules:
          - {on: every 1, do: {add: {game.n: 1}}}
          - {on: after 0.1, do: {add: {game.once: 1}}}
        """)
    step(sim, 20)
    edit("every 1,", "every 0.5,", "game.n: 1", "game.n: 10")
    assert var(step(sim, 9), "n") == 0
    assert var(step(sim), "n") == 10
    edit("every 0.5, do: {add: {game.n: 10}}", "press fire, do: {add: {game.n: 1}}")
    assert (var(step(sim, 90), "n"), var(sim, "once")) == (10, 1)


def test_a_new_timer_starts_and_a_when_that_was_true_does_not_fire_again(editing):
    rule = "{on: when game.n >= 0, do: {add: {game.n: 1}}}"
    sim, edit = editing(placed(f"a: {{rules: [{rule}]}}", f"vars: {{n: 0}}\nrules: [{rule}]"))
    step(sim, 5)
    edit("rules: [", "rules: [{on: after 0.5, do: {add: {game.n: 100}}}, ")
    assert var(step(sim, 29), "n") == 2
    assert var(step(sim), "n") == 202


def test_a_wait_goes_on_unless_it_needs_what_is_gone(editing):
    sim, edit = editing("""
        vars: {n: 0}
        entities: {ghost: {}}
        rules:
          - {on: start, do: [{wait: 0.1}, {add: {game.n: 1}}]}
          - {on: start, do: [{wait: 0.1}, {spawn: ghost}]}
        """)
    edit("ghost", "spirit")
    assert (var(step(sim, 20), "n"), sim.state()["entities"]) == (1, [])


def test_a_removed_type_vanishes_quietly_and_new_touches_count(editing):
    sim, edit = editing("""
        vars: {n: 0}
        entities:
          old: {rules: [{on: destroy, do: {add: {game.n: 100}}}]}
          a: {shape: {circle: 5}, rules: []}
          b: {shape: {circle: 5}}
        rules: [{on: start, do: [{spawn: old}, {spawn: a}, {spawn: b}]}]
        """)
    step(sim, 2)
    edit(
        *("  old: {rules: [{on: destroy, do: {add: {game.n: 100}}}]}\n", "", "{spawn: old}, ", ""),
        *("rules: []", "rules: [{on: touch b, do: {add: {game.n: count(b)}}}]"),
    )
    assert [entity["type"] for entity in step(sim, 3).state()["entities"]] == ["a", "b"]
    assert var(sim, "n") == 1


def test_a_name_that_play_stored_falls_back_when_it_is_gone(editing):
    sim, edit = editing(
        placed("""
        a:
          spawner: {type: small, every: 0.1}
          rules: [{on: spawn, do: {set: {self.spawner.type: big}}}]
        small: {}
        big: {}
        """)
    )
    edit("big", "huge")
    assert len(of_type(step(sim, 8), "small")) == 1


@pytest.mark.parametrize(
    ("live", "wanted"),
    [
        ([30, 40], [60, 80]),
        ([-30, 40], [-60, 80]),  # it has bounced
        ([50, 0], [100, 0]),  # it has turned
        ([-30, 7], [-60, 7]),  # gravity has had its way
        ([1, 2], [1, 2]),
    ],
)
def test_an_edited_velocity_keeps_the_way_that_play_gave(editing, live, wanted):
    rule = f"{{on: spawn, do: {{set: {{self.velocity: {live}}}}}}}"
    sim, edit = editing(placed(f"a: {{velocity: [30, 40.0], rules: [{rule}]}}"))
    edit("[30, 40.0]", "[60, 80]")
    assert one(sim, "a")["velocity"] == pytest.approx(wanted)


def test_an_edited_lifetime_counts_from_the_spawn(editing):
    sim, edit = editing(placed("a: {lifetime: 5}"))
    step(sim, 50)
    edit("lifetime: 5", "lifetime: 1")
    assert of_type(step(sim, 9), "a")
    assert not of_type(step(sim), "a")


MAP = """
    entities:
      brick: {rules: [{on: press fire, if: self.x < 10, do: {destroy: self}}]}
      ball: {velocity: [60, 0]}
    levels:
      main:
        place: [{type: ball, at: [0, 100]}]
        map: {cell: [10, 10], legend: {B: brick}, rows: "BBB.."}
    """


def test_an_edited_map_adds_and_removes_only_the_cells_that_changed(editing):
    sim, edit = editing(MAP)
    step(sim, 10, ["fire"])
    edit("BBB..", "BBBBB")
    edit("BBBBB", "B.BBB")
    assert [brick["position"][0] for brick in of_type(sim, "brick")] == [25, 35, 45]
    assert one(sim, "ball")["position"] == pytest.approx([10, 100])


def test_a_moved_item_takes_its_entity_along(editing):
    sim, edit = editing(MAP)
    before = one(step(sim, 10), "ball")
    edit("[0, 100]", "[0, 200]")
    assert one(sim, "ball") == before | {"position": [0, 200]}


def test_a_renamed_level_gives_way_to_the_first(editing):
    sim, edit = editing(MAP)
    step(sim, 10, ["fire"])
    edit("main", "other")
    assert (sim.state()["level"], len(of_type(sim, "brick"))) == ("other", 3)


@pytest.mark.parametrize("mover", ["body: {elasticity: 0}", "tags: [plain]"])
def test_an_edited_field_moves_the_edges(editing, mover):
    types = f"a: {{shape: {{circle: 10}}, gravity: 900, edges: stop, {mover}}}"
    sim, edit = editing(placed(types, "field: [0, 0, 200, 200]"))
    step(sim, 60)
    edit("200, 200", "200, 300")
    assert one(step(sim, 60), "a")["position"][1] == pytest.approx(290, abs=1)


def test_a_level_that_cannot_be_placed_changes_nothing(editing):
    sim, edit = editing(placed("a: {}", "vars: {n: 0}"))
    before = sim.game, sim.hash()
    with pytest.raises(ecsarcade.ContentError, match="division by zero"):
        edit("[100, 100]", "[1 / game.n, 100]")
    assert (sim.game, sim.hash()) == before


def test_a_run_that_a_mistake_stopped_goes_on_once_it_is_mended(editing):
    sim, edit = editing("vars: {n: 0}\nrules: [{on: every 0.1, do: {add: {game.n: 1 / game.n}}}]")
    with pytest.raises(ecsarcade.ContentError):
        step(sim, 10)
    edit("1 / game.n", "1")
    assert var(step(sim, 12), "n") == 2
