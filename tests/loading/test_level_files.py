import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import ecsarcade
from tests.support import problems

PAGE = (Path(__file__).parents[2] / "docs/level-files.md").read_text(encoding="utf-8")
STAGE = re.search(r"```\n(.*?)```", PAGE, re.S)[1].replace("# a comment", "")
GAME = """
entities:
  player: {}
  wall: {vars: {size: [1, 1]}, shape: {box: self.size}}
  ice_block: {extends: wall}
  ball: {vars: {size: 1}}
""" + re.search(r"```yaml\n(.*?)```", PAGE, re.S)[1]
PLACED = [("player", [278, 250]), ("ice_block", [306, 314]), ("ball", [272, 62])]


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    folder = tmp_path_factory.mktemp("game")
    (folder / "stages").mkdir()
    (folder / "game.yaml").write_text(GAME, encoding="utf-8")
    (folder / "stages/1.txt").write_text(STAGE + "time 30 oops", encoding="utf-8")
    return ecsarcade.load(folder)


def play(game, data):
    file = game.path / "mine.txt"
    file.write_bytes(data if isinstance(data, bytes) else data.encode())
    with ecsarcade.Simulation(game, level=file) as sim:
        placed = [(entity["type"], entity["position"]) for entity in sim.state()["entities"]]
        return placed, [(w.place.line, w.message) for w in sim.first_level.warnings]


def test_a_level_with_a_file(game):
    with ecsarcade.Simulation(game) as sim:
        state = sim.state()
    assert [(e["type"], e["position"]) for e in state["entities"]] == PLACED
    assert state["entities"][1]["vars"] == {"size": [16, 64]}
    assert state["entities"][2]["velocity"] == [-60, 0]
    assert state["level_vars"] == {"time": 30}
    assert [warning.place[1:] for warning in game.warnings] == [(4, 9)]
    assert game.levels["stage_1"].warnings == game.warnings


@pytest.mark.parametrize(
    "data",
    [
        STAGE.replace("\n", "\r\n"),
        STAGE.replace("\n", "\r"),
        STAGE.replace(" ", "\t"),
        STAGE.replace(" ", "\u00a0"),
        STAGE.replace(" ", "\n"),
        STAGE.replace("\n", " "),
        STAGE.replace("\n", "\n\n# ball 1 1 1 big\n"),
        STAGE.replace("250", "+2.5e2").replace("-1", "-1.0"),
        STAGE.upper(),
        STAGE.replace("\n", "\0\n"),
        STAGE + "nb_balls 1>\n",
        STAGE + " > ",
        STAGE.encode("utf-8-sig"),
        STAGE.encode("utf-16"),
    ],
)
def test_files_as_people_save_them(game, data):
    assert play(game, data) == (PLACED, [])


@pytest.mark.parametrize("gap", ["\n", " "])
@pytest.mark.parametrize(
    ("record", "message"),
    [
        ("bal 1 2 1 big", "unknown keyword 'bal' is skipped; did you mean 'ball'?"),
        ("ball", "X is missing; write ball X Y DIRECTION SIZE"),
        ("ball 1 2 1", "SIZE is missing"),
        ("nb_balls", "N is missing"),
        ("ball 1 2 1 bigg", "did you mean 'big'?"),
        ("ball 1 2 0 big", "one of -1, 1, not '0'"),
        ("ball 1,5 2 1 big", "a decimal takes a point"),
        ("ball nan 2 1 big", "a number, not 'nan'"),
        ("ball 1e999 2 1 big", "to 1000000, not 1e999"),
        ("block 700 2 vertical 8", "from 0 to 640, not 700"),
        ("block 1 2 vertical 8.5", "a whole number"),
        ("block 1 2 vertical 8 icee", "did you mean 'ice'?"),
        ("nb_balls 1 2 3", "one word too many"),
    ],
)
def test_a_faulty_record_is_skipped_and_the_next_plays(game, record, message, gap):
    first, rest = STAGE.split("\n", 1)
    placed, warnings = play(game, f"{first}\n{record}{gap}{rest}")
    assert placed == PLACED
    assert [line for line, _ in warnings] == [2]
    assert message in warnings[0][1]


def test_each_faulty_record_has_its_own_warning(game):
    placed, warnings = play(game, "ball 1\nrocket 1 2\nbal 1\nblock 0 0 vertical 8\nplayr 1 2")
    assert placed == [("wall", [8, 4])]
    assert [line for line, _ in warnings] == [1, 2, 3, 5]


def test_warnings_are_capped_but_records_are_not(game):
    placed, warnings = play(game, "oops 1\n" * 500 + STAGE)
    assert (placed, len(warnings)) == (PLACED, 201)


WORDS = st.sampled_from(
    ["ball", "block", "time", "big", "ice", "vertical", "1", "8", "-1", "1,5", "\n"]
)


@given(st.lists(WORDS | st.text("abl>.-9é", max_size=5), max_size=12))
def test_nothing_swallows_a_good_record(game, words):
    assert play(game, " ".join([*words, STAGE]))[0][-3:] == PLACED


def test_an_argument_may_be_spelt_like_a_keyword(write, start):
    write("drop ball ball 5 drop\nball 6", "s.txt")
    sim = start("""
        entities: {ball: {}, gift: {}}
        level_files:
          words:
            ball: {args: {x: number}, if: x > 5, spawn: ball}
            drop: {args: {what: [ball, gift]}, spawn: what}
        levels: {one: {place: [gift], file: s.txt}}
    """)
    assert [entity["type"] for entity in sim.state()["entities"]] == ["gift", "ball", "ball"]
    assert [w.message[:32] for w in sim.game.warnings] == ["drop is skipped: WHAT is missing"]


@pytest.mark.parametrize(
    ("declared", "message"),
    [
        ("extends: stag", "did you mean 'stage'?"),
        ("words: {a: {arg: {}}}", "did you mean 'args'?"),
        ("words: {a: {args: {x: numbr}}}", "expected 'number'"),
        ("words: {a: {args: {x: {min: 2, max: 1}}}}", "'min' is above 'max'"),
        ("words: {a: {args: {x: {default: 1}, y: number}}}", "give it a default"),
        ("words: {a: {args: {k: [bal]}, spawn: k}}", "did you mean 'ball'?"),
        ("words: {a: {}, A: {}}", "case does not count"),
    ],
)
def test_mistakes_in_the_declaration(write, declared, message):
    levels = "levels: {stage: {abstract: true}, one: {}}"
    path = write(f"entities: {{ball: {{}}}}\nlevel_files: {{{declared}}}\n{levels}")
    ((line, _, text),) = problems(path)
    assert line == 2
    assert message in text


def test_a_game_with_no_words_says_so(write):
    game = ecsarcade.load(write("title: x"))
    with pytest.raises(ecsarcade.ContentError, match="declare them in 'level_files'"):
        game.read_level(write("ball 1", "s.txt"))


def test_a_level_cannot_name_a_file_outside_the_game(write):
    write("ball 1", "s.txt")
    assert "outside" in problems(write("levels: {a: {file: ../s.txt}}", "g/game.yaml").parent)[0][2]
