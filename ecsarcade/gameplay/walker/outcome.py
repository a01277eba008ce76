"""What a walker met in its step, and what follows from it: contacts, triggers and turning."""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any, NamedTuple

from ecsarcade.core.columns import VX
from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Game
from ecsarcade.core.world import SIDES, Bounds, World
from ecsarcade.gameplay.walker.columns import TROUBLED, Troubles
from ecsarcade.gameplay.walker.sweep import Stop
from ecsarcade.physics.bouncing import Bouncing
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.pieces import Piece
from ecsarcade.schema.types import Point

#: A trigger, and the names that it gives.
Happening = tuple[str, dict[str, Any]]
#: The modes of `edges` that make a side of the field a wall.
WALLS = ("stop", "bounce")
_FAR = 1e9


class Side(Piece):
    """All that lies beyond one side of the field."""

    __slots__ = ("name",)

    def __init__(self, field: Bounds, index: int) -> None:
        beyond = [-_FAR, -_FAR, _FAR, _FAR]
        beyond[index - 2] = field[index]
        super().__init__(None, (beyond[0], beyond[1], beyond[2], beyond[3]))
        self.name = SIDES[index]


@lru_cache(maxsize=8)
def sides_of(field: Bounds) -> tuple[Side, ...]:
    return tuple(Side(field, index) for index in range(4))


class Listens(NamedTuple):
    """Which of a walker's triggers a type has rules for."""

    land: bool
    ledge: bool
    trouble: bool  # bump, ledge or crush
    edge: bool


def listeners(game: Game) -> list[Listens]:
    """By `Prefab.index`. Get it with `game.derive`."""
    table = [Listens(False, False, False, False)] * (len(game.prefabs) + 1)
    for prefab in game.prefabs.values():
        triggers = ["land"], ["ledge"], ["bump", "ledge", "crush"], ["edge"]
        table[prefab.index] = Listens(*(bool(prefab.rules.on(*each)) for each in triggers))
    return table


@dataclass(slots=True, eq=False)
class Outcome:
    entity: Entity
    way_x: float  # how far it meant to walk
    floor: list[Stop]
    #: What stopped it sideways or overhead, with the normal.
    bumps: list[tuple[Piece, Point]]
    #: Its downward speed, if it has just landed.
    impact: float | None = None
    is_at_ledge: bool = False
    squeezer: Entity | None = None
    ladder_end: str | None = None


def conclude(
    world: World, contacts: Contacts, outcome: Outcome, listens: Listens
) -> list[Happening]:
    """Report its contacts and turn it if it patrols. Returns the triggers to fire."""
    entity = outcome.entity
    for _, piece, _ in outcome.floor:
        if piece.entity is not None:
            contacts.report(entity, piece.entity, (0.0, -1.0))
        elif listens.edge:
            _arrive(world, entity, piece)
    for piece, normal in outcome.bumps:
        if piece.entity is not None:
            contacts.report(entity, piece.entity, normal)
        elif listens.edge:
            _arrive(world, entity, piece)
    is_troubled = outcome.bumps or outcome.is_at_ledge or outcome.squeezer is not None
    happenings = []
    if listens.trouble and (is_troubled or entity.cells[TROUBLED][entity.row]):
        happenings = _new_troubles(world, outcome)
    if outcome.ladder_end and entity.prefab.rules.on("ladder_end"):
        happenings.append(("ladder_end", {"end": outcome.ladder_end}))
    if listens.land and outcome.impact is not None:
        happenings.append(("land", {"impact": outcome.impact}))
    if is_troubled:
        _patrol(world, outcome)
    return happenings


def _arrive(world: World, entity: Entity, side: Piece) -> None:
    if isinstance(side, Side):  # and not a board's cells
        world.resource(Bouncing).sides.setdefault(entity, []).append(side.name)


def _new_troubles(world: World, outcome: Outcome) -> list[Happening]:
    entity = outcome.entity
    found: dict[object, Happening] = {
        (piece.entity and piece.entity.id, normal): (
            "bump",
            {"other": piece.entity, "normal": normal},
        )
        for piece, normal in outcome.bumps
    }
    if outcome.is_at_ledge:
        found["ledge"] = "ledge", {}
    if outcome.squeezer is not None:
        found["crush"] = "crush", {"other": outcome.squeezer}
    troubles = world.record(entity, Troubles)
    if troubles is None:
        world.attach(entity, troubles := Troubles(()))
    told = set(troubles.met) if entity.cells[TROUBLED][entity.row] else set()
    troubles.met, entity.cells[TROUBLED][entity.row] = tuple(found), float(bool(found))
    return [happening for key, happening in found.items() if key not in told]


def _patrol(world: World, outcome: Outcome) -> None:
    entity = outcome.entity
    walker = entity.parts["walker"]
    if walker["controls"]:
        return
    heading, turn = walker["direction"], walker["turn"]
    turns = turn == "ledges" and outcome.is_at_ledge and outcome.way_x * heading > 0
    for piece, normal in outcome.bumps:
        if normal[0] * heading < 0:
            is_springy = isinstance(piece, Side) and entity.parts["edges"][piece.name] == "bounce"
            turns = turns or is_springy or turn != "never"
    if turns:
        entity.cells[VX][entity.row] = 0.0
        world.set_field(entity, world.game.registry.properties["walker.direction"], -heading)
