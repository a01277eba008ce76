"""Entering a name: by typing, or from a board of letters for the mouse and gamepads."""

from string import ascii_uppercase, digits
from typing import Any

from ecsarcade.core.world import World
from ecsarcade.schema.fields import Number, Record, Vector
from ecsarcade.screens.facts import Intent, facts_of
from ecsarcade.screens.layout import DIRECTIONS, neighbour, under
from ecsarcade.screens.requests import ask
from ecsarcade.screens.texts import SELECTED, Look, look_field, middle, play_sound, put_up, restyle

_ERASE, _DONE = "←", "OK"
_BOARD = (*ascii_uppercase, *digits, ".", "-", _ERASE, _DONE)
_COLUMNS = 10

NAME_ENTRY = Record(
    {
        "at": Vector("The middle of the name. The letters are below it.", None),
        "length": Number("The most characters in a name.", 8, least=1, most=16, whole=True),
        "step": Vector("From one letter of the board to the next.", (36, 32)),
        "name_look": look_field("Of the name.", {}),
        "look": look_field("Of the letters.", {}),
        "selected": look_field("Laid over the selected letter's.", SELECTED),
    },
    "The name so far, over a board of 10 by 4 letters. For the screen `name_entry`.",
    None,
)


class NameEntry:
    def __init__(self, world: World, settings: dict[str, Any]) -> None:
        self.world, self.settings, self._facts = world, settings, facts_of(world)
        self._length = int(settings["length"])
        self._facts.name = self._facts.name[: self._length]
        self._is_offer = True  # the first new letter replaces the name that is offered
        centre = middle(world)
        (x, y), (across, down) = settings["at"] or (centre[0], centre[1] - 64), settings["step"]
        self._name = put_up(world, (x, y), {"size": 32.0} | settings["name_look"])
        self._letters = [
            put_up(
                world,
                (x + (i % _COLUMNS - (_COLUMNS - 1) / 2) * across, y + (i // _COLUMNS + 2) * down),
                settings["look"] | {"text": letter},
            )
            for i, letter in enumerate(_BOARD)
        ]
        self._choice = _BOARD.index(_DONE)
        self._unselected: Look = {}
        self._select(self._choice)
        self.update()

    def handle(self, intent: Intent) -> bool:
        if intent.name in ("point", "click"):
            index = under(self._letters, intent.at)
            if index is not None:
                self._select(index)
                if intent.name == "click":
                    self._enter(_BOARD[index])
        elif intent.name in DIRECTIONS:
            points = [letter.position for letter in self._letters]
            self._select(neighbour(points, self._choice, intent.name))
        elif intent.name == "accept":
            self._enter(_BOARD[self._choice])
        elif intent.name == "type":
            self._select(_BOARD.index(_DONE))
            self._enter(intent.text.upper()[:1])
        elif intent.name == "back" and self._is_offer:
            self._enter(_DONE)  # a player on the way out is not held up, and keeps the score
        else:
            self._enter(_ERASE)
        return True

    def update(self) -> None:
        restyle(self.world, self._name, {"text": self._facts.name.ljust(self._length, "_")})

    def _select(self, index: int) -> None:
        if index != self._choice:
            play_sound(self.world, "menu_move")
        restyle(self.world, self._letters[self._choice], self._unselected)
        self._choice = index
        self._unselected = restyle(self.world, self._letters[index], self.settings["selected"])

    def _enter(self, letter: str) -> None:
        facts = self._facts
        if letter == " " and (self._is_offer or not facts.name[-1:].strip()):
            return  # a space stands only after a letter, so a stray one costs no name
        if letter == _DONE:
            facts.name = facts.name.strip()
            ask(self.world, "go", "next")
        elif letter == _ERASE:
            facts.name = facts.name[:-1]
        else:
            facts.name = (("" if self._is_offer else facts.name) + letter)[: self._length]
        self._is_offer = False
        play_sound(self.world, "menu_back" if letter == _ERASE else "menu_select")
