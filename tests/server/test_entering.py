"""A run is entered once, with the score that it really makes."""

import gzip
from dataclasses import replace
from datetime import date
from urllib.parse import quote

import pytest

import ecsarcade
from ecsarcade.core.controls import Input
from ecsarcade.loading.bundle import Bundle
from ecsarcade.simulation import daily
from ecsarcade.simulation.bots import Bot
from ecsarcade.simulation.replay_format import Encoder, decode
from ecsarcade.storage.replays import record
from tests.server.playing import TAPPER, recorded, run, taps, with_header

GAPS = (5, 9, 30, 4, 70, 12, 8, 41)


def test_scores_are_ranked_in_their_tables(serve):
    client = serve()
    (first,) = client.enter(run(taps(3, 3), seed=1), "ANN")
    assert first == {
        "id": 1,
        "table": "calm",
        "rank": 1,
        "seat": 1,
        "name": "ANN",
        "score": 20,
        "detail": "red",
    }
    assert client.enter(run(taps(4, 4, 4) + taps(1, control="down"), seed=2), "BO")[0]["rank"] == 1
    assert client.enter(run(taps(5, 5), seed=3))[0]["rank"] == 3
    assert client.enter(run(taps(6), seed=4, mode="wild"), "CY")[0]["rank"] == 1
    assert client.table("calm") == [("BO", 30), ("ANN", 20), ("PLAYER 1", 20)]
    assert client.table("wild") == [("CY", 10)]
    for seed in range(10, 20):
        client.enter(run(taps(seed), seed=seed))
    assert len(client.table()) == 10


def test_each_seat_that_plays_and_scores_has_an_entry(serve):
    client, second = serve(), taps(2, 2, control="p2_fire")

    def made(*arguments, **options):
        entries = client.enter(run(*arguments, **options), "ANN", "BO")
        return [(entry["seat"], entry["name"], entry["score"], entry["rank"]) for entry in entries]

    assert made(taps(1) + second, players=2) == [(1, "ANN", 10, 2), (2, "BO", 14, 1)]
    assert made(second, seed=2, players=2) == [(2, "BO", 14, 2)]
    assert made(taps(3) + second, seed=3) == [(1, "ANN", 10, 4)]


def test_a_forgery_or_a_cheating_start_is_refused(serve, write):
    client, honest = serve(), run(taps(*GAPS))
    padded, bare = recorded(taps(*GAPS)), recorded(taps(*GAPS))
    padded.inputs.packed[2] = padded.inputs.packed[5]
    bare.checks = {0: bare.checks[0]}
    undead = recorded(taps(2) + taps(1, control="down"))
    undead.inputs.append(Input())
    failing = recorded(taps(2))
    failing.inputs.append(Input(frozenset({"p1_start"})))
    generous = ecsarcade.load(write(TAPPER.read_text().replace("10}", "999}"), "tapper.yaml"))
    own_hash = decode(honest, "").origin.content_hash
    refused = {
        "differs at tick 60": [
            Encoder().encode(padded),
            Encoder().encode(bare),
            with_header(run(taps(*GAPS), score=5000), vars={}),
            with_header(run(taps(*GAPS), game=generous), content_hash=own_hash),
        ],
        "differs at tick 187": [with_header(honest, final_hash="0" * 16)],
        "goes on after its run ends": [
            Encoder().encode(undead),
            run(taps(2) + taps(1, control="right") + taps(2)),
        ],
        "not ranked: it starts with 'lives' as 99": [run(taps(2), lives=99)],
        "not ranked: it starts with 'score' as 5000": [run(taps(2), score=5000)],
        "not ranked: it starts in the level 'secret'": [run(taps(2), level="secret")],
        "not ranked: it has rigid bodies": [run(taps(2, 20), level="pile")],
        "not ranked: it stops at a mistake: division by zero": [Encoder().encode(failing)],
        "from outside the game": [
            run(taps(2), level=write("extends: field", "field.yaml")),
            with_header(honest, level=str(TAPPER)),
        ],
        "another version of tapper": [run(taps(2), game=generous)],
        "another version of ecsarcade": [with_header(honest, revision=2)],
        "a control that tapper does not have": [with_header(honest, controls=["p1_win"])],
        "no score": [run([()] * 9)],
    }
    for reason, replays in refused.items():
        for replay in replays:
            status, message = client.refusal(replay, "EVE")
            assert (status, reason in message) == (422, True), message
    assert client.table() == []
    client.enter(honest)


def test_what_is_no_replay_or_too_large_is_refused(serve):
    client, honest = serve(), run(taps(2))
    header = gzip.decompress(honest).split(b"\n")[0] + b"\n"
    long = recorded(taps(2))
    long.inputs.packed += [(0, None)] * 432_000
    for upload, status, reason in [
        (b"", 400, "this is not a replay"),
        (b'{"score": 9000}', 400, "this is not a replay"),
        (honest[:-30], 400, "cut short"),
        (with_header(honest, ticks=10**12), 400, "length limit"),
        (bytes(4_000_001), 413, "limit of 4,000,000 bytes"),
        (iter([bytes(100_000)] * 41), 413, "limit of 4,000,000 bytes"),
        (gzip.compress(header) + gzip.compress(bytes(10**6)) * 3000, 413, "unpacks to more than"),
        (Encoder().encode(long), 413, "limit of 120 minutes"),
        (with_header(honest, vars={"hat": "x" * 70_000}), 413, "bytes of variables"),
    ]:
        found, message = client.refusal(upload)
        assert (found, reason in message) == (status, True), message
    assert client.refusal(honest, game="pang") == (404, "This server does not host that game.")
    assert client.put("/api/games/tapper/scores").json() == {"error": "Method Not Allowed."}


def test_a_run_is_entered_once_however_it_is_disguised(serve):
    client, ticks = serve(), taps(*GAPS)
    client.enter(run(ticks), "ANN")
    for disguise in [
        run(ticks),
        gzip.compress(gzip.decompress(run(ticks)), 1),
        run(ticks, hat="blue", high_score=5, **{"saved.best": 9}),
        run(ticks + [()] * 100),
        run([()] * 100 + ticks),
        run(ticks[:40] + [()] * 100 + ticks[40:]),
        run([(*held, "left") for held in ticks]),
        run(ticks[:10]),
        run(ticks[:-1]),
        run(ticks + taps(*range(1, 30))),
        run(taps(*GAPS[:-1], 3)),
        run(ticks, seed=2),
    ]:
        assert client.refusal(disguise, "EVE") == (409, "This run was sent before.")
    client.enter(run(taps(5, 8, 31, 6)), "BO")
    assert client.table() == [("ANN", 80), ("BO", 40)]


def test_names_stay_text(serve):
    client = serve()
    names = {
        "<b>&\"'{{7*7}}": "<b>&\"'{{7*7}}",
        "'); DROP TABLE x": "'); DROP TABLE x",
        "%s :name ? \\": "%s :name ? \\",
        "A\0B\n\x1b[2J\u202eC\u2028": "AB[2JC",
        "Zoë 李 שרה 🎈": "Zoë 李 שרה 🎈",
        " \u200b ": "PLAYER 1",
    }
    for seed, name in enumerate(names, 1):
        client.enter(run(taps(seed), seed=seed), name)
    assert [name for name, _ in client.table()] == list(names.values())
    half_a_pair = client.post("/api/games/tapper/scores?name=A%ED%A0%80", content=run(taps(9), 9))
    assert half_a_pair.json()["entries"][0]["name"] == "A\ufffd\ufffd\ufffd"
    odd_detail = with_header(run(taps(11), 11, hat="<i>\0"), vars={"hat": "<i>\0"})
    assert client.enter(odd_detail)[0]["detail"] == "<i>"
    page = client.get("/scores/").text
    assert "&lt;b&gt;&amp;&#34;&#39;{{7*7}}" in page
    assert not any(markup in page for markup in ("<b>&", "<i>", "<&>"))
    assert client.refusal(run(taps(20)), "A" * 17) == (422, "A name has at most 16 characters.")
    assert client.refusal(run(taps(20)), *"ABCDE") == (422, "A run has at most 4 names.")


def test_an_entry_s_replay_is_rebuilt_with_the_server_s_content(serve, cli, tmp_path):
    client, sent = serve(), recorded(taps(*GAPS), hat="blue")
    files = sent.origin.content.files
    planted = {label: replace(file, text="planted: [") for label, file in files.items()}
    content = replace(sent.origin.content, files=planted)
    sent.origin = replace(sent.origin, game_name="planted", content=content)
    (entry,) = client.enter(with_header(Encoder().encode(sent), note="planted"))
    handed_out = client.get(f"/api/entries/{entry['id']}/replay").content
    assert b"planted" not in gzip.decompress(handed_out)
    assert decode(handed_out, "").final_hash == sent.final_hash
    (tmp_path / "entry.replay").write_bytes(handed_out)
    code, printed = cli("replay", tmp_path / "entry.replay", "--verify")
    assert (code, "warning" in printed) == (0, False), printed
    for unknown in ("2", "0", "-1", "9999999999", "9" * 5000, quote("1 OR 1=1"), "%D9%A1"):
        assert client.get(f"/api/entries/{unknown}/replay").status_code == 404


def test_a_changed_game_starts_new_tables_and_loses_none(serve, write, cli, database_url):
    original = serve()
    original.enter(run(taps(2)), "ANN")
    game = ecsarcade.load(TAPPER, [write("vars: {lives: 5}")])
    changed = serve(game, site={"index.html": b""})
    assert changed.table() == []
    changed.enter(run(taps(2, 2), game=game), "BO")
    assert (original.table(), changed.table()) == ([("ANN", 10)], [("BO", 20)])
    assert 'href="?version=1"' in changed.get("/scores/tapper/").text
    earlier = changed.get("/scores/tapper/?version=1").text
    assert ("ANN" in earlier, "api/entries/1/replay" in earlier) == (True, True)
    assert cli("scores", "--database", database_url)[1].count("tapper calm (version") == 2


@pytest.mark.long
@pytest.mark.parametrize(
    ("name", "level", "variables", "table"),
    [
        ("pang", "stage_7", {"difficulty": 2, "players": 2, "scenery": 3}, "EASY 2P"),
        ("pang", "endless", {"wants_endless": True}, "ENDLESS NORMAL"),
        ("snake", "rush", {"mode": "rush"}, "rush"),
    ],
)
def test_a_bundled_game_is_proved(serve, name, level, variables, table):
    game = ecsarcade.load(name)
    with ecsarcade.Simulation(game, 5, level, variables) as sim:
        recorder, bot = record(sim), Bot(game, 0)
        for _ in range(1500):
            recorder.advance(bot.decide(sim.world))
        replay, score = recorder.replay, sim.state()["vars"]["score"]
    replay.origin = replace(replay.origin, content=Bundle())
    entry = serve(game).enter(Encoder().encode(replay), "BOT", game=name)[0]
    assert (entry["table"], entry["score"]) == (table, score)


def test_players_of_a_daily_challenge_may_begin_alike(serve):
    client, seed = serve(), daily.seed_of(date.today())
    for count in (1, 2, 20):
        client.enter(run(taps(*[2] * count), seed=seed))
    assert client.refusal(run(taps(*[2] * 21), seed=seed)) == (409, "This run was sent before.")
    assert client.refusal(run(taps(2), seed=seed))[0] == 409
    assert list(client.get("/api/games/tapper/scores").json()["tables"]) == [
        f"DAILY {date.today()}"
    ]
