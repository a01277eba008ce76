import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ecsarcade
from tests.support import one, problems, step, var


def test_merging(start):
    sim = start("""
        vars: {log: []}
        entities:
          base:
            abstract: true
            tags: [old]
            vars: {a: 1, b: 2, xs: [1, 2]}
            shape: {box: [10, 10]}
            gravity: 100
            rules:
              - {on: spawn, do: {append: {game.log: 1}}}
              - {name: greet, on: spawn, do: {append: {game.log: 2}}}
          left: {extends: base, vars: {a: 5}, gravity: null}
          right: {extends: base, tags: [new], rules: [{on: spawn, do: {append: {game.log: 3}}}]}
          child:
            extends: [left, right]
            vars: {b: null, xs: [9]}
            shape: {circle: 3}
            rules: [{name: greet, on: spawn, do: {append: {game.log: self.width}}}]
        levels:
          one: {place: [child]}
    """)
    child = one(step(sim), "child")
    assert var(sim, "log") == [1, 6, 3]
    assert (child["vars"], child["velocity"]) == ({"a": 5, "xs": [9]}, [0, 0])
    assert set(child["kinds"]) == {"child", "left", "right", "base", "old", "new"}


bags = st.dictionaries(st.sampled_from("abcd"), st.one_of(st.none(), st.integers(0, 9)))


@settings(max_examples=40)
@given(st.lists(bags, min_size=1, max_size=4))
def test_a_chain_merges_like_dicts_in_turn(start, chain):
    lines, expected = [], {}
    for depth, bag in enumerate(chain):
        written = ", ".join(f"{k}: {'null' if v is None else v}" for k, v in bag.items())
        lines.append(
            f"t{depth}: {{extends: [{f't{depth - 1}' * bool(depth)}], vars: {{{written}}}}}"
        )
        expected = {k: v for k, v in (expected | bag).items() if v is not None}
    last = f"t{len(chain) - 1}"
    sim = start(f"{{entities: {{{', '.join(lines)}}}, levels: {{one: {{place: [{last}]}}}}}}")
    assert one(sim, last)["vars"] == expected


def test_a_folder_s_files_add_up_in_order_of_path(write):
    folder = write("{format: 1, levels: {first: {place: [공]}}}", "게임/game.yaml").parent
    write("levels: {third: {}}", "게임/z/more.yml")
    write("{entities: {공: {}}, levels: {second: {}}}", "게임/a.yaml")
    write("not: content", "게임/tests/ignored.yaml")
    game = ecsarcade.load(folder)
    assert list(game.levels) == ["first", "second", "third"]
    write("\n\nentities: {공: {}}", "게임/b.yaml")
    assert "duplicate name '공'" in problems(folder)[0][2]


def test_a_game_s_variable_hides_a_later_built_in(start):
    sim = start("""
        entities:
          a:
            vars: {rotation: 5, width: 2}
            rules: [{on: spawn, do: {add: {self.rotation: self.width}}}]
        levels: {one: {place: [a]}}
    """)
    assert one(sim, "a")["vars"]["rotation"] == 7


def test_mods_merge_over_the_game_in_turn(write):
    game = write("""
        vars: {n: 1}
        entities:
          base: {abstract: true, gravity: 600}
          ball: {extends: base, vars: {a: 1, b: 1}}
        levels: {one: {place: [ball]}}
    """)
    first = write("{vars: {n: 2}, entities: {ball: {gravity: null, vars: {b: 2}}}}", "m1/x.yaml")
    second = write("""
        entities: {cube: {extends: ball}}
        rules: [{on: start, do: {spawn: cube}}]
    """)
    with ecsarcade.Simulation(ecsarcade.load(game, mods=[first.parent, second])) as sim:
        cube = one(step(sim), "cube")
        assert (var(sim, "n"), cube["vars"], cube["velocity"]) == (2, {"a": 1, "b": 2}, [0, 0])


def test_an_inherited_mistake_is_reported_once_at_the_parent(write):
    path = write("""
        entities:
          base:
            abstract: true
            gravty: 5
          a: {extends: base}
          b: {extends: base}
    """)
    assert problems(path) == [(4, 5, "unknown component 'gravty'; did you mean 'gravity'?")]


def test_all_mistakes_come_in_one_run(write):
    path = write("""
        vars: {score: 0, score: 1}
        entities:
          a: {extends: b}
          b: {extends: a}
          ball:
            gravity: true
            look: #ff0000
            rules:
              - on: touch bal
                do: {add: {game.scor: 1}}
    """)
    assert [line for line, _, _ in problems(path)] == [1, 4, 6, 7, 9, 10]


def test_a_later_format_is_refused(write):
    with pytest.raises(ecsarcade.ContentError, match="format 2 is from a later release"):
        ecsarcade.load(write("format: 2\nnew_thing: 1"))
