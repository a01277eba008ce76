"""Where a player can stand in a stage, and the ways between those spots."""

from collections import deque

from ecsarcade.physics.pieces import box_of

LEFT, TOP, RIGHT, FLOOR = 10, 10, 618, 378
HALF_WIDTH, HEIGHT, CELL = 12, 64, 8
COLUMNS = range(LEFT + HALF_WIDTH, RIGHT - HALF_WIDTH + 1, CELL)


class Chart:
    """A spot is (x, feet). A breakable wall counts as open, since it can be shot."""

    def __init__(self, world):
        blocks = world.of_kind("block").entities
        self.blocks = [box_of(block) for block in blocks]
        self.fixed = [box_of(block) for block in blocks if block.type != "breakable"]
        self.ladders = [box_of(ladder) for ladder in world.of_kind("ladder").entities]
        self._ways, self._routes, self._ceilings = {}, {}, {}

    def ceiling(self, spot):
        """How high an arrow from there gets, once the breakables are gone."""
        if spot not in self._ceilings:
            x, feet = spot
            above = (b[3] for b in self.fixed if b[0] < x + 12 and b[2] > x - 12 and b[3] < feet)
            self._ceilings[spot] = max(above, default=TOP)
        return self._ceilings[spot]

    def routes(self, start):
        """For each spot in reach: the pixels to go, and the first control to hold."""
        if start not in self._routes:
            found, queue = {start: (0, None)}, deque([start])
            while queue:
                spot = queue.popleft()
                way, first = found[spot]
                for control, goal in self._ways_from(spot):
                    if goal not in found:
                        found[goal] = way + CELL + abs(goal[1] - spot[1]), first or control
                        queue.append(goal)
            self._routes[start] = found
        return self._routes[start]

    def _ways_from(self, spot):
        if spot not in self._ways:
            self._ways[spot] = [*self._walks(*spot), *self._climbs(*spot)]
        return self._ways[spot]

    def _walks(self, x, feet):
        for control, to in (("left", x - CELL), ("right", x + CELL)):
            is_barred = any(b[1] < feet and b[3] > feet - HEIGHT for b in _over(self.fixed, to))
            if to in COLUMNS and not is_barred:
                tops = (b[1] for b in _over(self.blocks + self.ladders, to) if b[1] >= feet)
                yield control, (to, min(tops, default=FLOOR))

    def _climbs(self, x, feet):
        for left, top, right, bottom in self.ladders:
            middle = nearest_column((left + right) / 2)
            if abs(x - middle) <= CELL and top < feet <= bottom:
                yield "up", (middle, top)
            if abs(x - middle) <= CELL and feet == top:
                yield "down", (middle, bottom)


def nearest_column(x):
    return COLUMNS[round((x - COLUMNS[0]) / CELL)]


def _over(boxes, x):
    return (b for b in boxes if b[0] < x + HALF_WIDTH and b[2] > x - HALF_WIDTH)
