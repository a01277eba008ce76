"""The page on which a table's runs are watched, or saved as clips."""

import time
from collections.abc import Generator, Sequence

import pygame

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.core.game import Game
from ecsarcade.frontend import widgets as ui
from ecsarcade.frontend.drawing import draw_text
from ecsarcade.frontend.shell.window import Window
from ecsarcade.frontend.viewer.scene import Viewer
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.operations import show
from ecsarcade.screens.facts import Intent
from ecsarcade.simulation.replay import Playback
from ecsarcade.storage import Score, StorageError
from ecsarcade.storage.atomic import cause_of
from ecsarcade.storage.replays import open_replay, playback_in

WATCH, CLIP = "WATCH", "CLIP"
_CLIP_TICKS = 10 * TICKS_PER_SECOND
_WORK_SECONDS = 0.012


def row_rect(row: int) -> pygame.Rect:
    return pygame.Rect(64, 84 + 47 * row, ui.WIDTH - 128, 42)


def button_rect(row: int, action: str) -> pygame.Rect:
    rect, (from_right, width) = row_rect(row), {WATCH: (224, 112), CLIP: (104, 98)}[action]
    return pygame.Rect(rect.right - from_right, rect.y + 5, width, 32)


class ReplayPage(ui.Page):
    hints = (("↑↓←→", "↑↓←→", "MOVE"), ("ENTER", "A", "CHOOSE"), ("ESC", "B", "BACK"))

    def __init__(self, window: Window, game: Game, table: str, rows: Sequence[Score]) -> None:
        super().__init__(window)
        self._game, self._table, self._rows = game, table, rows
        self._with_replay = [index for index, row in enumerate(rows) if row.replay]
        self._actions = (WATCH, CLIP) if window.data.has_disk else (WATCH,)
        self._row, self._action = self._with_replay[0], WATCH
        #: While a clip is being made: it gives the share that is done.
        self.clipping: Generator[float, None, None] | None = None
        self._done = 0.0

    def act(self, intent: Intent) -> None:
        name, rows = intent.name, self._with_replay
        if self.clipping:
            if name == "back":
                self.close()
        elif name in ("point", "click"):
            buttons = ((row, action) for row in rows for action in self._actions)
            if found := next((b for b in buttons if button_rect(*b).collidepoint(intent.at)), None):
                self._row, self._action = found
                if name == "click":
                    self._choose()
        elif name in ("up", "down"):
            self._row = rows[(rows.index(self._row) + (1 if name == "down" else -1)) % len(rows)]
            self.sound("move")
        elif name in ("left", "right"):
            self._action = self._actions[self._actions.index(self._action) - 1]
            self.sound("move")
        elif name == "accept":
            self._choose()
        elif name == "back":
            self.sound("back")
            self.window.pop()

    def tick(self) -> None:
        super().tick()
        until = time.perf_counter() + _WORK_SECONDS
        while self.clipping and time.perf_counter() < until:
            try:
                self._done = next(self.clipping)
            except StopIteration:
                self.clipping = None

    def close(self) -> None:
        if self.clipping:
            self.clipping.close()
        self.clipping = None

    def paint(self, canvas: pygame.Surface, blend: float) -> None:
        ui.draw_heading(canvas, "REPLAYS")
        title = ui.shortened(f"{self._game.title} {self._table.replace('_', ' ')}".upper(), 42)
        draw_text(canvas, title, (ui.WIDTH - 64, 40), color=ui.CYAN, anchor="midright")
        for index, row in enumerate(self._rows):
            rect = row_rect(index)
            ui.draw_panel(canvas, rect, ui.GOLD if index == self._row else None)
            for text, x, anchor, color, font in (
                (str(index + 1), 48, "midright", ui.FAINT, "arcade"),
                (ui.shortened(row.name, 10), 68, "midleft", ui.WHITE, "arcade"),
                (ui.shortened(show(float(row.score)), 10), 400, "midright", ui.GOLD, "arcade"),
                (ui.shortened(row.detail, 22), 428, "midleft", ui.SOFT, "small"),
            ):
                at = rect.x + x, rect.centery
                draw_text(canvas, text, at, color=color, anchor=anchor, font=font)
            for action in self._actions if row.replay else ():
                is_lit = (index, action) == (self._row, self._action)
                label = f"{self._done:.0%}" if is_lit and self.clipping else action
                ui.draw_button(canvas, button_rect(index, action), label, is_lit)

    def _choose(self) -> None:
        self.sound("select")
        try:
            playback, warnings = self._open(self._rows[self._row].replay)
        except (ContentError, StorageError) as error:
            self.window.notices.add(str(error), is_trouble=True)
            return
        if self._action == WATCH:
            self.window.push(Viewer(self.window, playback, warnings))
        else:
            self.clipping, self._done = self._clip(playback, self._rows[self._row]), 0.0

    def _open(self, name: str) -> tuple[Playback, list[str]]:
        kept = self.window.data.replays
        if path := kept.path(name):
            playback, problems = open_replay(path)
            return playback, [problem.message for problem in problems]
        if replay := kept.read(name):
            return playback_in(replay, self._game, "the replay")
        raise StorageError("That replay is no longer in the browser's storage.")

    def _clip(self, playback: Playback, row: Score) -> Generator[float, None, None]:
        """The end of the run, as a GIF."""
        from ecsarcade.frontend.viewer.gif import gif_in_steps  # a page has no Pillow

        source, last = self.window.data.replays.path(row.replay), playback.replay.ticks
        assert source
        path = self.window.data.folder / "clips" / f"{source.stem}.gif"
        first = max(0, last - _CLIP_TICKS)
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            while playback.tick < first and not playback.is_over:
                playback.step()
                yield playback.tick / first / 4
            for _ in gif_in_steps(playback, path, first, last, 1.0):
                yield 1 - 0.75 * (last - playback.tick) / (last - first or 1)
            self.window.notices.add(f"Saved {path}", stays=True)
        except OSError as error:
            self.window.notices.add(f"Could not save {path}: {cause_of(error)}.", is_trouble=True)
        except ContentError as error:
            self.window.notices.add(str(error), is_trouble=True)
        finally:
            playback.close()
