"""The schema, several servers on one database, a database that goes away, and the owner's tool."""

import json
import os
import socket
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import psycopg
import pytest

from ecsarcade.server.database import Database
from tests.server.playing import TAPPER, run, taps


@contextmanager
def connected(url):
    with closing(Database(url)) as database, database.writing() as connection:
        yield connection


def test_servers_that_start_at_once_make_one_schema(database_url):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda url: Database(url).close(), [database_url] * 6))
    with connected(database_url) as connection:
        assert connection.exec_driver_sql("SELECT * FROM ecsarcade_version").all() == [(1,)]


def test_a_later_schema_is_refused(database_url, cli):
    with connected(database_url) as connection:
        connection.exec_driver_sql("UPDATE ecsarcade_version SET version = 2")
    code, printed = cli("serve", TAPPER, "--no-site", "--port", 0, "--database", database_url)
    assert code == 1
    assert "has schema version 2, and this ecsarcade knows up to 1; update ecsarcade" in printed


@pytest.mark.long
def test_a_run_sent_to_several_servers_at_once_is_entered_once(serve):
    servers = [serve(workers=1) for _ in range(3)]
    for seed in range(1, 5):
        copies = [run(taps(seed, 5, 5) + taps(9) * number, seed=seed) for number in range(3)]
        with ThreadPoolExecutor(3) as pool:
            answers = pool.map(lambda server, copy: server.send_run(copy), servers, copies)
        assert sorted(answer.status_code for answer in answers) == [201, 409, 409]
    assert [len(server.table()) for server in servers] == [4, 4, 4]


def test_while_the_database_fails_players_are_told_to_come_again(serve, database_url, caplog):
    client = serve()

    def rename(old, new):
        with connected(database_url) as connection:
            connection.exec_driver_sql(f"ALTER TABLE {old} RENAME TO {new}")

    rename("ecsarcade_entries", "away")
    answer = client.send_run(run(taps(2)))
    assert (answer.status_code, answer.headers["Retry-After"]) == (503, "30")
    assert client.get("/api/games/tapper/scores").status_code == 503
    assert "The score tables are out of reach" in client.get("/scores/").text
    assert "cannot use the database" in caplog.text
    rename("away", "ecsarcade_entries")
    client.enter(run(taps(2)))  # the failed attempt left no half of a run behind


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
def test_a_server_outlasts_an_outage_of_postgresql(serve, database_url):
    client, name = serve(), psycopg.conninfo.conninfo_to_dict(database_url)["dbname"]
    client.enter(run(taps(2)), "ANN")
    with psycopg.connect(os.environ["ECSARCADE_TEST_POSTGRES"], autocommit=True) as owner:
        owner.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        cut_off = "SELECT pg_terminate_backend(pid, 9000) FROM pg_stat_activity WHERE datname = %s"
        owner.execute(cut_off, [name])
        assert client.refusal(run(taps(3), seed=2))[0] == 503
        owner.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")
    client.enter(run(taps(3), seed=2), "BO")
    assert client.table() == [("ANN", 10), ("BO", 10)]


def test_the_owner_lists_and_removes_entries(serve, database_url, cli):
    def scores(*words):
        return cli("scores", *words, "--database", database_url)

    client = serve()
    assert scores() == (0, "There are no entries.\n")
    duet = run(taps(2, 2) + taps(2, control="p2_fire"), players=2)
    client.enter(duet, "RUDE", "BO")
    lines = scores("tapper")[1].splitlines()
    assert lines[0].startswith("tapper calm (version ")
    assert (lines[2].split()[:3], lines[2].split()[-2:]) == (["1", "1", "20"], ["RUDE", "red"])
    assert [row["name"] for row in json.loads(scores("--json")[1])] == ["RUDE", "BO"]
    assert scores("pang") == (0, "There are no entries of pang.\n")

    code, printed = scores("--remove", 1, "--remove", 10**30)
    assert (code, f"there is no entry {10**30}" in printed) == (2, True)
    assert scores("--remove", 1) == (0, "Removed entry 1: RUDE, 20\n")
    assert client.table() == [("BO", 7)]
    assert [client.get(f"/api/entries/{id_}/replay").status_code for id_ in (1, 2)] == [404, 200]
    assert scores("--remove", 2)[0] == 0
    assert client.refusal(duet, "NICE")[0] == 409
    assert client.enter(run(taps(7), seed=2))[0]["id"] == 3


def test_listing_makes_no_database(database_url, cli, tmp_path):
    code, printed = cli("scores", "--database", database_url)
    assert (code, "no database" in printed or "holds no scores" in printed) == (1, True)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("url", "message"),
    [
        ("scores.db", "--database takes sqlite:///FILE or postgresql://"),
        ("sqlite://", "--database takes"),
        ("mysql://ann:hunter2@127.0.0.1/scores", "--database takes"),
        ("postgres://ann:hunter2/scores", "--database takes"),
        ("postgres://ann:x@hunter2@127.0.0.1/scores", "write @ as %40"),
        ("postgres://ann:hunter2@127.0.0.1:{port}/scores", "postgresql://ann:***@127.0.0.1"),
        ("postgresql://127.0.0.1:{port}/scores?password=hunter2", "cannot use the database"),
        ("sqlite:///{notes}", "file is not a database"),
    ],
)
def test_a_bad_database_is_reported_without_its_password(url, message, cli, write):
    notes = write("my own notes")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = url.format(port=deaf.getsockname()[1], notes=notes)
        code, printed = cli("serve", TAPPER, "--no-site", "--port", 0, "--database", url)
    assert (code > 0, message in printed, "hunter2" in printed) == (True, True, False), printed
    assert notes.read_text() == "my own notes"
