"""Keeps work off columns for a while after a batch of it was in vain."""

from collections.abc import Hashable

from ecsarcade.core.roles import keeps
from ecsarcade.core.world import World

_LONGEST = 120  # ticks


@keeps()
class Pauses(dict[Hashable, tuple[int, int]]):
    """A resource of the world. For each kind of work: its next try, and the pause before that."""

    def __init__(self, world: World) -> None:
        self._world = world

    def learn_content(self) -> None:
        self.clear()

    def holds(self, key: Hashable) -> bool:
        return key in self and self[key][0] > self._world.tick

    def note(self, key: Hashable, is_in_vain: bool) -> None:
        """Each batch in vain doubles the pause, and one that commits ends it."""
        _, pause = self.pop(key, (0, 1))
        if is_in_vain:
            pause = min(2 * pause, _LONGEST)
            self[key] = self._world.tick + pause, pause
