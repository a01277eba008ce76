"""Continuing, trying again, the daily challenge, and a run that is put aside."""

from datetime import date, timedelta

import pytest

from ecsarcade.simulation import daily
from ecsarcade.simulation.scoring import why_not_ranked
from ecsarcade.storage import Score
from tests.frontend.extras.conftest import GAME

TODAY = date.today()


def test_a_continue_starts_where_the_run_was_lost_and_trying_again_where_it_began(sitting):
    player = sitting().press("enter", "space", "up", "up")
    luck = player.world.game_vars["luck"]
    assert list(player.lose().offers()) == ["CONTINUE?", "TRY AGAIN", "REWIND"]
    variables = player.press("c").world.game_vars
    assert (player.world.level.name, player.session.run.is_continued) == ("three", True)
    assert (variables["score"], variables["lives"], variables["luck"]) == (0, 3, luck)
    assert [row.score for row in player.table()] == [10]
    player.lose().click(player.offers()["TRY AGAIN"].center)
    assert (player.world.level.name, player.world.game_vars["luck"]) == ("one", 0)
    assert not player.session.run.is_continued


def test_there_is_no_continue_from_where_a_run_began(sitting):
    assert "CONTINUE?" in sitting().press("enter", "space").lose().offers()  # its luck is kept
    player = sitting().press("enter").lose()
    assert "CONTINUE?" not in player.offers()
    assert player.press("c").screen == "game_over"


def test_a_letter_that_the_game_uses_takes_no_offer_but_the_gamepad_does(sitting):
    game = GAME + "controls: {left: Left, right: Right, up: Up, down: Down, fire: {keys: [t]}}"
    player = sitting(game)
    assert player.press("t").screen == "title"
    assert player.press("pad_right_trigger").world.seed == daily.seed_of(TODAY)


def test_the_daily_challenge_is_the_same_for_everyone_and_has_its_own_table(sitting):
    player = sitting().press("t", "space")
    first = player.session.run.sim.state()["vars"]
    player = sitting().press("down", "down", "right", "up", "enter", "space")
    player = sitting().press("t", "space")
    assert player.session.run.sim.state()["vars"] == first | {"high_score": 10}
    assert player.world.saved_vars["shots"] == 1
    assert player.lose().press("r").world.seed == daily.seed_of(TODAY)
    assert [row.score for row in player.table(f"DAILY {TODAY}")] == [10, 10]
    assert sitting().press("enter").world.saved_vars["shots"] == 1


@pytest.mark.parametrize(
    ("days_ago", "level", "variables", "reason"),
    [
        (0, "one", {"high_score": 5}, ""),
        (7, "one", {}, ""),
        (-1, "one", {}, ""),
        (9, "one", {}, "which is not open"),
        (-3, "one", {}, "which is not open"),
        (0, "two", {}, "a daily challenge in the level 'two'"),
        (0, "one", {"pace": 2}, "it starts with 'pace' as 2"),
    ],
)
def test_a_server_ranks_only_the_true_challenge(sitting, days_ago, level, variables, reason):
    seed = daily.seed_of(date.today() - timedelta(days_ago))
    found = why_not_ranked(sitting().session.game, seed, level, variables) or ""
    assert reason in found and bool(found) == bool(reason)


def test_only_the_latest_days_are_shown(sitting):
    player = sitting()
    for day in range(1, 11):
        player.window.data.scores.add("steps", f"DAILY 2030-01-{day:02}", Score("A", 1))
    shown = player.press("up", "enter").session.screen.facts.tables
    assert (len(shown), min(shown)) == (7, "DAILY 2030-01-04")


def put_aside(player):
    player.press("enter", "space", "up").hold("right").wait(400).release("right").press("space")
    state = player.press("escape").session.run.sim.state()
    assert player.press("k").screen == "title"
    return state


def catch_up(player):
    player.press("c")
    for _ in range(500):
        if player.wait().screen:
            return player
    pytest.fail("it never caught up")


def test_a_run_that_is_put_aside_goes_on_in_a_later_sitting_and_scores_once(sitting, cli):
    state = put_aside(sitting())
    player = sitting().press("enter", "space", "space", "space")  # another run, meanwhile
    player = catch_up(sitting())
    assert (player.screen, player.session.run.sim.state()) == ("pause", state)
    assert player.window.data.saved.read("steps", player.session.game) == {"shots": 5}
    player.press("escape").wait_for_play().press("space", "space").lose().press("r")
    assert [row.score for row in player.table()] == [40, 30]
    kept = player.window.data.replays.path(player.table()[0].replay)
    assert "ok:" in cli("replay", kept, "--verify")[1]
    assert "TAKE UP RUN" not in sitting().offers()
    assert not list(kept.parent.glob("aside*"))


def test_it_stays_if_catching_up_is_stopped_or_the_game_has_changed(sitting):
    put_aside(sitting())
    player = sitting()
    player.hold("c").hold("escape")
    assert (player.screen, player.table()) == ("title", [])
    player = catch_up(sitting(GAME.replace("speed: 120", "speed: 121")))
    assert (player.screen, player.table()) == ("title", [])
    assert "The game has changed" in player.notices
    assert catch_up(sitting()).screen == "pause"


def test_putting_a_second_aside_says_that_it_replaces_the_first(sitting):
    player = sitting()
    put_aside(player)
    assert "PUT ASIDE INSTEAD" in player.wait(100).press("enter", "escape").offers()
    player.press("k")
    assert len(list(player.window.data.folder.glob("replays/kept/aside*"))) == 1
    assert catch_up(sitting()).world.level.name == "one"


@pytest.mark.parametrize("content", [None, b"nonsense"])
def test_a_lost_or_damaged_replay_gives_a_message(sitting, content):
    player = sitting()
    put_aside(player)
    (file,) = player.window.data.folder.glob("replays/kept/aside*")
    file.write_bytes(content) if content else file.unlink()
    player = sitting().press("c")
    assert (player.screen, "That run cannot be taken up" in player.notices) == ("title", True)


def test_a_game_with_no_title_offers_them_when_paused(sitting):
    game = GAME.partition("screens:")[0]
    state = sitting(game).press("space", "escape").session.run.sim.state()
    sitting(game).press("space", "escape", "k")
    player = sitting(game).press("escape")
    assert {"TAKE UP RUN", "DAILY CHALLENGE"} <= player.offers().keys()
    assert catch_up(player).world.tick == state["tick"]
