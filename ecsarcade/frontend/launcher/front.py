"""The arcade's front: choose a game, and come back here after it."""

from collections.abc import Callable
from pathlib import Path

import pygame

from ecsarcade.frontend.launcher import front_view as view
from ecsarcade.frontend.launcher.adding import add_zip
from ecsarcade.frontend.launcher.catalogue import Entry, Loader, list_entries
from ecsarcade.frontend.launcher.settings import SettingsPage
from ecsarcade.frontend.launcher.showroom import Showroom
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.bindings import Bindings
from ecsarcade.frontend.shell.scene import Scene
from ecsarcade.frontend.shell.scorekeeper import CUSTOM_TABLE
from ecsarcade.frontend.shell.session import Session
from ecsarcade.frontend.shell.window import Window
from ecsarcade.frontend.viewer.scene import Viewer
from ecsarcade.frontend.widgets import Page, draw_button
from ecsarcade.loading.loader import load
from ecsarcade.loading.sources import LIBRARY
from ecsarcade.presentation.sound import SILENCE
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.types import Point
from ecsarcade.screens.facts import Intent
from ecsarcade.storage import Score, StorageError, games_folder
from ecsarcade.storage.replays import last_replay, open_replay
from ecsarcade.storage.score_names import score_name

TITLE = "ecsarcade"


class Launcher(Page):
    """Up and down choose a game; left and right choose among the buttons."""

    hints = (
        ("↑↓", "↑↓", "CHOOSE A GAME"),
        ("←→", "←→", "CHOOSE A BUTTON"),
        ("ENTER", "A", "PRESS IT"),
        ("ESC", "B", "QUIT"),
        ("ZIP", "ZIP", "DROP ONE HERE TO ADD A GAME"),
    )

    def __init__(self, window: Window, add_ons: Callable[[], list[AddOn]]) -> None:
        super().__init__(window)
        self.entries = list_entries(games_folder())
        self.index = 0
        self.focus = view.PLAY
        self.showroom = Showroom()
        self._add_ons = add_ons
        self._loader = Loader(self.entries)
        self._scroll = 0.0
        self._bindings: dict[Entry, Bindings] = {}
        self._wants_to_play = False
        self._sounds = load(LIBRARY / "screens" / "arcade.yaml")

    @property
    def selected(self) -> Entry:
        return self.entries[self.index]

    def best_score(self, entry: Entry) -> Score | None:
        if entry.game is None:
            return None
        scores, name = self.window.data.scores, score_name(entry.game)
        tables = [scores.table(name, t) for t in scores.tables(name) if t != CUSTOM_TABLE]
        return max((rows[0] for rows in tables if rows), key=lambda row: row.score, default=None)

    def enter(self) -> None:
        self.window.display.title = TITLE
        self.window.data.scores.reload()
        self.showroom.flash_and_shake = self.window.data.settings.current.flash_and_shake
        self._bindings.clear()
        self.window.mixer.use(self._sounds)
        self.window.mixer.play_music("lobby")

    def handle(self, event: pygame.event.Event) -> None:
        super().handle(event)
        if event.type == pygame.DROPFILE:
            self._add(Path(event.file))

    def act(self, intent: Intent) -> None:
        name, buttons = intent.name, list(view.BUTTONS)
        if name in ("up", "down"):
            self._select((self.index + (1 if name == "down" else -1)) % len(self.entries))
        elif name in ("left", "right"):
            self._focus(buttons[(buttons.index(self.focus) + (name == "right") * 2 - 1) % 4])
        elif name == "point":
            self._focus(view.button_at(intent.at) or view.PLAY)
        elif name == "click":
            self._click(intent.at)
        elif name == "accept" or (name == "back" and self.focus == view.QUIT):
            self._activate(self.focus)
        elif name == "back":
            self._focus(view.QUIT)  # so that one Escape too many, after a game, closes nothing

    def tick(self) -> None:
        super().tick()
        self._loader.wanted = self.selected
        self._loader.work()
        self._scroll += 0.25 * (view.scroll_for(self.index, len(self.entries)) - self._scroll)
        self.showroom.tick(self.selected, [self.entries[index] for index in self._rows()])
        if self._wants_to_play and not self.selected.is_loading:
            self._wants_to_play = False
            if self.selected.game:
                self._play()

    def paint(self, canvas: pygame.Surface, blend: float) -> None:
        entry, accent = self.selected, view.accent_of(self.index)
        if (demo := self.showroom.demos.get(entry)) and (bindings := self._bindings_of(entry)):
            bindings.name_keys_in(demo.sim.world, for_pad=self.uses_pad)
        picture = self.showroom.picture(entry, view.MONITOR.size, blend)
        view.draw_logo(canvas, self.ticks)
        canvas.set_clip(view.LIST)
        for index, rect in self._rows().items():
            each = self.entries[index]
            thumbnail, best = self.showroom.thumbnails.get(each), self.best_score(each)
            view.draw_row(canvas, rect, each, thumbnail, best, accent if each is entry else None)
        canvas.set_clip(None)
        view.draw_scrollbar(canvas, self._scroll, len(self.entries))
        view.draw_monitor(canvas, entry, picture, accent, self.ticks)
        view.draw_about(canvas, entry, self.best_score(entry), accent)
        view.draw_controls(canvas, self._bindings_of(entry), self.uses_pad, accent)
        for name, rect in view.BUTTONS.items():
            label = "TRY AGAIN" if name == view.PLAY and _is_broken(entry) else name
            draw_button(canvas, rect, label, name == self.focus, accent)

    def close(self) -> None:
        self._loader.stop()
        self.showroom.close()

    def _add(self, dropped: Path) -> None:
        try:
            path = add_zip(dropped, games_folder())
        except (ContentError, StorageError, OSError) as error:
            text = str(error).replace(f"{dropped}:1:1: error", dropped.name)
            self.window.notices.add(text.replace(str(dropped), dropped.name), is_trouble=True)
            return
        if any(entry.path == path for entry in self.entries):
            self.window.notices.add(f"{path.name} is among your games already")
        else:
            self.entries += [entry for entry in list_entries(path.parent) if entry.path == path]
            self.window.notices.add(f"Added {path.name} to your games")
        self._select([entry.path for entry in self.entries].index(path))

    def _rows(self) -> dict[int, pygame.Rect]:
        return view.rows_in_view(self._scroll, len(self.entries))

    def _bindings_of(self, entry: Entry) -> Bindings | None:
        if entry.game and entry not in self._bindings:
            self._bindings[entry] = Bindings(entry.game, self.window.data.settings.current)
        return self._bindings.get(entry)

    def _select(self, index: int) -> None:
        self.index, self.focus, self._wants_to_play = index, view.PLAY, False
        self.sound("move")

    def _focus(self, button: str) -> None:
        if button != self.focus:
            self.focus = button
            self.sound("move")

    def _click(self, at: Point) -> None:
        rows = self._rows() if view.LIST.collidepoint(at) else {}
        row = next((index for index, rect in rows.items() if rect.collidepoint(at)), None)
        if button := view.button_at(at):
            self._activate(button)
        elif row == self.index or view.MONITOR.collidepoint(at):
            self._activate(view.PLAY)
        elif row is not None:
            self._select(row)

    def _activate(self, button: str) -> None:
        self.sound("select")
        actions = {
            view.PLAY: self._play,
            view.LAST_RUN: self._watch_last_run,
            view.SETTINGS: self._open_settings,
            view.QUIT: self.window.quit,
        }
        try:
            actions[button]()
        except ContentError as error:
            self.window.notices.add(str(error), is_trouble=True)

    def _play(self) -> None:
        entry = self.selected
        if _is_broken(entry):
            entry.game = entry.trouble = None
            self._bindings.pop(entry, None)
        elif entry.is_loading:
            self._wants_to_play = True
        else:
            game = entry.game or load(entry.path)
            self.window.mixer.play("coin")
            self._cover(Session(self.window, game, None, self._add_ons()))

    def _watch_last_run(self) -> None:
        path = last_replay()
        if not path.exists():
            self.window.notices.add("Play a game first; its replay is then kept here")
            return
        playback, warnings = open_replay(path)
        self._cover(Viewer(self.window, playback, [warning.message for warning in warnings]))

    def _open_settings(self) -> None:
        games = [entry.game for entry in self.entries if entry.game]
        self.window.push(SettingsPage(self.window, games, self.selected.game))

    def _cover(self, scene: Scene) -> None:
        """A game gets the memory and the time that the demos took."""
        self._loader.pause()
        self.showroom.close()
        self.focus = view.PLAY
        self.window.mixer.play_music(SILENCE)
        self.window.push(scene)


def _is_broken(entry: Entry) -> bool:
    return entry.trouble is not None and entry.trouble.is_mistake
