import re
from pathlib import Path

import pytest

from ecsarcade.frontend.shell.run import Start
from ecsarcade.storage import Score

MANUAL = (Path(__file__).parents[3] / "docs" / "screens.md").read_text(encoding="utf-8")
PEBBLES = re.search(r"```yaml\n(.*?)```", MANUAL, re.S)[1]
RULES = """
rules:
  - {on: press fire, do: {add: {game.score: 10}}}
  - {on: press up, do: {end: won}}
  - {on: press down, do: {end: lost}}
"""
PLAIN = "vars: {score: 0, score2: 0, high_score: 0, players: 1}\nseats: game.players" + RULES


def variables(driver):
    return driver.session.run.sim.world.game_vars


def table(driver, name=""):
    return [(row.name, row.score) for row in driver.window.data.scores.table("demo", name)]


def lose(driver):
    return driver.press("space", "s").wait(30)


def choose(driver, *texts):
    for text in texts:
        driver.click(driver.texts()[text])
    return driver


@pytest.mark.parametrize(("key", "message"), [("up", "YOU WIN!"), ("down", "GAME OVER")])
def test_a_game_with_no_screens_plays_at_once_and_tells_its_end(play, key, message):
    driver = play(PLAIN).press(key)
    assert message in driver.texts()
    assert message in driver.press("enter").texts(), "a late press is ignored"
    assert driver.wait(45).press("enter").session.is_playing


def test_a_name_is_typed_and_offered_next_time(play):
    driver = lose(play(PLAIN)).press("enter", *"wasp", "backspace", "r", "enter")
    assert (driver.screen, table(driver)) == ("scores", [("WASR", 10)])
    assert "WASR" in driver.texts()
    again = play(PLAIN)
    assert variables(again)["high_score"] == 10
    assert "WASR____" in lose(again).press("enter").texts()


@pytest.mark.parametrize("size", [(800, 600), (300, 700), (1920, 1080)])
def test_the_mouse_alone_enters_a_name_and_leaves(play, size):
    driver = choose(lose(play(PLAIN, size=size)), "ENTER NAME", "J", "X", "←", "O", "OK")
    assert table(driver) == [("JO", 10)]
    assert choose(driver, "QUIT").window.scenes == []


def test_a_gamepad_alone_enters_a_name(play):
    driver = lose(play(PLAIN)).press("pad_a", "pad_down", "pad_a", "pad_stick_left", "pad_a")
    driver.press("pad_b", "pad_a", "pad_right", "pad_up", "pad_a")
    assert table(driver) == [("JI", 10)]


def test_each_seat_that_ranks_enters_a_name(play):
    driver = lose(play(PLAIN, Start(0, None, {"players": 2, "score2": 70})))
    driver.press("enter", "a", "enter")
    assert "PLAYER 2: 70 IS NUMBER 1" in driver.texts()
    assert table(driver.press("b", "enter")) == [("B", 70), ("A", 10)]


def test_a_score_that_does_not_rank_asks_for_no_name(play):
    driver = play(PLAIN)
    for _ in range(10):
        driver.window.data.scores.add("demo", "", Score("ACE", 99))
    assert "ENTER NAME" not in lose(driver).texts()


def test_closing_the_window_loses_no_score(play):
    driver = play(PLAIN).press("space")
    driver.window.quit()
    assert table(play(PLAIN)) == [("PLAYER 1", 10)]


def test_scores_of_a_changed_game_are_kept_apart(play):
    driver = play(PLAIN)
    driver.session.flow.scores.is_custom = True
    lose(driver).press("enter", "enter")
    assert (table(driver), table(driver, "custom")) == ([], [("PLAYER 1", 10)])


def test_scores_can_be_refused_and_carry_a_detail(play):
    game = PLAIN + 'scores: {if: game.score > 10, detail: "IN {level_name()}"}'
    assert "ENTER NAME" not in lose(play(game)).texts()
    assert "IN main" in lose(play(game).press("space")).press("enter", "enter").texts()


@pytest.mark.parametrize(("width", "size"), [(760, 16), (400, 8)])
def test_a_detail_is_as_large_as_its_row_if_it_has_room(play, width, size):
    screens = f"screens: {{scores: {{score_table: {{width: {width}}}}}}}"
    driver = play(PLAIN + 'scores: {detail: "IN THE {level_name()}"}\n' + screens)
    world = lose(driver).press("enter", "enter").session.screen.world
    looks = [entity.parts["look"] for entity in world.entities]
    assert [look["size"] for look in looks if look["text"] == "IN THE main"] == [size]


def test_from_the_title_to_the_scores_and_back(play):
    driver = play(PEBBLES + RULES).press("down", "right", "down", "enter")
    choose(driver, "STAGES", "03")
    assert driver.session.run.sim.world.level.name == "stage_3"
    assert variables(driver) == {"score": 0, "high_score": 0, "players": 2, "mode": "wild"}
    lose(driver).press("enter", "z", "enter")
    assert table(driver, "wild") == [("Z", 10)]
    assert {"BEST 000010", "MODE ◀ wild ▶"} <= driver.press("enter").texts().keys()
    assert variables(driver.press("enter"))["score"] == 0


def test_back_returns_to_the_same_entry_and_then_leaves(play):
    driver = choose(play(PEBBLES), "SCORES").press("escape")
    assert driver.session.screen.menu.selected_text == "SCORES"
    assert driver.press("escape").window.scenes == []


def test_a_held_direction_repeats(play):
    driver = play(PEBBLES).hold("down").wait(30)
    assert driver.session.screen.menu.selected_text == "STAGES"


def test_a_level_to_start_in_skips_the_title(play):
    driver = play(PEBBLES, Start(0, "stage_2"))
    assert driver.screen is None
    assert choose(driver.press("escape"), "QUIT").window.scenes == []


def test_a_screen_shown_from_a_level_leaves_the_run_as_it_was(play):
    driver = play("""
        vars: {coins: 5}
        rules: [{on: start, do: {screen: hint}}]
        screens:
          hint:
            rules: [{on: start, do: {add: {game.coins: 1}}}]
            texts: ["{game.coins} coins, press {keys(fire)}"]
    """).wait(9)
    assert "6 coins, press SPACE" in driver.texts()
    assert variables(driver.press("enter").wait(9)) == {"coins": 5}
    assert driver.screen is None


def test_own_endings_replace_the_defaults_and_show_the_game_beneath(play):
    ending = 'background: white\nscreens: {game_over: {dim: 0.5, texts: ["Won: {has_won()}"]}}'
    driver = play(PLAIN + ending).press("up")
    assert list(driver.texts()) == ["Won: true"]
    assert driver.screenshot().get_at((5, 5)).r == pytest.approx(127, abs=2)


def test_left_and_right_go_through_the_tables(play):
    driver = play(PEBBLES)
    driver.window.data.scores.add("demo", "wild", Score("ACE", 99))
    assert "ACE" not in choose(driver, "SCORES").texts()
    assert {"◀ WILD ▶", "ACE"} <= driver.press("right").texts().keys()
