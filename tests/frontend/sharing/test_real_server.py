"""The desktop game and `ecsarcade serve` agree."""

from datetime import date

import pytest

import ecsarcade
from ecsarcade.frontend.shell.run import Start
from ecsarcade.simulation import daily
from ecsarcade.storage import UserData
from tests.frontend.sharing.player import GAME
from tests.frontend.sharing.real_server import serving

pytestmark = pytest.mark.long


@pytest.fixture(autouse=True)
def _no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


def test_two_players_of_a_modded_game_are_entered_once(play, game, write):
    mod = write("vars: {kept: 2}")
    modded = ecsarcade.load(game.path, [mod])
    with serving(game.path, "--mod", mod, "--no-site") as url:
        UserData().settings.change(score_server=url)
        told = []
        for _ in range(2):
            player = play(Start(5, vars={"players": 2}), modded).settle()
            player.press("right_ctrl", "right_ctrl").score("a1").press(*"bo", "enter").settle()
            assert player.column("SHARED") == ["BO", "A1"]
            told += player.told()
        assert told[0] == "A1 is number 2 and BO is number 1 in the shared table of demo."
        assert "already" in told[1]
        assert "another version" in play(Start(6)).settle().score().settle().told()[0]


def test_a_daily_challenge_has_a_shared_table_and_a_continued_run_has_none(play, write):
    text = GAME + "  - {on: press p1_up, do: {level: next}}\nprogress: {keep: kept}"
    game, table = ecsarcade.load(write(text, "demo.yaml")), f"DAILY {date.today()}"
    with serving(game.path, "--no-site") as url:
        UserData().settings.change(score_server=url)
        player = play(Start(daily.seed_of(date.today())), game).settle().score().settle()
        assert (player.column("SHARED"), player.session.screen.facts.table) == (["ANN"], table)
        player = play(Start(5), game).settle().press("s").wait(30)
        with player.session.changing() as flow:
            flow.continue_run()
        assert "it is a continued run" in player.score().settle().told()[0]
        assert list(player.session.screen.facts.shared.tables) == [table]
