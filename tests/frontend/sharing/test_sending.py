"""Which runs go to a score server, under which names, and what the player is told."""

import gzip
import socket

import pygame
import pytest

import ecsarcade
from ecsarcade.frontend.shell.run import Start
from ecsarcade.loading.bundle import Bundle
from ecsarcade.simulation.replay import Playback
from ecsarcade.simulation.replay_format import decode
from ecsarcade.storage import Score, UserData, data_folder
from ecsarcade.storage.content_hash import content_hash
from tests.frontend.sharing.player import GAME


def names(server):
    return [names for names, _ in server.uploads]


def fill_local_table():
    for _ in range(10):
        UserData().scores.add("demo", "", Score("OLD", 500))


def test_with_no_server_set_nothing_touches_the_network(play, monkeypatch):
    touched = []
    for name in ("socket", "getaddrinfo"):
        monkeypatch.setattr(socket, name, lambda *arguments: touched.append(arguments))
    player = play().score().settle(600)
    assert {"ANN", "SHARED"} & player.texts().keys() == {"ANN"}
    assert (touched, player.told()) == ([], [])
    assert not (data_folder() / "outbox.json").exists()


def test_a_run_is_sent_as_a_replay_with_no_content_and_no_path(play, server, game, tmp_path):
    server.fill([30, 20, 5])
    player = play().settle().score().settle()
    assert player.told() == ["ANN is number 3 in the shared table of demo."]
    assert set(server.requests) == {
        f"{verb} /arcade/api/games/demo/scores" for verb in ("GET", "POST")
    }
    [(sent_names, body)] = server.uploads
    replay = decode(body, "upload")
    assert (sent_names, replay.origin.content) == (["ANN"], Bundle())
    assert tmp_path.name.encode() not in gzip.decompress(body)
    playback = Playback(replay, game, game.levels["first"])
    assert playback.verify()
    assert playback.sim.world.game_vars["score"] == 10
    assert (player.settle(600).told(), len(server.uploads), player.waiting()) == ([], 1, [])


def test_two_players_send_one_replay_with_two_names(play, server):
    player = play(Start(0, vars={"players": 2})).settle().press("right_ctrl").score().settle()
    assert (player.screen, server.uploads) == ("name_entry", [])
    player.press(*"bo", "enter").settle()
    assert names(server) == [["ANN", "BO"]]
    assert player.told() == ["ANN is number 1 and BO is number 2 in the shared table of demo."]


def test_a_name_keeps_its_seat_when_the_first_player_has_no_score(play, server):
    player = play(Start(0, vars={"players": 2})).press("right_ctrl", "s").wait(30)
    player.press("enter", *"bo", "enter").settle()
    assert names(server) == [["", "BO"]]


def test_a_score_that_only_the_shared_table_takes_gets_a_name(play, server):
    fill_local_table()
    server.fill([30, 10, 5])
    player = play().settle().lose().press("enter")
    assert "10 IS NUMBER 3" in player.texts()
    player.press(*"ann", "enter").settle()
    assert player.column("LOCAL") == ["OLD"] * 10
    assert "ANN" in player.column("SHARED")


def test_a_score_that_neither_table_takes_is_not_sent(play, server):
    fill_local_table()
    server.fill([10] * 10)
    player = play().settle().lose()
    assert "ENTER NAME" not in player.texts()
    player.press("enter").settle()
    assert (server.uploads, player.told()) == ([], [])


def test_with_the_server_away_a_low_score_is_kept_for_it(play, server):
    fill_local_table()
    server.instead["GET"] = 502, b"Bad Gateway", {}
    assert play().settle().score().settle().waiting() == [["ANN"]]


LEAVINGS = {
    "skips name entry": lambda player: player.lose().press("enter", "escape"),
    "plays again": lambda player: player.lose().press("r"),
    "closes at name entry": lambda player: player.lose().press("enter").send(pygame.QUIT),
    "closes in play": lambda player: player.press("space").send(pygame.QUIT),
    "quits from the pause": lambda player: player.press("space", "escape", "up", "enter", "escape"),
}


@pytest.mark.parametrize("leaving", LEAVINGS)
def test_no_way_of_leaving_loses_a_score(play, server, leaving):
    UserData().settings.change(last_name="ZED")
    player = play().settle()
    LEAVINGS[leaving](player)
    (player if player.window.scenes else play()).settle(30)
    assert names(server) == [["ZED"]]


def test_a_long_name_from_the_settings_is_cut_to_what_a_server_takes(play, server):
    UserData().settings.change(last_name="가&=" * 6)
    play().lose().press("r").settle()
    assert names(server) == [["가&=" * 5 + "가"]]


def test_neither_play_nor_quitting_waits_for_a_silent_server(play, server, capsys):
    server.is_awake.clear()
    player = play().score().wait(10)
    assert "ASKING…" in player.texts()
    with player.window:
        pass
    assert "The score will be sent when you next play." in capsys.readouterr().err
    assert player.waiting() == [["ANN"]]


@pytest.mark.parametrize(
    ("start", "key", "reason"),
    [
        (Start(0, vars={"lives": 99}), "d", "it starts with 'lives' as 99."),
        (Start(0, "second"), "d", "it starts in the level 'second'."),
        (Start(0), "a", "it has rigid bodies"),
    ],
)
def test_an_unranked_run_stays_local_and_the_player_hears_why_once(
    play, server, start, key, reason
):
    player = play(start).settle().press(key).score().settle()
    [told] = player.told()
    assert told.startswith(f"The score is not shared: {reason}")
    assert "ANN" in player.texts()
    assert ("SHARED" in player.texts()) == ("rigid" not in reason)
    assert player.press("enter", key).score().settle().told() == []
    assert (server.uploads, player.waiting()) == ([], [])


@pytest.mark.parametrize("kind", ["practice", "custom"])
def test_practice_and_custom_runs_stay_local(play, server, kind):
    player = play().settle()
    if kind == "practice":
        player.session.set_score_apart()
    else:
        player.session.flow.scores.is_custom = True
    player.score().settle()
    assert {"ANN", "SHARED"} & player.texts().keys() == {"ANN"}
    assert server.uploads == []


def test_mods_rank_only_on_a_server_that_has_them(play, server, game, write):
    modded = ecsarcade.load(game.path, [write("vars: {kept: 2}")])
    player = play(game=modded).settle().score().settle()
    assert "another version of demo, or other mods" in player.told()[0]
    assert "OTHER VERSION" in player.texts()
    assert server.uploads == []
    server.content_hash = content_hash(modded)
    player = play(game=modded).settle().score("bo").settle()
    assert (player.column("LOCAL"), player.column("SHARED")) == (["ANN", "BO"], ["BO"])
    assert UserData().scores.tables("demo") == ["custom"]


def test_a_game_that_ranks_no_run_asks_nothing(play, server, write):
    text = GAME.replace("{vars: {players: [1, 2]}}", "[]")
    player = play(game=ecsarcade.load(write(text, "demo.yaml"))).score().settle()
    assert "SHARED" not in player.texts()
    assert (server.requests, player.told()) == ([], [])


def test_a_game_that_the_server_lacks_is_played_as_with_no_server(play, server):
    server.instead["GET"] = 404, {"error": "This server has no game 'demo'."}, {}
    player = play().settle().score().settle()
    assert "SHARED" not in player.texts()
    assert (server.uploads, player.told(), player.waiting()) == ([], [], [])


@pytest.mark.parametrize(
    ("status", "body", "told"),
    [
        (422, {"error": "It plays\x1b[2J differently."}, "not shared: It plays [2J differently."),
        (409, {"error": "Seen it."}, "That run is already in the shared table."),
        (413, b"<html>Too large</html>", "not shared: the server refused it (HTTP 413)."),
    ],
)
def test_a_refusal_is_told_once_and_is_final(play, server, status, body, told):
    server.instead["POST"] = status, body, {}
    player = play().score().settle()
    [notice] = player.told()
    assert notice.endswith(told)
    assert (player.settle(600).told(), player.waiting(), len(server.uploads)) == ([], [], 1)
    assert player.column("LOCAL") == ["ANN"]
