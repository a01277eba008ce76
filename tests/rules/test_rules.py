import pytest

import ecsarcade
from tests.support import of_type, one, step, var


def say(word):
    return f"{{append: {{game.log: \"'{word}'\"}}}}"


NOW = "{append: {game.log: round(time() * 60)}}"


def test_placing_runs_spawn_rules_and_then_start_rules(start):
    sim = start(f"""
        vars: {{log: []}}
        entities:
          a: {{rules: [{{on: spawn, do: {{append: {{game.log: count(a)}}}}}}]}}
        rules: [{{on: start, do: {say("game")}}}]
        levels:
          one:
            rules: [{{on: start, do: {say("level")}}}]
            map: {{origin: [10, 20], cell: [10, 4], legend: {{x: a}}, rows: ".x\\nx "}}
            place: [{{type: a, at: [1, 2]}}]
    """)
    assert sim.state()["tick"] == 0
    assert var(sim, "log") == [3, 3, 3, "game", "level"]
    assert [e["position"] for e in sim.state()["entities"]] == [[1, 2], [25, 22], [15, 26]]


def test_the_steps_of_a_tick_and_the_order_within_one(start):
    sim = start(f"""
        vars: {{log: []}}
        entities:
          base: {{abstract: true, rules: [{{on: tick, do: {say("inherited")}}}]}}
          a:
            extends: base
            shape: {{circle: 5}}
            lifetime: 0
            rules:
              - {{on: destroy, do: {say("destroy")}}}
              - {{on: touch b, do: {say("touch")}}}
              - {{on: after 0, do: {say("after")}}}
              - {{on: press fire, do: {say("press")}}}
          b: {{shape: {{circle: 5}}, rules: [{{on: when true, do: {say("when")}}}]}}
        rules: [{{on: tick, do: {say("game")}}}]
        levels:
          one:
            rules: [{{on: every 0, do: {say("level")}}}]
            place: [{{type: a, at: [9, 9]}}, {{type: b, at: [9, 9]}}]
    """)
    expected = "press game level inherited after touch destroy when"
    assert var(step(sim, 1, {"fire"}), "log") == expected.split()


def test_waits_end_on_the_promised_tick(start):
    sim = start(f"""
        vars: {{log: [], gap: 0.05}}
        rules:
          - on: every game.gap
            if: game.gap < 0.3
            do: [{NOW}, {{set: {{game.gap: game.gap * 2}}}}]
          - on: after 1
            do:
              - each: [0.1, 0.2]
                as: pause
                do: [{{wait: pause}}, {NOW}]
              - {say("done")}
    """)
    assert var(step(sim, 100), "log") == [3, 9, 21, 66, 78, "done"]


def test_a_wait_is_dropped_with_its_entity_or_level(start):
    sim = start(f"""
        vars: {{log: []}}
        entities:
          a: {{lifetime: 0.1, rules: [{{on: spawn, do: [{{wait: 0.2}}, {say("a")}]}}]}}
        levels:
          one:
            place: [a]
            rules:
              - {{on: start, do: [{{wait: 1}}, {say("late")}]}}
              - {{on: after 0.5, do: {{level: next}}}}
          two: {{}}
    """)
    assert step(sim, 100).state()["level"] == "two"
    assert var(sim, "log") == []


def test_rules_set_off_by_actions_queue_until_the_rule_ends(start):
    sim = start(f"""
        vars: {{log: []}}
        entities:
          a:
            vars: {{hp: 7}}
            rules:
              - {{on: spawn, do: {say("spawn")}}}
              - {{on: destroy, do: {say("destroy")}}}
        rules:
          - {{on: signal ping, do: {say("signal")}}}
          - on: start
            do:
              - spawn: {{type: a, at: [3, 4]}}
              - let: {{it: first(a)}}
              - signal: ping
              - destroy: [it, it]
              - destroy: it
              - append: {{game.log: "[count(a), it.hp, it.x, not it, it == none]"}}
    """)
    assert var(sim, "log") == [[0, 7, 3, True, False], "spawn", "signal", "destroy"]


def test_a_new_entity_takes_its_first_step_in_the_next_tick(start):
    sim = start("""
        entities:
          gun:
            velocity: [0, 0]
            rules: [{on: press fire, do: {spawn: {type: shot, speed: 120, heading: 90}}}]
          shot:
            vars: {ticks: 0, mine: false}
            rules:
              - on: tick
                do: {set: {self.ticks: self.ticks + 1, self.mine: self.owner == first(gun)}}
        levels:
          one: {place: [{type: gun, at: [5, 5]}]}
    """)
    assert one(step(sim, 1, {"fire"}), "shot")["position"] == [5, 5]
    shot = one(step(sim), "shot")
    assert (shot["position"], shot["vars"]) == ([5, 7], {"ticks": 1, "mine": True})


def test_when_fires_each_time_it_turns_true(start):
    sim = start(f"{{vars: {{log: []}}, rules: [{{on: when held(fire), do: {NOW}}}]}}")
    step(step(step(sim, 3, {"fire"}), 2), 3, {"fire"})
    assert var(sim, "log") == [1, 6]


def test_press_hold_and_release(start):
    rules = ", ".join(
        f"{{on: {word} fire, do: {say(word)}}}" for word in ("press", "hold", "release")
    )
    sim = start(f"{{vars: {{log: []}}, rules: [{rules}]}}")
    assert var(step(step(sim, 2, {"fire"}), 2), "log") == ["press", "hold", "hold", "release"]


def test_a_state_sets_its_fields_and_restores_them(start):
    sim = start(f"""
        vars: {{log: []}}
        entities:
          a:
            vars: {{pull: 5}}
            look: {{color: red, layer: 1}}
            rules:
              - on: press up
                do:
                  append:
                    game.log: [self.state, self.gravity, self.look.color, self.look.layer]
            states:
              calm:
                rules:
                  - {{on: exit, do: {say("exit")}}}
                  - {{on: press fire, do: [{{set: {{self.pull: 9}}}}, {{state: wild}}]}}
              wild:
                gravity: self.pull
                look: {{color: blue}}
                rules:
                  - {{on: enter, do: {{set: {{self.look.layer: 4}}}}}}
                  - {{on: press fire, do: {{state: wild}}}}
                  - {{on: after 0.1, do: [{NOW}, {{state: calm}}]}}
        levels:
          one: {{place: [a]}}
    """)
    for held in ("up", "fire", "up", "fire"):
        step(sim, 1, {held})
    step(step(sim, 10), 1, {"up"})
    assert var(sim, "log") == [
        ["calm", 0, "red", 1],
        "exit",
        ["wild", 9, "blue", 4],
        10,
        ["calm", 0, "red", 4],
    ]


def test_levels_keep_game_variables_and_never_reuse_ids(start):
    sim = start("""
        vars: {seen: []}
        entities:
          a: {rules: [{on: destroy, do: {end: lost}}]}
        rules:
          - {on: start, do: {append: {game.seen: level.n}}}
          - {on: press fire, do: [{level: next}, {level: restart}]}
          - {on: press up, do: [{add: {level.n: 5}}, {level: restart}]}
        levels:
          base: {abstract: true, vars: {n: 1}, place: [a]}
          one: {extends: base}
          two: {extends: base, vars: {n: 2}}
    """)
    step(step(sim, 1, {"up"}), 1, {"fire"})
    assert (var(sim, "seen"), one(sim, "a")["id"]) == ([1, 1, 2], 3)
    won = step(step(sim), 1, {"fire"}).state()
    assert (won["status"], won["level"]) == ("won", "two")
    assert step(sim, 5, {"up"}).state() == won


def test_end_beats_level_and_the_first_end_counts(start):
    sim = start(
        "{rules: [{on: tick, do: [{level: two}, {end: lost}, {end: won}]}], levels: {one: , two: }}"
    )
    assert (step(sim).state()["status"], sim.state()["level"]) == ("lost", "one")


def test_targets_and_list_changes(start):
    sim = start("""
        vars: {xs: [1, [2, 3]], copy: [], where: [0, 0]}
        entities:
          a: {shape: {circle: 2}}
        rules:
          - on: start
            do:
              - set: {game.copy: game.xs, "game.xs[1][0]": 9, game.where.y: 4}
              - add: {"game.xs[0]": 2, game.where: [1, 1]}
              - append: {game.copy: 7}
              - remove: {game.copy: 1}
              - remove_at: {game.copy: 0}
              - spawn: {type: a, at: [0, 0]}
              - set: {first(a).heading: 90, first(a).speed: 3, first(a).shape.box: [4, 6]}
              - set: {first(a).position.x: first(a).height}
    """)
    assert sim.state()["vars"] == {"xs": [3, [9, 3]], "copy": [7], "where": [1, 5]}
    assert (one(sim, "a")["velocity"], one(sim, "a")["position"]) == ([0, 3], [6, 0])


def test_components_are_worked_out_from_the_spawn_s_variables(start):
    sim = start("""
        entities:
          a:
            vars: {reach: self.size * 10, size: 1}
            velocity: [self.reach, 0]
        levels:
          one: {place: [{type: a, vars: {size: 3}}, a]}
    """)
    assert [a["velocity"][0] for a in of_type(sim, "a")] == [30, 10]


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("set: {game.n: 1 / game.n}", "division by zero"),
        ("set: {game.n: (game.n + 1e308) * 10}", "not a finite number"),
        ("set: {game.n: first(a).x}", "none has no 'x'"),
        ('set: {game.n: "game.xs[3]"}', "index 3 is outside a list of 1"),
        ('set: {game.n: "game.xs[0]"}', "expected a number, not 'red'"),
        ('spawn: {type: "game.xs[0]"}', "unknown entity type 'red'"),
        ("set: {game.xs: range(1e12)}", "list length limit"),
    ],
)
def test_a_failure_in_play_names_its_line(start, action, message):
    sim = start(f"""
        vars: {{n: 0, xs: [red]}}
        entities: {{a: {{}}}}
        rules:
          - on: tick
            do:
              - {action}
    """)
    for _ in range(2):
        with pytest.raises(ecsarcade.ContentError, match=rf"\.yaml:6:\d+: error: .*{message}"):
            sim.step()
