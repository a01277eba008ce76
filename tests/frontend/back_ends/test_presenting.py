import random

import pygame

from ecsarcade.frontend.drawing.picture import blank_surface
from ecsarcade.frontend.drawing.software_canvas import SoftwareCanvas

RECTS = [(10, 0, 140, 105), (0, 20, 100, 75), (60, 40, 40, 30), (5, 5, 50, 37)]


def test_a_window_that_is_written_in_part_equals_one_drawn_afresh():
    chance, window, picture = random.Random(0), blank_surface((160, 120)), blank_surface((40, 30))
    window.fill("pink")
    canvas, rect = SoftwareCanvas(window), pygame.Rect(RECTS[0])
    for frame in range(400):
        picture.set_at((chance.randrange(40), chance.randrange(30)), chance.getrandbits(24))
        if chance.random() < 0.1:
            rect = pygame.Rect(chance.choice(RECTS))
        is_shown, has_overlay, has_inset = (chance.random() < odds for odds in (0.95, 0.1, 0.1))
        fresh = blank_surface((160, 120))
        for each, surface in ((canvas, window), (SoftwareCanvas(fresh), fresh)):
            each.begin(surface)
            if is_shown:
                each.show_picture(picture, rect)
            if has_inset:
                each.show_picture(picture, pygame.Rect(70, 50, 80, 60))
            if has_overlay:
                each.overlay().fill("gold", (0, 60, 160, 4))
            each.finish()
        assert window.get_view("0").raw == fresh.get_view("0").raw, frame
