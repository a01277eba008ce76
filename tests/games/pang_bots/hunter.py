"""A bot that goes after balls by way of the controls alone, and one that also dodges them."""

import math

from ecsarcade.core.columns import TIME_SCALE
from ecsarcade.gameplay.walker.columns import CLIMBING, GROUNDED
from tests.games.pang_bots.chart import CELL, FLOOR, LEFT, RIGHT, TOP, Chart, nearest_column

ARROW_SPEED, WALKING_SPEED, GRAVITY, ICE_BRAKING = 440, 156, 500, 320
_THINKS_EVERY = 3  # ticks
_SEES = 220  # a ball further aside cannot arrive in the moments that are looked at


def foresee(ball, seconds):
    """Where a ball will be, if it meets nothing but the walls and the floor."""
    (x, y), (vx, vy), radius = ball.position, ball.velocity, ball.parts["shape"]["circle"]
    seconds *= ball.cells[TIME_SCALE][ball.row]
    x += vx * seconds
    x = min(max(x, 2 * (LEFT + radius) - x), 2 * (RIGHT - radius) - x)
    if ball.type == "hexagon":
        y += vy * seconds
        return x, min(max(y, 2 * (TOP + radius) - y), 2 * (FLOOR - radius) - y), radius
    lands_in = (math.sqrt(vy * vy + 2 * GRAVITY * max(0, FLOOR - radius - y)) - vy) / GRAVITY
    if seconds > lands_in:
        y, vy = FLOOR - radius, -math.sqrt(2 * GRAVITY * ball.parts["bounce"]["apex"])
        seconds -= lands_in
    return x, y + (vy + GRAVITY * seconds / 2) * seconds, radius


class Hunter:
    """It pays no heed to being hit."""

    def __init__(self, world):
        self.world, self._chart = world, Chart(world)
        self._control, self._held, self._last_x = None, set(), None

    def decide(self):
        me = next(iter(self.world.of_kind("player").entities), None)
        balls = self.world.of_kind("ball").entities
        if me is None or not balls:
            return set()
        if self.world.tick % _THINKS_EVERY == 0:
            self._control = self.steer(me, balls)
            is_barred = self._control in ("left", "right") and me.position[0] == self._last_x
            fires = is_barred or self._has_a_shot(me, balls)
            self._held = {self._control, "fire" if fires else None} - {None}
            self._last_x = me.position[0]
        return self._held

    def steer(self, me, balls):
        if me.cells[CLIMBING][me.row] or not me.cells[GROUNDED][me.row]:
            return self._control if self._control in ("up", "down") else None
        if self.world.of_kind("block").count != len(self._chart.blocks):
            self._chart = Chart(self.world)
        (x, y), vx = me.position, me.velocity[0]
        on_ice = abs(vx) not in (0, WALKING_SPEED)
        routes = self._chart.routes((nearest_column(x), round(y + 32)))
        way, control = min(self._options(routes, balls), default=(0, None), key=lambda o: o[0])
        if (
            on_ice
            and way < vx * vx / (2 * ICE_BRAKING)
            and control == ("right" if vx > 0 else "left")
        ):
            return None
        return control

    def _options(self, routes, balls):
        """The way to each spot from which an arrow would reach a ball."""
        feet_levels = {feet for _, feet in routes}
        for ball in balls:
            x, _, radius = foresee(ball, 0.35)
            reach = int(radius // CELL) * CELL
            for feet in feet_levels:
                for aside in {-reach, 0, reach}:
                    spot = nearest_column(min(max(x + aside, 22), 606)), feet
                    if spot in routes and self._chart.ceiling(spot) < ball.position[1] < feet:
                        yield routes[spot]
        for item in self.world.of_kind("double_item").entities:
            spot = nearest_column(item.position[0]), round(item.position[1] + 13)
            if spot in routes:
                yield routes[spot][0] / 4, routes[spot][1]

    def _has_a_shot(self, me, balls):
        x, y = me.position
        for ball in balls:
            ball_x, _, radius = foresee(ball, max(0, y - 24 - ball.position[1]) / ARROW_SPEED)
            nearest = min(abs(ball_x - x), abs(ball.position[0] - x))
            if nearest < radius + 14 and ball.position[1] < y + 32:
                return True
        return False


class Dodger(Hunter):
    """Takes the hunter's step if it looks safe. Its nerve changes by chance."""

    def __init__(self, world, dice, bold_ticks=()):
        super().__init__(world)
        self._dice, self._bold_ticks = dice, bold_ticks

    def steer(self, me, balls):
        wanted = super().steer(me, balls)
        if me.cells[CLIMBING][me.row] or self.world.tick in self._bold_ticks:
            return wanted
        margin = self._dice.uniform(4, 20)
        room = {control: self._room(me, balls, control) for control in ("left", "right", None)}
        if room.get(wanted, room[None]) > margin:
            return wanted
        return max(room, key=lambda control: room[control] + self._dice.uniform(0, 6))

    def _room(self, me, balls, control):
        """The least gap to any ball in the next moments."""
        (x, y), way = me.position, {"left": -1, "right": 1, None: 0}[control]
        walls = [b for b in self._chart.blocks if b[1] < y + 30 and b[3] > y - 30]
        low = max([LEFT, *(b[2] for b in walls if b[2] < x)]) + 12
        high = min([RIGHT, *(b[0] for b in walls if b[0] > x)]) - 12
        gaps = [math.inf]
        balls = [ball for ball in balls if abs(ball.position[0] - x) < _SEES]
        for seconds in (0.05, 0.12, 0.2, 0.3, 0.4, 0.5, 0.6):
            there = min(max(x + way * WALKING_SPEED * seconds, low), high)
            for ball_x, ball_y, radius in (foresee(ball, seconds) for ball in balls):
                across, down = abs(ball_x - there) - 12, abs(ball_y - y - 4) - 28
                gaps.append(math.hypot(max(0, across), max(0, down)) - radius + 12 * seconds)
        return min(gaps)
