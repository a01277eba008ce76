"""The scenes in which entities look around them, by hand."""

import random
from dataclasses import dataclass

import pygame
from pygame import FRect, Vector2

from ..scenes import DT, HEIGHT, WIDTH
from . import layout
from .crowds_by_hand import Plain, frames_of


@dataclass(slots=True)
class Bird:
    place: Vector2
    velocity: Vector2


class Flock(Plain):
    """pygame's own search through rectangles narrows the neighbours down."""

    def start(self) -> None:
        self.image, self.tallies = frames_of("ball", 8)[0], {"lonely": 0}
        self.birds = [
            Bird(Vector2(layout.scatter(i)), Vector2(60, 0).rotate(i * 137.5))
            for i in range(self.count)
        ]

    def tick(self) -> None:
        places = [bird.place for bird in self.birds]
        rects = [FRect(place, (40, 40)) for place in places]
        for bird, rect in zip(self.birds, rects, strict=True):
            place, total, count = bird.place, Vector2(), 0
            for index in rect.collidelistall(rects):
                if (other := places[index]) is not place and place.distance_to(other) < 40:
                    total += other
                    count += 1
            if count:
                bird.velocity += (total / count - place) / 100
            else:
                self.tallies["lonely"] += 1
        for bird in self.birds:
            place, velocity = bird.place, bird.velocity
            place += velocity * DT
            if not 0 <= place.x <= WIDTH:
                place.x, velocity.x = -place.x % WIDTH, -velocity.x
            if not 0 <= place.y <= HEIGHT:
                place.y, velocity.y = -place.y % HEIGHT, -velocity.y

    def draw(self) -> None:
        self.screen.fill("black")
        image, corner = self.image, Vector2(4, 4)
        self.screen.fblits([(image, bird.place - corner) for bird in self.birds])

    def counts(self) -> layout.Counts:
        return layout.summary([tuple(bird.place) for bird in self.birds]) | self.tallies


@dataclass(slots=True)
class Sentry:
    place: tuple[float, float]
    sees: bool = False


class Sentries(Plain):
    def start(self) -> None:
        self.images, self.tallies = frames_of("blob", 12), {"sightings": 0}
        (self.hero_image,), self.hero = frames_of("bunny", 26), Vector2()
        self.walls = [FRect(i * 153 % 760, i * 129 % 560, 40, 40) for i in range(20)]
        self.sentries = [Sentry(layout.scatter(i)) for i in range(self.count)]

    def tick(self) -> None:
        self.now += 1
        walls, sightings = self.walls, 0
        x, y = hero = self.hero = Vector2(200, 0).rotate(self.now) + Vector2(400, 300)
        for sentry in self.sentries:
            place = sentry.place
            span = FRect(x, y, place[0] - x, place[1] - y)
            for index in span.collidelistall(walls):
                if walls[index].clipline(place, hero):
                    sentry.sees = False
                    break
            else:
                sentry.sees = True
                sightings += 1
        self.tallies["sightings"] += sightings

    def draw(self) -> None:
        screen, images = self.screen, self.images
        screen.fill("black")
        screen.blit(self.hero_image, self.hero_image.get_frect(center=self.hero))
        for wall in self.walls:
            pygame.draw.rect(screen, "gray", wall)
        screen.fblits([(images[s.sees], (s.place[0] - 6, s.place[1] - 8)) for s in self.sentries])

    def counts(self) -> layout.Counts:
        return layout.summary([sentry.place for sentry in self.sentries]) | self.tallies


@dataclass(slots=True)
class Mouse:
    column: int
    row: int
    way: tuple[int, int] = (1, 0)
    came: tuple[int, int] = (0, 0)
    wait: int = 6


class Maze(Plain):
    WAYS = (1, 0), (0, 1), (-1, 0), (0, -1)

    def start(self) -> None:
        self.image, self.post_image = frames_of("blob", 12)[0], frames_of("ball", 8)[0]
        self.posts = [(i % 25 * 2 + 1, i // 25 * 2 + 1) for i in range(25 * 18)]
        self.open = {(column, row) for column in range(50) for row in range(37)} - {*self.posts}
        self.mice = [Mouse(i * 13 % 49, i * 7 % 19 * 2) for i in range(self.count)]
        self.tallies, self.dice = {"steps": 0}, random.Random(0)

    def tick(self) -> None:
        cells, choice, steps = self.open, self.dice.choice, 0
        for mouse in self.mice:
            mouse.wait -= 1
            if not mouse.wait:
                mouse.wait, mouse.came = 6, mouse.way
                x = mouse.column = mouse.column + mouse.way[0]
                y = mouse.row = mouse.row + mouse.way[1]
                mouse.way = choice([way for way in self.WAYS if (x + way[0], y + way[1]) in cells])
                steps += 1
        self.tallies["steps"] += steps

    def draw(self) -> None:
        self.screen.fill("black")
        image, post_image, blits = self.image, self.post_image, []
        self.screen.fblits([(post_image, (x * 16 + 4, y * 16 + 4)) for x, y in self.posts])
        for mouse in self.mice:
            back, (dx, dy) = mouse.wait * 16 / 6, mouse.came
            blits.append((image, (mouse.column * 16 + 2 - dx * back, mouse.row * 16 - dy * back)))
        self.screen.fblits(blits)

    def counts(self) -> layout.Counts:
        places = [(mouse.column * 16 + 8, mouse.row * 16 + 8) for mouse in self.mice]
        return layout.summary(places) | self.tallies
