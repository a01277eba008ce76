"""A process that proves uploads one at a time, and is ended if one takes too much."""

import logging
import multiprocessing
import os
import time
from functools import cache
from multiprocessing.connection import Connection
from typing import Any

import psutil

from ecsarcade.core.game import Game
from ecsarcade.loading.loader import load
from ecsarcade.schema.errors import ContentError
from ecsarcade.server.editions import Edition
from ecsarcade.server.limits import Limits, Refusal
from ecsarcade.server.proof import Proof, prove
from ecsarcade.storage.content_hash import content_hash
from ecsarcade.tools.child_process import follow_parent

_LOOK_EVERY = 0.05
_log = logging.getLogger(__name__)


class Worker:
    """The server's end. Its methods block."""

    def __init__(self, limits: Limits) -> None:
        context = multiprocessing.get_context("spawn")  # the one way that every system has
        self._limits = limits
        self._pipe, far_end = context.Pipe()
        self._process = context.Process(target=_work, args=(far_end, limits), daemon=True)
        self._process.start()
        far_end.close()
        self._meter = psutil.Process(self._process.pid)

    @property
    def is_alive(self) -> bool:
        return self._process.is_alive()

    def prove(self, edition: Edition, upload: bytes) -> Proof:
        """Raises `Refusal`, and may then no longer be alive."""
        deadline = time.monotonic() + self._limits.proof_clock_seconds
        try:
            self._pipe.send((edition, upload))
            self._answer(deadline, float("inf"))  # loading the game is not the upload's doing
            proof: Proof = self._answer(deadline, self._cpu() + self._limits.proof_cpu_seconds)
        except (EOFError, OSError, psutil.Error):
            self.end()
            raise Refusal(503, "The proof was interrupted. Send the run again later.", 30) from None
        return proof

    def end(self) -> None:
        self._process.kill()
        self._process.join()

    def _answer(self, deadline: float, most_cpu: float) -> Any:
        while not self._pipe.poll(_LOOK_EVERY):
            if refusal := self._excess(deadline, most_cpu):
                self.end()
                raise refusal
        answer = self._pipe.recv()
        if isinstance(answer, Refusal):
            raise answer
        return answer

    def _excess(self, deadline: float, most_cpu: float) -> Refusal | None:
        seconds, most_bytes = self._limits.proof_cpu_seconds, self._limits.proof_bytes
        if self._cpu() > most_cpu:
            return Refusal(422, f"This run takes more than {seconds:g} seconds to prove.")
        if self._meter.memory_info().rss > most_bytes:
            return Refusal(422, f"This run takes more than {most_bytes / 1e6:,g} MB to prove.")
        if time.monotonic() > deadline:
            return Refusal(503, "The server is too busy to prove this run now.", 300)
        return None

    def _cpu(self) -> float:
        times = self._meter.cpu_times()
        return times.user + times.system


def _work(pipe: Connection, limits: Limits) -> None:
    follow_parent()
    try:
        while True:
            edition, upload = pipe.recv()
            try:
                game = _load(edition)
                pipe.send("loaded")
                pipe.send(prove(game, edition.content_hash, upload, limits))
            except Refusal as refusal:
                pipe.send(refusal)
    except (EOFError, ConnectionError):  # the server is gone
        os._exit(0)


@cache
def _load(edition: Edition) -> Game:
    try:
        game = load(edition.path, edition.mods)
        if content_hash(game) == edition.content_hash:
            return game
    except ContentError:
        pass
    _log.error("the files of %s have changed; restart the server", edition.name)
    raise Refusal(503, "The game is being changed on the server. Send the run again later.", 300)
