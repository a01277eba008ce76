"""The editor's page: the level on the left, and its tools on the right."""

import re
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import pygame

from ecsarcade.core.game import Game
from ecsarcade.frontend import widgets as ui
from ecsarcade.frontend.drawing import draw_text
from ecsarcade.frontend.editor.draft import Draft, moved, new_path, place_of, settable, stepped
from ecsarcade.frontend.editor.preview import Preview
from ecsarcade.frontend.editor.trial import try_level
from ecsarcade.frontend.keyboard import shortcut
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.viewport import Viewport
from ecsarcade.frontend.shell.window import Window
from ecsarcade.loading.level_files.editing import Editing
from ecsarcade.loading.level_files.keywords import Written
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.types import Point
from ecsarcade.screens.facts import Intent
from ecsarcade.screens.layout import DIRECTIONS
from ecsarcade.storage import StorageError

_ROOM = pygame.Rect(16, 68, 680, 496)
_LEFT, _WIDTH, _ROW = 712, 336, 34
_MOST_ARGUMENTS = 5


class Control(NamedTuple):
    """A button, or with a `caption`, a choice. `use` takes -1 for the left arrow, and else 1."""

    label: str
    rect: pygame.Rect
    use: Callable[[int], object]
    is_lit: bool = False
    caption: str | None = None


def editing_of(game: Game) -> Editing | None:
    meanings = game.about["level_files"]
    return meanings.editing if meanings else None


class EditorPage(ui.Page):
    """A draft is saved whenever it is tried or left, so nothing asks "are you sure?"."""

    hints = (
        ("CLICK", "CLICK", "PLACE OR DRAG"),
        ("RIGHT CLICK", "RIGHT CLICK", "REMOVE"),
        ("↑↓←→", "↑↓←→", "NUDGE"),
        ("ENTER", "A", "TRY"),
        ("ESC", "B", "SAVE AND LEAVE"),
    )

    def __init__(self, window: Window, game: Game, editing: Editing) -> None:
        super().__init__(window)
        self._game, self._editing = game, editing
        self._folder = window.data.folder / "stages" / re.sub(r"[^\w-]", "_", game.name)
        self._preview, self.view = Preview(game), Viewport.fit(game.size, _ROOM, whole=True)
        #: What a click places. Each takes on the settings of the last of its kind to be changed.
        self._tools, self._tool = list(editing.tools), 0
        self._selected: int | None = None
        self._grip: Point | None = None  # from the pointer to the place of what is dragged
        self.draft = Draft(new_path(self._folder), editing.grammar, editing.start)
        self._shown: tuple[Written, ...] | None = None
        self._open_next(-1)

    def controls(self) -> list[Control]:
        name, row = self.draft.path.stem.replace("_", " "), partial(_row, columns=1)
        found = [Control(name, row(24), self._open_next, caption="")]
        for index, tool in enumerate(self._tools):
            rect, use = _row(68 + index // 2 * _ROW, index % 2), partial(self._pick_tool, index)
            found.append(Control(tool.keyword.name, rect, use, index == self._tool))
        record, top = self._current(), found[-1].rect.bottom + 16
        for index, name in enumerate(settable(record)[:_MOST_ARGUMENTS]):
            rect, use = row(top + index * _ROW), partial(self._step, name)
            found.append(Control(record.word(name) or "default", rect, use, caption=name))
        buttons = {"undo": self._undo, "remove": self._remove, "save": self._save, "try": self._try}
        for index, (label, act) in enumerate(buttons.items()):
            rect = _row(_ROOM.bottom - (2 - index // 2) * _ROW, index % 2)
            found.append(Control(label, rect, act))
        return found

    def handle(self, event: pygame.event.Event) -> None:
        if event.type == pygame.MOUSEMOTION and self._grip:
            self._drag(self.to_page(event.pos))
        elif event.type == pygame.MOUSEBUTTONUP:
            self._grip = None

    def press(self, button: Button) -> bool:
        super().press(button)
        pointer, name = self.window.devices.pointer, shortcut(button.name)
        if name == "mouse_right":
            self._selected = self._record_at(self.to_page(pointer)) if pointer else None
            self._remove()
        elif name == "z":
            self._undo()
        return name in ("mouse_right", "z")

    def act(self, intent: Intent) -> None:
        if intent.name == "click":
            self._click(intent.at)
        elif intent.name in DIRECTIONS and (place := place_of(self._current())):
            across, down = DIRECTIONS[intent.name]
            self._change(moved(self._current(), (place[0] + across, place[1] + down)))
        elif intent.name == "erase":
            self._remove()
        elif intent.name == "accept":
            self._try()
        elif intent.name == "back" and (not self.draft.is_changed or self._save()):
            self.window.pop()

    def close(self) -> None:
        if self.draft.is_changed:
            self._save()

    def paint(self, canvas: pygame.Surface, blend: float) -> None:
        ui.draw_heading(canvas, "STAGE EDITOR")
        self._refresh()
        canvas.blit(
            pygame.transform.scale(self._preview.picture, self.view.rect.size), self.view.rect
        )
        pygame.draw.rect(canvas, ui.EDGE, self.view.rect.inflate(4, 4), 2)
        pointer = self.window.devices.pointer
        at = self.to_page(pointer) if pointer else (0, 0)
        for index, color in ((self._record_at(at), ui.WHITE), (self._selected, ui.GOLD)):
            if index is not None and (box := self._preview.boxes[index]):
                size = box.width * self.view.scale, box.height * self.view.scale
                outline = pygame.Rect(self.view.to_window(box.topleft), size).inflate(6, 6)
                pygame.draw.rect(canvas, ui.NIGHT, outline.inflate(2, 2), 4, border_radius=5)
                pygame.draw.rect(canvas, color, outline, 2, border_radius=4)
        for control in self.controls():
            _draw_control(canvas, control, control.rect.collidepoint(at))

    def _refresh(self) -> None:
        if self._shown != self.draft.records:
            self._shown = self.draft.records
            try:
                self._preview.show(self._shown)
            except ContentError as error:
                self.window.notices.add(str(error), is_trouble=True)

    def _current(self) -> Written:
        """The selected record, or else the tool."""
        if self._selected is None:
            return self._tools[self._tool]
        return self.draft.records[self._selected]

    def _record_at(self, at: Point) -> int | None:
        """Of several, the smallest."""
        self._refresh()
        point = self.view.to_picture(at)
        boxes = enumerate(self._preview.boxes if self.view.rect.collidepoint(at) else ())
        hits = [(b.width * b.height, index) for index, b in boxes if b and b.collidepoint(point)]
        return min(hits)[1] if hits else None

    def _click(self, at: Point) -> None:
        for control in self.controls():
            if control.rect.collidepoint(at):
                self.sound("move")
                is_choice = control.caption is not None
                control.use((is_choice and ui.arrow_at(_choice_area(control), at)) or 1)
                return
        if not self.view.rect.collidepoint(at):
            return
        self.draft.begin_step()
        x, y = self.view.to_picture(at)
        self._select(self._record_at(at))
        if self._selected is None and place_of(self._current()):
            self._place_new(x, y)
            self._drag(at)
        elif self._selected is not None and (place := place_of(self._current())):
            self._grip = place[0] - x, place[1] - y

    def _place_new(self, x: float, y: float) -> None:
        """It is held by its middle, which only placing it can tell."""
        record, self._selected = moved(self._current(), (x, y)), len(self.draft.records)
        self.draft.put(self._selected, record)
        self._refresh()
        if (only := self._only_one_like(self._selected)) is not None:
            self.draft.put(self._selected, None)
            self.draft.put(only, record)
            self._selected = only
            self._refresh()
        box, place = self._preview.boxes[self._selected], place_of(record)
        assert box and place
        self._grip = place[0] - box.centerx, place[1] - box.centery
        self.sound("select")

    def _only_one_like(self, index: int) -> int | None:
        """If a record makes nothing, the one of its word that does: a player's start, say."""
        records, makers = self.draft.records, self._preview.makers
        alike = [each for each in makers if records[each].keyword is records[index].keyword]
        return alike[0] if len(alike) == 1 and index not in makers else None

    def _drag(self, at: Point) -> None:
        if self._grip and self._selected is not None:
            grid, origin = self._editing.grid, self._editing.origin
            x, y = (
                start + round((along + grip - start) / grid) * grid
                for along, grip, start in zip(
                    self.view.to_picture(at), self._grip, origin, strict=True
                )
            )
            self.draft.put(self._selected, moved(self._current(), (x, y)))

    def _select(self, index: int | None) -> None:
        self._selected, self._grip = index, None
        keywords = [tool.keyword for tool in self._tools]
        if index is not None and self._current().keyword in keywords:
            self._tool = keywords.index(self._current().keyword)

    def _pick_tool(self, index: int, _: int) -> None:
        """A setting stands once in a level, so its tool selects it."""
        self._selected, self._tool, tool = None, index, self._tools[index]
        if place_of(tool) is None:
            keywords = [record.keyword for record in self.draft.records]
            if tool.keyword not in keywords:
                self.draft.begin_step()
                self.draft.put(len(keywords), tool)
            self._selected = [*keywords, tool.keyword].index(tool.keyword)

    def _step(self, name: str, way: int) -> None:
        self._change(stepped(self._current(), name, way, self._editing.grid))

    def _change(self, record: Written) -> None:
        if self._selected is not None:
            self.draft.begin_step()
            self.draft.put(self._selected, record)
        if self._tools[self._tool].keyword is record.keyword:
            self._tools[self._tool] = record

    def _remove(self, _: int = 1) -> None:
        if self._selected is not None:
            self.draft.begin_step()
            self.draft.put(self._selected, None)
            self.sound("back")
        self._select(None)

    def _undo(self, _: int = 1) -> None:
        self.draft.undo()
        self._select(None)

    def _save(self, _: int = 1) -> bool:
        try:
            self.draft.save()
        except StorageError as error:
            self.window.notices.add(str(error), is_trouble=True)
            return False
        self.window.notices.add(f"Saved {self.draft.path}")
        return True

    def _try(self, _: int = 1) -> None:
        if self._save():
            self._grip = None
            self.window.notices.shown.clear()  # they would lie over the play
            try_level(self.window, self._game, self.draft.path)

    def _open_next(self, way: int) -> None:
        """Through the files of the folder, and after the last a new one."""
        if self.draft.is_changed and not self._save():
            return
        files = sorted(self._folder.glob("*.txt"), key=lambda path: (len(path.name), path.name))
        paths = [*files, new_path(self._folder)]
        now = paths.index(self.draft.path) if self.draft.path in paths else -1
        for turn in range(1, len(paths) + 1):
            try:
                path = paths[(now + way * turn) % len(paths)]
                self.draft = Draft(path, self._editing.grammar, self._editing.start)
                break
            except ContentError as error:
                self.window.notices.add(str(error), is_trouble=True)
        self._select(None)


def _row(top: int, column: int = 0, columns: int = 2) -> pygame.Rect:
    width = (_WIDTH + 4) // columns
    return pygame.Rect(_LEFT + column * width, top, width - 4, _ROW - 4)


def _choice_area(control: Control) -> pygame.Rect:
    area = control.rect.inflate(-16, 0)
    indent = 88 if control.caption else 0
    return pygame.Rect(area.x + indent, area.y, area.width - indent, area.height)


def _draw_control(canvas: pygame.Surface, control: Control, is_pointed_at: bool) -> None:
    label, rect = control.label.upper(), control.rect
    if control.caption is None:
        is_lit, accent = control.is_lit or is_pointed_at, ui.GOLD if control.is_lit else ui.CYAN
        ui.draw_button(canvas, rect, ui.shortened(label, 10), is_lit, accent)
        return
    ui.draw_panel(canvas, rect, ui.CYAN if is_pointed_at else None)
    caption, at = ui.shortened(control.caption.upper(), 10), (rect.x + 10, rect.centery)
    draw_text(canvas, caption, at, size=8, color=ui.SOFT, anchor="midleft")
    ui.draw_choice(canvas, _choice_area(control), label, has_others=True)
