"""The bullets scene with Python Arcade's sprite lists. Needs its own venv and a display.

Without a GPU only its tick time is a fair figure.
"""

import arcade  # type: ignore[import-not-found, unused-ignore]

from . import scenes as s


class Bullets:
    def __init__(self, count: int) -> None:
        self.count, self.now, self.score = count, 0, 0
        self.window = arcade.Window(s.WIDTH, s.HEIGHT, antialiasing=False)
        self.texture = arcade.make_soft_square_texture(2 * s.RADIUS, arcade.color.WHITE, 255, 255)
        self.bullets, self.targets = arcade.SpriteList(), arcade.SpriteList()
        self.volleys: dict[int, list[arcade.Sprite]] = {}
        for x, y in s.TARGETS:
            self.targets.append(arcade.SpriteSolidColor(s.TARGET_SIZE, s.TARGET_SIZE, x, y))

    def tick(self) -> None:
        volley = self.volleys[self.now] = []
        for vx, vy in s.volley(self.count, self.now):
            bullet = arcade.Sprite(self.texture, center_x=400, center_y=300)
            bullet.velocity = vx * s.DT, vy * s.DT
            volley.append(bullet)
        self.bullets.extend(volley)
        self.bullets.update()
        for target in self.targets:
            for bullet in arcade.check_for_collision_with_list(target, self.bullets):
                self.score += 1
                bullet.remove_from_sprite_lists()
        self.now += 1
        for bullet in self.volleys.pop(self.now - s.BULLET_TICKS, ()):
            bullet.remove_from_sprite_lists()

    def draw(self) -> None:
        self.window.clear()
        self.targets.draw()
        self.bullets.draw()
        self.window.ctx.finish()

    def live(self) -> int:
        return len(self.bullets)


if __name__ == "__main__":
    s.measure({"bullets": Bullets})
