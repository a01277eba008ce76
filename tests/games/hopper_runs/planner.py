"""A best-first search over moves, which tries the plainest first and backs out of dead ends."""

import heapq
import itertools
from collections import Counter
from typing import NamedTuple

import ecsarcade
from tests.games.hopper_runs.moves import footing, frog_of, has_slack, is_leap, make

#: By footing: the moves of a frog that is heading right, and its reluctance to try each, in pixels.
MOVES = {
    "ground": {
        "r7 r": 0,
        "r4 rj": 10,
        "r4 rj24 j": 20,
        "-24 -": 25,
        "r4 rj8 r": 45,
        "-4 j10 rj": 50,
        "-4 j": 70,
        "l7 l": 90,
    },
    "toadstool": {
        "r4 r": 0,
        "r44 -": 5,
        "r36 -": 10,
        "r26 -": 15,
        "-14 r": 20,
        "r14 -": 25,
        "-4 -": 30,
        "l8 -": 60,
    },
    "air": {"r7 r": 0, "-15 -": 5, "r24 -": 20, "l7 -": 40},
}
#: The cells to stand on in turn, where the way is not simply to the right. The house comes last.
WAYPOINTS = {
    "course_8": [
        (29, 8),
        (23, 6),
        (17, 4),
        (57, 10),
        (40, 12),
        (57, 12),
        (72, 10),
        (76, 7),
        (76, 4),
        (71, 4),
        (88, 11),
        (146, 11),
        (151, 8),
        (156, 6),
        (167, 5),
        (156, 6),
        (163, 11),
    ],
    "course_9": [
        (8, 76),
        (13, 74),
        (18, 72),
        (14, 70),
        (9, 68),
        (4, 66),
        (7, 64),
        (12, 62),
        (21, 60),
        (17, 58),
        (10, 56),
        (5, 54),
        (2, 52),
        (11, 44),
        (20, 42),
        (16, 40),
        (9, 38),
        (5, 36),
        (7, 29),
        (13, 28),
        (18, 27),
        (21, 25),
        (16, 23),
        (10, 21),
        (6, 13),
        (11, 12),
        (16, 11),
        (21, 9),
        (17, 7),
        (12, 5),
    ],
}
MOST_TRIES = 1800


class Node(NamedTuple):
    snapshot: object
    moves: tuple
    footing: str
    passed: int  # waypoints
    place: tuple
    remaining: float
    heads_left: bool


def _aim(sim, waypoints, passed):
    """How many waypoints are passed, a measure of what is left to do, and the x to head for."""
    (x, y), heron = frog_of(sim).position, sim.world.of_kind("heron").first
    if heron and heron.state != "away":
        remaining = 5000 * heron.vars["health"] - 100_000
        if heron.state == "stuck":
            return passed, remaining - 4000 + abs(heron.position[0] - x), heron.position[0]
        return passed, remaining - sim.world.tick, heron.vars["middle"]
    for column, row in waypoints[passed:]:
        across, down = abs(column * 32 + 16 - x), abs(row * 32 + 16 - y)
        if across > 50 or down > 20:
            return passed, across + 2 * down - 10_000 * passed, column * 32 + 16
        passed += 1
    target = (heron or sim.world.of_kind("goal").first).position[0]
    return passed, abs(target - x) - (0 if heron else 1_000_000), target


def plan(game, level):
    """The moves of a win in which the frog is never hurt, and every leap has slack."""
    waypoints, queue, order = WAYPOINTS.get(level, []), [], itertools.count()
    seen, tried = set(), Counter()

    def offer(moves, passed):
        passed, remaining, target = _aim(sim, waypoints, passed)
        (x, y), (speed, _) = frog_of(sim).position, frog_of(sim).velocity
        place = (passed, x // 24, y // 24)
        if (
            moment := (passed, x // 6, y // 6, speed // 30, footing(sim), sim.world.tick // 20)
        ) in seen:
            return None
        seen.add(moment)
        return Node(sim.snapshot(), moves, footing(sim), passed, place, remaining, target < x)

    def push(node):
        for move, reluctance in MOVES[node.footing].items():
            move = move.translate(str.maketrans("lr", "rl")) if node.heads_left else move
            heapq.heappush(queue, (node.remaining + reluctance, -next(order), 0, node, move))

    def pop():
        """A move grows less tempting each time that it is tried in the same place."""
        while queue:
            cost, rank, counted, node, move = heapq.heappop(queue)
            if more := tried[node.place, move] - counted:
                heapq.heappush(queue, (cost + 15 * more, rank, counted + more, node, move))
            else:
                tried[node.place, move] += 1
                yield node, move

    with ecsarcade.Simulation(game, level=level) as sim:
        make(sim, "-4 -")
        push(best := offer(("-4 -",), 0))
        for node, move in itertools.islice(pop(), MOST_TRIES):
            sim.restore(node.snapshot)
            reached, heron = make(sim, move), sim.world.of_kind("heron").first
            if reached in (None, "hurt") or (heron and heron.state == "escaping"):
                continue
            moves = (*node.moves, move)
            child = None if reached == "home" else offer(moves, node.passed)
            if reached != "home" and not child:
                continue
            if is_leap(move, node.footing) and not has_slack(sim, node.snapshot, move):
                continue
            if reached == "home":
                return moves
            best = min(best, child, key=lambda each: each.remaining)
            push(child)
    _, x, y = best.place
    raise SystemExit(f"found no win for {level}; got as far as cell {x * 24 // 32}, {y * 24 // 32}")
