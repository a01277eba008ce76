"""Acts on what reaches an edge of the field: runs its `edge` rules, wraps it or destroys it."""

from collections.abc import Sequence

import numpy as np

from ecsarcade.core.columns import HALF_HEIGHT, HALF_WIDTH, RATE, VX, VY, X, Y
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.roles import keeps
from ecsarcade.core.world import NO_RING, SIDES, World
from ecsarcade.crowds.turns import is_crowd
from ecsarcade.gameplay.crowd_crossings import CrowdCrossings
from ecsarcade.gameplay.edge_turns import SIDE_BITS, SIDES_IN, take_edge_turns
from ecsarcade.gameplay.reentry import come_in
from ecsarcade.gameplay.riders import Riders
from ecsarcade.gameplay.wrapping import wrap_positions
from ecsarcade.physics import edge_screen
from ecsarcade.physics.bouncing import Bouncing
from ecsarcade.physics.columns import ARRIVED, EXITS, WALLED
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.edge_screen import FLUSH, EdgeScreen
from ecsarcade.physics.flight import REACH, Sides
from ecsarcade.physics.rigid import WALL_INSET
from ecsarcade.physics.ring import edges_of
from ecsarcade.physics.ways import Ways

_ROUNDING = 1e-6  # of a tick
_SEVERAL = len(SIDES_IN) - 1  # the bits of all sides
_IGNORED = dict.fromkeys(SIDES, "ignore")


@keeps()
class Crossings:
    """A resource of the world."""

    def __init__(self, world: World) -> None:
        self.world = world
        #: Those that met something on their way to an edge, which acts once that contact has run.
        #: Each has the `stop` and `bounce` edges that it arrived at.
        self.delayed: Sides = {}
        self._ways, self._riders = world.resource(Ways), world.resource(Riders)
        self._bouncing, self._contacts = world.resource(Bouncing), world.resource(Contacts)
        self._may_have_arrived = True
        self.learn_content()

    def learn_content(self) -> None:
        self._ring, self._edges = self.world.ring, edges_of(self.world)
        self._screen = EdgeScreen(self.world, walls=False)
        self._listeners, self._edged = self.world.listening("edge"), self.world.having("edges")
        prefabs = self.world.game.prefabs.values()
        #: By `Prefab.index`.
        self._listens = [False, *(bool(p.rules.on("edge")) for p in prefabs)]
        self._crowd = CrowdCrossings(self.world)

    def step(self) -> None:
        if self._ring is not NO_RING:
            wrap_positions(self.world, self._ring)
        listeners = self._listeners
        if not (listeners.count or self._edged.count):
            return
        if self._may_have_arrived:
            self._forget_departures()
        near = self._screen.rows(listeners)
        arrivals = self._bouncing.sides if listeners.count else None
        if arrivals:
            arrivals = {e: sides for e, sides in arrivals.items() if self._listens[e.prefab.index]}
        if not isinstance(near, list):
            near = self._crowd.leave(near, not arrivals, self._delay, self._act)
            self._may_have_arrived |= listeners.count > 0
        if near or arrivals:
            self._settle(near, arrivals)

    def _settle(self, near: list[int], arrivals: Sides | None) -> None:
        by_row = self.world.by_row
        work = {by_row[row]: sides for row in near if (sides := self._sides_left(row))}
        if not (work or arrivals):
            return
        arrivals, moments = arrivals or {}, {entity.row: 1.0 for entity in work}
        if may_wait := self._ways.sweeps.is_on and self._contacts.interests.has_concerns:
            for entity, sides in arrivals.items():
                if (moment := self._arrival(entity, sides)) >= 0:
                    moments.setdefault(entity.row, moment)
        self._delay(moments)
        for entity in self.delayed:
            work.pop(entity, None)
        for entity, sides in arrivals.items():
            if may_wait and entity in self.delayed:
                self.delayed[entity] = [*dict.fromkeys(sides)]
            else:
                work[entity] = [*dict.fromkeys(sides), *work.get(entity, ())]
        if work:
            turners, self._ways.sweeps.is_late = self._ways.turners(), True
            self._act_in_order(work)
            self._ways.mind_jumps(turners)

    def _act_in_order(self, work: Sides) -> None:
        def one_by_one(entities: Sequence[Entity]) -> None:
            self._act([(entity, work[entity]) for entity in entities])

        ordered = sorted(work, key=by_id)
        if is_crowd(self.world, len(ordered)) and all(ordered):
            bits = [
                SIDE_BITS[s[0]] if len(s := work[entity]) == 1 else _SEVERAL for entity in ordered
            ]
            rows = [entity.row for entity in ordered]
            take_edge_turns(self.world, np.array(rows), np.array(bits), one_by_one)
            self._may_have_arrived = True
        else:
            one_by_one(ordered)

    def _arrival(self, entity: Entity, sides: list[str]) -> float:
        """The moment at which it came to the first of some walls that is news. If none is, -1."""
        news = [SIDES.index(side) for side in sides if not _arrivals_of(entity) & SIDE_BITS[side]]
        if not news:
            return -1.0
        index = news[0]
        half = entity.cells[HALF_HEIGHT if index % 2 else HALF_WIDTH][entity.row]
        for moment, *place in [(0.0, *entity.start), *self._ways.turns.get(entity, ())]:
            if abs(place[index % 2] - self._edges[index]) <= half + REACH:
                return moment + _ROUNDING
        return 1.0

    def act_on_delayed(self, may_split: bool) -> list[int]:
        """Gives the rows of those that wrapped, and of their riders, if they may touch more.

        With `may_split`, one that wraps near a corner may be delayed again.
        """
        delayed, self.delayed = sorted(self.delayed.items(), key=lambda each: each[0].id), {}
        # A contact rule may have turned it around or moved it.
        work = [(e, sides + self._sides_left(e.row)) for e, sides in delayed if e.alive]
        self._act(work, may_split)
        if self._ways.entries and self._riders.group.count:
            self._riders.follow_all()
        return [entity.row for entity in self._ways.entries if entity.alive]

    def _delay(self, moments: dict[int, float]) -> Sides:
        """Those of some rows that, by a moment, touched something or had a rider that did."""
        carriers = {row: row for row in moments}
        may_carry = moments and self._riders.group.count and self._ways.sweeps.is_on
        if may_carry and (riders := self._riders.carried_by(list(moments))):
            self._riders.follow_all()
            carriers |= riders
        touches = self._contacts.first_touches(list(carriers)).items()
        late = {carriers[row] for row, moment in touches if moment <= moments[carriers[row]]}
        self.delayed = {e: [] for e in self.world.at(np.array(list(late)))} if late else {}
        return self.delayed

    def _act(self, work: list[tuple[Entity, list[str]]], may_split: bool = True) -> None:
        world, doomed = self.world, []
        for entity, sides in work:
            modes, rules = entity.parts.get("edges", _IGNORED), entity.prefab.rules
            if len(sides) > 1 and may_split and entity.alive:
                sides = self._up_to_first_wrap(entity, sides, modes)
            for side in sides if entity.alive else ():
                if modes[side] == "wrap":
                    self._wrap(entity, side)
                if (
                    self._listens[entity.prefab.index]
                    and not _arrivals_of(entity) & SIDE_BITS[side]
                ):
                    if modes[side] not in ("wrap", "destroy"):
                        entity.cells[ARRIVED][entity.row] += SIDE_BITS[side]
                        self._may_have_arrived = True
                    world.rules.fire(entity, "edge", side)
                if modes[side] == "destroy":
                    doomed.append(entity)
            if rules.all and doomed:
                world.destroy(doomed)
                world.rules.drain()
                doomed = []
        if doomed:
            world.destroy(doomed)

    def _up_to_first_wrap(
        self, entity: Entity, sides: list[str], modes: dict[str, str]
    ) -> list[str]:
        """Near a corner it wraps and then leaves again, with a way between on which to touch."""
        leaving = [side for side in sides if modes[side] in ("wrap", "destroy")]
        if not (len(leaving) > 1 and self._ways.sweeps.is_on):
            return sides
        last, first = sorted(leaving, key=lambda side: self._time_outside(entity, side))
        if modes[first] != "wrap":
            return sides
        self.delayed[entity] = []
        return [side for side in sides if side != last]

    def _time_outside(self, entity: Entity, side: str) -> float:
        distance, half, outward_speed = self._past(entity, side)
        return (distance - half) / outward_speed if outward_speed > 0 else 0.0

    def _sides_left(self, row: int) -> list[str]:
        """The sides by which it is leaving, if they act on it or it has an `edge` rule."""
        (left, top, right, bottom), columns = self._edges, self.world.columns
        cells = columns.cells
        x, y, vx, vy = cells[X][row], cells[Y][row], cells[VX][row], cells[VY][row]
        bits = 0
        if vx and (x - right if vx > 0 else left - x) >= cells[HALF_WIDTH][row] - FLUSH:
            bits = SIDE_BITS["right" if vx > 0 else "left"]
        if vy and (y - bottom if vy > 0 else top - y) >= cells[HALF_HEIGHT][row] - FLUSH:
            bits |= SIDE_BITS["bottom" if vy > 0 else "top"]
        if not (bits and cells[RATE][row]):
            return []
        if self._listens[columns.type_of[row]]:
            bits &= ~(int(cells[WALLED][row]) | int(cells[ARRIVED][row]))
        else:
            bits &= int(cells[EXITS][row])
        return SIDES_IN[bits]

    def _forget_departures(self) -> None:
        world, rows = self.world, self._listeners.rows
        arrived = rows[world.columns.data[ARRIVED].take(rows) != 0]
        if len(arrived) > edge_screen.FEW_AT_EDGES:
            self._may_have_arrived = self._crowd.forget_departures(arrived)
            return
        self._may_have_arrived = False
        for entity in map(world.by_row.__getitem__, arrived.tolist()):
            bits = _arrivals_of(entity)
            for side, bit in SIDE_BITS.items():
                if bits & bit and not self._stays_at(entity, side):
                    bits -= bit
            entity.cells[ARRIVED][entity.row] = bits
            self._may_have_arrived |= bits != 0

    def _stays_at(self, entity: Entity, side: str) -> bool:
        distance, half, outward_speed = self._past(entity, side)
        parts = entity.parts
        mode = parts.get("edges", _IGNORED)[side]
        if mode == "ignore":
            return distance >= half - FLUSH
        if "body" in parts:
            return distance >= -half - WALL_INSET
        is_held = mode == "stop" or (mode == "bounce" and outward_speed >= 0)
        return is_held and distance >= -half - FLUSH

    def _wrap(self, entity: Entity, side: str) -> None:
        index, field = SIDES.index(side), self._edges
        distance, half, _ = self._past(entity, side)
        if distance < half - FLUSH:
            return  # a rule has brought it back
        axis, position = index % 2, list(entity.position)
        position[axis] += (field[axis + 2] - field[axis] + 2 * half) * (1 if index < 2 else -1)
        entity.jump(*position)
        if self._ways.sweeps.is_on:
            come_in(self.world, entity, axis)

    def _past(self, entity: Entity, side: str) -> tuple[float, float, float]:
        """How far its centre is past an edge, its half size that way, and its outward speed."""
        index, cells, row = SIDES.index(side), entity.cells, entity.row
        outward = -1.0 if index < 2 else 1.0
        position, half, velocity = (Y, HALF_HEIGHT, VY) if index % 2 else (X, HALF_WIDTH, VX)
        distance = (cells[position][row] - self._edges[index]) * outward
        return distance, cells[half][row], cells[velocity][row] * outward


def _arrivals_of(entity: Entity) -> int:
    return int(entity.cells[ARRIVED][entity.row])
