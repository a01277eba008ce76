"""Tells which rule spawned, changed or destroyed each entity of a kind."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from ecsarcade.core.columns import POSITION, VELOCITY, Floats, Rows
from ecsarcade.core.entity import Entity
from ecsarcade.core.game import Level, Prefab, Rule
from ecsarcade.core.world import World
from ecsarcade.schema.errors import ArgumentError
from ecsarcade.schema.operations import show
from ecsarcade.schema.values import Frame
from ecsarcade.simulation import Simulation

_MOTION = {"position": POSITION, "velocity": VELOCITY}


class _WatchedVariables(dict[str, Any]):
    on_change: Callable[[str, Any, Any], None]

    def __setitem__(self, name: str, value: Any) -> None:
        self.on_change(name, self[name], value)
        super().__setitem__(name, value)


class Tracer:
    """Wraps a world's few doors, before its first level is placed. The run stays the same."""

    def __init__(self, world: World, kinds: list[str], say: Callable[[str], None]) -> None:
        for kind in kinds:
            if not world.game.vocabulary.is_declared(kind, "kind"):
                raise ArgumentError(f"--trace: {world.game.vocabulary.unknown(kind, 'kind')}")
        self.world, self.say = world, say
        self._group_key = (Tracer, *kinds)
        self._traced = {p for p in world.game.prefabs.values() if set(kinds) & set(p.kinds)}
        self._cause = "the level"
        self._in_rule = False
        self._newborn: dict[Entity, str] = {}
        doors = [(world, "create"), (world, "destroy"), (world, "put"), (world, "clear")]
        for owner, name in [*doors, (world.rules, "execute"), (world.rules, "resume")]:
            setattr(owner, name, partial(getattr(self, f"_{name}"), getattr(owner, name)))
        for system in world.systems:
            setattr(system, "process", partial(self._process, system.process, system.name))  # noqa: B010

    def announce_spawns(self) -> None:
        """A spawn is told once it is complete, with its position and variables."""
        newborn, self._newborn = self._newborn, {}
        for entity, cause in newborn.items():
            details = "".join(f", {name} {show(value)}" for name, value in entity.vars.items())
            self._tell(entity, f"spawned at {show(entity.position)}{details}", cause)
            watched = entity.vars = _WatchedVariables(entity.vars)
            watched.on_change = partial(self._changed, entity)

    def _tell(self, entity: Entity, what: str, cause: str | None = None) -> None:
        self.say(f"tick {self.world.tick}: {show(entity)} {what}, by {cause or self._cause}")

    def _changed(self, entity: Entity, name: str, old: Any, new: Any) -> None:
        if self._in_rule and old != new:
            self._tell(entity, f"changed {name} from {show(old)[:80]} to {show(new)[:80]}")

    @contextmanager
    def _because(self, cause: str, in_rule: bool) -> Iterator[None]:
        self.announce_spawns()
        outer, (self._cause, self._in_rule) = (self._cause, self._in_rule), (cause, in_rule)
        try:
            yield
            self.announce_spawns()
        finally:
            self._cause, self._in_rule = outer

    def _process(self, process: Callable[[], None], name: str) -> None:
        with self._because(f"the {name} system", in_rule=False):
            process()

    def _clear(self, clear: Callable[[], None]) -> None:
        with self._because("the end of the level", in_rule=False):
            clear()

    def _create(self, create: Callable[..., list[int]], prefab: Prefab, *rest: Any) -> list[int]:
        rows = create(prefab, *rest)
        if prefab in self._traced:
            self._newborn |= {self.world.by_row[row]: self._cause for row in rows}
        return rows

    def _destroy(self, destroy: Callable[[list[Entity]], None], given: Iterable[Entity]) -> None:
        self.announce_spawns()
        entities = list(dict.fromkeys(given))
        for entity in entities:
            if entity.alive and entity.prefab in self._traced:
                self._tell(entity, "destroyed")
        destroy(entities)

    def _put(self, put: Callable[..., None], entity: Entity, name: str, value: Any) -> None:
        old = entity.parts.get(name)
        put(entity, name, value)
        if entity.prefab not in self._traced or entity in self._newborn:
            return
        if isinstance(old, dict) and isinstance(value, dict):
            for field in value:
                self._changed(
                    entity, f"{name}.{field}", _simple(old.get(field)), _simple(value[field])
                )
        else:
            self._changed(entity, name, _simple(old), _simple(value))

    def _execute(self, execute: Callable[[Rule, Frame], bool], rule: Rule, frame: Frame) -> bool:
        with self._running(rule, frame):
            ran = execute(rule, frame)
        parties = (frame.me, frame.names.get("other"))
        concerned = next(
            (e for e in parties if isinstance(e, Entity) and e.prefab in self._traced), None
        )
        if not ran and concerned is not None:
            met = f", with {show(parties[1])}," if isinstance(parties[1], Entity) else ""
            self.say(f"tick {self.world.tick}: {_name(rule, frame)}{met} was held back by its if")
        return ran

    def _resume(self, resume: Callable[..., None], rule: Rule, frame: Frame, rest: Any) -> None:
        with self._running(rule, frame):
            resume(rule, frame, rest)

    @contextmanager
    def _running(self, rule: Rule, frame: Frame) -> Iterator[None]:
        world, me = self.world, frame.me
        group = world.of_types(self._group_key, self._traced.__contains__)
        rows, state = group.rows, None if me is None else me.state
        ids, before = world.columns.ids[rows], self._motion(rows)
        with self._because(_name(rule, frame), in_rule=True):
            yield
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

    def _motion(self, rows: Rows) -> Floats:
        return self.world.columns.data[: VELOCITY.stop].take(rows, axis=1)


def _simple(value: Any) -> Any:
    if isinstance(value, str):
        return "".join(value)
    return value if value is None or type(value) in (float, bool, tuple) else "present"


def _name(rule: Rule, frame: Frame) -> str:
    owner = "" if frame.me is None else f" of {show(frame.me)}"
    return f"the rule '{rule.on}'{owner} at {rule.place.file}:{rule.place.line}"


def traced(kinds: list[str], say: Callable[[str], None]) -> type[Simulation]:
    """A kind of simulation that tells what happens to these kinds."""

    class TracedSimulation(Simulation):
        def _prepare(self) -> None:
            self._tracer = Tracer(self.world, kinds, say)

        def _begin(self, level: Level) -> None:
            super()._begin(level)
            self._tracer.announce_spawns()

    return TracedSimulation
