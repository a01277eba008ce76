"""Tells which rule spawned, changed or destroyed each entity, saved variable or cell."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any, TypeVar

from ecsarcade.core.columns import POSITION, VELOCITY, Floats, Rows
from ecsarcade.core.ecs import Processor
from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Level
from ecsarcade.core.observer import Observer
from ecsarcade.core.rule import Names, Rule
from ecsarcade.core.world import World
from ecsarcade.schema.errors import ArgumentError
from ecsarcade.schema.operations import show
from ecsarcade.schema.types import RecordValue
from ecsarcade.simulation import Simulation
from ecsarcade.tools.board_changes import BoardChanges

_MOTION = {"position": POSITION, "velocity": VELOCITY}
_WITHIN = ", in the action "
_SHOWN = (float, bool, tuple, RecordValue, Entity)


T = TypeVar("T")


class Tracer(Observer):
    """It must be in place before the first level is placed."""

    is_tracing = True

    def __init__(self, world: World, kinds: list[str], say: Callable[[str], None]) -> None:
        self._traces_saved = "saved" in kinds and bool(world.game.saved)
        self._saved: dict[str, Any] = {}
        for kind in kinds:
            is_saved = kind == "saved" and self._traces_saved
            if not (
                is_saved
                or kind in world.board_codes
                or world.game.vocabulary.is_declared(kind, "kind")
            ):
                raise ArgumentError(f"--trace: {world.game.vocabulary.unknown(kind, 'kind')}")
        self.world, self.say = world, say
        self._boards = BoardChanges(world, [kind for kind in kinds if kind in world.board_codes])
        self._group_key = (Tracer, *kinds)
        self._traced = {p for p in world.game.prefabs.values() if set(kinds) & set(p.kinds)}
        self._cause = "the level"
        self._in_rule = False
        self._newborn: dict[Entity, str] = {}

    def announce_spawns(self) -> None:
        """A spawn is told once it is complete, with its position and variables."""
        newborn, self._newborn = self._newborn, {}
        for entity, cause in newborn.items():
            details = "".join(f", {name} {show(value)}" for name, value in entity.vars.items())
            self._tell(entity, f"spawned at {show(entity.position)}{details}", cause)

    def _announce_cells(self) -> None:
        for change in self._boards.since_last_asked():
            self.say(f"tick {self.world.tick}: {change}, by {self._cause}")

    def _announce_saved(self) -> None:
        if not self._traces_saved:
            return
        before, self._saved = self._saved, dict(self.world.saved_vars)
        for name, old in before.items():
            if (new := self._saved[name]) != old:
                change = f"saved.{name} changed from {show(old)[:80]} to {show(new)[:80]}"
                self.say(f"tick {self.world.tick}: {change}, by {self._cause}")

    def _tell(self, entity: Entity, what: str, cause: str | None = None) -> None:
        self.say(f"tick {self.world.tick}: {show(entity)} {what}, by {cause or self._cause}")

    def _changed(self, entity: Entity, name: str, old: Any, new: Any) -> None:
        if self._in_rule and old != new:
            self._tell(entity, f"changed {name} from {show(old)[:80]} to {show(new)[:80]}")

    @contextmanager
    def _because(self, cause: str, in_rule: bool) -> Iterator[None]:
        self.announce_spawns()
        self._announce_saved()
        self._announce_cells()
        outer, (self._cause, self._in_rule) = (self._cause, self._in_rule), (cause, in_rule)
        try:
            yield
            self.announce_spawns()
            self._announce_saved()
            self._announce_cells()
        finally:
            self._cause, self._in_rule = outer

    def run_system(self, system: Processor) -> None:
        with self._because(f"the {system.name} system", in_rule=False):
            system.process()

    def change_level(self, work: Callable[[], None]) -> None:
        with self._because("the end of the level", in_rule=False):
            work()

    def begin_level(self, work: Callable[[], None]) -> None:
        with self._because("the level", in_rule=False):
            work()

    def in_action(self, name: str) -> None:
        self._announce_cells()
        rule = self._cause.partition(_WITHIN)[0]
        self._cause = (
            f"{rule}{_WITHIN}'{name}'" if name and f"'action {name}'" not in rule else rule
        )

    def spawned(self, entity: Entity) -> None:
        if entity.prefab in self._traced:
            self._newborn[entity] = self._cause

    def destroyed(self, entity: Entity) -> None:
        self.announce_spawns()
        if entity.prefab in self._traced:
            self._tell(entity, "destroyed")

    def changed(self, entity: Entity, name: str, old: Any, new: Any) -> None:
        if entity.prefab not in self._traced or entity in self._newborn:
            return
        if isinstance(old, dict) and isinstance(new, dict):
            for field in new:
                self._changed(
                    entity, f"{name}.{field}", _simple(old.get(field)), _simple(new[field])
                )
        else:
            self._changed(entity, name, _simple(old), _simple(new))

    def run_rule(
        self, rule: Rule, me: Entity | None, names: Names, work: Callable[[], bool]
    ) -> bool:
        ran, other = self.work_on(rule, me, work), (names or {}).get("other")
        is_concerned = any(type(e) is Entity and e.prefab in self._traced for e in (me, other))
        if not ran and is_concerned:
            met = f", with {show(other)}," if isinstance(other, Entity) else ""
            self.say(f"tick {self.world.tick}: {_name(rule, me)}{met} was held back by its if")
        return ran

    def work_on(self, rule: Rule, me: Entity | None, work: Callable[[], T]) -> T:
        world = self.world
        group = world.of_types(self._group_key, self._traced.__contains__)
        rows, state = group.rows, None if me is None else me.state
        ids, before = world.columns.ids[rows], self._motion(rows)
        with self._because(_name(rule, me), in_rule=True):
            result = work()
            self.in_action("")  # any step may have made the changes below
            if me is not None and me.prefab in self._traced:
                self._changed(me, "state", state, me.state)
            after = self._motion(rows)
            moved = (before != after).any(axis=0) & (world.columns.ids[rows] == ids)
            for index in moved.nonzero()[0].tolist():
                old, new = before[:, index].tolist(), after[:, index].tolist()
                for name, part in _MOTION.items():
                    self._changed(
                        world.by_row[rows[index]], name, tuple(old[part]), tuple(new[part])
                    )
        return result

    def _motion(self, rows: Rows) -> Floats:
        return self.world.columns.data[: VELOCITY.stop].take(rows, axis=1)


def _simple(value: Any) -> Any:
    if isinstance(value, str):
        return "".join(value)
    return value if value is None or type(value) in _SHOWN else "present"


def _name(rule: Rule, me: Entity | None) -> str:
    owner = "" if me is None else f" of {show(me)}"
    return f"the rule '{rule.on}'{owner} at {rule.place.file}:{rule.place.line}"


def traced(kinds: list[str], say: Callable[[str], None]) -> type[Simulation]:
    """A kind of simulation that tells what happens to these kinds."""

    class TracedSimulation(Simulation):
        def _prepare(self) -> None:
            self.world.observer = self._tracer = Tracer(self.world, kinds, say)

        def _begin(self, level: Level) -> None:
            self._tracer.begin_level(partial(super()._begin, level))

    return TracedSimulation
