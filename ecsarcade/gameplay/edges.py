"""What the edges of the field do to an entity."""

from collections.abc import Iterable
from typing import Any

from ecsarcade.core.columns import HALF_HEIGHT, HALF_SIZE, HALF_WIDTH, POSITION, RATE, VX, VY, X, Y
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.feature import Component, Feature, Trigger
from ecsarcade.core.system import System
from ecsarcade.core.world import SIDES, World
from ecsarcade.physics.bouncing import Bouncing
from ecsarcade.physics.columns import FLOORED, WALLED
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.resting import FLUSH
from ecsarcade.physics.rigid import WALL_INSET
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Choice, ListOf, Number, Record
from ecsarcade.schema.nodes import Map, Node, Scalar, is_null

_MODES = "ignore stop bounce destroy wrap"
_IGNORED = dict.fromkeys(SIDES, "ignore")
_FEW = 8


class Edges(Record):
    def expand(self, node: Node) -> Node:
        if not isinstance(node, Scalar) or is_null(node):
            return node
        keys = {side: Scalar(node.place, side) for side in SIDES}
        return Map(node.place, dict.fromkeys(SIDES, node), keys)

    def json_schema(self) -> dict[str, Any]:
        return {"anyOf": [super().json_schema(), self.fields["top"].json_schema()]}


def _past(entity: Entity, side: str, world: World) -> tuple[float, float, float]:
    """How far its centre is past an edge, its half size that way, and its outward speed."""
    index, cells, row = SIDES.index(side), entity.cells, entity.row
    outward = -1.0 if index < 2 else 1.0
    position, half, velocity = (Y, HALF_HEIGHT, VY) if index % 2 else (X, HALF_WIDTH, VX)
    distance = (cells[position][row] - world.field[index]) * outward
    return distance, cells[half][row], cells[velocity][row] * outward


class Crossings:
    """A resource of the world: who is at which edge."""

    def __init__(self, world: World) -> None:
        self.world = world
        #: Leavers that met something on their way out; the edge acts once that contact has run.
        self.delayed: list[Entity] = []
        self._arrived: dict[tuple[Entity, str], None] = {}
        self._bouncing = world.resource(Bouncing)
        self.learn_content()

    def learn_content(self) -> None:
        world = self.world
        self._concerned = world.of_types(
            Crossings,
            lambda p: (
                bool(p.rules.on("edge"))
                or "edges" in world.game.vocabulary.outlines[p.name].components
            ),
        )

    def step(self) -> None:
        world = self.world
        if self._arrived:
            self._forget_departures()
        outside, arrivals = self._outside(), self._bouncing.sides
        if not (outside or arrivals):
            return
        work = {e: sides for e in outside if (sides := self._sides_left(e))}
        late = world.resource(Contacts).about_to_touch(list(work)) if work else set()
        self.delayed = sorted(late & work.keys(), key=by_id)
        for entity in self.delayed:
            del work[entity]
        for entity, sides in arrivals.items():
            if entity.prefab.rules.on("edge"):
                work[entity] = [*dict.fromkeys(sides), *work.get(entity, ())]
        if work:
            with world.resource(Contacts).minding_jumps():
                self.act(sorted(work.items(), key=lambda item: item[0].id))

    def act_on_delayed(self) -> None:
        if self.delayed:
            delayed, self.delayed = self.delayed, []
            # A contact rule may have turned it around or moved it.
            self.act([(entity, self._sides_left(entity)) for entity in delayed if entity.alive])

    def act(self, work: list[tuple[Entity, list[str]]]) -> None:
        world, unheard = self.world, []
        for entity, sides in work:
            modes = entity.parts.get("edges", _IGNORED)
            has_rules = bool(entity.prefab.rules.all)
            for side in sides if entity.alive else ():
                if modes[side] == "wrap":
                    self._wrap(entity, side)
                if has_rules and (entity, side) not in self._arrived:
                    if modes[side] not in ("wrap", "destroy"):
                        self._arrived[entity, side] = None
                    world.rules.fire(entity, "edge", side)
                if modes[side] == "destroy":
                    unheard.append(entity)
            if has_rules and unheard:
                world.destroy(unheard)
                world.rules.drain()
                unheard = []
        world.destroy(unheard)

    def _outside(self) -> list[Entity]:
        """Those wholly outside the field, whichever way they head."""
        world, group = self.world, self._concerned
        left, top, right, bottom = world.field
        if group.count <= _FEW:
            suspects: Iterable[Entity] = group.entities
        else:
            each, rows = world.columns.motion, group.rows
            inside = (each.x > left + FLUSH) & (each.x < right - FLUSH)
            inside &= (each.y > top + FLUSH) & (each.y < bottom - FLUSH)
            rows = rows[~inside.take(rows)]
            if len(rows) > _FEW:
                near = world.columns.copy_geometry(rows)
                low, high = near[POSITION] - near[HALF_SIZE], near[POSITION] + near[HALF_SIZE]
                outside = (low[0] >= right - FLUSH) | (low[1] >= bottom - FLUSH)
                outside |= (high[0] <= left + FLUSH) | (high[1] <= top + FLUSH)
                return world.at(rows[outside])
            suspects = world.at(rows)
        found = []
        for entity in suspects:
            cells, row = entity.cells, entity.row
            across, down = cells[HALF_WIDTH][row] - FLUSH, cells[HALF_HEIGHT][row] - FLUSH
            if not (
                left - across < cells[X][row] < right + across
                and top - down < cells[Y][row] < bottom + down
            ):
                found.append(entity)
        return found

    def _sides_left(self, entity: Entity) -> list[str]:
        if not entity.cells[RATE][entity.row]:
            return []
        modes, sides = entity.parts.get("edges", _IGNORED), []
        listens = bool(entity.prefab.rules.on("edge"))
        for side in SIDES:
            mode = modes[side]
            if mode in ("destroy", "wrap") or (mode == "ignore" and listens):
                distance, half, outward_speed = _past(entity, side, self.world)
                if (
                    distance >= half - FLUSH
                    and outward_speed > 0
                    and (entity, side) not in self._arrived
                ):
                    sides.append(side)
        return sides

    def _forget_departures(self) -> None:
        for entity, side in list(self._arrived):
            distance, half, outward_speed = _past(entity, side, self.world)
            mode = entity.parts.get("edges", _IGNORED)[side]
            if mode == "ignore":
                stays = distance >= half - FLUSH
            elif "body" in entity.parts:
                stays = distance >= -half - WALL_INSET
            else:
                is_held = mode == "stop" or (mode == "bounce" and outward_speed >= 0)
                stays = is_held and distance >= -half - FLUSH
            if not (stays and entity.alive):
                del self._arrived[entity, side]

    def _wrap(self, entity: Entity, side: str) -> None:
        index, field = SIDES.index(side), self.world.field
        distance, half, _ = _past(entity, side, self.world)
        if distance < half - FLUSH:
            return  # a rule has brought it back
        axis, position = index % 2, list(entity.position)
        position[axis] += (field[axis + 2] - field[axis] + 2 * half) * (1 if index < 2 else -1)
        entity.jump(*position)


class EdgeSystem(System):
    name = "edges"

    def process(self) -> None:
        if self.world.having("edges").count or self.world.listening("edge").count:
            self.world.resource(Crossings).step()

    def workload(self) -> int:
        return self.world.having("edges").count


def _columns(world: World, edges: dict[str, str] | None) -> dict[int, float]:
    blocks = [edges is not None and edges[side] in ("stop", "bounce") for side in SIDES]
    return {WALLED: float(any(blocks)), FLOORED: float(blocks[3])}


def _field_bounds(numbers: tuple[float, ...]) -> tuple[float, ...]:
    if len(numbers) != 4 or min(numbers[2:]) <= 0:
        raise Fault("a field is [left, top, width, height], with a width and height above 0")
    if max(map(abs, numbers)) > limits.FIELD_SIDE:
        raise Fault(f"past the field size limit of {limits.FIELD_SIDE:,} pixels")
    return numbers


EDGES = Edges(
    {
        side: Choice(_MODES, f"What the {side} edge does.", "ignore", settable=True)
        for side in SIDES
    },
    "One word for all four edges, or a word for each. They act only while it heads outward. "
    "`stop` and `bounce` act when its shape meets the edge; `destroy` and `wrap`, once it is "
    "wholly outside.",
)

FEATURE = Feature(
    "edges",
    components=[Component("edges", EDGES, columns=_columns)],
    triggers=[
        Trigger(
            "edge",
            "An edge acts on it, once per arrival; an ignored edge, once it has wholly left.",
            Choice(" ".join(SIDES), "One side only.", None),
        )
    ],
    settings={
        "field": ListOf(
            Number(),
            "Where the edges are: [left, top, width, height]. The window by default.",
            None,
        ).then(_field_bounds)
    },
)
