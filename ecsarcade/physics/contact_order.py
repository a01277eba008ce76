"""What is met first is hit first: the order of contacts that share a party."""

from collections import Counter
from heapq import heappop, heappush
from itertools import chain

#: Two ids, the lower first.
Pair = tuple[int, int]


def sharing_a_party(some: list[Pair], pairs: list[Pair]) -> list[Pair]:
    """Those of `some` of the pairs that have an entity in common with another pair."""
    counts = Counter(chain(*pairs))
    return [pair for pair in some if counts[pair[0]] + counts[pair[1]] > 2]


def in_order_met(pairs: list[Pair], rivals: list[Pair]) -> list[Pair]:
    """Pairs that are in order of id, each held back until those that its parties met earlier.

    `rivals` are in the order met.
    """
    latest: dict[int, Pair] = {}
    waits_for: dict[Pair, int] = {}
    frees: dict[Pair, list[Pair]] = {}
    for pair in rivals:
        for party in pair:
            # One that is earlier by id too, and is not held back, comes first by itself.
            if party in latest and ((earlier := latest[party]) > pair or earlier in waits_for):
                waits_for[pair] = waits_for.get(pair, 0) + 1
                frees.setdefault(earlier, []).append(pair)
            latest[party] = pair
    if not waits_for:
        return pairs
    order = []
    for reached in pairs:
        if waits_for.get(reached):
            continue
        order.append(reached)
        ready = [reached] if reached in frees else []
        while ready:  # those that have been passed over, and are free to go now
            if (pair := heappop(ready)) is not reached:
                order.append(pair)
            for later in frees.get(pair, ()):
                waits_for[later] -= 1
                if not waits_for[later] and later < reached:
                    heappush(ready, later)
    return order
