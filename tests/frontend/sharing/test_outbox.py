"""Scores that wait for a server that is away."""

import json
import shutil
from dataclasses import replace
from email.utils import formatdate
from pathlib import Path

import pytest

from ecsarcade.storage import UserData, data_folder, outbox
from ecsarcade.storage.outbox import Upload

SAMPLE = Path(__file__).parents[2] / "samples" / "outbox-1.json"
AWAY = 502, b"Bad Gateway", {}
UPLOAD = Upload("1", "http://localhost/", "demo", "0" * 16, ["ANN"], "AAAA")


def test_a_score_waits_and_goes_when_the_server_is_back(play, server):
    server.instead["GET"] = AWAY
    player = play().score().settle()
    assert player.told() == ["The score server is away. The score will be sent later."]
    assert "SERVER AWAY" in player.texts()
    assert player.settle(10).settle(60).told() == []
    server.instead.clear()
    assert player.settle(60).told() == ["ANN is number 1 in the shared table of demo."]
    assert player.column("SHARED") == ["ANN"]
    assert "SERVER AWAY" not in player.texts()


def test_a_server_that_has_stopped_is_away(play, server):
    server.stop()
    assert play().score().settle().told() == [
        "The score server is away. The score will be sent later."
    ]


def test_tries_grow_rarer_and_never_stop(play, server):
    server.instead["GET"] = AWAY
    player, tries = play().score().press("enter").settle(), []
    for _ in range(4):
        server.requests.clear()
        for _ in range(40):
            player.settle(4)
        tries.append(len(server.requests))
    assert 5 <= tries[0] <= 6
    assert all(1 <= count <= 2 for count in tries[1:])


@pytest.mark.parametrize("is_date", [False, True])
def test_retry_after_holds_for_every_window(play, server, is_date):
    player = play()
    wait = formatdate(player.now + 600, usegmt=True) if is_date else "600"
    server.instead["POST"] = 429, {"error": "Too many."}, {"Retry-After": wait}
    assert "busy" in player.score().settle().told()[0]
    server.instead.clear()
    player.settle(590)
    later = play().settle(500)
    assert len(server.uploads) == 1
    later.settle(110)
    assert (len(server.uploads), later.waiting()) == (2, [])


def test_retry_after_holds_for_the_tables_too(play, server):
    server.instead["GET"] = 503, b"", {"Retry-After": "100"}
    player = play().settle().score().settle(50).settle(45)
    assert len(server.requests) == 1
    server.instead.clear()
    assert player.settle(60).column("SHARED") == ["ANN"]


def test_a_run_that_fails_holds_up_no_other(play, server):
    server.instead["POST"] = 500, b"", {}
    play().score("ann").settle().press("enter").score("bo").settle().settle(5).settle(10)
    assert [names for names, _ in server.uploads] == [["ANN"], ["ANN"], ["BO"], ["ANN"]]


def test_a_game_that_dies_while_sending_loses_nothing(play, server):
    server.drowsy_methods = {"POST"}
    server.is_awake.clear()
    dying = play().settle().score()
    while not server.uploads:
        dying.wait()
    server.is_awake.set()  # but it never reads the answer
    assert play().settle().waiting() == [["ANN"]]
    server.instead["POST"] = 409, {"error": "Seen it."}, {}
    assert play().settle(30).waiting() == []
    assert len(server.uploads) == 2


def test_two_open_games_send_each_run_once(play, server):
    server.instead["GET"] = AWAY
    one, two = play(), play()
    one.score("ann").settle()
    two.score("bo").settle()
    three = play()
    server.instead.clear()
    for player in (one, two, three):
        player.now += 5
        player.wait()
    for player in (three, one, two) * 2:
        player.settle(2)
    assert sorted(names for names, _ in server.uploads) == [["ANN"], ["BO"]]
    assert UserData().outbox.waiting(server.url) == []


def test_a_run_goes_only_to_its_own_server_and_only_while_that_is_set(play, server, new_server):
    server.instead["GET"], other = AWAY, new_server()
    player = play().score().settle()
    server.instead.clear()
    server.requests.clear()
    for address in (other.url, ""):
        player.window.data.settings.change(score_server=address)
        player.settle(600)
    assert (server.requests, other.uploads) == ([], [])
    player.window.data.settings.change(score_server=server.url)
    assert (player.settle(600).waiting(), len(server.uploads)) == ([], 1)


def test_a_waiting_run_of_an_older_version_is_not_uploaded(play, server):
    server.instead["GET"], server.content_hash = AWAY, "f" * 16
    player = play().score().settle()
    server.instead.clear()
    assert "another version of demo" in player.settle(10).told()[-1]
    assert (server.uploads, player.waiting()) == ([], [])


def test_the_oldest_make_room_in_a_full_outbox(monkeypatch):
    monkeypatch.setattr(outbox, "MOST_RUNS", 3)
    monkeypatch.setattr(outbox, "MOST_CHARACTERS", 40)
    data = UserData()

    def ids_after(id_, length):
        data.outbox.add(replace(UPLOAD, id=id_, replay="A" * length))
        return "".join(upload.id for upload in UserData().outbox.waiting(UPLOAD.server))

    assert [ids_after(id_, 4) for id_ in "abcd"] == ["a", "ab", "abc", "bcd"]
    assert data.take_messages() == ["Too many scores wait to be sent. One of demo is dropped."]
    assert (ids_after("e", 36), ids_after("f", 44)) == ("de", "de")


def test_a_clock_that_was_put_back_strands_no_run():
    box = UserData().outbox
    box.add(replace(UPLOAD, due=2e9))
    assert box.next_due(UPLOAD.server, 2e9 - 60) is None
    assert box.next_due(UPLOAD.server, 1e9).id == UPLOAD.id


def test_the_sample_of_format_1_opens():
    shutil.copy(SAMPLE, data_folder() / "outbox.json")
    [upload] = UserData().outbox.waiting("http://localhost:8000/")
    assert (upload.game, upload.names) == ("demo", ["ANN"])


@pytest.mark.parametrize("damage", [{"replay": "A=AA"}, {"names": [3]}, {"due": "soon"}, {"id": 1}])
def test_a_damaged_outbox_is_set_aside(damage):
    content = json.loads(SAMPLE.read_bytes())
    content["uploads"][0] |= damage
    (data_folder() / "outbox.json").write_text(json.dumps(content))
    data = UserData()
    assert data.outbox.waiting("http://localhost:8000/") == []
    assert "kept as outbox.damaged-1.json" in data.take_messages()[0]
