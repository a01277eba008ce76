"""Moves each walker through the terrain, and tells of what it met."""

from typing import Any

from ecsarcade.core.columns import RATE, VX, VY
from ecsarcade.core.entity import Entity
from ecsarcade.core.system import System
from ecsarcade.gameplay.walker.columns import CLIMBING, FACING, GROUNDED, Footing
from ecsarcade.gameplay.walker.stride import Stride
from ecsarcade.physics.bouncing import Bouncing
from ecsarcade.physics.contacts import Contacts
from ecsarcade.physics.terrain import Terrain

Happening = tuple[str, dict[str, Any]]


class WalkingSystem(System):
    name, components = "walker", ("walker",)

    def process(self) -> None:
        world = self.world
        if not world.having("walker").count:
            return
        terrain, news = Terrain(world), []
        for entity in world.having("walker").entities:
            footing = world.record(entity, Footing)
            if footing and entity.cells[RATE][entity.row] and "shape" in entity.parts:
                news.append((entity, self._move(entity, footing, terrain)))
        # Rules wait until all have moved, since they may change the terrain.
        for entity, happenings in news:
            for trigger, names in happenings:
                world.rules.fire(entity, trigger, names=names)

    def _move(self, entity: Entity, footing: Footing, terrain: Terrain) -> list[Happening]:
        cells, row = entity.cells, entity.row
        was_falling = not (cells[GROUNDED][row] or cells[CLIMBING][row])
        impact = cells[VY][row]
        stride = Stride(entity, footing, terrain, self.world.field)
        stride.take()
        self._report(stride)
        troubles = _troubles(stride)
        happenings = [trouble for key, trouble in troubles.items() if key not in footing.troubles]
        if stride.floor and was_falling and not footing.is_new:
            happenings.append(("land", {"impact": impact}))
        footing.troubles, footing.is_new = set(troubles), False
        if not stride.walker["controls"]:
            self._patrol(stride)
        if stride.walker["animate"] and "look" in entity.parts:
            self._animate(entity, footing)
        return happenings

    def _report(self, stride: Stride) -> None:
        entity, world = stride.entity, self.world
        for piece, normal in [*((stop.piece, (0.0, -1.0)) for stop in stride.floor), *stride.bumps]:
            if piece.entity is not None:
                world.resource(Contacts).report(entity, piece.entity, normal)
            elif entity.prefab.rules.on("edge"):
                world.resource(Bouncing).sides.setdefault(entity, []).append(stride.sides[piece])

    def _patrol(self, stride: Stride) -> None:
        entity, walker = stride.entity, stride.walker
        heading, edges = walker["direction"], entity.parts.get("edges", {})
        walls = [piece for piece, normal in stride.bumps if normal[0] * heading < 0]
        turns = any(edges.get(stride.sides.get(piece)) == "bounce" for piece in walls)
        turns |= walker["turn"] != "never" and bool(walls)
        turns |= walker["turn"] == "ledges" and stride.is_at_ledge and stride.way[0] * heading > 0
        if turns:
            entity.cells[VX][entity.row] = 0.0
            self.world.put(entity, "walker", {**walker, "direction": -heading})

    def _animate(self, entity: Entity, footing: Footing) -> None:
        cells, row, look = entity.cells, entity.row, entity.parts["look"]
        if cells[CLIMBING][row]:
            pose = "climb"
        elif cells[GROUNDED][row]:
            pose = "walk" if footing.wish[0] else "idle"
        else:
            pose = "jump" if cells[VY][row] < 0 else "fall"
        plays, flips = pose != "climb" or bool(cells[VY][row]), cells[FACING][row] < 0
        if (look["animation"], look["playing"], look["flip_x"]) != (pose, plays, flips):
            changes = {"animation": pose, "playing": plays, "flip_x": flips}
            self.world.put(entity, "look", look | changes)


def _troubles(stride: Stride) -> dict[object, Happening]:
    """By what each is, so that one that lasts is told only once."""
    found: dict[object, Happening] = {
        (piece.entity, normal): ("bump", {"other": piece.entity, "normal": normal})
        for piece, normal in stride.bumps
    }
    if stride.is_at_ledge:
        found["ledge"] = "ledge", {}
    if stride.squeezer is not None:
        found["crush"] = "crush", {"other": stride.squeezer}
    return found
