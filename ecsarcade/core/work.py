"""The limits on the work of one tick, and on what content keeps in lists and texts."""

from collections.abc import Iterable
from typing import Any, NoReturn

from ecsarcade.core.memory_limit import check_memory_limit
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault


class WorkMeter:
    """The part of the world that counts work. A step is about a microsecond."""

    def __init__(self) -> None:
        self.work_left = limits.TICK_WORK
        self._allocated = 0

    def spend(self, work: int) -> None:
        self.work_left -= work
        if self.work_left < 0:
            self.refuse_work()

    def refuse_work(self) -> NoReturn:
        raise Fault(
            f"past the work limit of {limits.TICK_WORK:,} steps in one tick; "
            "look for an endless 'while', a loop of signals or spawns, a very long list, "
            "or a crowd in one spot"
        )

    def allocate(self, items: int) -> None:
        """Spend work on making lists or texts. Now and then, see how much of them is kept."""
        self.spend(items)
        self._allocated += items
        if self._allocated > limits.STORED_ITEMS // 2:
            self._allocated = 0
            check_memory_limit(self._variable_stores())

    def _variable_stores(self) -> Iterable[dict[str, Any]]:
        return ()
