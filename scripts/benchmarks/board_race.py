"""The CPU time of a board's rule in a whole tick, and of plain Python on nested lists: WHICH."""

import json
import random
import statistics
import sys
import tempfile
import time
from collections import deque
from collections.abc import Callable
from pathlib import Path

import ecsarcade

Grid = list[list[str]]

_GAME = """
vars: {{found: 0}}
boards:
  cave: {{size: [{columns}, {rows}], cell: 8, values: {{empty: {{}}, dirt: {{}}, rock: {{}}}}}}
rules: [{{on: tick, do: {actions}}}]
levels:
  one:
    map:
      board: cave
      legend: {{e: empty, d: dirt, r: rock}}
      rows: "{marks}"
"""
_SCAN = """{each: "reversed(cells(cave, rock))", do: {if: "cave[it + [0, 1]] == empty",
  then: {set: {"cave[it]": empty, "cave[it + [0, 1]]": rock}}}}"""
_FLOOD = '{set: {game.found: "len(flood(cave, [0, 0], [empty]))"}}'
_TICKS, _ROUNDS = 8, 60  # rocks fall in the first few ticks, and then lie still


def _scan(grid: Grid) -> int:
    for y in range(len(grid) - 2, -1, -1):
        row, below = grid[y], grid[y + 1]
        for x in range(len(row) - 1, -1, -1):
            if row[x] == "rock" and below[x] == "empty":
                row[x], below[x] = "empty", "rock"
    return 0


def _flood(grid: Grid) -> int:
    rows, columns = len(grid), len(grid[0])
    seen = [[False] * columns for _ in grid]
    seen[0][0], waiting, found = True, deque([(0, 0)]), []
    while waiting:
        found.append(cell := waiting.popleft())
        x, y = cell
        for a, b in ((x + 1, y), (x, y + 1), (x - 1, y), (x, y - 1)):
            if 0 <= a < columns and 0 <= b < rows and not seen[b][a] and grid[b][a] == "empty":
                seen[b][a] = True
                waiting.append((a, b))
    return len(found)


#: Columns, rows, the shares of empty, dirt and rock, the rule, and the same in Python.
_RACES = {
    "scan": (40, 22, (25, 55, 20), _SCAN, _scan),
    "flood": (80, 60, (85, 10, 5), _FLOOD, _flood),
}


def _milliseconds(tick: Callable[..., object], *arguments: object) -> float:
    began = time.process_time()
    for _ in range(_TICKS):
        tick(*arguments)
    return 1000 * (time.process_time() - began) / _TICKS


def main(which: str) -> None:
    columns, rows, shares, actions, plain = _RACES[which]
    dice, values = random.Random(1), ["empty", "dirt", "rock"]
    first = [dice.choices(values, shares, k=columns) for _ in range(rows)]
    first[0][0] = "empty"
    marks = "\\n".join("".join(value[0] for value in row) for row in first)
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "game.yaml")
        path.write_text(_GAME.format(columns=columns, rows=rows, actions=actions, marks=marks))
        game = ecsarcade.load(path)
    ours, theirs = [], []
    with ecsarcade.Simulation(game) as sim:
        codes = sim.world.board_codes["cave"]
        filled = bytes(codes)
        for _ in range(_ROUNDS):
            codes[:], grid = filled, [list(row) for row in first]
            ours.append(_milliseconds(sim.step))
            theirs.append(_milliseconds(plain, grid))
        is_alike = [values[code] for code in codes] == [value for row in grid for value in row]
        if not is_alike or sim.state()["vars"]["found"] != plain(grid):
            sys.exit("the board and the nested lists differ")
    print(json.dumps({"ms": statistics.median(ours), "plain_ms": statistics.median(theirs)}))


if __name__ == "__main__":
    main(*sys.argv[1:])
