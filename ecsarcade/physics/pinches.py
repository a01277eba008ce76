"""Which solids a ball heeds. It ignores moving ones that have squeezed it, until it is clear."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from ecsarcade.core.columns import FORM, HALF_WIDTH
from ecsarcade.core.entity import Entity, by_id
from ecsarcade.core.world import Ring, World
from ecsarcade.physics.flight import images_of, obstacles_of


@dataclass(slots=True)
class Pinched:
    """A record of the solids that squeezed a ball."""

    solids: list[Entity]


class Pinches:
    def __init__(self, world: World) -> None:
        self._world = world
        #: While this is false, no ball is pinched.
        self.may_exist = True

    def add(self, ball: Entity, solids: set[Entity]) -> None:
        self._world.attach(ball, Pinched(sorted(solids.union(self._of(ball)), key=by_id)))
        self.may_exist = True

    def heeded(self, ball: Entity, solids: Iterable[Entity]) -> Iterator[Entity]:
        kinds, ignored = ball.parts["bounce"]["off"], self._of(ball)
        for solid in solids:
            is_wanted = kinds is None or any(kind in solid.prefab.kinds for kind in kinds)
            if is_wanted and solid is not ball and solid not in ignored:
                yield solid

    def release(self, ring: Ring) -> None:
        self.may_exist = False
        for ball, pinched in self._world.query(Pinched):
            pinched.solids = [solid for solid in pinched.solids if _began_inside(ring, ball, solid)]
            if pinched.solids:
                self.may_exist = True
            else:
                self._world.detach(ball, Pinched)

    def _of(self, ball: Entity) -> list[Entity]:
        pinched = self._world.record(ball, Pinched) if self.may_exist else None
        return pinched.solids if pinched else []


def _began_inside(ring: Ring, ball: Entity, solid: Entity) -> bool:
    """Whether a ball overlapped a solid as this tick began."""
    if not (solid.alive and solid.cells[FORM][solid.row]):
        return False
    radius, pieces = (
        ball.cells[HALF_WIDTH][ball.row],
        images_of(ring, ball, solid, obstacles_of(solid)),
    )
    return any(piece.distance_at(*ball.start, 0.0)[0] < radius for piece in pieces)
