"""One simulation's esper world. The only module that imports esper."""

import itertools
import threading
from collections.abc import Callable, Iterable
from contextvars import Context
from typing import Any, ClassVar, TypeVar

import esper

T = TypeVar("T")
_numbers = itertools.count(1)
#: esper has one current world for the whole process.
_lock = threading.RLock()


class Processor(esper.Processor):
    """What the world knows of a `System`."""

    name: ClassVar[str]
    phase: ClassVar[int]
    #: It runs for each frame that is drawn, and not in the tick.
    is_per_frame: ClassVar[bool] = False

    def __init__(self, world: Any) -> None:
        self.world = world

    @classmethod
    def is_needed(cls, game: Any) -> bool:
        return True

    def learn_content(self) -> None:
        """Called before `start_level` and after an edit. Groups from before then are stale."""

    def start_level(self) -> None:
        """Called in an empty world, before each level is placed."""

    def prepare_first_tick(self) -> None:
        """Called once a level is placed, for work that would hold up its first tick."""

    def process(self) -> None:
        raise NotImplementedError

    def workload(self) -> int:
        return 0


class Ecs:
    """Runs the systems, and holds records: typed components that few entities have.

    `with ecs:` makes it esper's current world, and then puts the caller's back. An entity gets an
    esper entity with its first record, since making one for each bullet would cost a tenth of a
    crowded tick and drop esper's cached queries.
    """

    def __init__(self) -> None:
        self.is_closed = False
        self._name = f"ecsarcade-{next(_numbers)}"
        self._outer: list[str] = []
        #: By row: the esper entity, whose components are the `Entity` and its records.
        self.holder_of: dict[int, int] = {}
        self._queries: dict[type, tuple[object, list[Any]]] = {}
        #: By row, once it is closed, so that it can still be read and drawn.
        self._last_records: dict[int, dict[type, Any]] = {}
        #: For each class of records that may lag behind a cache, what brings them up to date.
        self.catch_ups: dict[type, Callable[[], None]] = {}

    def __enter__(self) -> None:
        _lock.acquire()
        self._outer.append(outer := esper.current_world)
        if outer != self._name and not self.is_closed:
            esper.switch_world(self._name)

    def __exit__(self, *exception: object) -> None:
        outer = self._outer.pop()
        if esper.current_world != outer:
            esper.switch_world(outer)
        _lock.release()

    def run(self, context: Context, work: Callable[[T], None], argument: T) -> None:
        """`with ecs: context.run(work, argument)`, at half the cost. It must not be closed."""
        _lock.acquire()  # quicker than `with`
        try:
            self._outer.append(esper.current_world)
            esper.switch_world(self._name)
            context.run(work, argument)
        finally:
            esper.switch_world(self._outer.pop())
            _lock.release()

    @property
    def is_entered(self) -> bool:
        return bool(self._outer)

    def close(self) -> None:
        if not self.is_closed:
            self._last_records = self.records()
            self.discard()

    def discard(self) -> None:
        """It takes no lock, since the garbage collector may call it in any thread."""
        if not self.is_closed and self._name in esper.list_worlds():
            esper.delete_world(self._name)
        self.is_closed, self.catch_ups = True, {}

    def replace_processors(self, old: Iterable[Processor], new: Iterable[Processor]) -> None:
        with self:
            for processor in old:
                esper.remove_processor(type(processor))
            for turn, processor in enumerate(new):
                if not processor.is_per_frame:
                    esper.add_processor(processor, priority=-turn)

    process = staticmethod(esper.process)

    def attach(self, entity: Any, record: object) -> None:
        """Give an entity a record, in place of any of that class. It must be plain data."""
        if esper.current_world != self._name:
            with self:
                return None if self.is_closed else self.attach(entity, record)
        if not entity.alive:
            return None
        if entity.row not in self.holder_of:
            self.holder_of[entity.row] = esper.create_entity()
            esper.add_component(self.holder_of[entity.row], entity, _View)
        return esper.add_component(self.holder_of[entity.row], record)

    def detach(self, entity: Any, kind: type) -> None:
        if esper.current_world != self._name:
            with self:
                return None if self.is_closed else self.detach(entity, kind)
        if entity.alive and entity.row in self.holder_of:
            esper.try_remove_component(self.holder_of[entity.row], kind)
        return None

    def detach_all(self, row: int) -> None:
        with self:
            esper.delete_entity(self.holder_of.pop(row), immediate=True)

    def record(self, entity: Any, kind: type[T]) -> T | None:
        """A living entity's record of a class."""
        if entity.row not in self.holder_of or not entity.alive:
            return None
        if esper.current_world == self._name:
            return esper.try_component(self.holder_of[entity.row], kind)
        if self.is_closed:
            return self._last_records.get(entity.row, {}).get(kind)
        with self:
            return self.record(entity, kind)

    def holders(self, kind: type[T]) -> list[tuple[Any, T]]:
        """Each entity with a record of this class, in order of id. Do not change the list."""
        if self.is_closed:
            found = [(r[_View], r[kind]) for r in self._last_records.values() if kind in r]
            return sorted(found, key=lambda pair: pair[0].id)
        if esper.current_world != self._name:
            with self:
                return self.holders(kind)
        matches = esper.get_components(_View, kind)
        if self._queries.get(kind, (None,))[0] is not matches:
            pairs: list[Any] = [pair for _, pair in matches]
            self._queries[kind] = matches, sorted(pairs, key=lambda pair: pair[0].id)
        return self._queries[kind][1]

    def records(self) -> dict[int, dict[type, Any]]:
        """By row and then by class, the `Entity` among them."""
        if self.is_closed:
            return self._last_records
        for catch_up in self.catch_ups.values():
            catch_up()
        with self:
            return {row: self._components(holder) for row, holder in self.holder_of.items()}

    def _components(self, holder: int) -> dict[type, Any]:
        view = esper.component_for_entity(holder, _View)
        records: tuple[Any, ...] = esper.components_for_entity(holder)
        return {_View if record is view else type(record): record for record in records}


class _View:
    """The class under which esper holds an `Entity`."""
