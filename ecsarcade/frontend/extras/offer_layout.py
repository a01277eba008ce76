"""Where the window's buttons go, and how they look."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

import pygame

from ecsarcade.drawlist.recipes import TextStyle
from ecsarcade.frontend import widgets as ui
from ecsarcade.frontend.drawing import draw_text
from ecsarcade.frontend.drawing.text import text_image
from ecsarcade.frontend.shell.messages import clear_place, covered_by

#: By a button's label, the text of its key cap. It is empty if there is no key.
Caps = dict[str, str]
Rects = dict[str, pygame.Rect]

_GAP, _MARGIN, _CAP_HEIGHT = 6, 8, 20
_TILE_MARGIN, _WIDEST_TILE = 3, 200


class Layout(NamedTuple):
    rects: Rects
    size: int
    font: str = "arcade"
    #: Its buttons are tiles in the bar beside the picture, each with its cap above its label.
    is_beside: bool = False

    @property
    def block(self) -> pygame.Rect:
        first, *others = self.rects.values()
        return first.unionall(others)

    def draw(self, surface: pygame.Surface, label: str, cap: str, is_lit: bool) -> None:
        rect, size = self.rects[label], self.size
        ui.draw_panel(surface, rect, ui.GOLD if is_lit else None)
        if self.is_beside:
            cap_at = rect.centerx - ui.cap_width(cap) // 2, rect.top + _MARGIN
            at, wrap = (rect.centerx, rect.bottom - _MARGIN), rect.width - _GAP
            draw_text(surface, label, at, size=size, font=self.font, anchor="midbottom", wrap=wrap)
        else:
            cap_at = rect.left + _GAP, rect.centery - _CAP_HEIGHT // 2
            at = rect.right - _MARGIN, rect.centery
            draw_text(surface, label, at, size=size, anchor="midright")
        ui.draw_caps(surface, [cap] if cap else [], cap_at, rect.right)


def beside(caps: Caps, area: pygame.Rect, picture: pygame.Rect) -> Layout | None:
    """At the foot of the bar to the picture's right, if they fit there."""
    width = min(area.right - picture.right - 2 * _TILE_MARGIN, _WIDEST_TILE)
    left, room = (picture.right + area.right - width) // 2, width - _GAP
    words = " ".join(caps).split()
    for font in ("arcade", "small"):
        style = TextStyle(16, font=font)
        widths = [text_image(word, style).body.width for word in words]
        if max(*widths, *map(ui.cap_width, caps.values())) > room:
            continue
        rects, bottom = Rects(), area.bottom - _GAP
        for label, cap in reversed(caps.items()):
            text = text_image(label, TextStyle(16, font=font, wrap=room)).body
            height = text.height + 2 * _MARGIN + (_CAP_HEIGHT + _GAP if cap else 0)
            rects = {label: pygame.Rect(left, bottom - height, width, height), **rects}
            bottom -= height + _GAP
        return Layout(rects, 16, font, is_beside=True) if bottom >= area.top else None
    return None


def over(
    caps: Caps, area: pygame.Rect, texts: Sequence[pygame.Rect], *, at_top: bool = False
) -> Layout:
    """In a corner on the right, as a row or a column: whichever the game's texts push less."""
    size = 16 if area.width >= 1000 else 8
    layouts = []
    for is_column in (False, True):
        block = Layout(rects := _in_the_corner(caps, area, size, is_column), size).block
        wanted = block.move(0, area.top + _GAP - block.top) if at_top else block
        place = clear_place(wanted, area, texts)
        moved = {label: rect.move(0, place.top - block.top) for label, rect in rects.items()}
        cost = covered_by(place, texts), abs(place.top - wanted.top)
        layouts.append((cost, Layout(moved, size)))
    return min(layouts, key=itemgetter(0))[1]


def _in_the_corner(caps: Caps, area: pygame.Rect, size: int, is_column: bool) -> Rects:
    height, rects = _CAP_HEIGHT + size, Rects()
    right, bottom = area.right - _MARGIN, area.bottom - _GAP
    for label, cap in reversed(caps.items()):
        width = size * len(label) + 2 * _MARGIN + (ui.cap_width(cap) + 4 if cap else 0)
        if rects and (is_column or right - width < _MARGIN):
            right, bottom = area.right - _MARGIN, bottom - height - _GAP
        rect = pygame.Rect(right - width, bottom - height, width, height)
        rects, right = {label: rect, **rects}, rect.left - _GAP
    return rects
