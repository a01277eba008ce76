"""What passes between the window and a screen: what it is told, and what the player does."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ecsarcade.core.clock import DT, TICKS_PER_SECOND, clock_text
from ecsarcade.core.controls import seated
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.types import BOOLEAN, NAME, NUMBER, Point, Type, name_of
from ecsarcade.schema.values import Frame
from ecsarcade.screens.key_names import marked

MEDALS = ("", "bronze", "silver", "gold")
GOLD = 3


class Intent(NamedTuple):
    """What a player asks of a menu, from any device.

    `name` is up, down, left, right, accept, back or erase; point or click, with `at`; or type,
    with `text`.
    """

    name: str
    at: Point = (0.0, 0.0)
    text: str = ""


class Row(NamedTuple):
    name: str
    score: float
    detail: str = ""
    is_new: bool = False


class LevelRecord(NamedTuple):
    medal: int  # from 1 to `GOLD`
    ticks: int

    @property
    def time(self) -> str:
        """Such as 1:05.3."""
        return f"{clock_text(self.ticks)}.{self.ticks % TICKS_PER_SECOND * 10 // TICKS_PER_SECOND}"


class SharedTables(NamedTuple):
    """A score server's, as far as they are known."""

    tables: Mapping[str, Sequence[Row]]
    note: str = ""  # such as that the server is away
    local_only: frozenset[str] = frozenset()  # tables that have no shared one beside them


@dataclass
class Facts:
    outcome: str = "playing"
    tables: Mapping[str, Sequence[Row]] = field(default_factory=dict)
    shared: SharedTables | None = None  # the window keeps it up to date
    table: str = ""
    cleared: Mapping[str, LevelRecord] = field(default_factory=dict)  # by level
    seat: int = 1
    score: float = 0.0
    rank: int = 1
    name: str = ""
    keys: Mapping[str, str] = field(default_factory=dict)
    uses_pad: bool = False
    choice: int | None = None  # the menu item to start on, when the player comes back


@keeps()
class ScreenContext:
    """The resource that holds a screen's facts. A level has none, so replays need none."""

    def __init__(self, _world: World) -> None:
        self.facts: Facts | None = None


def facts_of(world: World) -> Facts:
    facts = world.resource(ScreenContext).facts
    if facts is None:
        raise Fault("this function works only on a screen, not in a level")
    return facts


def _fact(name: str, type_: Type, read: Callable[[Facts], Any], doc: str) -> Function:
    def run(frame: Frame) -> Any:
        return read(facts_of(frame.world))

    return Function(name, {}, type_, run, f"On a screen: {doc}", needs_frame=True)


def _keys(frame: Frame, control: str) -> str:
    facts = frame.world.resource(ScreenContext).facts
    return facts.keys.get(seated(control), "") if facts else marked(seated(control))


def _of_level(name: str, type_: Type, read: Callable[[LevelRecord], Any], doc: str) -> Function:
    def run(frame: Frame, level: str) -> Any:
        return read(facts_of(frame.world).cleared.get(level, LevelRecord(0, 0)))

    doc = f"On a screen: {doc} until the player has cleared it."
    return Function(name, {"level": name_of("level")}, type_, run, doc, needs_frame=True)


def _record_text(record: LevelRecord) -> str:
    return f"{MEDALS[record.medal].upper()} · {record.time}" if record.medal else ""


FUNCTIONS = [
    _of_level(
        "medal_of", NUMBER, lambda r: float(r.medal), "a level's medal, from 1 to 3 for gold; 0"
    ),
    _of_level("best_time_of", NUMBER, lambda r: r.ticks * DT, "a level's best seconds; 0"),
    _of_level("record_of", NAME, _record_text, "a level's medal and best time as text; empty"),
    _fact("has_won", BOOLEAN, lambda f: f.outcome == "won", "whether the run was won."),
    _fact("uses_pad", BOOLEAN, lambda f: f.uses_pad, "whether a gamepad opened it."),
    _fact("table_name", NAME, lambda f: f.table, "the name of the score table in view."),
    _fact(
        "has_shared_scores",
        BOOLEAN,
        lambda f: f.shared is not None,
        "whether a score server's tables are shown beside the local ones.",
    ),
    _fact("entry_seat", NUMBER, lambda f: float(f.seat), "whose name is being entered."),
    _fact("entry_score", NUMBER, lambda f: float(f.score), "the score being entered."),
    _fact("entry_rank", NUMBER, lambda f: float(f.rank), "its place in the table, from 1."),
    Function(
        "keys",
        {"control": name_of("control")},
        NAME,
        _keys,
        "A control's first key or gamepad button, as the player has bound it. "
        "In a level it is only for showing: a mark that becomes the name when it is drawn.",
        needs_frame=True,
    ),
]
