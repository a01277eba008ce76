"""The scenes that are shaped more like games, by hand."""

import math
import random
from collections import Counter
from dataclasses import dataclass, field

import pygame
from pygame import FRect, Vector2

from ..scenes import DT, HEIGHT, WIDTH
from . import layout
from .crowds_by_hand import Plain, frames_of


@dataclass(slots=True)
class Mover:
    image: pygame.Surface
    rect: FRect
    vx: float
    vy: float
    hp: int = 3
    touched: list[int] = field(default_factory=list)

    def bounce(self) -> int:
        """Move within the screen. Returns how many edges it met."""
        rect, edges = self.rect, 0
        x, y = rect.x + self.vx, rect.y + self.vy
        right, bottom = WIDTH - rect.w, HEIGHT - rect.h
        if not 0 <= x <= right:
            x, self.vx, edges = -x if x < 0 else 2 * right - x, -self.vx, 1
        if not 0 <= y <= bottom:
            y, self.vy, edges = -y if y < 0 else 2 * bottom - y, -self.vy, edges + 1
        rect.topleft = x, y
        return edges


def movers(image: pygame.Surface, speeds: dict[int, float]) -> list[Mover]:
    steps = {i: Vector2(speed * DT, 0).rotate(i * 137.5) for i, speed in speeds.items()}
    return [Mover(image, image.get_frect(center=layout.scatter(i)), *v) for i, v in steps.items()]


class Skirmish(Plain):
    def start(self) -> None:
        every = range(2 * self.count)
        self.ships = movers(frames_of("blob", 12)[0], {i: 150 + i for i in every[::2]})
        self.rocks = movers(frames_of("bunny", 26)[0], {i: 60 + i for i in every[1::4]})
        self.coins = movers(frames_of("ball", 8)[0], dict.fromkeys(every[3::4], 0))
        self.rock_rects = [rock.rect for rock in self.rocks]
        self.coin_rects = [coin.rect for coin in self.coins]
        self.tallies = {"score": 0, "hits": 0, "wrecks": 0, "bumps": 0}

    def tick(self) -> None:
        tallies = self.tallies
        for rock in self.rocks:
            rock.bounce()
        for ship in self.ships:
            tallies["bumps"] += ship.bounce()
            for index in ship.rect.collidelistall(self.coin_rects):
                coin = self.coin_rects[index]
                coin.centerx = 20 + (coin.centerx + 211) % 760
                tallies["score"] += 1
            touched = ship.rect.collidelistall(self.rock_rects)
            for index in touched:
                if index not in ship.touched:
                    ship.hp -= 1
                    tallies["hits"] += 1
                    if ship.hp <= 0:
                        ship.hp = 3
                        tallies["wrecks"] += 1
            ship.touched = touched

    def draw(self) -> None:
        self.screen.fill("black")
        self.screen.fblits([(m.image, m.rect) for m in self.ships + self.rocks + self.coins])

    def counts(self) -> layout.Counts:
        return layout.summary([ship.rect.center for ship in self.ships]) | self.tallies


@dataclass(slots=True)
class Spark:
    x: float
    y: float
    vx: float
    vy: float
    fade: float
    alpha: float = 1


class Fountain(Plain):
    def start(self) -> None:
        self.images = [frames_of("ball", 8)[0] for _ in range(33)]
        for level, image in enumerate(self.images):
            image.fill((255, 255, 255, 255 * level // 32), special_flags=pygame.BLEND_RGBA_MULT)
        self.sparks: list[Spark] = []
        self.uniform, self.tallies = random.Random(0).uniform, {"deaths": 0}

    def tick(self) -> None:
        kept, uniform, pull = [], self.uniform, 300 * DT * DT
        for spark in self.sparks:
            spark.alpha -= spark.fade
            if spark.alpha > 0:
                spark.vy += pull
                spark.x += spark.vx
                spark.y += spark.vy
                kept.append(spark)
        self.tallies["deaths"] += len(self.sparks) - len(kept)
        for _ in range(self.count):
            vx, vy = Vector2(uniform(250, 450) * DT, 0).rotate(uniform(-115, -65))
            kept.append(Spark(400, 550, vx, vy, uniform(0.008, 0.014)))
        self.sparks = kept

    def draw(self) -> None:
        self.screen.fill("black")
        images = self.images
        self.screen.fblits([(images[int(s.alpha * 32)], (s.x - 4, s.y - 4)) for s in self.sparks])

    def counts(self) -> layout.Counts:
        return layout.summary([(spark.x, spark.y) for spark in self.sparks]) | self.tallies


@dataclass(slots=True)
class Alien:
    rect: FRect
    reload: int  # ticks
    fires_at: int


class Formation(Plain):
    def start(self) -> None:
        self.images, self.shot_image = frames_of("blob", 12), frames_of("ball", 8)[0]
        self.aliens: list[Alien] = []
        for i in range(self.count):
            rect = self.images[0].get_frect(center=(110 + i % 30 * 20, 40 + i // 30 * 22))
            self.aliens.append(Alien(rect, 60 + i * 7 % 120, 60 + i * 7 % 120))
        self.shots: list[FRect] = []
        self.stride, self.frame, self.is_turning = 8, 0, False
        self.tallies = {"turns": 0, "shots": 0}

    def tick(self) -> None:
        now = self.now = self.now + 1
        if now % 6 == 0:
            self.march()
        for shot in self.shots:
            shot.y += 4
        self.shots = [shot for shot in self.shots if shot.y < HEIGHT]
        for alien in self.aliens:
            if alien.fires_at == now:
                alien.fires_at += alien.reload
                self.shots.append(self.shot_image.get_frect(center=alien.rect.center))
                self.tallies["shots"] += 1

    def march(self) -> None:
        drop = 0
        if self.is_turning:
            self.is_turning, self.stride, drop = False, -self.stride, 4
            self.tallies["turns"] += 1
        self.frame = 1 - self.frame
        for alien in self.aliens:
            alien.rect.move_ip(self.stride, drop)
            if not 30 <= alien.rect.centerx <= 770:
                self.is_turning = True

    def draw(self) -> None:
        self.screen.fill("black")
        image, shot_image = self.images[self.frame], self.shot_image
        self.screen.fblits([(image, alien.rect) for alien in self.aliens])
        self.screen.fblits([(shot_image, shot) for shot in self.shots])

    def counts(self) -> layout.Counts:
        rects = [alien.rect for alien in self.aliens] + self.shots
        return layout.summary([rect.center for rect in rects]) | self.tallies


@dataclass(slots=True)
class Forager:
    place: Vector2
    step: Vector2
    wanders_until: float = 0


class Foragers(Plain):
    def start(self) -> None:
        self.image, self.random = frames_of("blob", 12)[0], random.Random(0)
        self.food = movers(frames_of("ball", 8)[0], dict.fromkeys(range(40), 20))
        self.foragers = [
            Forager(Vector2(20 + i * 53.171 % 760, 20 + i * 29.933 % 560), Vector2())
            for i in range(self.count)
        ]
        self.tallies = {"meals": 0, "strolls": 0}

    def tick(self) -> None:
        now = self.now = self.now + 1
        meals, chance = [Vector2(food.rect.center) for food in self.food], self.random.random
        for forager in self.foragers:
            place = forager.place
            if now > forager.wanders_until:
                way = min(meals, key=place.distance_squared_to) - place
                distance = way.length()
                if distance < 10:
                    self.tallies["meals"] += 1
                    self.wander(forager)
                elif chance() < 0.01:
                    self.wander(forager)
                else:
                    forager.step = way * (80 * DT / distance)
            place += forager.step
        for food in self.food:
            food.bounce()

    def wander(self, forager: Forager) -> None:
        forager.step = Vector2(60 * DT, 0).rotate(self.random.uniform(0, 360))
        forager.wanders_until = self.now + self.random.uniform(30, 90)
        self.tallies["strolls"] += 1

    def draw(self) -> None:
        self.screen.fill("black")
        image, corner = self.image, Vector2(6, 8)
        self.screen.fblits([(food.image, food.rect) for food in self.food])
        self.screen.fblits([(image, forager.place - corner) for forager in self.foragers])

    def counts(self) -> layout.Counts:
        return layout.summary([tuple(forager.place) for forager in self.foragers]) | self.tallies


class Sensors(Plain):
    def start(self) -> None:
        self.images, (bush,) = frames_of("blob", 12), frames_of("bunny", 26)
        coin = frames_of("ball", 8)[0]
        self.scouts = movers(self.images[0], dict.fromkeys(range(self.count), 60))
        centres = [(20 + i * 53.171 % 760, 20 + i * 129.933 % 560) for i in range(30)]
        self.bushes = [bush.get_frect(center=centre) for centre in centres]
        self.coins = Counter[tuple[float, float]]((i * 7 % 50, i * 11 % 37) for i in range(200))
        self.scenery = [(bush, rect.topleft) for rect in self.bushes]
        self.scenery += [(coin, (x * 16 + 4, y * 16 + 4)) for x, y in self.coins.elements()]
        self.tallies = {"wading": 0, "glints": 0}

    def tick(self) -> None:
        bushes, coins_on, images = self.bushes, self.coins.get, self.images
        wading = glints = 0
        for scout in self.scouts:
            x, y = scout.rect.center
            touched = len(scout.rect.collidelistall(bushes))
            wading += touched
            glints += coins_on((x // 16, y // 16), 0)
            scout.image = images[touched > 0]
            scout.bounce()
        self.tallies["wading"] += wading
        self.tallies["glints"] += glints

    def draw(self) -> None:
        self.screen.fill("black")
        self.screen.fblits(self.scenery)
        self.screen.fblits([(scout.image, scout.rect) for scout in self.scouts])

    def counts(self) -> layout.Counts:
        return layout.summary([scout.rect.center for scout in self.scouts]) | self.tallies


@dataclass(slots=True)
class Glider:
    rect: FRect
    rest: int  # ticks
    start: Vector2 = field(default_factory=Vector2)
    goal: Vector2 = field(default_factory=Vector2)
    began: float = -math.inf


class Gliders(Plain):
    TRIP = 54  # ticks

    def start(self) -> None:
        self.image, self.tallies = frames_of("blob", 12)[0], {"trips": 0}
        self.gliders = [
            Glider(self.image.get_frect(center=layout.scatter(i)), 60 + i % 60)
            for i in range(self.count)
        ]

    def tick(self) -> None:
        now = self.now = self.now + 1
        for glider in self.gliders:
            if (t := (now - glider.began) / self.TRIP) <= 1:
                glider.rect.center = glider.start.lerp(glider.goal, t * t * (3 - 2 * t))
            elif now % glider.rest == 0:
                x, y = glider.start = Vector2(glider.rect.center)
                glider.goal, glider.began = Vector2(20 + (x + 211) % 760, 20 + (y + 97) % 560), now
                self.tallies["trips"] += 1

    def draw(self) -> None:
        self.screen.fill("black")
        image = self.image
        self.screen.fblits([(image, glider.rect) for glider in self.gliders])

    def counts(self) -> layout.Counts:
        return layout.summary([glider.rect.center for glider in self.gliders]) | self.tallies
