"""Each game's saved variables, between sittings."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from ecsarcade.core.game import Game
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ArgumentError, Fault
from ecsarcade.schema.types import ANY, RecordValue, Type, list_of, type_of, widened
from ecsarcade.simulation.arguments import SAVED, checked_variables
from ecsarcade.simulation.report import plain
from ecsarcade.storage import json_text
from ecsarcade.storage.document import Data, Document
from ecsarcade.storage.json_text import DamageError
from ecsarcade.storage.slots import Slot

FORMAT = 1


class Change(NamedTuple):
    old: Any
    new: Any


class SavedVariables:
    """`title` is what a game's variables are kept under. Values are as a simulation has them."""

    def __init__(self, slot: Slot, report: Callable[[str], None]) -> None:
        self._report = report
        self._told: set[str] = set()
        self._document = Document(slot, FORMAT, self.tell, _check)

    def tell(self, message: str) -> None:
        """Once only, since a game may save every few seconds."""
        if message not in self._told:
            self._told.add(message)
            self._report(message)

    def read(self, title: str, game: Game) -> dict[str, Any]:
        """Those that the file holds now, and that the game can use."""
        self._document.reload()
        stored, values = self._stored(title), {}
        for name in game.saved:
            beside = _key_beside(game, name)
            try:
                if beside in stored:
                    values[name] = _checked(game, name, stored[beside])
                elif name in stored:
                    values[name] = _like_default(game, name, stored[name])
            except (ArgumentError, Fault) as error:
                self._name_mistake(title, f"{error}. The default is used.")
        by_folded = {name.casefold(): name for name in game.saved.keys() - stored.keys()}
        for key in stored.keys() - game.saved.keys():
            if near := by_folded.get(key.strip().casefold()):
                self._name_mistake(title, f'"{key}" is not used. Did you mean "{near}"?')
        return values

    def write(self, title: str, game: Game, changes: Mapping[str, Change]) -> None:
        """All of them at once or none, and no other value is touched."""
        edits = {name: Change(*map(plain, change)) for name, change in changes.items()}

        def edit(stored: Data) -> Data:
            for name, change in edits.items():
                key = _key_to_write(stored, game, name, change.new)
                stored[key] = _merged(stored.get(key), change)
            return stored

        def apply(data: Data) -> None:
            edit(data.setdefault("games", {}).setdefault(title, {}))

        if len(json_text.encode(edit(dict(self._stored(title))))) > limits.SAVED_BYTES:
            limit = f"the limit of {limits.SAVED_BYTES:,} bytes for one game"
            self._name_mistake(title, f"nothing is saved, since it would pass {limit}.")
        else:
            self._document.update(apply)

    def _stored(self, title: str) -> Data:
        stored: Data = self._document.data.get("games", {}).get(title, {})
        return stored

    def _name_mistake(self, title: str, mistake: str) -> None:
        self.tell(f'{self._document.slot}, in "{title}": {mistake}')


def _checked(game: Game, name: str, value: Any) -> Any:
    return checked_variables(game, {SAVED + name: value})[SAVED + name]


def _item_type(game: Game, name: str) -> Type:
    return game.saved[name].type.item or ANY


def _like_default(game: Game, name: str, value: Any) -> Any:
    """Items and fields too must be as the default's, or the game would fail on them later."""
    checked, item = _checked(game, name, value), _item_type(game, name)
    _check_fields(game, name, checked, game.saved[name].type)
    try:
        return checked if item == ANY else game.vocabulary.conform(checked, list_of(item))
    except Fault as fault:
        raise Fault(f"in the list '{SAVED}{name}', {fault}") from None


def _check_fields(game: Game, name: str, value: Any, wanted: Type) -> None:
    if wanted.item and type(value) is tuple:
        for item in value:
            _check_fields(game, name, item, wanted.item)
    elif type(value) is RecordValue:
        for field, type_ in wanted.fields:
            if field not in value:
                raise Fault(f"a record in '{SAVED}{name}' has no field '{field}'")
            if type_ != ANY and widened(type_).base != type_of(value[field]).base:
                raise Fault(f"the field '{field}' in '{SAVED}{name}' should hold {widened(type_)}")
            _check_fields(game, name, value[field], type_)


def _key_beside(game: Game, name: str) -> str:
    """It names the type, so what is under it was written by a version of the game like this."""
    item = _item_type(game, name)
    of_what = "" if item == ANY else f" of {item.base}s"
    if fields := item.fields or game.saved[name].type.fields:
        of_what += " with " + ", ".join(field for field, _ in fields)
    return f"{name} ({game.vocabulary.saved_vars[name].base}{of_what})"


def _key_to_write(stored: Data, game: Game, name: str, value: Any) -> str:
    """A value that the game cannot use keeps the name, and the game's own goes beside it."""
    beside = _key_beside(game, name)
    try:
        for each in (value, stored.get(name, value)):
            _like_default(game, name, each)
    except (ArgumentError, Fault):
        return beside
    return beside if beside in stored else name


def _merged(stored: Any, change: Change) -> Any:
    """Another window may have changed other items of the same list."""
    old, new = change
    if all(type(each) is list and len(each) == len(new) for each in (new, old, stored)):
        return [
            theirs if before == after and type(before) is type(after) else after
            for theirs, before, after in zip(stored, old, new, strict=True)
        ]
    return new


def _check(data: Data) -> None:
    games = data.get("games", {})
    if not isinstance(games, dict) or not all(isinstance(game, dict) for game in games.values()):
        raise DamageError('"games" should map each game to its variables')
