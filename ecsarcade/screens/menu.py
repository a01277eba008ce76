"""A menu at work: its entries are entities, of which one is selected."""

from dataclasses import dataclass
from typing import Any

from ecsarcade.core.columns import X, Y
from ecsarcade.core.entity import Entity
from ecsarcade.core.spawning import Launch
from ecsarcade.core.states import change_state
from ecsarcade.core.world import World
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.types import Point
from ecsarcade.schema.values import Frame
from ecsarcade.screens.facts import Intent, facts_of
from ecsarcade.screens.layout import DIRECTIONS, neighbour, under
from ecsarcade.screens.menu_fields import Item
from ecsarcade.screens.texts import SELECTED, Look, middle, play_sound, put_up, restyle, text_of

MOST_ENTRIES = 500
_GLIDE = 0.4  # of the cursor's way, each tick


@dataclass(frozen=True)
class _Entry:
    item: Item
    value: Any  # its item of the `each` list

    def frame(self, world: World, me: Entity | None = None) -> Frame:
        return Frame(world, me, {self.item.key: self.value})

    def get(self, world: World, name: str, default: Any = None) -> Any:
        part = self.item.parts.get(name)
        return default if part is None else part.get(self.frame(world))


class Menu:
    def __init__(self, world: World, settings: dict[str, Any]) -> None:
        self.world, self.settings = world, settings
        self._shown: list[tuple[_Entry, bool]] = []
        #: The entries that can be selected, and their entities.
        self._entries: list[_Entry] = []
        self._entities: list[Entity] = []
        self._spawned: list[Entity] = []
        self._unselected: Look = {}
        self._cursor: Entity | None = None
        self.choice = 0
        #: The game variables that stepping an option has changed.
        self.set_by_options: set[str] = set()
        self._build(facts_of(world).choice)
        if settings["cursor"] and self._entities:
            self._cursor = put_up(world, self._selected.position, {}, settings["cursor"])
        self.update()

    @property
    def _selected(self) -> Entity:
        return self._entities[self.choice]

    @property
    def selected_text(self) -> str | None:
        return self._selected.parts.get("look", {}).get("text") if self._entities else None

    def offered(self) -> list[tuple[str, Point]]:
        """The text and the place of each entry that can be chosen."""
        return [(text_of(self.world, entity), entity.position) for entity in self._entities]

    def handle(self, intent: Intent) -> bool:
        """Tells whether the intent was for the menu."""
        if not self._entries or intent.name == "back":
            return False
        is_option = "option" in self._entries[self.choice].item.parts
        if intent.name in ("point", "click"):
            index = under(self._entities, intent.at)
            if index is not None:
                self._move_to(index)
                if intent.name == "click":
                    self._choose(1)
        elif intent.name == "accept" or (is_option and intent.name in ("left", "right")):
            self._choose(-1 if intent.name == "left" else 1)
        elif intent.name in ("left", "right") and self.settings["columns"] > 1:
            self._move_to((self.choice + DIRECTIONS[intent.name][0]) % len(self._entries))
        elif intent.name in DIRECTIONS:
            points = [entity.position for entity in self._entities]
            self._move_to(neighbour(points, self.choice, intent.name))
        return True

    def update(self) -> None:
        world = self.world
        if self._wanted() != self._shown:
            self._build(self.choice if self._entries else None)
        for (entry, _), entity in zip(self._shown, self._spawned, strict=True):
            if (text := entry.get(world, "text")) is not None:
                restyle(world, entity, {"text": text.render(entry.frame(world))})
        if self._cursor and self._entities:
            for axis, goal in zip((X, Y), self._selected.position, strict=True):
                now = self._cursor.cells[axis][self._cursor.row]
                self._cursor.cells[axis][self._cursor.row] = now + (goal - now) * _GLIDE

    def _wanted(self) -> list[tuple[_Entry, bool]]:
        """The entries to show now, and whether each is enabled."""
        world = self.world
        entries = [
            _Entry(item, value)
            for item in self.settings["items"]
            for value in _Entry(item, None).get(world, "each", (None,))
        ]
        if len(entries) > MOST_ENTRIES:
            raise Fault(f"past the limit of {MOST_ENTRIES} entries in a menu")
        return [
            (e, bool(e.get(world, "enabled", True))) for e in entries if e.get(world, "if", True)
        ]

    def _build(self, choice: int | None) -> None:
        world, settings = self.world, self.settings
        was_selected = self._entries[self.choice] if self._entries else None
        world.destroy(self._spawned)
        self._shown, self._spawned, self._entries, self._entities = self._wanted(), [], [], []
        for index, (entry, is_enabled) in enumerate(self._shown):
            look = (settings["look"] or {}) | entry.get(world, "look", {})
            look |= {} if is_enabled else settings["disabled"]
            at = entry.get(world, "at") or self._place(index)
            launch = Launch(vars=entry.get(world, "vars", {}))
            self._spawned.append(put_up(world, at, look, settings["type"], launch))
            if is_enabled:
                if choice is None and index >= settings["start"]:
                    choice = len(self._entries)
                self._entries.append(entry)
                self._entities.append(self._spawned[-1])
        if was_selected in self._entries:
            choice = self._entries.index(was_selected)
        if self._entries:
            last = len(self._entries) - 1
            self._select(last if choice is None else min(choice, last))

    def _place(self, index: int) -> Point:
        row, column = divmod(index, self.settings["columns"])
        (x, y), (across, down) = self.settings["at"] or middle(self.world), self.settings["step"]
        return x + column * across, y + row * down

    def _move_to(self, index: int) -> None:
        if index != self.choice:
            restyle(self.world, self._selected, self._unselected)
            if "selected" in (states := self._selected.prefab.states):
                change_state(self.world, self._selected, next(iter(states)))
            play_sound(self.world, self.settings["move_sound"])
            self._select(index)

    def _select(self, index: int) -> None:
        self.choice = index
        world, look = self.world, self.settings["selected"]
        if "selected" in self._selected.prefab.states:
            change_state(world, self._selected, "selected")
        elif look is None:
            look = SELECTED
        own = self._entries[index].get(world, "selected", {})
        self._unselected = restyle(world, self._selected, (look or {}) | own)
        self._run("focus")

    def _choose(self, step: int) -> None:
        world, entry = self.world, self._entries[self.choice]
        before = dict(world.game_vars)
        if option := entry.get(world, "option"):
            slot, values = option.get(entry.frame(world)), entry.get(world, "values")
            index = values.index(slot.read(world)) + step if slot.read(world) in values else 0
            slot.write(world, values[index % len(values)])
        play_sound(world, self.settings["move_sound" if option else "select_sound"])
        self._run("do")
        if option:
            self.set_by_options |= {k for k, old in before.items() if world.game_vars[k] != old}

    def _run(self, name: str) -> None:
        entry = self._entries[self.choice]
        if rule := entry.get(self.world, name):
            self.world.rules.execute(rule, self._selected, entry.frame(self.world).names)
