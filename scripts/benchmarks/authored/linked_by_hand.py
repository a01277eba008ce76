"""The scenes in which entities act on others, by hand."""

import math
from dataclasses import dataclass

from pygame import FRect, Vector2

from ..scenes import DT, HEIGHT, WIDTH
from . import layout
from .crowds_by_hand import Plain, frames_of


@dataclass(slots=True, eq=False)
class Soldier:
    id: int
    side: int
    place: Vector2
    foe: "Soldier | None" = None
    hp: int = 5
    rest: int = 0


class Armies(Plain):
    def start(self) -> None:
        self.images, self.tallies = frames_of("blob", 12), {"falls": 0}
        self.soldiers = [
            Soldier(1 + side * self.count + i, side, Vector2(20 + i * x % 760, 20 + i * y % 560))
            for side, (x, y) in enumerate([(53.171, 29.933), (71.371, 129.933)])
            for i in range(self.count)
        ]
        self.last_id = 2 * self.count

    def tick(self) -> None:
        sides = [[each for each in self.soldiers if each.side == side] for side in (1, 0)]
        places, moves = [[each.place for each in side] for side in sides], []
        for soldier in self.soldiers:
            place, foe = soldier.place, soldier.foe
            if foe is None or not foe.id:
                distances = list(map(place.distance_squared_to, places[soldier.side]))
                foe = soldier.foe = sides[soldier.side][distances.index(min(distances))]
            soldier.rest -= 1
            if place.distance_to(foe.place) > 15:
                moves.append((soldier, place.move_towards(foe.place, 50 * DT)))
            elif soldier.rest <= 0:
                soldier.rest = 30
                foe.hp -= 1
        for soldier, place in moves:
            soldier.place = place
        for fallen in [each for each in self.soldiers if each.hp <= 0]:
            self.last_id += 1
            self.tallies["falls"] += 1
            self.soldiers.remove(fallen)
            place, fallen.id = Vector2(layout.scatter(fallen.id)), 0
            self.soldiers.append(Soldier(self.last_id, fallen.side, place))

    def draw(self) -> None:
        self.screen.fill("black")
        images, corner = self.images, Vector2(6, 8)
        self.screen.fblits([(images[each.side], each.place - corner) for each in self.soldiers])

    def counts(self) -> layout.Counts:
        return layout.summary([tuple(each.place) for each in self.soldiers]) | self.tallies


@dataclass(slots=True)
class Leaf:
    x: float
    y: float
    mass: float
    vx: float = 0


class Leaves(Plain):
    def start(self) -> None:
        self.image, self.tallies = frames_of("ball", 8)[0], {"high": 0}
        self.leaves = [Leaf(*layout.scatter(i), 1 + i % 5) for i in range(self.count)]

    def tick(self) -> None:
        self.now += 1
        wind, fall, high = 10 * DT * math.sin(math.radians(self.now * DT * 40)), 20 * DT, 0
        for leaf in self.leaves:
            high += leaf.y < 300
            leaf.vx = leaf.vx * 0.98 + wind / leaf.mass
            leaf.x = (leaf.x + leaf.vx + 4) % (WIDTH + 8) - 4
            leaf.y = (leaf.y + leaf.mass * fall + 4) % (HEIGHT + 8) - 4
        self.tallies["high"] += high

    def draw(self) -> None:
        self.screen.fill("black")
        image = self.image
        self.screen.fblits([(image, (leaf.x - 4, leaf.y - 4)) for leaf in self.leaves])

    def counts(self) -> layout.Counts:
        return layout.summary([(leaf.x, leaf.y) for leaf in self.leaves]) | self.tallies


@dataclass(slots=True)
class Turret:
    x: float
    y: float
    reload: int
    aim: float = 0


class Turrets(Plain):
    def start(self) -> None:
        self.image, self.shot_image = frames_of("blob", 12)[0], frames_of("ball", 8)[0]
        (self.hero_image,), self.tallies = frames_of("bunny", 26), {"hits": 0}
        self.hero, self.field = self.hero_image.get_frect(), FRect(0, 0, WIDTH, HEIGHT)
        self.turrets = [Turret(*layout.scatter(i), i % 40) for i in range(self.count)]
        self.shots: list[tuple[FRect, Vector2]] = []

    def tick(self) -> None:
        self.now += 1
        hero, field, kept = self.hero, self.field, []
        x, y = hero.center = Vector2(200, 0).rotate(self.now) + Vector2(400, 300)
        for shot in self.shots:
            rect, step = shot
            rect.move_ip(step)
            if hero.colliderect(rect):
                self.tallies["hits"] += 1
            elif field.colliderect(rect):
                kept.append(shot)
        for turret in self.turrets:
            turret.aim = math.atan2(y - turret.y, x - turret.x)
            turret.reload -= 1
            if turret.reload <= 0:
                turret.reload, step = 40, Vector2(200 * DT, 0).rotate_rad(turret.aim)
                kept.append((FRect(turret.x - 4, turret.y - 4, 8, 8), step))
        self.shots = kept

    def draw(self) -> None:
        self.screen.fill("black")
        image, shot_image = self.image, self.shot_image
        self.screen.blit(self.hero_image, self.hero)
        self.screen.fblits([(image, (turret.x - 6, turret.y - 8)) for turret in self.turrets])
        self.screen.fblits([(shot_image, rect) for rect, _ in self.shots])

    def counts(self) -> layout.Counts:
        return layout.summary([rect.center for rect, _ in self.shots]) | self.tallies


@dataclass(slots=True)
class Wolf:
    x: float
    y: float
    breath: int
    howls_at: int
    tracks: list[tuple[float, float]]


class Wolves(Plain):
    def start(self) -> None:
        self.image, (self.rabbit,) = frames_of("blob", 12)[0], frames_of("bunny", 26)
        breaths = [60 + i % 60 for i in range(self.count)]
        self.wolves = [Wolf(*layout.scatter(i), n, n, []) for i, n in enumerate(breaths)]
        self.tallies = {"howls": 0}

    def tick(self) -> None:
        now = self.now = self.now + 1
        prey_x, prey_y = self.prey = Vector2(100, 0).rotate(60 * DT * now) + Vector2(400, 300)
        (cos, sin), hypot = Vector2(60 * DT, 0).rotate(80), math.hypot
        for wolf in self.wolves:
            if wolf.howls_at == now:
                wolf.howls_at += wolf.breath
                wolf.tracks = [*wolf.tracks[-3:], (wolf.x, wolf.y)]
                self.tallies["howls"] += 1
            dx, dy = prey_x - wolf.x, prey_y - wolf.y
            distance = hypot(dx, dy) or 1.0
            wolf.x += (dx * cos - dy * sin) / distance
            wolf.y += (dx * sin + dy * cos) / distance

    def draw(self) -> None:
        self.screen.fill("black")
        self.screen.blit(self.rabbit, self.prey - Vector2(13, 18))
        image = self.image
        self.screen.fblits([(image, (wolf.x - 6, wolf.y - 8)) for wolf in self.wolves])

    def counts(self) -> layout.Counts:
        return layout.summary([(wolf.x, wolf.y) for wolf in self.wolves]) | self.tallies
