"""The buttons that the window lays over any game's screens."""

from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

import pygame

from ecsarcade.frontend import widgets as ui
from ecsarcade.frontend.drawing import draw_text
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.keyboard import shortcut
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.messages import clear_place
from ecsarcade.frontend.shell.session import Session, is_deaf

_GAP, _MARGIN, _SIDE_BAR = 6, 8, 100


class Offer(NamedTuple):
    label: str
    key: str
    pad: str
    take: Callable[[Button], None]


#: Gives what is on offer while the screen of a name is in view.
Source = Callable[[Session, str], Iterable[Offer]]


class OfferBar(AddOn):
    def __init__(self, sources: Sequence[Source]) -> None:
        self._sources = sources
        #: As they were last drawn, by label.
        self.rects: dict[str, pygame.Rect] = {}
        self._laid_out_for: object = None
        self._size = 8

    def offers(self) -> list[Offer]:
        session, screen = self.session, self.session.screen
        if screen is None or session.error or screen.takes_text or is_deaf(screen):
            return []
        return [offer for source in self._sources for offer in source(session, screen.name)]

    def press(self, button: Button) -> bool:
        for offer in self.offers():
            is_click = button.name == "mouse_left" and self._is_pointed_at(offer)
            if is_click or shortcut(button.name) in (self._key_of(offer), offer.pad):
                self.session.window.mixer.play("menu_select")
                offer.take(button)
                return True
        return False

    def draw(self, canvas: Canvas) -> None:
        if not (offers := self.offers()):
            self.rects, self._laid_out_for = {}, None
            return
        uses_pad = self.session.window.devices.latest == "pad"
        inputs = [offer.pad if uses_pad else self._key_of(offer) for offer in offers]
        caps = {o.label: i and ui.cap_text(i) for o, i in zip(offers, inputs, strict=True)}
        # Only once for each screen, or it would dodge every text that moves.
        if (wanted := (self.session.screen, caps, canvas.rect.size)) != self._laid_out_for:
            self._laid_out_for = wanted
            self._lay_out(caps, canvas.rect)
        surface = canvas.overlay(_around(self.rects).inflate(4, 4))
        for offer, rect in zip(offers, self.rects.values(), strict=True):
            ui.draw_panel(surface, rect, ui.GOLD if self._is_pointed_at(offer) else None)
            if cap := caps[offer.label]:
                ui.draw_caps(surface, [cap], (rect.x + _GAP, rect.centery - 10), rect.right)
            at = rect.right - _MARGIN, rect.centery
            draw_text(surface, offer.label, at, size=self._size, anchor="midright")

    def _key_of(self, offer: Offer) -> str:
        """Empty for a letter that works one of the game's controls."""
        is_taken = len(offer.key) == 1 and self.session.player.bindings.is_bound(offer.key)
        return "" if is_taken else offer.key

    def _lay_out(self, caps: dict[str, str], area: pygame.Rect) -> None:
        """At the bottom right, in a row or a column: whichever the game's texts push up less."""
        self._size, texts = 16 if area.width >= 1000 else 8, self.session.text_areas()
        has_side_bar = self.session.stage.viewport.rect.left - area.left >= _SIDE_BAR
        layouts = []
        for is_column in (has_side_bar, not has_side_bar):
            rects = _in_the_corner(caps, area, self._size, is_column)
            block = _around(rects)
            layouts.append((clear_place(block, area, texts).top - block.top, rects))
        shift, rects = max(layouts, key=itemgetter(0))
        self.rects = {label: rect.move(0, shift) for label, rect in rects.items()}

    def _is_pointed_at(self, offer: Offer) -> bool:
        pointer, rect = self.session.window.devices.pointer, self.rects.get(offer.label)
        return pointer is not None and rect is not None and rect.collidepoint(pointer)


def _in_the_corner(
    caps: dict[str, str], area: pygame.Rect, size: int, is_column: bool
) -> dict[str, pygame.Rect]:
    height, rects = 20 + size, dict[str, pygame.Rect]()
    right, bottom = area.right - _MARGIN, area.bottom - _GAP
    for label, cap in reversed(caps.items()):
        width = size * len(label) + 2 * _MARGIN + (ui.cap_width(cap) + 4 if cap else 0)
        if rects and (is_column or right - width < _MARGIN):
            right, bottom = area.right - _MARGIN, bottom - height - _GAP
        rect = pygame.Rect(right - width, bottom - height, width, height)
        rects, right = {label: rect, **rects}, rect.left - _GAP
    return rects


def _around(rects: dict[str, pygame.Rect]) -> pygame.Rect:
    first, *others = rects.values()
    return first.unionall(others)


def is_front(session: Session, screen: str) -> bool:
    """Whether it is the title, or the pause screen of a game that has none."""
    return screen == ("title" if session.flow.has_title else "pause")
