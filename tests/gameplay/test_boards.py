import random
import textwrap
from itertools import pairwise

import pytest

import ecsarcade
from ecsarcade.core.boards import Boards
from ecsarcade.simulation.reloading import reload
from tests.support import of_type, one, problems, step, var

CAVE = """
format: 1
vars: {out: [], n: 0}
boards:
  cave:
    size: [5, 4]
    cell: 10
    origin: [100, 200]
    values:
      empty: {}
      dirt: {look: brown}
      rock: {look: gray, solid: true}
entities:
  digger: {vars: {under: empty}}
  rock: {}
levels:
  one:
    map:
      board: cave
      legend: {":": dirt, o: rock, "@": [dirt, digger], r: {type: rock}}
      rows: |
        o:.o.
        .:.or
        @::::
"""
FALLING = """
rules:
  - on: tick
    do:
      each: reversed(cells(cave, rock))
      do:
        if: cave[it + [0, 1]] == empty
        then: {set: {"cave[it]": empty, "cave[it + [0, 1]]": rock}}
"""
FILLED = ["rdere", "edere", "ddddd", "eeeee"]


def board_of(sim):
    return sim.world.resource(Boards).by_name["cave"]


def picture(sim):
    board = board_of(sim)
    return ["".join(board.layout.values[code][0] for code in row) for row in board.grid]


def doing(*actions, base=CAVE):
    return base + "rules:\n  - on: start\n    do:\n" + "".join(f"      - {a}\n" for a in actions)


def test_a_map_fills_the_board_and_spawns_on_its_cells(start):
    sim = start(CAVE)
    assert picture(sim) == FILLED
    assert one(sim, "digger")["position"] == [105, 225]
    assert one(sim, "rock")["position"] == [145, 215]


def test_a_file_of_characters_fills_it_and_each_level_starts_afresh(write):
    write("; A\no.o\n@oo\n\n; B\n.o\n@o\n", "caves.txt")
    text = CAVE.partition("levels:")[0] + textwrap.dedent("""
        level_files:
          map: {board: cave, legend: {o: rock, ".": dirt, "@": digger}}
        levels: {caves: {file: caves.txt}}
        rules: [{on: press fire, do: {level: next}}]
    """)
    with ecsarcade.Simulation(ecsarcade.load(write(text))) as sim:
        assert picture(sim)[:2] == ["rdree", "erree"]
        assert one(sim, "digger")["position"] == [105, 215]
        assert picture(step(sim, held=["fire"]))[:2] == ["dreee", "ereee"]
    write("oooooo\n", "caves.txt")
    assert "[5, 0] is outside the board cave" in problems(write(text))[0][2]


@pytest.mark.parametrize(
    ("formula", "result"),
    [
        ("cave[[0, 0]]", "rock"),
        ("cave[[1.9, 0.5]]", "dirt"),
        ("[cave[c] == none for c in [[-0.5, 0], [5, 0], [0, 4], [4, 3]]]", [True] * 3 + [False]),
        ("cave[[1, 1]] in [dirt, rock]", True),
        ("cells(cave, rock)", [[0, 0], [3, 0], [3, 1]]),
        ("len(cells(cave, [rock, dirt]))", 10),
        ("flood(cave, [2, 0], [empty])", [[2, 0], [2, 1]]),
        ("flood(cave, [4, 0], empty)", [[4, 0], [4, 1]]),  # not round the edge, to [0, 1]
        ("flood(cave, [3, 0], [empty])", [[4, 0], [2, 0], [4, 1], [2, 1]]),
        ("flood(cave, [9, 0], [empty])", []),
        ("cell_at(cave, first(digger))", [0, 2]),
        ("cell_at(cave, [99, 239])", [-1, 3]),
        ("point_at(cave, [2, 1])", [125, 215]),
        ("[cave[0] for cave in [[7, 8]]]", [7]),
    ],
)
def test_expressions(start, formula, result):
    assert var(start(doing(f'append: {{game.out: "{formula}"}}')), "out") == [result]


def test_rocks_fall_and_a_snapshot_and_the_hash_hold_the_cells(start):
    sim = start(CAVE + FALLING)
    saved, before = sim.snapshot(), sim.hash()
    after = step(sim, 3).hash()
    assert picture(sim) == ["edere", "rdere", "ddddd", "eeeee"]
    sim.restore(saved)
    assert (picture(sim), sim.hash()) == (FILLED, before)
    assert step(sim, 3).hash() == after
    board_of(sim).paint_cells([(4, 3)], "dirt")
    assert sim.hash() != after


@pytest.mark.parametrize("way", ["+ [0, 0]", "+ [1, 0]", "- [1, 1]", "+ [-2, 3]", "+ [0.5, -1]"])
def test_a_scan_gives_what_a_loop_over_a_list_gives(start, way):
    body = f"""[{{append: {{game.out: "[it, cave[it {way}], [cave[c] for c in [it]], it.x / 2]"}}}},
        {{if: "cave[it {way}] == dirt", then: {{set: {{"cave[it {way}]": empty}}}}}}]"""
    cells = "reversed(cells(cave, [dirt, rock, empty]))"
    scan, loop = (start(doing(f'{{each: "{cells}{end}", do: {body}}}')) for end in ("", "[0:]"))
    assert len(var(scan, "out")) == 20
    assert (var(scan, "out"), picture(scan)) == (var(loop, "out"), picture(loop))


def test_a_crowd_sees_the_cells_that_earlier_ones_set(start):
    sim = start("""
        vars: {n: 0}
        boards: {cave: {size: [3, 1], cell: 8, values: {empty: {}, dirt: {}}}}
        entities:
          ant:
            rules:
              - on: tick
                if: cave[[0, 0]] == empty or cave[[1, 0]] == empty
                do:
                  - set: {"cave[[game.n, 0]]": "dirt if game.n < 9 else empty"}
                  - add: {game.n: 1}
        rules: [{on: start, do: {each: range(100), do: {spawn: ant}}}]
    """)
    assert var(step(sim, 2), "n") == 2


@pytest.mark.parametrize(
    ("area", "rows"),
    [
        ("cells: [[0, 0], [4, 3], [5, 0], [-1, 0]]", ["reeee", "eeeee", "eeeee", "eeeer"]),
        ("box: [20, 30], at: [140, 205]", ["eeerr", "eeerr", "eeeee", "eeeee"]),
        ("circle: 11, at: [115, 215]", ["ereee", "rrree", "ereee", "eeeee"]),
        ("circle: 9, at: [1e300, -1e300]", ["eeeee"] * 4),
    ],
)
def test_paint(start, area, rows):
    blank = CAVE.partition("levels:")[0]
    assert picture(start(doing(f"paint: {{board: cave, value: rock, {area}}}", base=blank))) == rows


def test_a_games_own_names_hide_the_new_ones(start):
    own = CAVE + "functions: {cells(n): n + 1}\nactions: {paint(n): {set: {game.n: cells(n)}}}\n"
    assert var(start(doing("paint: 4", base=own)), "n") == 5


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ('set: {"cave[[0, 0]]": rok}', "unknown cave value 'rok'; did you mean 'rock'"),
        ('let: {a: "cave[[0, 0]] == digger"}', "unknown cave value 'digger'"),
        ('let: {a: "cave[[0, 0]] == 1"}', "never equals a number"),
        ('let: {a: "cave[0, 0]"}', "write cave[[column, row]]"),
        ('let: {a: "cave[0][0]"}', "expected a vector"),
        ('let: {a: "cells(cave, [dirt, digger])"}', "unknown cave value 'digger'"),
        ('let: {a: "cells(cav, dirt)"}', "unknown board 'cav'; did you mean 'cave'"),
        ('add: {"cave[[0, 0]]": 1}', "cannot add to"),
        ("set: {cave: 1}", "and 'paint' change a board"),
        ("paint: {board: cave, value: dirt}", "exactly one of cells, box and circle"),
        ("paint: {board: cave, value: dirt, circle: 3}", "'at' is missing"),
        ("paint: {board: cave, value: digger, cells: []}", "unknown cave value"),
    ],
)
def test_a_mistake_in_a_rule_is_found_at_load(write, action, words):
    text = doing(action)
    line, _, message = problems(write(text))[0]
    assert (line, words in message) == (text.count("\n") - 1, True), message


@pytest.mark.parametrize(
    ("old", "new", "line", "words"),
    [
        ("[5, 4]", "[100000, 100000]", 5, "board size limit of 1,000,000 cells"),
        ("[5, 4]", "[5.5, 4]", 5, "two whole numbers"),
        ("[5, 4]", "[game.n, 4]", 5, "must be known at load"),
        ("cell: 10", "cell: 0", 6, "from 1 to 1,024"),
        ("look: brown", "look: {glow: 3}", 10, "unknown key 'glow'"),
        ("  rock: {}", "  rock: {}\n  cave: {}", 4, "also an entity type"),
        ("@::::", "@:::::", 23, "[5, 2] is outside the board cave"),
        ('":": dirt', '":": dirtt', 19, "did you mean 'dirt'"),
        ("board: cave", "board: cave\n      cell: [8, 8]", 19, "comes from the board"),
    ],
)
def test_a_mistake_in_a_board_names_its_place(write, old, new, line, words):
    ((at, _, message),) = problems(write(CAVE.replace(old, new)))
    assert (at, words in message) == (line, True), message


@pytest.mark.parametrize(
    ("action", "words"),
    [
        ('set: {"cave[[5, 0]]": rock}', r":27:.*\[5, 0\] is outside cave"),
        ('{each: "cells(cave, rock)", do: {set: {"cave[it - [1, 0]]": dirt}}}', r":27:.*\[-1, 0\]"),
        ('set: {"cave[[0, 0]]": "cave[[9, 9]]"}', ":27:.*none"),
        ('{while: true, do: {let: {a: "flood(cave, [0, 3], [empty])"}}}', ":27:.*work limit"),
    ],
)
def test_a_mistake_in_play_names_its_place(start, action, words):
    with pytest.raises(ecsarcade.ContentError, match=words):
        start(doing(action, base=CAVE.replace("[5, 4]", "[5, 4000]")))


def test_a_trace_tells_which_rule_changed_a_cell(write, cli):
    _, said = cli("run", write(CAVE + FALLING), "--ticks", 1, "--trace", "cave")
    assert "tick 1: cave[[0, 1]] changed from empty to rock, by the rule 'tick'" in said


def test_a_reload_keeps_play_and_takes_the_edit(start, write):
    sim = step(start(CAVE + FALLING))
    edit = CAVE.replace("@::::", "@:::o").replace("[5, 4]", "[6, 4]")
    edit = edit.replace("      dirt:", "      mud: {}\n      dirt:")
    reload(sim, ecsarcade.load(write(edit + FALLING)))
    assert picture(sim) == ["ederee", "rderee", "ddddre", "eeeeee"]
    assert picture(step(sim))[3] == "eeeere"
    reload(sim, ecsarcade.load(write("entities: {digger: {}}")))
    assert step(sim).state()["status"] == "playing"


def test_a_segment_stops_at_its_first_solid_cell(start):
    board, dice = board_of(start(CAVE)), random.Random(1)
    assert board.first_solid((110, 215), (150, 215)) == 0.5
    assert board.first_solid((105, 205), (105, 205)) == 0
    assert board.first_solid((110, 205), (125, 205)) is None  # it leaves a rock's side
    assert board.first_solid((-1e6, 205), (1e6, 205)) == pytest.approx(0.50005)
    for _ in range(200):
        a, b = ((dice.uniform(80, 170), dice.uniform(180, 250)) for _ in "ab")
        points = (
            (a[0] + (b[0] - a[0]) * n / 500, a[1] + (b[1] - a[1]) * n / 500) for n in range(501)
        )
        stepped = next((n / 500 for n, at in enumerate(points) if board.is_solid_at(at)), None)
        assert board.first_solid(a, b) == pytest.approx(stepped, abs=0.002)


def on_land(entity, *paints, more="", at="[100, 50]", count=1):
    """Cells of 2 px, with a floor of one cell at y 100."""
    painted = "".join(
        f"      - paint: {{board: cave, value: rock, {each}}}\n"
        for each in ("box: [400, 2], at: [200, 101]", *paints)
    )
    return (
        f"size: [400, 200]\nvars: {{met: []}}\n{more}\n"
        "boards: {cave: {size: [200, 100], cell: 2, values: {empty: {}, rock: {solid: true}}}}\n"
        f"entities:\n  thing: {{{entity}}}\nrules:\n  - on: start\n    do:\n{painted}"
        f"      - {{each: range({count}), do: {{spawn: {{type: thing, at: {at}}}}}}}\n"
    )


NOTE = "rules: [{on: touch cave, do: {append: {game.met: [cell, normal]}}}]"
WALL = "box: [2, 100], at: [301, 50]"


def test_a_ball_bounces_off_a_thin_floor_and_tells_the_cell(start):
    ball = f"shape: {{circle: 4}}, bounce: {{}}, velocity: [0, 5400], {NOTE}"
    sim = step(start(on_land(ball, at="[101, 50]")))
    assert one(sim, "thing")["velocity"] == [0, -5400]
    assert one(sim, "thing")["position"] == pytest.approx([101, 52])
    assert var(sim, "met") == [[[50, 50], [0, -1]]]


@pytest.mark.parametrize(("off", "is_stopped"), [("cave", True), ("thing", False)])
def test_off_names_a_board(start, off, is_stopped):
    sim = start(on_land(f"shape: {{circle: 4}}, bounce: {{off: {off}}}, velocity: [0, 600]"))
    assert (one(step(sim, 8), "thing")["position"][1] < 100) == is_stopped


def test_a_ball_rolls_over_seams(start):
    ball = "shape: {circle: 4}, bounce: {elasticity: 0}, gravity: 900, velocity: [130, 0]"
    sim = step(start(on_land(ball, "box: [2, 20], at: [151, 110]", at="[100, 96]")), 60)
    assert one(sim, "thing")["position"] == pytest.approx([230, 96])
    assert one(sim, "thing")["velocity"] == pytest.approx([130, 0])


@pytest.mark.parametrize(
    "growing", ["", ", rules: [{on: tick, do: {add: {self.shape.circle: 0.02}}}]"]
)
def test_no_ball_leaves_a_ragged_ring(start, growing):
    ball = "shape: {circle: 3}, bounce: {}, gravity: 500, "
    ball += f'velocity: ["random(-3500, 3500)", "random(-3500, 3500)"]{growing}'
    text = on_land(ball, "circle: 44, at: [100, 50]", count=3 if growing else 12)
    hollow = "      - paint: {board: cave, value: empty, circle: 40, at: [100, 50]}\n      - {each"
    sim = start(text.replace("      - {each", hollow))
    for _ in range(25):
        for each in of_type(step(sim), "thing"):
            assert abs(complex(*each["position"]) - (100 + 50j)) < 39.5


@pytest.mark.parametrize("count", [1, 20])
def test_walkers_land_cross_seams_climb_steps_and_stop_at_a_wall(start, count):
    walker = "shape: {box: [8, 12]}, gravity: 90000, "
    walker += "walker: {controls: false, direction: 1, speed: 300, turn: never}"
    sim = start(on_land(walker, WALL, "box: [100, 2], at: [250, 99]", count=count))
    xs = [of_type(step(sim), "thing")[-1]["position"][0] for _ in range(60)]
    assert [b - a for a, b in pairwise(xs[15:36])] == pytest.approx([5] * 20)
    for each in of_type(sim, "thing"):
        assert each["position"] == pytest.approx([296, 92])


def test_a_walker_touches_what_it_stands_on_once_and_falls_when_that_goes(start):
    walker = f"shape: {{box: [4, 12]}}, gravity: 900, walker: {{}}, edges: stop, {NOTE}"
    sim = step(start(on_land(walker)), 40)
    saved = sim.snapshot()
    sim.restore(saved)
    assert var(step(sim), "met") == [[[49, 50], [0, -1]], [[50, 50], [0, -1]]]
    board_of(sim).paint_shape((100, 100), (9, 9), True, "empty")
    assert one(step(sim, 60), "thing")["position"] == [100, 194]


def test_a_grid_mover_is_blocked(start):
    mover = f"grid_mover: {{every: 0.05}}, {NOTE}"
    sim = step(start(on_land(mover, more="grid: {cell: 2}", at="[101, 95], heading: 90")), 10)
    assert one(sim, "thing")["position"] == [101, 99]
    assert var(sim, "met") == [[[50, 50], [0, -1]]]


def test_a_search_goes_round_solid_cells(start):
    mover = 'grid_mover: {every: 9}, rules: [{on: tick, do: {set: {game.met: ["room(0)"]}}}]'
    sim = step(start(on_land(mover, WALL, more="grid: {cell: 2}")))
    assert var(sim, "met") == [150 * 50]


@pytest.mark.parametrize("shape", ["shape: {circle: 0.5},", "shape: {box: [1, 1]},", ""])
def test_a_fast_shell_touches_the_first_cell_in_its_way(start, shape):
    rule = "{on: touch cave, do: [{append: {game.met: cell}}, {destroy: self}]}"
    shell = f"{shape} velocity: [0, -9000], rules: [{rule}]"
    sim = step(start(on_land(shell, "box: [400, 20], at: [200, 110]", at="[101, 190]")))
    assert var(sim, "met") == [[50, 59]]


def test_what_wraps_does_not_sweep_the_field(start):
    shell = f"shape: {{circle: 2}}, velocity: [-600, 0], edges: wrap, {NOTE}"
    sim = step(start(on_land(shell, WALL, at="[12, 50]")), 5)
    assert one(sim, "thing")["position"][0] > 320
    assert var(sim, "met") == []


def test_cells_are_solid_across_the_seam_of_a_ring(start):
    ball = "shape: {circle: 4}, bounce: {}, velocity: [600, 0]"
    text = on_land(ball, "box: [2, 100], at: [1, 50]", more="field_wraps: x", at="[380, 50]")
    assert one(step(start(text), 3), "thing")["position"] == pytest.approx([382, 50])


def test_a_moving_solid_cannot_push_a_walker_or_a_ball_into_the_ground(start):
    text = on_land(
        "shape: {box: [8, 12]}, gravity: 900, walker: {}",
        "box: [40, 100], at: [320, 50]",
        at="[270, 94]",
    ).replace(
        "rules:\n",
        "  ball: {shape: {circle: 4}, bounce: {}}\n"
        "  ram: {shape: {box: [10, 80]}, solid: true, velocity: [120, 0]}\n"
        "levels: {one: {place: [{type: ram, at: [240, 60]}, {type: ball, at: [280, 40]}]}}\n"
        "rules:\n",
    )
    sim = start(text)
    for _ in range(40):
        assert one(step(sim), "thing")["position"][0] <= 296.01
        assert one(sim, "ball")["position"][0] <= 296.3
    assert one(sim, "thing")["position"][1] == pytest.approx(94)
