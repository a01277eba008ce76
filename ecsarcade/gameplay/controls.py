"""The `controls` section: what each control is called, and which inputs work it."""

from dataclasses import dataclass
from typing import Any

from ecsarcade.core.clock import ticks
from ecsarcade.core.controls import DEFAULT_CONTROLS, seated
from ecsarcade.core.feature import Feature, Section
from ecsarcade.core.game import Game
from ecsarcade.core.world import World
from ecsarcade.gameplay.inputs import INPUTS, RESERVED, device_of
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault, suggest
from ecsarcade.schema.fields import (
    Boolean,
    Choice,
    Field,
    JsonSchema,
    ListOf,
    Name,
    Number,
    Record,
    Seconds,
    Text,
)
from ecsarcade.schema.nodes import Node
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import Frame, Value, constant

SEATS = range(1, limits.SEATS + 1)
_KEY_FIELDS = ["keys", *(f"keys{seat}" for seat in SEATS[1:])]
_DEFAULTS = {
    "left": {"keys": "a", "keys2": "left", "pad": "pad_left pad_stick_left"},
    "right": {"keys": "d", "keys2": "right", "pad": "pad_right pad_stick_right"},
    "up": {"keys": "w", "keys2": "up", "pad": "pad_up pad_stick_up"},
    "down": {"keys": "s", "keys2": "down", "pad": "pad_down pad_stick_down"},
    "fire": {
        "keys": "space",
        "keys2": "right_ctrl right_shift",
        "mouse": "mouse_left",
        "pad": "pad_a pad_right_trigger",
    },
    "start": {"keys": "enter", "keys2": "keypad_enter", "pad": "pad_y"},
}
#: For a game's own controls, in the order written.
_SPARES = (
    {"keys": "e", "keys2": "slash", "mouse": "mouse_right", "pad": "pad_b"},
    {"keys": "q", "keys2": "period", "mouse": "mouse_middle", "pad": "pad_x"},
    {"keys": "r", "keys2": "comma", "pad": "pad_right_bumper"},
    {"keys": "f", "keys2": "m", "pad": "pad_left_bumper"},
)


@dataclass(frozen=True)
class Control:
    name: str
    label: str
    #: By the control's full name, such as `p2_fire`: the inputs that work it.
    inputs: dict[str, tuple[str, ...]]
    is_listed: bool  # the game describes or uses it, so players should be told of it


def controls_of(game: Game) -> list[Control]:
    """Every control. A default gives way where the game puts that input to another use."""
    written = {name: entry.fixed for name, entry in game.sections["controls"].items()}
    own = [name for name in written if name not in _DEFAULTS]
    defaults = _DEFAULTS | dict(zip(own, _SPARES, strict=False))
    taken = {i for entry in written.values() for key in _LISTS for i in entry[key] or ()}
    describes_any = any(not _only_repeats(entry) for entry in written.values())
    controls = []
    for name in (*DEFAULT_CONTROLS, *own):
        entry = written.get(name, CONTROL.defaults)
        lists = {key: _chosen(entry[key], defaults.get(name, {}).get(key), taken) for key in _LISTS}
        inputs = {
            seated(name, seat): (*lists[key], *(lists["mouse"] * (seat == 1)), *lists["pad"])
            for seat, key in zip(SEATS, _KEY_FIELDS, strict=True)
        }
        label = entry["label"] or name.replace("_", " ").capitalize()
        is_listed = name in written or (not describes_any and is_used(game, name))
        controls.append(Control(name, label, inputs, is_listed))
    return controls


def _only_repeats(entry: dict[str, Any]) -> bool:
    return entry["repeat"] is not None and entry | {"repeat": None} == CONTROL.defaults


def repeats_of(game: Game) -> dict[str, tuple[int, int]]:
    """By a control's full name: the ticks until a held one is pressed again, and between those."""
    repeats: dict[str, tuple[int, int]] = {}
    for name, entry in game.sections["controls"].items():
        if repeat := entry.fixed["repeat"]:
            after = repeat["every"] if repeat["after"] is None else repeat["after"]
            repeats |= {seated(name, n): (ticks(after), ticks(repeat["every"])) for n in SEATS}
    return repeats


def _chosen(given: tuple[str, ...] | None, default: str | None, taken: set[str]) -> tuple[str, ...]:
    if given is not None:
        return given
    return tuple(input_ for input_ in (default or "").split() if input_ not in taken)


def is_used(game: Game, name: str) -> bool:
    used = {word for category, word in game.vocabulary.uses if category == "control"}
    axis = {"left": "x", "right": "x", "up": "y", "down": "y"}.get(name)
    moves = [prefab.components.get("move") for prefab in game.prefabs.values()]
    is_steered = axis and any(
        not move.constant or move.fixed["axis"] in (axis, "both") for move in moves if move
    )
    return bool(is_steered or used & {name, *(seated(name, seat) for seat in SEATS)})


def follows_pointer(game: Game) -> bool:
    return may_be_on(game, "move", "pointer") or game.uses("function", "pointer")


def may_be_on(game: Game, component: str, field: str) -> bool:
    values = [prefab.components.get(component) for prefab in game.prefabs.values()]
    return any(not value.constant or value.fixed[field] for value in values if value)


def seats_in(world: World) -> int:
    """How many people play now: the `seats` setting, or else the highest seat that is read."""
    if world.settings.get("seats"):
        # Worked out anew, since a level file or a rule may seat another player.
        return int(world.level.settings["seats"].get(Frame(world)))
    uses, controls = world.game.vocabulary.uses, world.game.vocabulary.names["control"]
    named = [int(c[1]) for c in controls if ("control", c) in uses and c == seated(c)]
    return max([1, *named, *(entity.seat for entity in world.having("seat").entities)])


def is_joinable(world: World) -> bool:
    written = world.level.settings.get("joinable")
    return written is not None and bool(written.get(Frame(world)))


class _InputName(Text):
    def __init__(self, device: str, what: str) -> None:
        super().__init__()
        self.what, self.prefix = what, "" if device == "keys" else f"{device}_"
        self.names = [
            name.removeprefix(self.prefix)
            for name in INPUTS
            if device_of(name) == device and name not in RESERVED
        ]

    def read(self, node: Node, scope: Scope) -> Value:
        name = super().read(node, scope).fixed
        if self.prefix + name in RESERVED:
            raise Fault(f"the window keeps '{name}' for itself; choose another {self.what}")
        if name not in self.names:
            hint = suggest(name, self.names) or "; docs/controls.md lists them"
            raise Fault(f"unknown {self.what} '{name}'{hint}")
        return constant(self.prefix + name)

    def summary(self) -> str:
        return f"a {self.what}"

    def json_schema(self) -> JsonSchema:
        digits: list[Any] = [int(name) for name in self.names if name.isdigit()]
        return {"enum": [*self.names, *digits]}


def _inputs(device: str, what: str, doc: str) -> Field:
    return ListOf(_InputName(device, what), doc, None, single=True)


_LISTS = {
    **{
        key: _inputs("keys", "key", f"Seat {seat}'s keys.")
        for seat, key in zip(SEATS, _KEY_FIELDS, strict=True)
    },
    "mouse": _inputs("mouse", "mouse button", "Mouse buttons, for seat 1."),
    "pad": _inputs("pad", "gamepad input", "Buttons and stick directions of each seat's gamepad."),
}
_REPEAT = Record(
    {
        "after": Seconds("From the press to the first repeat. By default, as `every`.", None),
        "every": Seconds("From one repeat to the next."),
    },
    "While it is held, its `press` rules run again.",
    None,
    shorthand="every",
)
CONTROL = Record(
    {"label": Text("What players are told that it does.", None), **_LISTS, "repeat": _REPEAT},
    "A control. What is left out keeps its default.",
    shorthand="label",
)
_MOUSE_STEERS = Record(
    {
        "kind": Name("kind", "What seat 1 steers."),
        "by": Choice(
            "walking turning aiming",
            "It walks and climbs there; turns on a grid; or rotates with left and right, "
            "and thrusts with up.",
            "walking",
        ),
    },
    "After a click, the mouse holds seat 1's directions towards itself, until one is pressed.",
    None,
    shorthand="kind",
)

FEATURE = Feature(
    "controls",
    sections=[Section("controls", "control", CONTROL.fixed())],
    settings={
        "seats": Number(
            "How many people play. With 1, every key and gamepad works seat 1. "
            "By default, the highest seat that the game reads.",
            None,
            least=1,
            most=limits.SEATS,
            whole=True,
        ),
        "joinable": Boolean(
            "While this is true and one person plays, a second can press `p2_fire`.", False
        ),
    },
    game_keys={
        "description": Text("One line about the game, for lists and the launcher.", ""),
        "mouse_steers": _MOUSE_STEERS,
    },
)
