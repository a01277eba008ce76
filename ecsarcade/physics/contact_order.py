"""What is met first is hit first: the order of contacts that share a party."""

from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import pairwise

#: Two ids, the lower first.
Pair = tuple[int, int]


def sharing_a_party(pairs: Iterable[Pair]) -> list[list[Pair]]:
    """For each entity that is in several of some pairs, those pairs."""
    firsts: dict[int, Pair] = {}
    rivals: dict[int, list[Pair]] = {}
    for pair in pairs:
        for party in pair:
            if party not in firsts:
                firsts[party] = pair
            else:
                rivals.setdefault(party, [firsts[party]]).append(pair)
    return list(rivals.values())


def in_order_met(pairs: list[Pair], queues: list[list[Pair]]) -> list[Pair]:
    """Pairs that are in order of id, each held back until those before it in a queue are done."""
    waits_for: dict[Pair, int] = {}
    frees: dict[Pair, list[Pair]] = {}
    for queue in queues:
        for earlier, later in pairwise(queue):
            waits_for[later] = waits_for.get(later, 0) + 1
            frees.setdefault(earlier, []).append(later)
    ready, order = [pair for pair in pairs if pair not in waits_for], []
    while ready:
        order.append(pair := heappop(ready))
        if pair in frees:
            for later in frees[pair]:
                waits_for[later] -= 1
                if not waits_for[later]:
                    heappush(ready, later)
    return order
