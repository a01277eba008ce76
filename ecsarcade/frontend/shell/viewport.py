"""Fits a picture into the window, with bars where their shapes differ."""

from dataclasses import dataclass

import pygame

from ecsarcade.schema.types import Point

Size = tuple[int, int]


@dataclass(frozen=True)
class Viewport:
    size: Size  # of the picture
    rect: pygame.Rect  # where it is in the window

    @classmethod
    def fit(cls, size: Size, area: pygame.Rect, *, whole: bool = False) -> "Viewport":
        """As large as fits in the middle of `area`. With `whole`, it prefers a whole scale."""
        scale = min(area.width / size[0], area.height / size[1])
        if whole and scale >= 1:
            scale = crisp(scale)
        rect = pygame.Rect(0, 0, max(1, round(size[0] * scale)), max(1, round(size[1] * scale)))
        rect.center = area.center
        return cls(size, rect.clamp(area))

    @property
    def scale(self) -> float:
        return self.rect.width / self.size[0]

    def to_picture(self, point: Point) -> Point:
        """A point in a bar counts as the picture's nearest edge."""
        x = (point[0] - self.rect.x) * self.size[0] / self.rect.width
        y = (point[1] - self.rect.y) * self.size[1] / self.rect.height
        return min(max(x, 0), self.size[0]), min(max(y, 0), self.size[1])

    def to_window(self, point: Point) -> Point:
        return self.rect.x + point[0] * self.scale, self.rect.y + point[1] * self.scale


def crisp(scale: float) -> float:
    """The whole scale below, or 1.5, since the step from 1 to 2 is so large."""
    return 1.5 if 1.5 <= scale < 2 else int(scale)


def darken(surface: pygame.Surface, amount: float) -> None:
    """A blit, since SDL does that many times faster than a blending fill."""
    veil = pygame.Surface(surface.get_size(), 0, surface)
    veil.fill("black")
    veil.set_alpha(round(255 * amount))
    surface.blit(veil, (0, 0))
