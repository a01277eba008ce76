"""The scenes in which a component differs for each entity, by hand."""

import math
import random
from dataclasses import dataclass

import pygame
from pygame import Vector2

from ..scenes import DT, HEIGHT, WIDTH
from . import layout
from .crowds_by_hand import Plain, frames_of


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
