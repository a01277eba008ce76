"""What is kept of a contact from one tick to the next."""

from dataclasses import dataclass

from ecsarcade.core.entity import Entity
from ecsarcade.core.remains import Remains
from ecsarcade.core.world import World
from ecsarcade.physics.contact_order import Pair
from ecsarcade.physics.sifting import Overlaps
from ecsarcade.schema.types import Point

#: That of a contact whose normal no rule reads.
UNUSED_NORMAL = (0.0, 0.0)


@dataclass(slots=True)
class Contact:
    first: Entity  # the lower id
    second: Entity
    normal: Point  # from the second to the first
    is_new: bool
    has_passed: bool = False  # they went right through each other, so any next touch is new


class SpentHits:
    """Hits whose rules have just run, from which a `Contact` for each can be made later."""

    def __init__(self, world: World, hits: Overlaps) -> None:
        self._ids = hits.ids
        self._lives = lives = world.columns.ids.take(hits.rows) != 0
        self._survivors = world.by_row.many(hits.rows[lives])
        self._remains = Remains(world, hits.rows[~lives])
        #: Whether both parties of some hit live. The next tick must then know that they touch.
        self.any_goes_on = 1 in (lives[0] & lives[1]).tobytes()

    def contacts(self) -> dict[Pair, Contact]:
        parties = self._survivors + self._remains.entities(self._ids[~self._lives].tolist())
        of_id = {party.id: party for party in parties}
        pairs = zip(*self._ids.tolist(), strict=True)
        return {(a, b): Contact(of_id[a], of_id[b], UNUSED_NORMAL, True) for a, b in pairs}
