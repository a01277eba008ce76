import shutil
from pathlib import Path

import pytest

from ecsarcade.storage import Score, UserData, data_folder, games_folder, replays_folder

SAMPLES = Path(__file__).parents[1] / "samples"


def test_a_table_keeps_the_ten_best_and_lasts(tmp_path):
    scores = UserData(tmp_path).scores
    for points in [5, 1, 12, 7, 3, 9, 11, 2, 8, 10, 4, 6]:
        scores.add("game", "easy", Score("A", points, "level 1"))
    table = UserData(tmp_path).scores.table("game", "easy")
    assert table == [Score("A", points, "level 1") for points in range(12, 2, -1)]


def test_a_tie_goes_below_the_earlier_score_and_misses_a_full_table(tmp_path):
    scores = UserData(tmp_path).scores
    for index in range(10):
        assert scores.rank("game", "", 50) == index
        assert scores.add("game", "", Score("A", 50)) == index
    assert scores.rank("game", "", 50) is None
    assert scores.add("game", "", Score("B", 50)) is None
    assert scores.add("game", "", Score("C", 51)) == 0


def test_games_and_tables_stay_apart(tmp_path):
    scores = UserData(tmp_path).scores
    scores.add("one", "easy", Score("A", 10))
    scores.add("one", "hard", Score("B", 30))
    scores.add("../둘", "easy", Score("C", 99))
    assert scores.tables("one") == ["easy", "hard"]
    assert scores.best("one") == Score("B", 30)
    assert scores.best("three") is None


def test_reload_shows_another_games_score(tmp_path):
    mine = UserData(tmp_path).scores
    UserData(tmp_path).scores.add("game", "", Score("\ud83d", 7.0))
    mine.reload()
    assert mine.table("game", "") == [Score("\ud83d", 7)]


def test_a_score_that_would_damage_the_file_is_refused(tmp_path):
    with pytest.raises(ValueError, match="finite score"):
        UserData(tmp_path).scores.add("game", "", Score("A", float("nan")))


def test_the_sample_of_format_1_opens(tmp_path):
    shutil.copy(SAMPLES / "scores-1.json", tmp_path / "scores.json")
    data = UserData(tmp_path)
    assert data.scores.table("pang", "normal") == [
        Score("가람", 48200, "stage 12"),
        Score("AAA", 1500.5),
    ]
    assert data.take_messages() == []


def test_the_environment_moves_the_folder_and_reading_creates_nothing(tmp_path, monkeypatch):
    home = tmp_path / "자료"
    monkeypatch.setenv("ECSARCADE_HOME", str(home))
    assert (games_folder(), replays_folder()) == (home / "games", home / "replays")
    assert str(UserData().shelf("scores.json")) == str(home / "scores.json")
    assert not home.exists()
    monkeypatch.delenv("ECSARCADE_HOME")
    assert data_folder().name == "ecsarcade"
