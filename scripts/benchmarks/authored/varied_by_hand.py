"""The scenes in which a component differs for each entity, by hand."""

import math
import random
from dataclasses import dataclass

import pygame
from pygame import Vector2

from ..scenes import DT, HEIGHT, WIDTH
from . import layout
from .crowds_by_hand import Plain, disc, frames_of


@dataclass(slots=True)
class Jelly:
    x: float
    y: float
    vx: float
    vy: float
    phase: float
    radius: float = 6
    color: tuple[int, int, int] = 255, 0, 0


class Jellies(Plain):
    def start(self) -> None:
        steps = [Vector2(40 * DT, 0).rotate(i * 137.5) for i in range(self.count)]
        self.jellies = [
            Jelly(*layout.scatter(i), step.x, step.y, math.radians(i * 1.37))
            for i, step in enumerate(steps)
        ]
        self.tallies = {"area": 0}

    def tick(self) -> None:
        self.now += 1
        angle, sin, area = math.radians(200 * DT * self.now), math.sin, 0.0
        for jelly in self.jellies:
            wave = sin(jelly.phase + angle)
            jelly.radius = radius = 6 + 3 * wave
            jelly.color = int(160 + 90 * wave), 80, 160
            area += radius * radius
            jelly.x += jelly.vx
            jelly.y += jelly.vy
            if not radius <= jelly.x <= WIDTH - radius:
                jelly.vx = math.copysign(jelly.vx, WIDTH / 2 - jelly.x)
            if not radius <= jelly.y <= HEIGHT - radius:
                jelly.vy = math.copysign(jelly.vy, HEIGHT / 2 - jelly.y)
        self.tallies["area"] += area

    def draw(self) -> None:
        screen, circle = self.screen, pygame.draw.circle
        screen.fill("black")
        for jelly in self.jellies:
            circle(screen, jelly.color, (jelly.x, jelly.y), jelly.radius)

    def counts(self) -> layout.Counts:
        return layout.summary([(jelly.x, jelly.y) for jelly in self.jellies]) | self.tallies


@dataclass(slots=True)
class Ember:
    x: float
    y: float
    vx: float
    vy: float
    ends_at: float


class Embers(Plain):
    def start(self) -> None:
        self.image, self.uniform = frames_of("ball", 8)[0], random.Random(0).uniform
        self.embers: list[Ember] = []

    def tick(self) -> None:
        now = self.now = self.now + 1
        uniform, pull = self.uniform, 200 * DT * DT
        self.embers = [ember for ember in self.embers if ember.ends_at > now]
        for ember in self.embers:
            ember.vy += pull
            ember.x += ember.vx
            ember.y += ember.vy
        for _ in range(self.count):
            vx, vy = Vector2(uniform(50, 200) * DT, 0).rotate(uniform(0, 360))
            self.embers.append(Ember(400, 300, vx, vy, now + uniform(30, 90)))

    def draw(self) -> None:
        self.screen.fill("black")
        image = self.image
        self.screen.fblits([(image, (ember.x - 4, ember.y - 4)) for ember in self.embers])

    def counts(self) -> layout.Counts:
        return layout.summary([(ember.x, ember.y) for ember in self.embers])


@dataclass(slots=True)
class Rock:
    x: float
    y: float
    vx: float
    vy: float
    radius: float
    rest: int
    changes_at: int
    color: str = "gray"


class Rubble(Plain):
    def start(self) -> None:
        self.rocks, self.tallies = [], {"flares": 0}
        for i in range(self.count):
            step, rest = Vector2(40 * DT, 0).rotate(i * 137.5), 60 + i % 60
            radius = 3 + i * 0.618034 % 4
            self.rocks.append(Rock(*layout.scatter(i), step.x, step.y, radius, rest, rest))

    def tick(self) -> None:
        now = self.now = self.now + 1
        for rock in self.rocks:
            if rock.changes_at == now and rock.color == "gray":
                rock.color, rock.changes_at = "orange", now + 18
                self.tallies["flares"] += 1
            elif rock.changes_at == now:
                rock.color, rock.changes_at = "gray", now + rock.rest
            rock.x += rock.vx
            rock.y += rock.vy
            radius = rock.radius
            if not radius <= rock.x <= WIDTH - radius:
                rock.vx = math.copysign(rock.vx, WIDTH / 2 - rock.x)
            if not radius <= rock.y <= HEIGHT - radius:
                rock.vy = math.copysign(rock.vy, HEIGHT / 2 - rock.y)

    def draw(self) -> None:
        screen, circle = self.screen, pygame.draw.circle
        colors = {name: pygame.Color(name) for name in ("gray", "orange")}
        screen.fill("black")
        for rock in self.rocks:
            circle(screen, colors[rock.color], (rock.x, rock.y), rock.radius)

    def counts(self) -> layout.Counts:
        return layout.summary([(rock.x, rock.y) for rock in self.rocks]) | self.tallies


@dataclass(slots=True)
class Fly:
    place: Vector2
    step: Vector2
    timer: int  # ticks to its next turn, or to a queen's next pulse
    charge: float = 0
    rate: float = 0
    alpha: float = 1
    lit: int = 0  # ticks


class Fireflies(Plain):
    def start(self) -> None:
        self.random, self.tallies = random.Random(0), {"flashes": 0, "nudges": 0}
        self.queens = [self.fly(70, 50, self.random.randint(36, 60)) for _ in range(4)]
        self.flies = [self.fly(25, 0, self.random.randint(30, 90)) for _ in range(self.count)]
        for fly in self.flies:
            fly.charge, fly.rate = self.random.random(), self.random.uniform(0.3, 0.5) * DT
        self.dim = [disc((128, 128, 0, 255 * level // 32), 2) for level in range(33)]
        self.bright, self.queen_image = disc("yellow", 4), disc("orange", 6)

    def fly(self, speed: float, margin: float, timer: int) -> Fly:
        uniform = self.random.uniform
        place = Vector2(uniform(margin, WIDTH - margin), uniform(margin, HEIGHT - margin))
        return Fly(place, Vector2(speed * DT, 0).rotate(uniform(0, 360)), timer)

    def tick(self) -> None:
        for queen in self.queens:
            self.move_queen(queen)
        randint, uniform = self.random.randint, self.random.uniform
        for fly in self.flies:
            fly.timer -= 1
            if not fly.timer:
                fly.timer = randint(30, 90)
                fly.step.rotate_ip(uniform(-60, 60))
            place = fly.place
            place += fly.step
            if not -2 <= place.x <= 802:
                place.x = (place.x + 2) % 804 - 2
            if not -2 <= place.y <= 602:
                place.y = (place.y + 2) % 604 - 2
            if fly.lit:
                fly.lit -= 1
                continue
            fly.charge += fly.rate
            fly.alpha = 0.2 + 0.5 * fly.charge
            if fly.charge >= 1:
                fly.lit, fly.charge = 24, 0
                self.tallies["flashes"] += 1

    def move_queen(self, queen: Fly) -> None:
        queen.place += queen.step
        if not 6 <= queen.place.x <= WIDTH - 6:
            queen.step.x *= -1
        if not 6 <= queen.place.y <= HEIGHT - 6:
            queen.step.y *= -1
        queen.timer -= 1
        if not queen.timer:
            queen.timer = self.random.randint(36, 60)
            for fly in self.flies:
                if not fly.lit and fly.place.distance_to(queen.place) < 200:
                    fly.charge += 0.2
                    self.tallies["nudges"] += 1

    def draw(self) -> None:
        screen, dim, bright = self.screen, self.dim, self.bright
        near, far = Vector2(2, 2), Vector2(4, 4)
        screen.fill("black")
        screen.fblits([(self.queen_image, queen.place - (6, 6)) for queen in self.queens])
        screen.fblits(
            [
                (bright, f.place - far) if f.lit else (dim[int(f.alpha * 32)], f.place - near)
                for f in self.flies
            ]
        )

    def counts(self) -> layout.Counts:
        return layout.summary([tuple(fly.place) for fly in self.flies]) | self.tallies
