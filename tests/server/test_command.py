"""`ecsarcade serve` as a process of its own."""

import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress

import httpx
import psutil
import pytest

from ecsarcade.server.serving import listen
from tests.server.playing import TAPPER, Client, costly_run, run, stalled_upload, taps


@contextmanager
def serving(*words):
    command = [sys.executable, "-m", "ecsarcade", "serve", "--no-site", "--port", "0", *words]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
    ) as server:
        try:
            line = next(line for line in server.stdout if line.startswith("Serving"))
            with Client(int(re.search(r"http://127\.0\.0\.1:(\d+)/", line)[1])) as client:
                yield server, client
        finally:
            server.kill()


def busy_worker(server):
    """Waits until a worker of it is deep in a proof."""
    while True:
        for child in psutil.Process(server.pid).children():
            if child.cpu_percent(0.1) and child.cpu_times().user > 2:
                return child


@pytest.mark.long
def test_killing_it_loses_no_accepted_score_and_leaves_no_worker(database_url):
    accepted = []
    with (
        serving(TAPPER, "--database", database_url) as (server, client),
        ThreadPoolExecutor() as pool,
    ):
        pool.submit(client.send_run, costly_run(), address="192.0.2.1")
        busy_worker(server)

        def keep_sending():
            with suppress(httpx.TransportError):
                for n in range(2, 200):
                    accepted.extend(client.enter(run(taps(n), seed=n), address=f"198.51.100.{n}"))

        sending = pool.submit(keep_sending)
        while len(accepted) < 5 and not sending.done():
            client.table()
        children = psutil.Process(server.pid).children()
        server.kill()
        sending.result()
        server.communicate(timeout=60)  # its pipes stay open for as long as a child lives
    assert len(children) >= 2
    with serving(TAPPER, "--database", database_url) as (_, client):
        for entry in accepted:
            assert client.get(f"/api/entries/{entry['id']}/replay").status_code == 200
        assert len(client.table()) >= 5


@pytest.mark.long
@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no gentle signal")
def test_a_run_whose_worker_or_server_is_stopped_can_be_sent_again(cli):
    with serving(TAPPER) as (server, client), ThreadPoolExecutor() as pool, ExitStack() as stack:
        for stop in (psutil.Process.kill, lambda _: server.terminate()):
            client.enter(run(taps(len(client.table()) + 2)), "ANN")
            refusal = pool.submit(client.refusal, costly_run())
            worker = busy_worker(server)
            stack.enter_context(stalled_upload(client, "192.0.2.1"))
            stop(worker)
            assert refusal.result() == (503, "The proof was interrupted. Send the run again later.")
        assert (server.communicate(timeout=60)[1], server.returncode) == ("", 0)
    assert cli("scores")[1].count("ANN") == 2


@pytest.mark.long
def test_a_game_that_is_edited_while_it_is_served_proves_nothing(write):
    copy = write(TAPPER.read_text(), "tapper.yaml")
    with serving(copy) as (server, client):
        copy.write_text(TAPPER.read_text().replace("10}", "999}"))
        assert client.refusal(run(taps(2)))[0] == 503
        server.kill()
        assert "the files of tapper have changed; restart the server" in server.communicate()[1]


def test_a_port_in_use_is_reported(cli):
    with listen("127.0.0.1", 0) as taken:
        port = taken.getsockname()[1]
        code, printed = cli("serve", TAPPER, "--port", port)
    assert code == 1
    assert re.fullmatch(
        f"error: cannot listen on 127.0.0.1, port {port}: .*another --port\n", printed
    )


def test_a_missing_extra_and_a_wrong_proxy_are_reported(cli, monkeypatch):
    assert "--proxy takes an address" in cli("serve", TAPPER, "--proxy", "*")[1]
    monkeypatch.setitem(sys.modules, "uvicorn", None)
    for words in (["serve", TAPPER], ["scores"]):
        code, printed = cli(*words)
        assert (code, "needs the 'web' extra" in printed) == (1, True)
