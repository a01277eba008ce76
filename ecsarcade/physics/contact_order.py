"""What is met first is hit first: the order of contacts that share a party."""

from collections import defaultdict
from collections.abc import Iterable
from heapq import heappop, heappush
from itertools import pairwise

#: Two ids, the lower first.
Pair = tuple[int, int]


def sharing_a_party(pairs: Iterable[Pair]) -> list[list[Pair]]:
    """For each entity that is in several of some pairs, those pairs."""
    by_party = defaultdict[int, list[Pair]](list)
    for pair in pairs:
        by_party[pair[0]].append(pair)
        by_party[pair[1]].append(pair)
    return [rivals for rivals in by_party.values() if len(rivals) > 1]


def in_order_met(pairs: list[Pair], moments: dict[Pair, float]) -> list[Pair]:
    """Pairs that are in order of id, each held back until its parties' earlier ones are done."""
    waits_for, frees = dict.fromkeys(pairs, 0), dict[Pair, list[Pair]]()
    for rivals in sharing_a_party(sorted(sorted(moments), key=moments.__getitem__)):
        for earlier, later in pairwise(rivals):
            waits_for[later] += 1
            frees.setdefault(earlier, []).append(later)
    ready, order = [pair for pair in pairs if not waits_for[pair]], []
    while ready:
        order.append(pair := heappop(ready))
        for later in frees.get(pair, ()):
            waits_for[later] -= 1
            if not waits_for[later]:
                heappush(ready, later)
    return order
