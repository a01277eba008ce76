"""Floods, slow uploads and costly runs are refused, while honest players are served."""

import asyncio
import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from functools import partial
from types import SimpleNamespace

import psutil
import pytest

from ecsarcade.server import provers, tables
from ecsarcade.server.database import Database
from ecsarcade.server.limits import Limits, Refusal
from tests.server.playing import costly_run, run, stalled_upload, taps


@pytest.mark.long
def test_a_flood_is_refused_by_every_server_while_others_are_served(serve):
    servers = serve(), serve()
    with ThreadPoolExecutor(12) as flood:
        answers = flood.map(
            lambda n: servers[n % 2].send_run(b"junk", address="192.0.2.1"), range(60)
        )
        servers[0].enter(run(taps(2)), "ANN", address="192.0.2.2")
        answers = list(answers)
    while (last := servers[1].send_run(b"junk", address="192.0.2.1")).status_code == 400:
        answers.append(last)
    counts = Counter(answer.status_code for answer in answers)
    assert (counts[400], set(counts)) == (30, {400, 429})
    assert last.json() == {"error": "An address may send 30 runs a minute."}
    assert 0 < int(last.headers["Retry-After"]) <= 60
    assert servers[1].table() == [("ANN", 10)]


def test_an_address_may_send_again_a_minute_later(database_url, monkeypatch):
    clock = SimpleNamespace(time=lambda: 1000.0)
    monkeypatch.setattr(tables, "time", clock)
    with closing(Database(database_url)) as database:
        count = partial(
            tables.Tables(database).count_upload, "192.0.2.1", Limits(uploads_a_minute=1)
        )
        count()
        clock.time = lambda: 1045.0
        with pytest.raises(Refusal) as refused:
            count()
        clock.time = lambda: 1045.0 + refused.value.retry_after
        count()
    assert refused.value.retry_after == 15


def test_stalled_uploads_leave_room_for_others(serve):
    client = serve()
    with ExitStack() as stalled:
        for number in range(32):
            stalled.enter_context(stalled_upload(client, f"2001:db8:{number // 8}::{number + 1}"))
        assert client.refusal(b"", address="2001:db8:1::ffff")[0] == 429
        stalled.enter_context(stalled_upload(client, "192.0.2.1"))
        assert client.refusal(b"", address="::ffff:192.0.2.1")[0] == 429
        client.enter(run(taps(2)), address="192.0.2.2")
        for number in range(31):
            stalled.enter_context(stalled_upload(client, f"198.51.100.{number}"))
        assert client.refusal(b"", address="192.0.2.2")[0] == 503
        assert client.table() == [("PLAYER 1", 10)]


def test_a_slow_upload_is_cut_off(serve):
    with stalled_upload(serve(upload_seconds=0.1), "192.0.2.1") as connection:
        answer = connection.makefile("rb").read()
    assert answer.startswith(b"HTTP/1.1 408")
    assert b"did not arrive within 0.1 seconds" in answer


def test_only_a_proxy_may_name_the_client(serve):
    client = serve(proxies=["192.0.2.9"], places_for_one_address=1)
    with stalled_upload(client, "192.0.2.1"):
        assert client.refusal(b"", address="192.0.2.2")[0] == 429


def test_the_least_served_address_is_proved_next(monkeypatch):
    order, may_finish = [], threading.Event()

    class Worker:
        is_alive = True

        def __init__(self, limits):
            pass

        def prove(self, edition, upload):
            order.append(upload)
            may_finish.wait()
            threading.Event().wait(0.02)  # past the coarsest clock's step

    async def send(queue, address):
        with queue.place(address):
            await queue.prove(address, None, address)

    async def crowd():
        queue = provers.Provers(Limits(workers=1))
        sent = [asyncio.create_task(send(queue, who)) for who in ["flood"] * 3 + ["ann", "bo"]]
        await asyncio.sleep(0)
        may_finish.set()
        await asyncio.gather(*sent)
        may_finish.clear()
        queue = provers.Provers(Limits(workers=2, waiting_seconds=0.05))
        first = asyncio.create_task(send(queue, "flood"))
        await asyncio.sleep(0)
        with pytest.raises(Refusal, match="busy"):
            await send(queue, "flood")
        may_finish.set()
        await asyncio.gather(first, send(queue, "flood"))

    monkeypatch.setattr(provers, "Worker", Worker)
    asyncio.run(crowd())
    assert order == ["flood", "ann", "bo", "flood", "flood", "flood", "flood"]


@pytest.mark.long
def test_a_run_past_the_time_limit_ends_its_worker_and_no_other(serve):
    client = serve(proof_cpu_seconds=3)
    others = set(psutil.Process().children())
    with ThreadPoolExecutor() as pool:
        costly = pool.submit(client.refusal, costly_run(), address="192.0.2.1")
        client.enter(run(taps(3), seed=2), "ANN", address="192.0.2.2")
        assert (client.table(), costly.done()) == ([("ANN", 10)], False)
        assert costly.result() == (422, "This run takes more than 3 seconds to prove.")
    new = set(psutil.Process().children()) - others
    assert sum("spawn_main" in " ".join(child.cmdline()) for child in new) <= 1
    client.enter(run(taps(4), seed=3), address="192.0.2.1")


@pytest.mark.long
def test_a_proof_is_held_to_its_memory_and_to_the_clock(serve):
    refusal = serve(proof_bytes=20_000_000).refusal(costly_run())
    assert refusal == (422, "This run takes more than 20 MB to prove.")
    assert serve(proof_clock_seconds=0.2).refusal(costly_run())[0] == 503


@pytest.mark.long
def test_one_seed_has_only_so_many_runs(serve):
    client = serve(runs_of_one_seed=2)
    client.enter(run(taps(1)))
    client.enter(run(taps(2)))
    assert client.refusal(run(taps(3))) == (
        422,
        "The server has taken 2 runs of this seed. Play another.",
    )
