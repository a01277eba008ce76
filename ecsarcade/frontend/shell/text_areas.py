"""Finds a game's texts in the window, so that the window's own can keep clear of them."""

from collections.abc import Iterator

import numpy as np
import pygame

from ecsarcade.drawlist.draw_list import DrawList, Run
from ecsarcade.drawlist.recipes import Label
from ecsarcade.frontend.drawing.text import ALIGNMENTS, text_image
from ecsarcade.frontend.shell.viewport import Viewport

_MOST_TEXTS = 400  # of one run of instances; more would leave no room anyway
_RIM = 2  # pixels, for an outline or a shadow, and since a text is drawn on whole ones
_SHARE_ABOVE = {"top": 0, "middle": 0.5, "bottom": 1}


def text_areas(frame: DrawList, viewport: Viewport) -> Iterator[pygame.Rect]:
    subjects = [picture.recipe.subject for picture in frame.catalogue.pictures]
    is_label = np.array([isinstance(subject, Label) for subject in subjects], bool)
    runs = (item for each in frame.passes for item in each.items if isinstance(item, Run))
    for instances, start, end in runs:
        looks, members = instances.looks, instances.members
        shown = np.arange(start, end) if members is None else members[start:end]
        for index in np.flatnonzero(is_label.take(looks.pictures.take(shown)))[:_MOST_TEXTS]:
            label = subjects[looks.pictures[shown[index]]]
            assert isinstance(label, Label)
            scale = 1 if looks.scales is None else abs(looks.scales[:, shown[index]])
            size = np.array(text_image(label.text, label.style).body.size) * scale
            shares = ALIGNMENTS[label.style.align], _SHARE_ABOVE[label.valign]
            corner = instances.places[:, start + index] - size * shares
            if label.text.strip() and (abs(np.append(corner, size)) < 1e6).all():
                corner, size = corner - _RIM, (size + 2 * _RIM) * viewport.scale
                yield pygame.Rect(viewport.to_window(tuple(corner)), tuple(size))
