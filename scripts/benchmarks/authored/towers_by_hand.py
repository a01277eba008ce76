"""Creeps on two roads, and towers with arrows, splash and frost, by hand."""

import math
from dataclasses import dataclass

import pygame
from pygame import Vector2

from ..scenes import DT
from . import layout
from .crowds_by_hand import Plain, disc

_PLAN = [
    "....tcf.....tcf.....",
    ".....t.......t......",
    "..t.......t.......t.",
    ".tft.....tct.....tft",
    ".tct.....tft.....tct",
] * 2
_RELOADS = {"t": 18, "c": 60, "f": 30}  # ticks
_COLORS = {"t": "gray", "c": "black", "f": "cyan"}


def _road(y: float) -> list[Vector2]:
    """A point for each pixel of the way."""
    table, here = [], Vector2(0, y)
    for x in range(0, 801, 2):
        point = Vector2(x, y + 60 * math.sin(x * math.pi / 160))
        while here.distance_to(point) >= 1:
            table.append(here)
            here = here.move_towards(point, 1)
    return table


@dataclass(slots=True)
class Creep:
    image: pygame.Surface
    path: list[Vector2]
    place: Vector2
    hp: int
    pace: float
    bounty: int
    gone: float = 0
    cold_until: float = 0
    is_alive: bool = True


@dataclass(slots=True)
class Tower:
    kind: str
    place: Vector2
    angle: float = 0


@dataclass(slots=True)
class Shot:
    kind: str
    place: Vector2
    target: Creep


class Towers(Plain):
    def start(self) -> None:
        self.tallies = {"fired": 0, "hits": 0, "kills": 0, "gold": 0}
        self.road, self.lane = _road(150), _road(450)
        self.lime, self.olive, self.dot = disc("lime", 6), disc("olive", 6), disc("white", 2)
        self.creeps: list[Creep] = []
        self.shots: list[Shot] = []
        self.towers = [
            Tower(mark, Vector2(column * 40 + 20, row * 60 + 30))
            for row, marks in enumerate(_PLAN)
            for column, mark in enumerate(marks)
            if mark != "."
        ]
        self.turned: dict[tuple[str, int], pygame.Surface] = {}

    def tick(self) -> None:
        now = self.now = self.now + 1
        self.creeps.append(Creep(self.lime, self.road, self.road[0], 6, 200, 1))
        if now % 3 == 0:
            self.creeps.append(Creep(self.olive, self.lane, self.lane[0], 12, 220, 3))
        for tower in self.towers:
            if now % _RELOADS[tower.kind] == 0:
                self.fire(tower)
        flying = []
        for shot in self.shots:
            if not shot.target.is_alive:
                continue
            if shot.place.distance_to(shot.target.place) < 10:
                self.strike(shot)
            else:
                shot.place.move_towards_ip(shot.target.place, 360 * DT)
                flying.append(shot)
        self.shots = flying
        for creep in self.creeps:
            creep.gone += creep.pace * DT * (0.7 if creep.cold_until > now else 1)
            if creep.gone < len(creep.path):
                creep.place = creep.path[int(creep.gone)]
            else:
                creep.is_alive = False
        self.creeps = [creep for creep in self.creeps if creep.is_alive]

    def fire(self, tower: Tower) -> None:
        place = tower.place
        target = min(self.creeps, key=lambda creep: place.distance_squared_to(creep.place))
        if place.distance_to(target.place) < 110:
            tower.angle = (target.place - place).as_polar()[1]
            self.shots.append(Shot(tower.kind, Vector2(place), target))
            self.tallies["fired"] += 1

    def strike(self, shot: Shot) -> None:
        if shot.kind == "t":
            self.hurt(shot.target, 2)
        elif shot.kind == "f":
            shot.target.cold_until = self.now + 30
            self.hurt(shot.target, 1)
        else:
            for creep in self.creeps:
                if creep.is_alive and shot.place.distance_to(creep.place) < 30:
                    self.hurt(creep, 1)

    def hurt(self, creep: Creep, damage: int) -> None:
        creep.hp -= damage
        self.tallies["hits"] += 1
        if creep.hp <= 0:
            creep.is_alive = False
            self.tallies["gold"] += creep.bounty
            self.tallies["kills"] += 1

    def image_of(self, tower: Tower) -> pygame.Surface:
        if (key := (tower.kind, round(tower.angle) % 90)) not in self.turned:
            square = pygame.Surface((18, 18), pygame.SRCALPHA)
            square.fill(_COLORS[tower.kind])
            self.turned[key] = pygame.transform.rotate(square, -key[1])
        return self.turned[key]

    def draw(self) -> None:
        screen, corner, small_corner = self.screen, Vector2(6, 6), Vector2(2, 2)
        screen.fill("black")
        images = zip(map(self.image_of, self.towers), self.towers, strict=True)
        screen.fblits([(image, image.get_frect(center=tower.place)) for image, tower in images])
        screen.fblits([(creep.image, creep.place - corner) for creep in self.creeps])
        screen.fblits([(self.dot, shot.place - small_corner) for shot in self.shots])

    def counts(self) -> layout.Counts:
        return layout.summary([tuple(creep.place) for creep in self.creeps]) | self.tallies
