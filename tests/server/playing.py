"""Runs of a small game, and a client that sends them."""

import gzip
import json
import socket
from functools import cache
from pathlib import Path

import httpx

import ecsarcade
from ecsarcade.simulation.arguments import checked_input
from ecsarcade.simulation.replay import Inputs
from ecsarcade.simulation.replay_format import Encoder
from ecsarcade.storage.replays import record

TAPPER = Path(__file__).with_name("tapper.yaml")


@cache
def tapper():
    return ecsarcade.load(TAPPER)


def taps(*gaps, control="fire"):
    """What is held in each tick: a press after each gap."""
    return [held for gap in gaps for held in [()] * gap + [(control,)]]


def recorded(ticks, seed=1, level=None, game=None, **variables):
    game = game or tapper()
    with ecsarcade.Simulation(game, seed, level, variables) as sim:
        recorder = record(sim)
        for held in ticks:
            recorder.advance(checked_input(game, held, None))
        return recorder.replay


def run(*arguments, **options):
    return Encoder().encode(recorded(*arguments, **options))


def with_header(replay, **changes):
    header, rest = gzip.decompress(replay).split(b"\n", 1)
    return gzip.compress(json.dumps(json.loads(header) | changes).encode() + b"\n" + rest)


@cache
def costly_run():
    """A small file whose hashes are all true, and that takes minutes to prove.

    Holding `up` is slow, and changes nothing but the input's own part of the state.
    """
    ticks = taps(1) + [() if tick % 60 == 0 else ("up",) for tick in range(3, 12_001)]
    replay = recorded([held if held == ("fire",) else () for held in ticks])
    replay.inputs = Inputs()
    for held in ticks:
        replay.inputs.append(checked_input(tapper(), held, None))
    return Encoder().encode(replay)


def stalled_upload(client, address):
    """It promises a body, and sends none. The server has taken it up once this returns."""
    connection = socket.create_connection(("127.0.0.1", client.port), timeout=60)
    connection.sendall(
        b"POST /api/games/tapper/scores HTTP/1.1\r\nHost: x\r\nContent-Length: 99\r\n"
        b"Expect: 100-continue\r\nX-Forwarded-For: %b\r\n\r\n" % address.encode()
    )
    assert connection.recv(999).startswith(b"HTTP/1.1 100")
    return connection


class Client(httpx.Client):
    def __init__(self, port):
        super().__init__(
            base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120, verify=False
        )
        self.port = port

    def send_run(self, replay, *names, game="tapper", address=None):
        """The server takes loopback for its proxy, so `address` stands for another player's."""
        headers = {"X-Forwarded-For": address} if address else {}
        url = f"/api/games/{game}/scores"
        return self.post(url, params={"name": names}, content=replay, headers=headers)

    def enter(self, replay, *names, **options):
        answer = self.send_run(replay, *names, **options)
        assert answer.status_code == 201, answer.text
        return answer.json()["entries"]

    def refusal(self, replay, *names, **options):
        answer = self.send_run(replay, *names, **options)
        return answer.status_code, answer.json().get("error")

    def table(self, name="calm", game="tapper"):
        rows = self.get(f"/api/games/{game}/scores").json()["tables"].get(name, [])
        return [(row["name"], row["score"]) for row in rows]
