"""Plays the terrain's part of a tick for one walker, which it carries, lifts and pushes.

It goes in steps so short that nothing gets far into the walker in one. The walker's own way is
taken afterwards, by `Stride`, in the terrain as it has come to lie.
"""

from collections.abc import Container
from typing import NamedTuple

from ecsarcade.core.columns import VY
from ecsarcade.core.entity import Entity
from ecsarcade.core.world import World
from ecsarcade.gameplay.walker.clearing import Face, faces_of, shortest_way_out
from ecsarcade.gameplay.walker.columns import (
    CLIMBING,
    DROPS,
    GROUNDED,
    STARTED,
    STEEPEST,
    STEP,
    ground_of,
)
from ecsarcade.gameplay.walker.outcome import Outcome
from ecsarcade.gameplay.walker.surroundings import Mover, Thing, pieces_at, things_near, walls_near
from ecsarcade.gameplay.walker.sweep import Slider
from ecsarcade.maths import hypot
from ecsarcade.physics.pieces import FLUSH, SEAM, Piece, travel
from ecsarcade.physics.shapes import Box
from ecsarcade.physics.terrain import Terrain
from ecsarcade.schema.types import Point

_DEEPEST = 4.0  # pixels that anything gets into a walker in one step; less for a small one
_MOST_STEPS = 512
#: A wedge drives it out at most so many times as fast as it closes. A flatter one crushes it.
_SQUIRT = 3.0
#: It began so little inside a solid that it is still held by the nearest face.
_SUNK = 0.5
_SPARE = 32.0  # pixels that it may go before the terrain is searched again


class Obstacle(NamedTuple):
    piece: Piece
    mover: Mover | None
    faces: list[Face]  # those that it may be put out by


def ride_along(
    world: World, terrain: Terrain, entity: Entity, body: Slider, ground: Entity
) -> bool:
    """The short cut for a plain lift: all that is near its way slides just as its ground does."""
    (dx, dy), (left, top, right, bottom) = travel(ground), body.box(2 * FLUSH)
    box = left + min(dx, 0), top + min(dy, 0), right + max(dx, 0), bottom + max(dy, 0)
    pieces = terrain.near(box, entity)
    world.spend(2 + len(pieces))
    for piece in pieces:
        is_alike = abs(piece.moved[0] - dx) + abs(piece.moved[1] - dy) < SEAM / 2
        if not is_alike or piece.entity in terrain.swerving:
            return False
    carried = Slider([body.at[0] + dx, body.at[1] + dy], body.half, pieces)
    if walls_near(world, entity, box) or not carried.look(1, FLUSH)[1]:
        return False
    body.at = carried.at
    return True


class Passage:
    """`run` moves `body`, and adds to `outcome` what pushed or crushed it."""

    def __init__(self, world: World, terrain: Terrain, outcome: Outcome, body: Slider) -> None:
        self._world, self._terrain, self._outcome, self._body = world, terrain, outcome, body
        self._entity = entity = outcome.entity
        cells, row = entity.cells, entity.row
        self._step, self._steepest = cells[STEP][row], cells[STEEPEST][row]
        self._is_climbing, self._is_rising = bool(cells[CLIMBING][row]), cells[VY][row] < 0
        self._passes_one_way = self._is_climbing or bool(cells[DROPS][row])
        self._last_ground = ground_of(world, row)
        self._deepest = min(_DEEPEST, max(min(body.half) / 2, 0.25))
        #: How near a piece must be to matter in a step.
        self._near = self._deepest * (2 + _SQUIRT + self._steepest) + _SUNK
        self._pierced: Container[Entity | None] = ()
        self._moment = self._fastest = 0.0
        #: What it stands or climbs on now.
        self._ground: tuple[Piece, Mover | None] | None = None

    def run(self, pierced: Container[Entity | None]) -> None:
        """`pierced` are the floors that its ladder leads through."""
        self._pierced = pierced
        way = 0.0 if self._last_ground is None else hypot(*travel(self._last_ground))
        self._gather(max(self._step, _SUNK) + way)
        self._take_hold()
        while self._moment < 1:
            speed = self._carrying_speed()
            reach = speed * (1 - self._moment) + self._near
            if not _holds(self._window, self._body.box(reach)):
                self._gather(reach + _SPARE * (self._moment > 0))
            self._advance(min(1.0, self._moment + self._safe_time(speed)))

    def _gather(self, reach: float) -> None:
        self._window = self._body.box(reach + 2 * self._near)
        self._things: list[Thing] = [
            (mover, pieces)
            for mover, pieces in things_near(self._world, self._terrain, self._entity, self._window)
            if pieces and self._matters(pieces[0].entity)
        ]
        self._pieces = pieces_at(self._things, self._moment)

    def _matters(self, other: Entity | None) -> bool:
        """Another walker may have yet to take its step, unless it is this one's ground."""
        if other is not None and "walker" in other.parts:
            return other is self._last_ground
        return other not in self._pierced

    def _take_hold(self) -> None:
        """Find the ground that its last tick ended on."""
        body, entity = self._body, self._entity
        own = [each for each in self._pieces if each[0].entity is self._last_ground]
        if self._is_climbing:
            self._ground = next((each for each in own if each[0].is_ladder), None)
        elif entity.cells[GROUNDED][entity.row]:
            # An edge or a rule may have moved a mover a little since then.
            slack = max(self._step, _SUNK) if any(mover for _, mover in own) else FLUSH
            tops = [(top, each) for each in own if (top := body.extent(each[0], 1))]
            tops = [(top, each) for top, each in tops if abs(top[0] - body.feet) <= slack]
            if tops:
                top, self._ground = min(tops, key=lambda each: each[0][0])
                if abs(top[0] - body.feet) > FLUSH:
                    body.pieces = [each[0] for each in self._pieces if each not in own]
                    body.slide(1, top[0] - body.feet)
        elif not (entity.cells[STARTED][entity.row] or self._is_rising):  # it was placed on it
            self._keep_to_ground(self._pieces, 0.0)

    def _carrying_speed(self) -> float:
        if self._ground is None or (mover := self._ground[1]) is None:
            return 0.0
        return mover.speed_near(self._foothold(self._ground[0]), 0.0, self._moment)

    def _foothold(self, ground: Piece) -> Point:
        """The point of its ground that it is fixed to."""
        (x, y), (across, down) = self._body.at, self._body.half
        if self._is_climbing:
            return x, y
        if ground.points:
            peak = min(b for _, b in ground.points) + FLUSH
            peaks = [a for a, b in ground.points if b <= peak]
            x = min(max(min(max(x, min(peaks)), max(peaks)), x - across), x + across)
        return x, y + down

    def _safe_time(self, carrying_speed: float) -> float:
        """For how long nothing can get deep into it, and its ground cannot get far from it."""
        body, time = self._body, 1.0
        at, room = (body.at[0], body.at[1]), body.half[0] + body.half[1] + self._near
        carrier, frame, own_speed = self._ground and self._ground[1], (0.0, 0.0), carrying_speed
        if carrier and carrier.slides:
            frame, own_speed = carrier.travel, 0.0
        self._fastest = 0.0
        for piece, mover in self._pieces:
            speed = (
                mover.speed_near(at, room, self._moment, frame) + own_speed
                if mover
                else carrying_speed
            )
            if speed:
                gap = max(0.0, body.gap_to(piece))
                if piece.points and gap < speed:
                    gap = max(0.0, -min(faces_of(piece, body.at, body.half))[0])
                time = min(time, (gap + self._deepest) / speed)
                self._fastest = max(self._fastest, speed)
        return max(time, 1 / _MOST_STEPS)

    def _advance(self, ends: float) -> None:
        body, begins, before = self._body, self._moment, self._pieces
        was_at = body.at.copy()
        self._moment, self._pieces = ends, pieces_at(self._things, ends)
        self._world.spend(4 + len(before) // 2 + 4 * len([1 for _, mover in before if mover]))
        if self._ground and (carrier := self._ground[1]):
            dx, dy = carrier.shift(self._foothold(self._ground[0]), begins, ends)
            body.at[:] = was_at[0] + dx, was_at[1] + dy
        obstacles, around = [], []
        for (old, _), (piece, mover) in zip(before, self._pieces, strict=True):
            if body.gap_to(piece) <= self._near and not (piece.one_way and self._passes_one_way):
                around.append((piece, mover))
                if faces := self._ways_out(piece, faces_of(old, was_at, body.half)):
                    obstacles.append(Obstacle(piece, mover, faces))
        is_lifted = self._get_clear(obstacles, begins, was_at)
        if not self._is_climbing and (self._ground or (is_lifted and not self._is_rising)):
            self._keep_to_ground(around, min(self._fastest * (ends - begins), self._deepest))

    def _ways_out(self, piece: Piece, old_faces: list[Face]) -> list[Face]:
        """None if it was inside the piece already, or comes at a one-way piece from elsewhere."""
        faces = faces_of(piece, self._body.at, self._body.half)
        shallowest = min(old_faces)[0]
        if shallowest > (FLUSH if piece.one_way else _SUNK):
            return []
        # It leaves by a side that it was on.
        limit = max(shallowest, 0.0) + FLUSH
        sides = [face for face, old in zip(faces, old_faces, strict=True) if old[0] <= limit]
        if piece.one_way:
            is_own = piece.entity is self._last_ground
            steepest = max(self._steepest, 20.0 * is_own)
            sides = [face for face in sides if face[2] < 0 and abs(face[1]) <= -face[2] * steepest]
            if not sides:
                return []
        # But it may slip past the end of one that it is not in, or step onto a low one.
        if min(faces)[0] <= SEAM / 2:
            return faces if not piece.one_way else [*sides, *(f for f in faces if f[0] <= SEAM / 2)]
        return sides

    def _get_clear(self, obstacles: list[Obstacle], begins: float, was_at: list[float]) -> bool:
        """Returns whether it was lifted."""
        body, room = self._body, _SQUIRT * self._deepest
        while (depth := max([min(each.faces)[0] for each in obstacles], default=0.0)) > SEAM / 2:
            most = min(_SQUIRT * depth, max(room, depth)) + FLUSH
            step = self._step if self._ground and not self._is_climbing else 0.0
            most_up = max(most, min(depth * (1 + self._steepest) + step, 2 * body.half[1]))
            # The rest are too far off to be met.
            close = [each for each in obstacles if min(each.faces)[0] > -most - most_up]
            ways = [[face for face in each.faces if face[0] <= most + most_up] for each in close]
            self._world.spend(sum(map(len, ways)) ** 2 // 4)
            if way := shortest_way_out(ways, self._steepest, most, most_up):
                body.at[0] += way[0]
                body.at[1] += way[1]
                self._note_bumps(close, begins)
                return way[1] < 0
            if depth <= FLUSH:
                break
            if (pusher := self._hardest_pusher(close, begins, most)) is None:
                body.at[:] = was_at
                break
            if not pusher.piece.one_way:
                self._outcome.squeezer = pusher.piece.entity
                self._note_bumps([pusher], begins)
            elif self._ground and self._ground[0].entity is pusher.piece.entity:
                self._ground = None
            obstacles.remove(pusher)
        return False

    def _push_of(self, obstacle: Obstacle, begins: float) -> float:
        """How far its nearest face has come toward the walker in this step."""
        if obstacle.mover is None:
            return 0.0
        (_, nx, ny), (x, y) = min(obstacle.faces), self._body.at
        dx, dy = obstacle.mover.shift((x, y), begins, self._moment)
        return dx * nx + dy * ny + (0.0 if obstacle.mover.slides else FLUSH)

    def _hardest_pusher(self, close: list[Obstacle], begins: float, most: float) -> Obstacle | None:
        """Of those that pin it, the one that passes through it. One-way pieces give way first."""
        pushers = [
            (each.piece.one_way, push, -order)
            for order, each in enumerate(close)
            if min(each.faces)[0] > -most and (push := self._push_of(each, begins)) > 0
        ]
        return close[-max(pushers)[2]] if pushers else None

    def _note_bumps(self, obstacles: list[Obstacle], begins: float) -> None:
        bumps = self._outcome.bumps
        for each in obstacles:
            depth, nx, ny = min(each.faces)
            is_floor = ny < 0 and abs(nx) <= -ny * self._steepest
            if depth > FLUSH and not is_floor and self._push_of(each, begins) > 0:
                normal = (0.0, 1.0) if ny > abs(nx) else (1.0 if nx > 0 else -1.0, 0.0)
                if not any(met.entity is each.piece.entity and was == normal for met, was in bumps):
                    bumps.append((each.piece, normal))

    def _keep_to_ground(self, around: list[tuple[Piece, Mover | None]], parting: float) -> None:
        body, last = self._body, self._ground and self._ground[0].entity
        body.pieces = [piece for piece, _ in around]
        free, stops = body.look(1, parting * (1 + self._steepest) + 2 * FLUSH)
        floors = [piece for _, piece, slope in stops if abs(slope) <= self._steepest]
        self._ground = None
        if floors:
            body.at[1] += free
            floor = next((piece for piece in floors if piece.entity is last), floors[0])
            self._ground = around[body.pieces.index(floor)]


def _holds(outer: Box, inner: Box) -> bool:
    return (
        outer[0] <= inner[0]
        and outer[1] <= inner[1]
        and outer[2] >= inner[2]
        and outer[3] >= inner[3]
    )
