"""Breakout plays LBreakout2's level sets. Those here are written for these tests."""

import re
from pathlib import Path

import pytest

import ecsarcade
from tests.games.test_breakout import MINUTE, play_level
from tests.support import of_type, one, sampled, step, var

PAGE = (Path(__file__).parents[2] / "docs/games/breakout.md").read_text(encoding="utf-8")
BRICKS = {
    "E": "steel",
    "#@": "stone",
    "adefghijkFGHIJK": "brick",
    "b": "tough_brick",
    "c": "gold_brick",
    "v": "phantom_brick",
    "xyz": "moss_brick",
    "*": "bomb_brick",
    "!": "seed_brick",
}
BONUSES = {
    "012345g": "points_capsule",
    "b": "multi_capsule",
    "+}": "wide_capsule",
    "p": "laser_capsule",
    "s": "catch_capsule",
    "<": "slow_capsule",
    "m*": "fire_capsule",
    "w": "net_capsule",
    "l": "life_capsule",
    "-f~{!": "shrink_capsule",
    ">cdW": "fast_capsule",
}


def level(bricks, bonus=(), name="A test"):
    def layer(rows):
        return [row.ljust(14, ".") for row in [*rows, *[""] * (18 - len(rows))]]

    lines = ["Level:", "Ann", name, "Bricks:", *layer(bricks), "Bonus:", *layer(bonus)]
    return "\n".join(lines) + "\n"


@pytest.fixture(scope="module")
def game():
    return ecsarcade.load("breakout")


@pytest.fixture
def save(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(*levels, name="MySet"):
        text = "Version: 1.00\n" + "".join(levels)
        Path(name).write_bytes(text.replace("\n", "\r\n").encode("latin-1"))
        return name

    return save


def test_every_brick_has_its_nearest(game, save):
    marks = "".join(BRICKS)
    path = save(level([marks[:14], marks[14:]]))
    with ecsarcade.Simulation(game, level=path) as sim:
        for group, kind in BRICKS.items():
            cells = [divmod(marks.index(mark), 14) for mark in group]
            assert [each["position"] for each in of_type(sim, kind)] == [
                [75 + 50 * column, 75 + 22 * row] for row, column in cells
            ]


@pytest.mark.long
def test_a_bonus_falls_when_its_brick_breaks_and_only_then(game, save):
    """The served ball lights the bombs. The lives lie in a far brick, or in none."""
    marks = "".join(BONUSES)
    bricks = ["d", *[""] * 15, "*" * 14, "*" * 14]
    bonus = ["l", "lll", *[""] * 14, marks[:14], marks[14:]]
    with ecsarcade.Simulation(game, level=save(level(bricks, bonus))) as sim:
        fallen = {}
        for _ in range(110):
            state = step(sim, held={"fire"}).state()
            fallen |= {e["id"]: e["type"] for e in state["entities"] if "_capsule" in e["type"]}
        assert sorted(fallen.values()) == sorted(
            kind for group, kind in BONUSES.items() for _ in group
        )


def test_the_manual_maps_every_character():
    tables = PAGE.partition("## LBreakout2 level sets")[2].split("| bonus |")
    for table, marks in zip(tables, ["".join(BRICKS), "".join(BONUSES) + "?j&"], strict=True):
        listed = "".join(re.findall(r"(?m)^\| `(.+?)` \|", table)).replace(" ", "")
        assert sorted(listed) == sorted(marks)


def test_their_field_meets_the_walls(game, save):
    with ecsarcade.Simulation(game, level=save(level(["d"]))) as sim:
        assert one(step(sim, 60, {"left"}), "arcade_paddle")["position"][0] == 50 + 48
        assert one(step(sim, 90, {"right"}), "arcade_paddle")["position"][0] == 750 - 48


@pytest.mark.parametrize("name", sampled(["P.I.T.A.", "round"], 2))
def test_levels_play_in_turn_from_any_and_a_replay_carries_them(game, save, cli, name):
    easy = [*[""] * 17, "*" * 14]
    save(level(["c"]), level(easy, name="Pelé"), level([]), level(easy), name=name)
    with ecsarcade.Simulation(game, level=f"{name}:2") as sim:
        assert sim.state()["level_vars"]["name"] == "Pel\ufffd"
        assert var(step(sim), "round") == 2
    code, printed = cli(
        "run", "breakout", "--level", f"{name}:2", "--bot", "--ticks", 1500, "--record", "a.replay"
    )
    assert (code, "won" in printed, "game.round = 4" in printed) == (0, True, True), printed
    Path(name).unlink()
    assert cli("replay", "a.replay", "--verify")[0] == 0


@pytest.mark.long
def test_a_slip_gets_its_line(save, cli):
    code, printed = cli("run", "breakout", "--level", save(level(["d"]), level(["", "ddq"])))
    assert code != 0
    assert "MySet:48:3: error: 'q' is not in the legend of the bricks layer" in printed


SEALED = {
    "behind walls that never break": ["", "....d..d", "E" * 14, "E" * 14],
    "behind stone, with no energy ball": ["..d", "#" * 14, "@" * 14],
    "each in a cell of its own": ["dEdEdEdEdEdEdE", "E" * 14, *[""] * 15, "E" * 14],
    "growing and mending": ["", "..!..z..v..!", "", "EEEEE..EEEEEEE"],
}


@pytest.mark.long
@pytest.mark.parametrize("case", SEALED)
def test_no_wall_makes_a_level_unwinnable(game, save, case):
    with ecsarcade.Simulation(game, level=save(level(SEALED[case])), seed=1) as sim:
        play_level(sim, 8 * MINUTE)
        assert sim.world.status == "won"
