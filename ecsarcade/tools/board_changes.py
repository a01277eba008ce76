"""Tells which cells of some boards have changed, for `--trace`."""

from collections.abc import Iterator

import numpy as np

from ecsarcade.core.world import World
from ecsarcade.schema.boards import SECTION

_MOST_TOLD = 12  # of one change


class BoardChanges:
    def __init__(self, world: World, names: list[str]) -> None:
        self._world = world
        self._seen = {name: bytes(world.board_codes[name]) for name in names}

    def since_last_asked(self) -> Iterator[str]:
        for name, old in self._seen.items():
            if (new := self._world.board_codes[name]) == old:
                continue
            self._seen[name], layout = bytes(new), self._world.game.sections[SECTION][name].fixed
            changed = np.flatnonzero(np.frombuffer(old, np.uint8) != np.frombuffer(new, np.uint8))
            for index in changed[:_MOST_TOLD].tolist():
                row, column = divmod(index, layout.columns)
                before, after = layout.by_code[old[index]], layout.by_code[new[index]]
                yield f"{name}[[{column}, {row}]] changed from {before} to {after}"
            if len(changed) > _MOST_TOLD:
                yield f"{len(changed) - _MOST_TOLD:,} more cells of {name} changed"
