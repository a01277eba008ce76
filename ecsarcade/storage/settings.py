"""The player's settings. People edit this file, so a wrong value is named and costs only itself."""

import difflib
import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, TypedDict, Unpack

from ecsarcade.storage.document import Data, Document
from ecsarcade.storage.server_address import server_address
from ecsarcade.storage.slots import Slot

FORMAT = 1
RENDERERS = ("auto", "gpu", "software")


@dataclass(frozen=True)
class Settings:
    master_volume: float = 0.8
    effects_volume: float = 1.0
    music_volume: float = 0.7
    fullscreen: bool = False
    flash_and_shake: bool = True
    last_name: str = ""
    """The name last entered for a high score."""
    bindings: Mapping[str, Mapping[str, tuple[str, ...]]] = field(default_factory=dict)
    """Game, then control, then the inputs that replace the game's own."""
    renderer: str = "auto"
    score_server: str = ""
    """Where scores are shared. With none, nothing is sent anywhere."""


class _Changes(TypedDict, total=False):
    master_volume: float
    effects_volume: float
    music_volume: float
    fullscreen: bool
    flash_and_shake: bool
    last_name: str
    renderer: str
    score_server: str


def _is_address(value: object) -> bool:
    try:
        return isinstance(value, str) and server_address(value) is not None
    except ValueError:
        return False


_Expectation = tuple[str, Callable[[Any], bool]]
_VOLUME: _Expectation = ("a number from 0 to 1", lambda v: type(v) in (int, float) and 0 <= v <= 1)
_SWITCH: _Expectation = ("true or false, without quotes", lambda v: isinstance(v, bool))
_MAP: _Expectation = ("a map in { }", lambda v: isinstance(v, dict))
_INPUTS: _Expectation = (
    'a list of names, such as ["space"]',
    lambda v: isinstance(v, list) and all(isinstance(name, str) for name in v),
)
_EXPECTED: dict[str, _Expectation] = {
    "master_volume": _VOLUME,
    "effects_volume": _VOLUME,
    "music_volume": _VOLUME,
    "fullscreen": _SWITCH,
    "flash_and_shake": _SWITCH,
    "last_name": ("text in quotes", lambda v: isinstance(v, str)),
    "bindings": _MAP,
    "renderer": ('"auto", "gpu" or "software"', lambda v: v in RENDERERS),
    "score_server": ('an address such as "http://localhost:8000", or ""', _is_address),
}


class SettingsFile:
    """`current` holds the settings. Each change is saved at once, and touches no other value."""

    def __init__(self, slot: Slot, report: Callable[[str], None]) -> None:
        self._report = report
        self._named: set[str] = set()
        self._document = Document(slot, FORMAT, report)
        self.current = self._interpret()

    def change(self, **changes: Unpack[_Changes]) -> bool:
        """False if it could not be saved, and so lasts only until the game is closed."""
        for name, value in changes.items():
            wanted, accepts = _EXPECTED[name]
            if not accepts(value):
                raise ValueError(f"{name} should be {wanted}, not {value!r}")
        return self._update(lambda data: data.update(changes))

    def bind(self, game: str, control: str, inputs: Sequence[str]) -> None:
        """Have these inputs work a control, in place of those that the game names."""
        names = list(inputs)
        self._update(lambda data: _map_at(_map_at(data, "bindings"), game).update({control: names}))

    def reset_bindings(self, game: str) -> None:
        self._update(lambda data: _map_at(data, "bindings").pop(game, None))

    def _update(self, change: Callable[[Data], Any]) -> bool:
        is_saved = self._document.update(change)
        self.current = self._interpret()
        return is_saved

    def _interpret(self) -> Settings:
        values = {}
        for name, value in self._document.data.items():
            if name in _EXPECTED:
                if self._accept(name, value, _EXPECTED[name]):
                    values[name] = value
            elif name != "format":
                near = difflib.get_close_matches(name.lower(), _EXPECTED, n=1)
                hint = f' Did you mean "{near[0]}"?' if near else ""
                self._name_mistake(f'"{name}" is not a setting.{hint}')
        values["bindings"] = {
            game: self._game_bindings(game, controls)
            for game, controls in values.get("bindings", {}).items()
            if self._accept(f"bindings.{game}", controls, _MAP)
        }
        values["score_server"] = server_address(values.get("score_server", ""))
        return Settings(**values)

    def _game_bindings(self, game: str, controls: Data) -> dict[str, tuple[str, ...]]:
        return {
            control: tuple(inputs)
            for control, inputs in controls.items()
            if self._accept(f"bindings.{game}.{control}", inputs, _INPUTS)
        }

    def _accept(self, name: str, value: object, expectation: _Expectation) -> bool:
        wanted, accepts = expectation
        if accepts(value):
            return True
        found = json.dumps(value, ensure_ascii=False)[:40]
        self._name_mistake(f'"{name}" should be {wanted}, not {found}. The default is used.')
        return False

    def _name_mistake(self, mistake: str) -> None:
        if mistake not in self._named:
            self._named.add(mistake)
            self._report(f"{self._document.slot}: {mistake}")


def _map_at(data: Data, key: str) -> Data:
    if not isinstance(data.get(key), dict):
        data[key] = {}
    found: Data = data[key]
    return found
