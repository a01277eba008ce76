"""The buttons that the window lays over any game's screens."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

import pygame

from ecsarcade.frontend import widgets as ui
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.extras.offer_layout import Caps, Layout, Rects, beside, over
from ecsarcade.frontend.keyboard import shortcut
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.session import Session, is_deaf

_MOST_DODGES = 4  # on a screen that is all moving text, they had better stand still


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
        self._layout: Layout | None = None
        self._laid_out_for: object = None
        #: For each time that the buttons have moved on this screen, the texts that met them.
        self._dodged: list[pygame.Rect] = []

    @property
    def rects(self) -> Rects:
        """As they were last drawn, by label."""
        return self._layout.rects if self._layout else {}

    def busy_areas(self) -> list[pygame.Rect]:
        return list(self.rects.values())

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
            self._layout = self._laid_out_for = None
            return
        uses_pad = self.session.window.devices.latest == "pad"
        inputs = [offer.pad if uses_pad else self._key_of(offer) for offer in offers]
        caps = {o.label: i and ui.cap_text(i) for o, i in zip(offers, inputs, strict=True)}
        self._layout = layout = self._lay_out(caps, canvas.rect)
        surface = canvas.overlay(layout.block.inflate(4, 4))
        for offer in offers:
            layout.draw(surface, offer.label, caps[offer.label], self._is_pointed_at(offer))

    def _key_of(self, offer: Offer) -> str:
        """Empty for a letter that works one of the game's controls."""
        is_taken = len(offer.key) == 1 and self.session.player.bindings.is_bound(offer.key)
        return "" if is_taken else offer.key

    def _lay_out(self, caps: Caps, area: pygame.Rect) -> Layout:
        """On one screen they move only when a text comes under them."""
        stage, layout = self.session.stage, self._layout
        wanted = self.session.screen, caps, area.size
        if layout is None or wanted != self._laid_out_for:
            self._laid_out_for, self._dodged = wanted, []
            return beside(caps, area, stage.picture) or over(caps, area, stage.text_areas())
        texts = [] if layout.is_beside else stage.text_areas()
        met = [text for text in texts if text.collidelist(self.busy_areas()) >= 0]
        if not met or len(self._dodged) >= _MOST_DODGES:
            return layout
        self._dodged.append(met[0].unionall(met))
        # A text that comes again is rolling, and would push them ahead of it.
        return over(caps, area, [*texts, *self._dodged], at_top=len(self._dodged) > 1)

    def _is_pointed_at(self, offer: Offer) -> bool:
        pointer, rect = self.session.window.devices.pointer, self.rects.get(offer.label)
        return pointer is not None and rect is not None and rect.collidepoint(pointer)


def is_front(session: Session, screen: str) -> bool:
    """Whether it is the title, or the pause screen of a game that has none."""
    return screen == ("title" if session.flow.has_title else "pause")
