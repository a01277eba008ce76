"""The crowds by hand: lists of small objects, converted pictures made once, and `fblits`."""

import math
from dataclasses import dataclass
from typing import Any

import pygame
from pygame import FRect, Vector2

from ..scenes import DT, HEIGHT, WIDTH
from . import layout


def frames_of(name: str, width: int) -> list[pygame.Surface]:
    sheet = pygame.image.load(layout.HERE / "art" / f"{name}.png").convert_alpha()
    return [
        sheet.subsurface(x, 0, width, sheet.height).copy() for x in range(0, sheet.width, width)
    ]


def disc(color: pygame.typing.ColorLike, radius: int) -> pygame.Surface:
    image = pygame.Surface((2 * radius, 2 * radius), pygame.SRCALPHA).convert_alpha()
    pygame.draw.circle(image, color, (radius, radius), radius)
    return image


def ring(size: int, tick: int) -> list[float]:
    return [7 * tick + 360 * ((i + 0.5) / size - 0.5) for i in range(size)]


@dataclass(slots=True, init=False)
class Thing:
    image: pygame.Surface
    rect: FRect
    step: Vector2
    vx: float
    vy: float
    angle: float
    pace: float
    age: int
    hp: int
    size: int
    stamina: float
    chasing: bool


class Plain:
    def __init__(self, count: int) -> None:
        self.count, self.now = count, 0
        self.tallies: layout.Counts = {}
        self.screen = pygame.display.get_surface() or pygame.display.set_mode((WIDTH, HEIGHT))
        self.things: list[Thing] = []
        self.start()

    def start(self) -> None:
        """Make what is there before the first tick."""

    def tick(self) -> None:
        raise NotImplementedError

    def add(self, image: pygame.Surface, centre: tuple[float, float], **fields: Any) -> None:
        thing = Thing()
        thing.image, thing.rect = image, image.get_frect(center=centre)
        for name, value in fields.items():
            setattr(thing, name, value)
        self.things.append(thing)

    def draw(self) -> None:
        self.screen.fill("black")
        self.screen.fblits([(thing.image, thing.rect) for thing in self.things])

    def counts(self) -> dict[str, float]:
        return layout.summary([thing.rect.center for thing in self.things]) | self.tallies


class Bunnies(Plain):
    def start(self) -> None:
        (image,) = frames_of("bunny", 26)
        for i in range(self.count):
            vx, vy = Vector2((100 + i % 200) * DT, 0).rotate(i * 137.5)
            self.add(image, layout.scatter(i), vx=vx, vy=vy)

    def tick(self) -> None:
        right, bottom = WIDTH - 26, HEIGHT - 37
        for bunny in self.things:
            rect = bunny.rect
            x, y = rect.x + bunny.vx, rect.y + bunny.vy
            if not 0 <= x <= right:
                x, bunny.vx = -x if x < 0 else 2 * right - x, -bunny.vx
            if not 0 <= y <= bottom:
                y, bunny.vy = -y if y < 0 else 2 * bottom - y, -bunny.vy
            rect.topleft = x, y


class Spinners(Plain):
    STEPS = 72  # as many angles as ecsarcade keeps for this picture

    def start(self) -> None:
        self.images = [
            [pygame.transform.rotate(frame, -360 * i / self.STEPS) for i in range(self.STEPS)]
            for frame in frames_of("bullet", 16)
        ]

    def tick(self) -> None:
        self.things = [bullet for bullet in self.things if bullet.age < 119]
        for bullet in self.things:
            bullet.age += 1
            bullet.angle += 0.75
            bullet.step.rotate_ip(0.75)
            bullet.rect.move_ip(bullet.step)
        for angle in ring(self.count // 120, self.now):
            step = Vector2(160 * DT, 0).rotate(angle)
            self.add(self.images[0][0], (400, 300), age=0, angle=angle, step=step)
        self.now += 1

    def draw(self) -> None:
        self.screen.fill("black")
        images, blits = self.images, []
        for bullet in self.things:
            image = images[bullet.age // 5 % 4][round(bullet.angle / 5) % 72]
            blits.append((image, image.get_frect(center=bullet.rect.center)))
        self.screen.fblits(blits)


class Chasers(Plain):
    def start(self) -> None:
        self.images, self.tallies = frames_of("blob", 12), {"score": 0, "hits": 0}
        for i in range(self.count):
            self.add(
                self.images[0],
                layout.scatter(i),
                chasing=True,
                hp=2,
                pace=40 + i % 80,
                stamina=1 + i % 200,
            )

    def tick(self) -> None:
        self.now += 1
        hero_x, hero_y = Vector2(200, 0).rotate(self.now) + Vector2(400, 300)
        for enemy in self.things:
            if enemy.chasing:
                x, y = enemy.rect.center
                dx, dy = hero_x - x, hero_y - y
                distance = math.hypot(dx, dy)
                scale = enemy.pace * DT / (distance or 1)
                enemy.vx, enemy.vy = dx * scale, dy * scale
                enemy.stamina -= 1
                if distance < 40:
                    enemy.hp -= 1
                    self.tallies["hits"] += 1
                    self.flee(enemy)
                elif enemy.stamina <= 0:
                    self.flee(enemy)
            else:
                enemy.age += 1
                if enemy.age == 30:
                    enemy.chasing, enemy.image = True, self.images[0]
            enemy.rect.move_ip(enemy.vx, enemy.vy)

    def flee(self, enemy: Thing) -> None:
        enemy.chasing, enemy.age, enemy.image = False, 0, self.images[1]
        enemy.vx, enemy.vy, enemy.stamina = -enemy.vx, -enemy.vy, enemy.pace * 2
        if enemy.hp <= 0:
            enemy.hp = 2
            self.tallies["score"] += 10


class Splitters(Plain):
    def start(self) -> None:
        self.images, self.tallies = frames_of("ball", 8), {"score": 0, "deaths": 0}

    def ball(self, centre: tuple[float, float], angle: float, size: int) -> Thing:
        ball = Thing()
        ball.image = self.images[size - 1]
        ball.rect = ball.image.get_frect(center=centre)
        ball.step = Vector2(500 * DT, 0).rotate(angle)
        ball.angle, ball.size, ball.age = angle, size, 0
        return ball

    def tick(self) -> None:
        kept, born = [], [self.ball((400, 300), a, 2) for a in ring(self.count, self.now)]
        for ball in self.things:
            ball.rect.move_ip(ball.step)
            ball.age += 1
            if ball.age < 15:
                kept.append(ball)
                continue
            self.tallies["score"] += 10 * ball.size
            self.tallies["deaths"] += 1
            if ball.size > 1:
                for turn in -30, 30:
                    born.append(self.ball(ball.rect.center, ball.angle + turn, ball.size - 1))
        self.things = kept + born
        self.now += 1


class Walkers(Plain):
    def start(self) -> None:
        self.solid = [
            [layout.is_solid(c, r) for c in range(layout.COLUMNS)] for r in range(layout.ROWS)
        ]
        self.scenery = pygame.Surface(
            (layout.COLUMNS * layout.TILE, layout.ROWS * layout.TILE)
        ).convert()
        (tile,), (image, _) = frames_of("tile", 16), frames_of("blob", 12)
        for r, row in enumerate(self.solid):
            self.scenery.fblits((tile, (c * 16, r * 16)) for c, solid in enumerate(row) if solid)
        for centre in layout.walker_starts(self.count):
            self.add(image, centre, vx=60, vy=0)

    def tick(self) -> None:
        self.now += 1
        solid = self.solid
        for walker in self.things:
            rect = walker.rect
            rect.x += walker.vx * DT
            column = int((rect.right - 0.01 if walker.vx > 0 else rect.left) // 16)
            if solid[int(rect.top // 16)][column] or solid[int((rect.bottom - 0.01) // 16)][column]:
                rect.x = column * 16 - 12 if walker.vx > 0 else column * 16 + 16
                walker.vx = -walker.vx
            rect.y += (walker.vy + 450 * DT) * DT
            walker.vy += 900 * DT
            row = int(rect.bottom // 16)
            if solid[row][int(rect.left // 16)] or solid[row][int((rect.right - 0.01) // 16)]:
                rect.bottom, walker.vy = row * 16, 0

    def draw(self) -> None:
        view = FRect(min(2 * self.now, 2400), 100, WIDTH, HEIGHT)
        x, y = -view.x, -view.y
        self.screen.blit(self.scenery, (x, y))
        self.screen.fblits(
            [(w.image, w.rect.move(x, y)) for w in self.things if view.colliderect(w.rect)]
        )
