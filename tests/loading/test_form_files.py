"""Files whose levels have a fixed form. The game is that of the manual."""

import re
from pathlib import Path

import pytest

import ecsarcade
from ecsarcade.schema import limits
from tests.support import of_type

PAGE = (Path(__file__).parents[2] / "docs/level-files.md").read_text(encoding="utf-8")
GAME = re.search(r"```yaml\n(# digs/game.yaml\n.*?)```", PAGE, re.S)[1]
CAVE = "Cave:\nFirst\nGround:\n#..#\n####\nFinds:\n....\n.$..\n"
CELLS = {"earth": [(0, 0), (3, 0), (0, 1), (1, 1), (2, 1), (3, 1)], "coin": [(1, 1)]}


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def load(text=GAME):
    Path("digs.yaml").write_text(text, encoding="utf-8")
    return ecsarcade.load("digs.yaml")


def read(text, game=GAME):
    Path("Caves").write_bytes(text if isinstance(text, bytes) else text.encode())
    loaded = load(game)
    return loaded, loaded.read_level(Path("Caves"))


def caves(text, game=GAME):
    loaded, first = read(text, game)
    for level in first.in_turn():
        with ecsarcade.Simulation(loaded, level=level) as sim:
            cells = {
                kind: [tuple(int(at // 32) for at in e["position"]) for e in of_type(sim, kind)]
                for kind in CELLS
            }
            yield sim.state()["level_vars"]["title"], cells


@pytest.mark.parametrize(
    "text",
    [
        CAVE,
        CAVE.rstrip(),
        f"Version: 1.00\n\n{CAVE}\n\nThe end\n",
        CAVE.replace("\n", "\r\n"),
        CAVE.replace("\n", "  \n"),
        CAVE.replace("Ground:", "\nGROUND :"),
        CAVE.replace("....", "    ").replace(".$..", ".$......"),
        CAVE.encode("utf-16"),
    ],
)
def test_each_layer_has_its_own_legend(text):
    assert list(caves(text)) == [("First", CELLS)]
    assert read(text)[1].warnings == []


@pytest.mark.parametrize("title", ["", "####", "Cave:", "Finds:", "a: b ;)", "{x}"])
def test_a_note_is_its_line_whatever_that_holds(title):
    assert list(caves(CAVE + CAVE.replace("First", title))) == [("First", CELLS), (title, CELLS)]


@pytest.mark.parametrize(
    ("encoding", "title"), [("latin-1", "Pel\ufffd"), ("utf-8", "Pelé"), ("utf-16", "Pelé")]
)
def test_a_legacy_code_page_costs_only_some_letters_of_a_title(encoding, title):
    assert list(caves(CAVE.replace("First", "Pelé").encode(encoding))) == [(title, CELLS)]


def test_rows_of_the_wrong_width_are_fitted_with_one_warning_each_way():
    text = CAVE.replace("#..#", "#..##").replace("....\n.$..", "\n.$")
    assert list(caves(text)) == [("First", CELLS)]
    assert list(map(str, read(text)[1].warnings)) == [
        "Caves:4:5: warning: this row is cut after 4 characters",
        "Caves:7:1: warning: this row is short of 4 characters, and the rest is empty; "
        "so it is with 1 more below",
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("#..#", "#.$#", "12:3: error: '$' is not in the legend of the ground layer"),
        (".$..", ".#..", "16:2: error: '#' is not in the legend of the finds layer"),
        ("####\n", "", "13:1: error: the ground layer ends after 1 rows, and needs 2"),
        ("####\n", "####\n####\n", "14:1: error: expected 'Finds:', not '####'"),
        (".$..\n", ".$..\n....\n", "17:1: error: this row is one too many"),
        (".$..\n", "", "15:1: error: the finds layer ends after 1 rows"),
        ("Ground:", "Grund:", "11:1: error: expected 'Ground:', not 'Grund:'"),
        ("First\n", "", "11:1: error: expected 'Ground:', not '#..#'; a level's lines are Cave:,"),
        ("Cave:", "Cav:", "11:1: error: 'Ground:' is in no level; is the line 'Cave:' above"),
        (CAVE, "Cave:\n", "9:1: error: the file ends inside a level, before its title"),
    ],
)
def test_a_slip_gets_its_line(old, new, message):
    with pytest.raises(ecsarcade.ContentError, match=re.escape(f"Caves:{message}")):
        read(CAVE + CAVE.replace(old, new))


@pytest.mark.parametrize("text", [b"", b"Version: 1\n", b"\x89PNG\r\n\x1a\n\xff"])
def test_a_file_with_no_level_is_refused(text):
    with pytest.raises(ecsarcade.ContentError, match="no level; each starts with the line 'Cave:'"):
        read(text)


@pytest.mark.long
def test_too_many_levels_are_refused():
    with pytest.raises(ecsarcade.ContentError, match="limit of 10,000 levels"):
        read(CAVE * (limits.FILE_LEVELS + 1))


def test_a_game_may_take_plain_grids_too():
    game = GAME.replace("    layers:", "    legend: {o: coin}\n    layers:")
    assert list(caves(CAVE, game)) == [("First", CELLS)]
    assert list(caves("; Bare\n.o\n", game)) == [("Bare", {"earth": [], "coin": [(1, 0)]})]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("        Cave:\n", "", "start with a heading"),
        ("        {finds}\n", "", "write {finds} once, on a line of its own"),
        ("columns: 4", "columns: 2 + 2", "write 'columns' as a whole number from 1 to 1000"),
        ("      rows: 2\n", "", "'rows' is missing"),
        ("    form:", "    from:", "layers need a 'form'"),
        ("    layers:", "    layer:", "a form needs 'layers'"),
        ("{$: coin}", "{$: con}", "did you mean 'coin'"),
        ("{$: coin}", "coin", "needs a legend"),
    ],
)
def test_a_slip_in_the_form_is_told_to_its_author(old, new, message):
    assert old in GAME
    with pytest.raises(ecsarcade.ContentError, match=re.escape(message)):
        load(GAME.replace(old, new))
