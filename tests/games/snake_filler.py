"""A bot that fills an open board of Snake, with the keys alone."""

from collections import deque

from tests.games.test_snake import WAYS, cells, round_trip

_CUTS_UP_TO = 0.5  # of the board; later, the cells that a short cut leaves behind cost more
_SLACK = 8  # cells kept before the tail, which waits while the snake grows


def circuit(columns, rows, start):
    """The number of each cell on a cycle through all. It leaves `start` to the right."""
    is_flipped, numbers, (x, y) = start[1] % 2 == 1, {}, start
    for number in range(columns * rows):
        numbers[x, y] = number
        right, down = WAYS[round_trip(x, rows - 1 - y if is_flipped else y, columns, rows)]
        x, y = x + right, y + (-down if is_flipped else down)
    return numbers


def best_way(numbers, body, food):
    """As far along the cycle as passes neither the food nor the tail."""
    (x, y), area = body[-1], len(numbers)

    def ahead(cell):
        return (numbers[cell] - numbers[x, y]) % area

    may_cut = len(body) < _CUTS_UP_TO * area
    reach = max(1, min(ahead(food), ahead(body[0]) - _SLACK)) if may_cut else 1
    around = {way: (x + right, y + down) for way, (right, down) in WAYS.items()}
    gains = {way: ahead(cell) for way, cell in around.items() if cell in numbers}
    return max((way for way, gain in gains.items() if gain <= reach), key=gains.get)


def fill(sim):
    """Until the run ends."""
    world, body = sim.world, deque()
    head, segments = world.of_kind("head").first, world.of_kind("segment")
    numbers = circuit(*map(int, world.settings["grid"]["size"]), cells(sim, "head")[0])
    position, held = None, []
    while world.status == "playing":
        if head.position != position and (food := cells(sim, "food")):
            position = head.position
            body.extend(cells(sim, "head"))
            while len(body) > segments.count + 1:
                body.popleft()
            held = [best_way(numbers, body, food[0])]
        sim.step(held)
