"""The bullets scene with pygame's sprite groups and its fastest rectangle test."""

from typing import Any

import pygame

from . import scenes as s


class Bullet(pygame.sprite.Sprite):
    rect: pygame.FRect

    def __init__(self, image: pygame.Surface, vx: float, vy: float) -> None:
        super().__init__()
        self.image = image
        self.rect = image.get_frect(center=(400, 300))
        self.step = (vx * s.DT, vy * s.DT)
        self.ticks_left = s.BULLET_TICKS

    def update(self) -> None:
        self.rect.move_ip(self.step)
        self.ticks_left -= 1
        if not self.ticks_left:
            self.kill()


class Bullets:
    def __init__(self, count: int) -> None:
        self.count, self.now, self.score = count, 0, 0
        self.screen = pygame.display.set_mode((s.WIDTH, s.HEIGHT))
        self.image = pygame.Surface((2 * s.RADIUS,) * 2)
        self.image.fill("white")
        self.bullets: pygame.sprite.Group[Any] = pygame.sprite.Group()
        self.targets: pygame.sprite.Group[Any] = pygame.sprite.Group()
        for centre in s.TARGETS:
            target = pygame.sprite.Sprite(self.targets)
            target.image = pygame.Surface((s.TARGET_SIZE,) * 2)
            target.image.fill("red")
            target.rect = target.image.get_frect(center=centre)

    def tick(self) -> None:
        self.bullets.add(Bullet(self.image, *v) for v in s.volley(self.count, self.now))
        self.bullets.update()
        bullets = self.bullets.sprites()
        rects = [bullet.rect for bullet in bullets]
        for target in self.targets:
            for index in target.rect.collidelistall(rects):
                self.score += 1
                bullets[index].kill()
        self.now += 1

    def draw(self) -> None:
        self.screen.fill("black")
        self.targets.draw(self.screen)
        self.bullets.draw(self.screen)

    def live(self) -> int:
        return len(self.bullets)


if __name__ == "__main__":
    s.measure({"bullets": Bullets})
