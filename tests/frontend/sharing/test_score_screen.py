"""The shared table in a game, whatever a server sends."""

import itertools

import pytest

import ecsarcade
from ecsarcade.drawlist.recipes import TextStyle
from ecsarcade.frontend.drawing.text import text_image
from ecsarcade.frontend.sharing import desktop_transport
from ecsarcade.frontend.sharing.transport import MOST_ANSWER_BYTES, Answer, Question
from ecsarcade.storage import Score, UserData
from ecsarcade.storage.content_hash import content_hash
from tests.frontend.sharing.player import GAME


def show_scores(player):
    return player.press("escape", "down", "down", "enter")


def looks(player):
    entities = player.session.screen.world.entities
    return [(e.position, e.parts["look"]) for e in entities if e.parts["look"]["text"]]


def test_the_table_arrives_while_the_screen_is_open_and_marks_the_new_entry(play, server):
    server.fill([30, 5])
    server.is_awake.clear()
    player = play().score()
    assert (player.column("LOCAL"), player.column("SHARED")) == (["ANN"], [])
    server.is_awake.set()
    assert player.settle().column("SHARED") == ["RIVAL 0", "ANN", "RIVAL 1"]
    assert [look["text"] for _, look in looks(player) if look["pulse"]] == [
        "1",
        "ANN",
        "10",
        "2",
        "ANN",
        "10",
    ]
    server.fill([40])
    assert player.settle(20).column("SHARED") == ["RIVAL 0"]


def test_the_last_known_table_stays_while_the_server_is_away(play, server):
    server.fill([30])
    player = show_scores(play().settle())
    server.instead["GET"] = 500, b"", {}
    assert player.settle(20).column("SHARED") == ["RIVAL 0"]
    assert "SERVER AWAY" in player.texts()


def test_tables_that_only_the_server_has_can_be_turned_to(play, server):
    server.fill([30], "hard_{mode}")
    player = show_scores(play()).settle().press("right")
    assert "◀ HARD {MODE} ▶" in player.texts()
    assert player.column("SHARED") == ["RIVAL 0"]


def test_what_a_server_sends_stays_short_plain_text(play, server):
    rows = [
        {"name": "{game.score}", "score": 9, "detail": "{1/0}"},
        {"name": "A\nB\0C\u202eD\ud800", "score": 8.5, "detail": "x" * 100_000, "id": [1]},
        {"name": "W" * 100_000, "score": 7},
        {"name": {"a": 1}, "score": 1e300},
        *({"name": "BAD", "score": score} for score in ("9", None, True, float("nan"), 10**400)),
        7,
        {"name": "ELEVENTH", "score": 1},
    ]
    server.tables = {"": rows, "odd": "text"} | {str(n): [] for n in range(5000)}
    player = show_scores(play()).settle()
    assert player.column("SHARED") == ["{game.score}", "A B C D ", "W" * 16]
    assert max(map(len, player.texts())) <= 20
    player.screenshot()
    assert player.session.error is None


@pytest.mark.parametrize(
    "body",
    [
        b"",
        b"<html>Sign in</html>",
        b"\xff\xfe\0",
        b"[" * 100_000,
        b"9" * 10_000,
        [],
        {"tables": {}},
    ],
    ids=lambda body: str(body)[:20],
)
@pytest.mark.parametrize("status", [200, 404])
def test_what_is_no_score_server_counts_as_away(play, server, body, status):
    server.instead["GET"] = status, body, {"Retry-After": "Fri, 99 Dec 99999999 25:00:00 GMT"}
    player = play().score().settle()
    assert "SERVER AWAY" in player.texts()
    assert (server.uploads, player.waiting()) == ([], [["ANN"]])


def test_no_redirect_is_followed(play, server, new_server):
    other = new_server()
    for method in ("GET", "POST"):
        server.instead = {method: (303, b"", {"Location": other.url})}
        assert play().score().settle().waiting()
    assert server.uploads
    assert other.requests == []


def test_an_answer_past_the_limits_of_size_or_time_is_none(server, tmp_path):
    def ask(seconds=60, url=server.url):
        return desktop_transport.send(Question(url, seconds)).result(60)

    server.instead["GET"] = 200, b" " * MOST_ANSWER_BYTES, {}
    assert ask().status == 200
    server.instead["GET"] = 200, b" " * (MOST_ANSWER_BYTES + 1), {}
    assert ask() == Answer()
    server.is_awake.clear()
    assert ask(0.01) == Answer()
    (tmp_path / "file").touch()
    assert ask(url=(tmp_path / "file").as_uri()) == Answer()


def test_a_request_that_never_ends_is_given_up(play, server):
    server.is_awake.clear()
    player = show_scores(play())
    player.now += 11
    assert "SERVER AWAY" in player.wait(2).texts()


@pytest.mark.parametrize("name", ["ANN", "W" * 8, "W" * 16, "가" * 16, "Ж" * 16])
@pytest.mark.parametrize(
    "table", ["width: 400", "width: 260, rows: 5", "width: 760, step: 40, look: {size: 24}"]
)
def test_both_tables_fit_where_an_author_put_one(play, server, write, table, name):
    screen = f"screens: {{scores: {{score_table: {{at: [400, 100], {table}}}}}}}"
    game = ecsarcade.load(write(GAME + screen, "demo.yaml"))
    row = {"name": name, "score": 1_234_500, "detail": "STAGE 17"}
    server.content_hash, server.tables = content_hash(game), {"": [row] * 10}
    UserData().scores.add("demo", "", Score(**row))
    player = show_scores(play(game=game)).settle()
    settings, boxes = player.session.screen.world.settings["score_table"], []
    for (x, y), look in looks(player):
        box = text_image(look["text"], TextStyle(look["size"], font=look["font"]))[1].copy()
        setattr(box, {"left": "midleft", "right": "midright"}.get(look["align"], "center"), (x, y))
        boxes.append(box)
    assert "1234500" in player.texts()
    assert not any(a.colliderect(b) for a, b in itertools.combinations(boxes, 2))
    assert boxes[0].unionall(boxes).width <= settings["width"]
    assert max(y for (_, y), _ in looks(player)) == 100 + settings["rows"] * settings["step"]
