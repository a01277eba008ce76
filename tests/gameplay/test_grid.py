import re
from pathlib import Path

import pytest

import ecsarcade
from ecsarcade.revisions import under
from tests.support import of_type, one, problems, step, var

GAME = """
format: 1
title: Cells
size: [100, 100]
grid: GRID
vars: {{log: [], spot: []}}
entities:
  hero:
    grid_mover: {{every: {every}, controls: true, blocked_by: [wall, tail, hero], {options}}}
    ribbon: {{color: red, width: 0.8, layer: -1}}
    rules:
      - {{on: spawn, do: {{each: range({tails}), do: {{spawn: tail}}}}}}
      - {{on: blocked, do: {{append: {{game.log: "other.type if other else 'edge'"}}}}}}
      - {{on: meet coin, do: {{append: {{game.log: other.type}}}}}}
      - {rule}
  tail: {{grid_follower: {{}}}}
  coin: {{}}
  rolling_coin: {{extends: coin, grid_mover: 0.1}}
  wall: {{}}
  slab: {{extends: wall, shape: {{box: [30, 100]}}}}
  box: {{shape: {{box: [10, 10]}}, look: blue}}
levels:
  first:
    map:
      cell: [10, 10]
      legend: {{">": hero, "<": {{type: hero, heading: 180}}, "^": {{type: hero, heading: -90}},
               "#": wall, S: slab, b: box, o: coin, r: {{type: rolling_coin, heading: 180}}}}
      rows: "{rows}"
"""
RED, BLUE, BLACK = (255, 0, 0), (0, 0, 255), (0, 0, 0)


def game(rows, options="", every=0.1, tails=0, grid="10", rule="{on: step, do: []}"):
    rows = rows.replace(" ", "\\n")
    text = GAME.format(rows=rows, options=options, every=every, tails=tails, rule=rule)
    return text.replace("GRID", grid)


def cells(sim, name="hero"):
    return [tuple(int(part // 10) for part in e["position"]) for e in of_type(sim, name)]


def tap(sim, *controls):
    for control in controls:
        sim.step([control])
    return sim


@pytest.mark.parametrize(("every", "steps"), [(0.1, 60), (0.07, 85), (0.025, 240), (0.008, 750)])
def test_the_rate_is_exact_in_the_long_run(start, every, steps):
    sim = step(start(game(">", every=every, grid="{cell: 10, size: [999, 1]}")), 360)
    assert one(sim, "hero")["position"] == [5 + 10 * steps, 5]


def test_a_frozen_mover_stands(start):
    sim = start(game(">", rule="{on: step, do: {time_scale: {hero: 0}}}"))
    assert cells(step(sim, 60)) == [(1, 0)]


def test_turns_queue_one_for_each_step_up_to_the_limit(start):
    sim = step(tap(start(game(">", "queue: 2")), "down", "right", "down"), 3)
    assert [*cells(sim), *cells(step(sim, 6)), *cells(step(sim, 6))] == [(0, 1), (1, 1), (2, 1)]


def test_two_presses_in_one_tick_make_a_u_turn(start):
    sim = start(game("..>", "reverse: false"))
    assert cells(step(sim, 12, ["left", "down"])) == [(1, 1)]


@pytest.mark.parametrize(("reverse", "cell"), [("true", (1, 0)), ("false", (3, 0))])
def test_reversing(start, reverse, cell):
    assert cells(step(start(game("..>", f"reverse: {reverse}")), 6, ["left"])) == [cell]


def test_a_waiting_turn_is_in_the_hash(start):
    assert step(tap(start(game(">")), "down")).hash() != step(start(game(">")), 2).hash()


@pytest.mark.parametrize(
    ("rows", "cell", "cause"),
    [(">.#", (1, 0), "wall"), (">...S", (2, 0), "slab"), (".......>", (9, 0), "edge")],
)
def test_blocked_names_the_cause(start, rows, cell, cause):
    sim = step(start(game(rows)), 18)
    assert (cells(sim), set(var(sim, "log"))) == ([cell], {cause})


def test_the_step_trigger_gives_the_cell_left_and_the_turn(start):
    rule = "{on: step, do: {append: {game.log: [previous, turned]}}}"
    sim = step(tap(start(game(">", rule=rule)), "down", "right"), 10)
    assert var(sim, "log") == [[[5, 5], 90], [[5, 15], -90]]


def test_wrapping_takes_the_followers_along(start):
    sim = step(start(game("........>", tails=2, grid="{cell: 10, wrap: true}")), 18)
    assert cells(sim) + cells(sim, "tail") == [(1, 0), (0, 0), (9, 0)]


@pytest.mark.parametrize("rows", [">.o", ">..r", ">...r"])
def test_meeting_on_a_cell_or_in_passing(start, rows):
    assert var(step(start(game(rows)), 24), "log") == ["rolling_coin" if "r" in rows else "coin"]


@pytest.mark.parametrize(("rows", "after"), [("><", [0, 1]), (">.<", [0, 2]), (">>", [1, 2])])
def test_simultaneous_steps_favour_neither(start, rows, after):
    assert [x for x, _ in cells(step(start(game(rows)), 6))] == after


def test_a_blocked_mover_holds_up_those_behind(start):
    sim = step(start(game(">>>#")), 6)
    assert (cells(sim), var(sim, "log")) == ([(0, 0), (1, 0), (2, 0)], ["hero", "hero", "wall"])


@pytest.mark.parametrize(("front", "cell"), [(".", (1, 0)), ("#", (1, 1))])
def test_a_tail_cell_is_open_only_if_the_tail_leaves(start, front, cell):
    assert cells(step(start(game(f"..>{front} .^", tails=1)), 6))[1] == cell


def test_new_followers_fill_the_cell_just_left_and_then_unspool(start):
    rule = "{on: meet coin, do: {each: range(3), do: {spawn: tail}}}"
    sim = step(start(game(">o", rule=rule)), 6)
    assert cells(sim, "tail") == [(0, 0)] * 3
    assert cells(step(sim, 18), "tail") == [(3, 0), (2, 0), (1, 0)]


def test_the_line_closes_up_over_a_destroyed_follower(start):
    rule = "{on: meet coin, do: {destroy: 'followers(self)[0]'}}"
    assert cells(step(start(game("...>o", tails=3, rule=rule)), 12), "tail") == [(4, 0), (2, 0)]


def test_a_patient_turn_waits_for_an_opening(start):
    sim = step(tap(start(game("> ##.#", "patient: true")), "down"), 17)
    assert (cells(sim), var(sim, "log")) == ([(2, 1)], [])


def test_without_cruise_it_answers_at_once_and_repeats_while_held(start):
    sim = step(start(game(">", "cruise: false")), 30)
    assert cells(sim) + cells(tap(sim, "down")) + cells(step(sim, 30)) == [(0, 0), (0, 1), (0, 1)]
    assert cells(step(sim, 13, ["right"])) == [(3, 1)]


@pytest.mark.parametrize(("rows", "boxes"), [(">b.#", [(2, 0)]), (">b.b", [(2, 0), (3, 0)])])
def test_pushing_stops_at_a_wall_or_another_box(start, rows, boxes):
    sim = step(start(game(rows, "pushes: box")), 12)
    assert (cells(sim), cells(sim, "box"), var(sim, "log")) == ([(1, 0)], boxes, ["box"])


def spot(start, rows, expression, grid="{cell: 10, size: [5, 3]}", seed=0):
    rule = f"{{on: spawn, do: {{set: {{game.spot: '{expression}'}}}}}}"
    return var(start(game(rows, grid=grid, rule=rule), seed=seed), "spot")


def test_a_free_cell_is_exact(start):
    found = {
        tuple(spot(start, ">..S.# .#", "free_cell(hero, wall)", "{cell: 10, size: [6, 2]}", seed))
        for seed in range(20)
    }
    assert found == {(15, 5), (5, 15), (55, 15)}
    assert spot(start, ">#### ##### #####", "free_cell(hero, wall)") == []


def test_room_and_the_shortest_way(start):
    rows, asked = ".>#o. #.##. #....", "[room(0), room(90), room(180), way_to(first(coin))]"
    assert spot(start, rows, asked) == [0, 8, 1, 90]
    assert spot(start, rows, asked, "{cell: 10, size: [5, 3], wrap: true}") == [0, 9, 9, 180]


def test_drawing_glides_while_the_simulation_stays_on_cells(start):
    sim = step(start(game("..>b", "pushes: box", tails=2)), 8)
    frame = ecsarcade.Renderer(sim.game).draw(sim)
    assert (one(sim, "hero")["position"], cells(sim, "box")) == ([35, 5], [(4, 0)])
    assert [frame.get_at((x, 5))[:3] for x in (4, 7, 32, 35, 44, 45)] == [
        *(BLACK, RED, RED),
        *(BLUE, BLUE, BLACK),
    ]


def test_a_ribbon_is_unbroken_round_corners_and_parts_at_a_wrap(start):
    sim = start(game(".......>", tails=7, grid="{cell: 10, wrap: true}"))
    step(tap(sim, "down", "right"), 27)
    frame = ecsarcade.Renderer(sim.game).draw(sim)
    path = [(x, 5) for x in range(45, 75)] + [(75, y) for y in range(5, 15)]
    path += [(x % 100, 15) for x in range(75, 105)]
    assert {frame.get_at(point)[:3] for point in path} == {RED}
    assert {frame.get_at((x, 15))[:3] for x in range(15, 68)} == {BLACK}


def test_a_camera_glides_with_the_mover(start):
    sim = step(start(game("........>") + "field: [0, 0, 900, 100]\ncamera: hero\n"), 6)
    renderer, lefts = ecsarcade.Renderer(sim.game), []
    for _ in range(12):
        renderer.draw(step(sim))
        lefts.append(renderer.to_world((0, 0))[0])
    assert lefts == [38, 40, 42, 43, 45, 47, 48, 50, 52, 53, 55, 57]


def test_on_cell_and_the_time_to_the_next_step(start):
    rule = "{on: after 0.05, do: {set: {game.spot: '[self.grid_mover.next_step, ASKED]'}}}"
    asked = "len(on_cell(cell_centre([3, 4]), wall)), len(on_cell(self, wall))"
    sim = step(start(game(">...S", rule=rule.replace("ASKED", asked))), 3)
    assert var(sim, "spot") == [pytest.approx(4 / 60), 1, 0]


def test_mistakes_say_what_to_write(start, write):
    assert "two whole numbers" in problems(write(game(">", grid="{cell: 9, size: [0, 2]}")))[0][2]
    assert "did you mean 'box'" in problems(write(game(">", "pushes: boxx")))[0][2]
    with pytest.raises(ecsarcade.ContentError, match="has no grid; give it"):
        start(game(">").replace("grid: 10\n", ""))
    with pytest.raises(ecsarcade.ContentError, match="'tail' has no one to follow"):
        start(game(">o").replace("o: coin", "o: tail"))


def test_the_manual_s_example_plays(start):
    manual = (Path(__file__).parents[2] / "docs" / "grid.md").read_text(encoding="utf-8")
    sim = step(start(re.findall(r"```yaml\n(.*?)```", manual, re.DOTALL)[0]), 120)
    assert (sim.state()["status"], len(of_type(sim, "link"))) == ("lost", 1)


@pytest.mark.parametrize("options", ["cruise: false", "cruise: false, patient: true"])
def test_without_cruise_it_steps_in_its_first_tick_and_then_at_its_rate(start, options):
    sim = start(game(">", options))
    assert [cells(step(sim, 1, ["right"]))[0][0] for _ in range(8)] == [1] * 6 + [2] * 2


def test_one_spawned_later_and_told_not_to_cruise_steps_at_once(start):
    sim = start("""
        format: 1
        grid: 10
        entities:
          rook:
            grid_mover: 1
            rules: [{on: spawn, do: [{set: {self.grid_mover.cruise: false}}, {turn: 90}]}]
        levels: {a: {rules: [{on: after 0.1, do: {spawn: {type: rook, at: [5, 5]}}}]}}
    """)
    assert cells(step(sim, 6), "rook") + cells(step(sim), "rook") == [(0, 0), (0, 1)]


def test_a_frozen_mover_at_rest_takes_no_step(start):
    rule = "{on: spawn, do: {time_scale: {hero: 0}}}"
    assert cells(step(start(game(">", "cruise: false", rule=rule)), 9, ["right"])) == [(0, 0)]


HEIRS = """
format: 1
grid: 20
vars: {log: []}
entities:
  pac:
    grid_mover: {every: 0.1, blocked_by: wall}
    rules:
      - {on: meet pill, do: [{destroy: other}, {append: {game.log: "'ate'"}}]}
      - {on: blocked, do: {destroy: self}}
      - {on: blocked wall, do: {append: {game.log: "'crashed'"}}}
  dot: {rules: [{on: meet pac, do: {destroy: self}}]}
  pill: {extends: dot, rules: [{on: meet pac, do: {append: {game.log: "'eaten'"}}}]}
  wall: {}
levels: {one: {place: [%s, %s, {type: wall, at: [90, 10]}]}}
"""
PAC, PILL = "{type: pac, at: [10, 10]}", "{type: pill, at: [50, 10]}"


@pytest.mark.parametrize(
    ("places", "log"), [((PAC, PILL), ["ate", "eaten"]), ((PILL, PAC), ["eaten", "ate"])]
)
def test_every_matching_rule_of_a_meeting_or_a_block_runs(start, places, log):
    assert var(step(start(HEIRS % places), 60), "log") == [*log, "crashed"]


def test_an_old_replay_keeps_its_dropped_rules_and_its_first_wait(start):
    with under(2):
        assert var(step(start(HEIRS % (PAC, PILL)), 60), "log") == ["ate"]
        assert cells(step(start(game(">", "cruise: false")), 5, ["right"])) == [(0, 0)]
