"""Shares the workers out among client addresses, so that no flood keeps others waiting."""

import asyncio
import time
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from ecsarcade.server.editions import Edition
from ecsarcade.server.limits import Limits, Refusal
from ecsarcade.server.proof import Proof
from ecsarcade.server.worker import Worker

_BUSY = "The server is busy. Send the run again later."


class Provers:
    """An address has one proof at a time. Of those waiting, the least served goes next."""

    def __init__(self, limits: Limits) -> None:
        self._limits = limits
        self._places: Counter[str] = Counter()
        #: The seconds of proof that each address has had since it last held no place.
        self._served: dict[str, float] = {}
        self._waiting: dict[asyncio.Event, str] = {}
        self._proving: set[str] = set()
        self._workers: set[Worker] = set()
        self._idle: list[Worker] = []
        self._threads = ThreadPoolExecutor(limits.workers)
        self._is_closed = False

    @contextmanager
    def place(self, address: str) -> Iterator[None]:
        """Held from before an upload's first byte until it is answered."""
        limits, taken = self._limits, self._places.total()
        is_crowded = 2 * taken >= limits.places  # the other half is kept for newcomers
        if self._places[address] >= (1 if is_crowded else limits.places_for_one_address):
            raise Refusal(429, "Too many runs from your address are waiting already.", 10)
        if taken >= limits.places:
            raise Refusal(503, _BUSY, 30)
        self._places[address] += 1
        self._served.setdefault(address, 0.0)
        try:
            yield
        finally:
            self._places[address] -= 1
            if not self._places[address]:
                del self._places[address], self._served[address]

    async def prove(self, address: str, edition: Edition, upload: bytes) -> Proof:
        """Call it within `place`. Raises `Refusal`."""
        turn = asyncio.Event()
        self._waiting[turn] = address
        self._give_turns()
        try:
            await asyncio.wait_for(turn.wait(), self._limits.waiting_seconds)
            return await self._prove_now(address, edition, upload)
        except TimeoutError:
            raise Refusal(503, _BUSY, 30) from None
        finally:
            self._waiting.pop(turn, None)
            if turn.is_set():
                self._proving.remove(address)
                self._give_turns()

    def close(self) -> None:
        """Whoever is waiting is told to come again."""
        self._is_closed = True
        for worker in self._workers:
            worker.end()

    def _give_turns(self) -> None:
        while len(self._proving) < self._limits.workers:
            ready = [turn for turn, who in self._waiting.items() if who not in self._proving]
            if not ready:
                return
            turn = min(ready, key=lambda each: self._served[self._waiting[each]])
            self._proving.add(self._waiting.pop(turn))
            turn.set()

    async def _prove_now(self, address: str, edition: Edition, upload: bytes) -> Proof:
        if self._is_closed:
            raise Refusal(503, "The server is stopping. Send the run again later.", 30)
        worker, began = self._free_worker(), time.monotonic()
        try:
            loop = asyncio.get_running_loop()
            return await loop.run_in_executor(self._threads, worker.prove, edition, upload)
        finally:
            self._served[address] += time.monotonic() - began
            self._idle.append(worker)

    def _free_worker(self) -> Worker:
        """Workers start when they are first needed, so a quiet server has one."""
        while self._idle:
            if (worker := self._idle.pop()).is_alive:
                return worker
            self._workers.remove(worker)
        worker = Worker(self._limits)
        self._workers.add(worker)
        return worker
