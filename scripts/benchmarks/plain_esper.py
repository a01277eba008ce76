"""Both scenes with esper, pymunk and pygame used directly: one object per component."""

import random
from dataclasses import dataclass

import esper
import pygame
import pymunk

from . import scenes as s


@dataclass(slots=True)
class Box:
    rect: pygame.FRect


@dataclass(slots=True)
class Velocity:
    x: float
    y: float


@dataclass(slots=True)
class Lifetime:
    ticks: int


@dataclass(slots=True)
class Look:
    image: pygame.Surface


class Drawn:
    def __init__(self) -> None:
        self.screen = pygame.display.set_mode((s.WIDTH, s.HEIGHT))
        self.disc = pygame.Surface((2 * s.RADIUS,) * 2, pygame.SRCALPHA)
        pygame.draw.circle(self.disc, "white", (s.RADIUS,) * 2, s.RADIUS)

    def add_scenery(self, centre: tuple[float, float], size: tuple[int, int]) -> pygame.FRect:
        image = pygame.Surface(size)
        image.fill("red")
        rect = image.get_frect(center=centre)
        esper.create_entity(Box(rect), Look(image))
        return rect

    def draw(self) -> None:
        self.screen.fill("black")
        self.screen.fblits(
            [(look.image, box.rect) for _, (box, look) in esper.get_components(Box, Look)]
        )


class Bullets(Drawn):
    def __init__(self, count: int) -> None:
        super().__init__()
        self.count, self.now, self.score = count, 0, 0
        self.square = pygame.Surface((2 * s.RADIUS,) * 2)
        self.square.fill("white")
        self.targets = [self.add_scenery(c, (s.TARGET_SIZE,) * 2) for c in s.TARGETS]

    def tick(self) -> None:
        for vx, vy in s.volley(self.count, self.now):
            box = Box(self.square.get_frect(center=(400, 300)))
            esper.create_entity(box, Velocity(vx, vy), Lifetime(s.BULLET_TICKS), Look(self.square))
        moving = esper.get_components(Box, Velocity)
        for _, (box, velocity) in moving:
            box.rect.move_ip(velocity.x * s.DT, velocity.y * s.DT)
        for entity, (box, _) in moving:
            if box.rect.collidelist(self.targets) >= 0:
                self.score += 1
                esper.delete_entity(entity)
        for entity, lifetime in esper.get_component(Lifetime):
            lifetime.ticks -= 1
            if not lifetime.ticks:
                esper.delete_entity(entity)
        esper.clear_dead_entities()
        self.now += 1

    def live(self) -> int:
        return len(esper.get_component(Lifetime))


class Bounce(Drawn):
    def __init__(self, count: int) -> None:
        super().__init__()
        self.space = pymunk.Space()
        self.space.gravity = (0, s.GRAVITY)
        self.space.use_spatial_hash(4 * s.RADIUS, 10 * count)
        w, h = s.WIDTH, s.HEIGHT
        solids: list[tuple[float, float, float, float]] = [
            (-50, -50, 0, h + 50),
            (w, -50, w + 50, h + 50),
            (0, -50, w, 0),
            (0, h, w, h + 50),
        ]
        for centre in s.BLOCKS:
            rect = self.add_scenery(centre, s.BLOCK_SIZE)
            solids.append((rect.left, rect.top, rect.right, rect.bottom))
        for bounds in solids:
            shape: pymunk.Shape = pymunk.Poly.create_box_bb(
                self.space.static_body, pymunk.BB(*bounds)
            )
            shape.elasticity = 1
            self.space.add(shape)
        rng = random.Random(0)
        for _ in range(count):
            body = pymunk.Body(1, float("inf"))
            body.position = rng.uniform(10, 790), rng.uniform(10, 270)
            body.velocity = rng.uniform(-150, 150), 0
            shape = pymunk.Circle(body, s.RADIUS)
            shape.elasticity = 1
            shape.filter = pymunk.ShapeFilter(group=1)
            self.space.add(body, shape)
            esper.create_entity(body, Box(self.disc.get_frect()), Look(self.disc))

    def tick(self) -> None:
        self.space.step(s.DT)
        for _, (body, box) in esper.get_components(pymunk.Body, Box):
            box.rect.center = body.position

    def live(self) -> int:
        return len(self.space.bodies)


if __name__ == "__main__":
    s.measure({"bullets": Bullets, "bounce": Bounce})
