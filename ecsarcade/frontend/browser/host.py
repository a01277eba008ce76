"""Runs a game's window inside a page. `export/page/engine.js` is its only caller."""

import json
import math
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from ecsarcade.frontend import widgets
from ecsarcade.frontend.browser.display import PageDisplay
from ecsarcade.frontend.browser.events import PageEvents, PageGamepads
from ecsarcade.frontend.browser.sound import page_mixer
from ecsarcade.frontend.browser.storage import Store, page_slot
from ecsarcade.frontend.extras import extras
from ecsarcade.frontend.keyboard import caption
from ecsarcade.frontend.sharing.transport import Transport
from ecsarcade.frontend.shell.bindings import Bindings
from ecsarcade.frontend.shell.recorder import RunRecorder
from ecsarcade.frontend.shell.session import Session
from ecsarcade.frontend.shell.viewport import Size
from ecsarcade.frontend.shell.window import Window
from ecsarcade.frontend.viewer.scene import Viewer, window_size
from ecsarcade.gameplay.inputs import device_of
from ecsarcade.loading.loader import load
from ecsarcade.simulation.replay_format import Encoder
from ecsarcade.storage import UserData
from ecsarcade.storage.replays import play_against

_DEFAULT_SCREENS = 400, 300  # their size
_NOTHING_LASTS = "This browser lets the page store nothing, so scores last only until you leave."


class PageHost:
    def __init__(
        self,
        path: str,
        store: Store,
        speaker: Any,
        ask_for_fullscreen: Callable[[bool], None],
        server: str,
        transport: Transport,
    ) -> None:
        """`server` is the site's address if it shares scores. `play` or `watch` comes next."""
        self.game = load(Path(path))
        self.display, pads = PageDisplay(self.game.size, ask_for_fullscreen), PageGamepads()
        data = UserData(shelf=partial(page_slot, store))
        self.window = Window(self.display, data, page_mixer(speaker), pads)
        self.window.sharing.fix_server(server, transport)
        self._events = PageEvents(self.window, pads)
        self._recorder = RunRecorder()
        if not store.lasts:
            self.window.notices.add(_NOTHING_LASTS, is_trouble=True)

    def play(self) -> Session:
        session = Session(self.window, self.game, add_ons=[self._recorder, *extras()])
        self.window.push(session)
        return session

    def watch(self, path: str) -> None:
        """A replay, in this game whatever it carries. Raises `ContentError`."""
        self.window.push(Viewer(self.window, *play_against(Path(path), self.game)))

    def frame(self, seconds: float, events: str) -> str:
        """Takes the events as JSON, draws, and gives the status as JSON."""
        window = self.window
        window.update(seconds, self._events.translate(json.loads(events)))
        if not window.scenes:  # a page cannot close, so whoever leaves is back at the start
            self.play().pause()
        self.display.resize(self._best_size())
        window.draw()
        if window.scenes:
            window.scenes[-1].prepare()
        return json.dumps(self._status())

    def leave(self) -> None:
        """The page is going away: save what waits to be saved, as a closing window does."""
        self.window.quit()

    def replay(self) -> bytes | None:
        """Of the run in play, or else of the last one."""
        replay = self._recorder.replay
        return Encoder().encode(replay) if replay else None

    def _best_size(self) -> Size:
        scene = self.window.scenes[-1] if self.window.scenes else None
        if isinstance(scene, widgets.Page):
            return widgets.SIZE
        if isinstance(scene, Viewer):
            return window_size(self.game)
        # A small game is enlarged, or the default screens could not be read.
        width, height = self.game.size
        scale = math.ceil(max(_DEFAULT_SCREENS[0] / width, _DEFAULT_SCREENS[1] / height))
        return width * scale, height * scale

    def _status(self) -> dict[str, object]:
        scene = self.window.scenes[-1] if self.window.scenes else None
        mode, screen = "watching" if isinstance(scene, Viewer) else "menu", None
        if isinstance(scene, Session):
            screen = scene.screen.name if scene.screen else None
            if scene.error or scene.is_playing or scene.takes_text:
                mode = "error" if scene.error else "playing" if scene.is_playing else "text"
        return {
            "mode": mode,
            "screen": screen,
            "hasReplay": self._recorder.has_replay,
            "showsCursor": self.display.shows_cursor,
            "size": self.display.rect.size,
        }

    def keys(self) -> str:
        """As JSON: each control's keys as they are bound now, with their captions."""
        bound = Bindings(self.game, self.window.data.settings.current).inputs
        return json.dumps(
            {
                control: {name: caption(name) for name in inputs if device_of(name) == "keys"}
                for control, inputs in bound.items()
            }
        )
