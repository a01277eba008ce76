"""Files of characters, as people write them. The game is that of the manual."""

import json
import pickle
import re
from pathlib import Path

import pytest

import ecsarcade
from ecsarcade.schema import limits
from ecsarcade.simulation.reloading import reload
from tests.support import of_type, problems, step

PAGE = (Path(__file__).parents[2] / "docs/level-files.md").read_text(encoding="utf-8")
GAME = re.search(r"```yaml\n(# crates/game.yaml\n.*?)```", PAGE, re.S)[1]
GAME = GAME.replace("      total: 0\n", "      total: 0\n      par: 0\n      author: \"''\"\n")
A = "#####\n#@$.#\n#####\n"
B = "  ####\n###  #\n#@ $.#\n#  * #\n####\n"
MARKS = {"wall": "#", "keeper": "@", "crate": "$", "goal": "."}


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("crates").mkdir()
    Path("crates/game.yaml").write_text(GAME, encoding="utf-8")
    Path("crates/first.txt").write_text(f"{A}\n{B}", encoding="utf-8")
    return Path("crates")


@pytest.fixture
def game(folder):
    return ecsarcade.load(folder)


def save(text):
    Path("mine.sok").write_bytes(text if isinstance(text, bytes) else text.encode())
    return Path("mine.sok")


def drawn(sim):
    """The entities as rows of characters again."""
    level, cells = sim.state()["level_vars"], {}
    for kind, mark in MARKS.items():
        for entity in of_type(sim, kind):
            x, y = (
                (a - b) / 32 - 0.5 for a, b in zip(entity["position"], level["corner"], strict=True)
            )
            cells[x, y] = "*" if (x, y) in cells else mark
    columns, rows = range(level["columns"]), range(level["rows"])
    return "".join("".join(cells.get((x, y), " ") for x in columns).rstrip() + "\n" for y in rows)


def levels(game, text):
    for level in game.read_level(save(text)).in_turn():
        with ecsarcade.Simulation(game, level=level) as sim:
            yield drawn(sim), sim.state()["level_vars"]


def indented(text, by):
    return "".join(by + line for line in text.splitlines(True))


@pytest.mark.parametrize(
    "text",
    [
        f"{A}\n{B}",
        f"\n\n{A}\n \n\t\n{B}\n\n".replace("\n", "  \r\n"),
        f"{A}\n{B}".rstrip().replace("\n", "\r"),
        f"{A}\n{B}".encode("utf-16"),
        f"{A}\n{B.replace(' ', '-')}",
        f"{A}\n{B}".replace(" ", "\u00a0"),
        indented(f"{A}\n{B}", "\t"),
        "\n".join("\t".join(row).replace(" ", "") for row in f"{A}\n{B}".split("\n")),
        f"{A};\n{B}",
        f"1\n{A}2\n{B}",
        f"#1\n{A}\n#2\n{B}",
        f"# The first room\n{A}# The second\n{B}",
        f"### Level 1 ###\n{A}\n### Level 2 ###\n{B}",
        f"**********\nBy Ann <ann@example.org>, 2004.\n----------\n\n{A}\n=======\n\n{B}",
        f"{A}Comment:\n###\n#@#\nComment-End:\n\nSolution\nrrDDluR\n\n{B}",
        f"{A}\n{B}".replace("$.#", "$.#  ; push it"),
    ],
)
def test_any_form_gives_the_same_levels(game, text):
    assert [rows for rows, _ in levels(game, text)] == [A, B]
    assert not game.read_level(Path("mine.sok")).warnings


@pytest.mark.parametrize(
    "text",
    [
        f"; A set\n\n; One\n\n{A}\n; 2\n'Two'\n\n{B}",
        f"Title: A set\n\n{A}Title: One\n\n{B}Title: Two\n",
        f"Title: One\n{A}Title: Two\n{B}",
        f"{A}Title: One\n{B}Title: Two\n",
        f"One\n{A}Two\n{B}",
        f"{A}; One\n\n{B}; Two\n",
    ],
)
def test_titles_above_or_below(game, text):
    assert [facts["title"] for _, facts in levels(game, text)] == ["One", "Two"]


def test_notes_set_the_variables_that_the_level_declares(game):
    text = f"Author: Ann\n\nOne\n{A}Par: 12\nDate: May\n\n{B}Author: Bo\nPar: few\n"
    told = [
        [v[name] for name in ("author", "par", "number", "total")] for _, v in levels(game, text)
    ]
    assert told == [["Ann", 12, 1, 2], ["Bo", 0, 2, 2]]
    (warning,) = game.read_level(Path("mine.sok")).warnings
    assert (warning.place.line, "not 'few'" in warning.message) == (16, True)


def test_a_tab_within_a_row_is_a_stop_of_eight_and_is_told(game):
    ((rows, _),) = levels(game, "#########\n#@$.\t#\n#########")
    assert rows == "#########\n#@$.    #\n#########\n"
    assert [w.place[1:] for w in game.read_level(Path("mine.sok")).warnings] == [(2, 5)]


@pytest.mark.parametrize(
    ("text", "places"),
    [
        (A.replace("$", "o"), [(2, 3)]),
        (f"Title\n{A}\n{B.replace('*', 'x')}".replace("\n", "\r\n"), [(9, 4)]),
        (A.replace("@$.", "pbg"), [(2, 2), (2, 3), (2, 4)]),
        (A.replace("#####", "XXXXX", 1), [(1, 1)]),
        (B.replace("  ####", "  ###3"), [(1, 6)]),
        ("#####\n#@ box #\n#####", [(2, 4), (2, 5), (2, 6)]),
        ("#@$o.#", [(1, 4)]),
    ],
)
def test_a_slip_in_a_row_has_its_line_and_column(game, text, places):
    with pytest.raises(ecsarcade.ContentError, match="not in the game's legend") as caught:
        game.read_level(save(text))
    assert [problem.place for problem in caught.value.problems] == [
        ("mine.sok", *p) for p in places
    ]


def test_a_slip_in_a_file_of_the_game_is_its_one_error(folder):
    (folder / "first.txt").write_text(f"{A}\n{B}".replace("*", "x"))
    assert [problem[:2] for problem in problems(folder)] == [(8, 4)]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "holds no level"),
        ("Hello\n", "holds no level"),
        (f"{A}\n" * 4, "limit of 3 levels"),
        pytest.param("\n" * 250_001, "limit of 250,000 lines", id="lines"),
    ],
)
def test_too_few_levels_or_too_many(game, monkeypatch, text, message):
    monkeypatch.setattr(limits, "FILE_LEVELS", 3)
    with pytest.raises(ecsarcade.ContentError, match=message):
        game.read_level(save(text))


def test_a_game_has_a_level_for_each_grid(folder, write):
    jump = write("rules: [{on: start, if: level.number == 1, do: {level: first_2}}]")
    game = ecsarcade.load(folder, [jump])
    assert list(game.levels) == ["first", "first_2"]
    with ecsarcade.Simulation(game) as sim:
        assert drawn(step(sim)) == B
    with pytest.raises(ecsarcade.ContentError, match="also level 2 of the file"):
        ecsarcade.load(folder, [write("levels: {first_2: {extends: room}}")])


def test_a_game_may_take_words_too(folder, write):
    game = ecsarcade.load(folder, [write("level_files: {words: {level: {spawn: goal}}}")])
    for text, goals, walls in (("# two\nlevel\nlevel", 2, 0), (f"Level 1\n{A}", 1, 12)):
        with ecsarcade.Simulation(game, level=write(text, "either.txt")) as sim:
            assert (len(of_type(sim, "goal")), len(of_type(sim, "wall"))) == (goals, walls)


def visited(sim):
    names = []
    while sim.state()["status"] == "playing" and sim.state()["tick"] < 200:
        names.append(step(sim, held={"right"}).state()["level"])
    return list(dict.fromkeys(names)), sim.state()["status"]


def test_the_levels_of_a_file_are_played_in_turn(game):
    with ecsarcade.Simulation(game, level=save(f"{B}\n{B}\n{B}")) as sim:
        assert visited(sim) == (["mine", "mine_2", "mine_3"], "won")
    with ecsarcade.Simulation(game, level="mine.sok:2") as sim:
        assert visited(sim) == (["mine_2", "mine_3"], "won")
    with pytest.raises(ecsarcade.ContentError, match="has levels 1 to 3, and no 4"):
        ecsarcade.Simulation(game, level="mine.sok:4")


@pytest.mark.parametrize("start", ["mine.sok", "mine.sok:3", None])
def test_a_snapshot_of_a_later_level(game, start):
    with ecsarcade.Simulation(game, level=save(f"{A}\n{B}\n{B}")) as sim:
        while sim.state()["level"] != "mine_2":
            sim.step({"right"})
        saved, rest = pickle.dumps(sim.snapshot()), visited(sim)
        with ecsarcade.Simulation(game, level=start) as other:
            other.restore(pickle.loads(saved))
            assert (visited(other), other.hash()) == (rest, sim.hash())


def test_an_edit_keeps_the_level_that_is_being_played(game, folder):
    save(f"{A}\n{B}")
    with ecsarcade.Simulation(game, level="mine.sok:2") as sim:
        save(f"{A}\n{B.replace('*', '$')}")
        reload(sim, ecsarcade.load(folder))
        assert (sim.state()["level"], drawn(sim)) == ("mine_2", B.replace("*", "$"))


@pytest.mark.parametrize("level", ["mine.sok", "mine.sok:2"])
def test_a_replay_needs_no_file(folder, cli, level):
    path = save(f"{A}\n{B}\n{B}")
    words = "run crates --hold right --ticks 200 --record a.replay --json --level"
    played = json.loads(cli(*words.split(), level)[1])
    path.unlink()
    code, printed = cli("replay", "a.replay", "--verify")
    assert (played["level"], played["status"]) == ("mine_3", "won")
    assert (code, played["hash"] in printed) == (0, True)


def test_a_playtest_starts_in_every_level(folder, cli):
    save("####\n#@#$.\n####\n\n" * 3)
    words = "playtest crates --level mine.sok --ticks 90 -j1 --json"
    assert json.loads(cli(*words.split())[1])["levels"] == ["mine", "mine_2", "mine_3"]
