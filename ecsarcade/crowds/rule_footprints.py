"""Finds the footprint of a rule, with all that it sets off, without running it."""

from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from itertools import takewhile
from typing import Any

from ecsarcade.core.prefab import Overlay, Prefab
from ecsarcade.core.rule import Rule
from ecsarcade.core.spawning import carry_out
from ecsarcade.core.templates import BLIND
from ecsarcade.core.world import World
from ecsarcade.crowds.footprints import (
    Footprint,
    Holder,
    Sort,
    Variable,
    Who,
    is_whole,
    type_in,
    value_of,
)
from ecsarcade.crowds.obstacles import LATE_ACTIONS, in_statement
from ecsarcade.schema import statements as s
from ecsarcade.schema import tree as t
from ecsarcade.schema.slots import item_slot, member_slot
from ecsarcade.schema.values import Value

_SORTS = {
    **dict.fromkeys(["x", "y", "position"], Sort.PLACE),
    **dict.fromkeys(["vx", "vy", "velocity", "speed", "heading"], Sort.MOTION),
    **dict.fromkeys(["id", "type", "state"], Sort.LIFE),
    "rotation": Sort.BODY,
}
#: Their hooks look at no other entity.
_PLAIN_HOOKS = frozenset({"shape", "rotation", "edges", "spawner", "bounce", "route"})
#: They read and change their own entity alone.
_OWN_ACTIONS = frozenset({"jump", "turn"})
_KNOWN_ACTIONS = LATE_ACTIONS | _OWN_ACTIONS | {"signal", "tween", "volley"}
_FINDS = frozenset({"all", "count", "first", "nearest"})
#: Of the functions that take the frame, those that read nothing that a rule can change.
_BLIND = (
    BLIND
    | {"pointer", "level_name", "types", "sum", "text", "[:]", "shuffled", "sorted", "reversed"}
    | {"sorted_by", "least", "most", "concat", "repeated", "index", "cell_of", "cell_centre"}
)
_SEARCHES = frozenset({"touching", "ray", "ray_end", "on_cell", "can_step"})
_NEVER_AN_ENTITY = frozenset({"number", "boolean", "name", "list", "vector", "record"})
#: These bound the time that a stranger's game can make it take.
_MOST_NODES, _MOST_ACCESSES = 2000, 200


class _Unknown(Exception):
    """It does something that is not followed here, or is too large to follow."""


def footprint_of(world: World, rules: Sequence[Rule], *, on_columns: bool = False) -> Footprint:
    """For some rules of one type. A turn `on_columns` comes to none of their obstacles."""
    return _read(world, rules, lambda reader, rule: reader.follow(rule, Who.SELF, on_columns))


def footprint_of_tests(world: World, rules: Sequence[Rule]) -> Footprint:
    """For some `when` rules of one type, in a turn in which none of them runs."""
    return _read(world, rules, lambda reader, rule: reader.values([rule.measure], Who.SELF))


def _read(
    world: World, rules: Sequence[Rule], read: Callable[["_Reader", Rule], None]
) -> Footprint:
    footprint = Footprint(rules[0].prefab, reads={(Who.SELF, Sort.LIFE)})
    reader = _Reader(world, footprint)
    try:
        for rule in rules:
            read(reader, rule)
        footprint.is_known = len(footprint.reads) + len(footprint.writes) <= _MOST_ACCESSES
    except (_Unknown, RecursionError):
        footprint.is_known = False
    return footprint


class _Reader:
    """Adds to a footprint. In each method, `me` is who self is there."""

    def __init__(self, world: World, footprint: Footprint) -> None:
        self._world, self._footprint = world, footprint
        self._reads, self._writes = footprint.reads, footprint.writes
        self._anyone = frozenset(world.game.prefabs.values())
        self._followed: set[tuple[Rule, Holder]] = set()
        self._nodes = 0

    def follow(self, rule: Rule, me: Holder, on_columns: bool = False) -> None:
        if (rule, me) not in self._followed:
            self._followed.add((rule, me))
            self.values([rule.measure, rule.condition], me)
            for statement in _unobstructed(rule.body, rule) if on_columns else s.all_in(rule.body):
                self._statement(statement, me, rule.prefab)

    def _statement(self, statement: s.Statement, me: Holder, prefab: Prefab | None) -> None:
        if type(statement) is s.Change and (variable := self._counted_by(statement)):
            self._footprint.counts.add(variable)
        elif type(statement) is s.Change:
            self._slot(statement.target.slot, me)
            self._tree(statement.value, me)
        elif type(statement) is s.Run:
            self._action(statement, me, prefab)
        else:
            for part in (getattr(statement, name) for name in statement.__match_args__):
                if isinstance(part, t.Tree):
                    self._tree(part, me)
        if type(statement) is s.Wait:
            self._writes.add((me, Sort.WAITS))
        elif type(statement) is s.Spawn:
            self._spawn(statement.order, me)
        elif type(statement) is s.EnterState:
            self._writes.add((me, Sort.ALL))
            self._states(prefab, me)
        elif type(statement) is s.Destroy:
            for doomed in statement.each_doomed:
                self._destroy(self._holder(doomed, me), prefab if t.is_me(doomed) else None)

    def _counted_by(self, change: s.Change) -> Variable | None:
        whole, amount = change.target.whole, t.bare(change.value)
        if change.verb != "add" or type(whole) is not t.Shared or type(amount) is not t.Constant:
            return None
        variable = whole.owner, whole.name
        is_exact = is_whole(amount.value) and is_whole(value_of(self._world, variable))
        return variable if is_exact else None

    def _action(self, action: s.Run, me: Holder, prefab: Prefab | None) -> None:
        name, args = action.name, action.args
        if not (action.is_built_in and name in _KNOWN_ACTIONS):
            raise _Unknown
        if name == "tween":  # its goal, and then the name of self's target or the slot of another
            self._tree(args[0], me)
            if action.on_columns:
                self._set(me, _constant(args[1]))
            else:
                self._slot(args[1], me)
            return
        for argument in args:
            self._tree(argument, me)
        if name == "signal":
            self._signal(_constant(args[0]), self._holder(args[2], me) if args[2:] else None)
        elif name == "volley":
            self._spawn(args[0], me)
            if aim := _field(args[0], "aim"):
                self._find(self._of_kind(aim), Sort.PLACE)
        elif name in _OWN_ACTIONS:
            self._writes.add((me, Sort.ALL))
            for rule in prefab.rules.on("jump") if prefab and name == "jump" else ():
                self.follow(rule, me)
        else:
            self._reads.add((me, Sort.ALL))
            self._writes.add((Who.WORLD, Sort.EVENTS))

    def _slot(self, slot: t.Tree, me: Holder) -> None:
        if type(slot) is t.Constant:
            self._writes.add((Who.WORLD, (slot.value.owner, slot.value.name)))
        elif type(slot) is t.Invoke and slot.run is item_slot:
            self._slot(slot.args[0], me)
            self._tree(slot.args[1], me)
        elif type(slot) is t.Invoke and slot.run is member_slot:
            self._tree(slot.args[0], me)
            self._set(self._holder(slot.args[0], me), _constant(slot.args[1]))
        elif type(slot) is not t.LocalSlot:
            raise _Unknown

    def _set(self, holder: Holder, name: str) -> None:
        found = self._world.game.registry.properties.get(name)
        if found and found.source:
            self._hooks(found.source[0].name, holder)
        elif found and name not in _SORTS:
            raise _Unknown
        self._writes |= {(holder, each) for each in self._sorts_of(name)}

    def _hooks(self, name: str, holder: Holder) -> None:
        component = self._world.game.registry.components[name]
        if name == "grid_mover":  # it jumps to its cell, and may end its followers' glide
            self._writes |= {(holder, Sort.ALL), (self._anyone, Sort.LINE)}
        elif (component.apply or component.changed) and name not in _PLAIN_HOOKS:
            raise _Unknown

    def _signal(self, name: str, to: Holder | None) -> None:
        level = [] if to else self._world.level.rules.on("signal")
        types = self._anyone if to is None or isinstance(to, Who) else to
        for rule in (*level, *(rule for each in types for rule in each.rules.on("signal"))):
            if rule.subject == name:
                self._find(listeners := frozenset([rule.prefab] if rule.prefab else []), Sort.LIFE)
                self.follow(rule, listeners or Who.WORLD)

    def _spawn(self, order: t.Tree, me: Holder) -> None:
        prefab = self._world.game.prefabs[_field(order, "type")]
        self._reads.add((me, Sort.PLACE))
        self._writes |= {(Who.WORLD, Sort.IDS), (Who.WORLD, prefab)}
        self.values([*prefab.vars.values(), *prefab.components.values()], Who.NEW)
        for name in prefab.components:
            if self._world.game.registry.components[name].apply:
                self._hooks(name, Who.NEW)
        self._overlay(_field(order, "with") or {}, Who.NEW)
        for rule in prefab.rules.on("spawn"):
            self.follow(rule, Who.NEW)
        self._states(prefab, Who.NEW)

    def _states(self, prefab: Prefab | None, me: Holder) -> None:
        """All that entering or leaving any of them does, the start of timers included."""
        assert prefab is not None
        for overlay in prefab.states.values():
            self._overlay(overlay, me)
        for rule in prefab.rules.on("enter", "exit"):
            self.follow(rule, me)
        self.values([rule.measure for rule in prefab.rules.on("every", "after")], me)

    def _overlay(self, overlay: Overlay, me: Holder) -> None:
        for name in overlay:
            self._hooks(name, me)
        self.values(overlay.values(), me)

    def _destroy(self, doomed: Holder, prefab: Prefab | None) -> None:
        """`prefab` is its type, if that is known for sure."""
        self._writes |= {(doomed, Sort.ALL), (Who.WORLD, Sort.DEATHS)}
        for each in [prefab] if prefab else self._footprint.types_of(doomed):
            self._writes.add((Who.WORLD, each))
            for rule in each.rules.on("destroy"):
                self.follow(rule, doomed)

    def values(self, values: Iterable[Value | None], me: Holder) -> None:
        for value in filter(None, values):
            self._tree(value.tree, me)

    def _tree(self, whole: t.Tree, me: Holder) -> None:
        for tree in t.walk(whole):
            self._nodes += 1
            if self._nodes > _MOST_NODES:
                raise _Unknown
            if type(tree) is t.Shared:
                self._reads.add((Who.WORLD, (tree.owner, tree.name)))
            elif type(tree) is t.Member and tree.owner.type.base not in _NEVER_AN_ENTITY:
                holder = self._holder(tree.owner, me)
                self._reads |= {(holder, each) for each in self._sorts_of(tree.name)}
            elif type(tree) is t.Call:
                self._call(tree, me)
            elif type(tree) is t.Invoke and tree.run is carry_out:
                self._spawn(tree.args[0], me)
            elif type(tree) is t.Invoke:
                raise _Unknown
            is_source = type(tree) in (t.Local, t.Shared, t.Member, t.Item, t.Call)
            if is_source and tree.type.base not in _NEVER_AN_ENTITY:  # it is false once destroyed
                self._reads.add((self._holder(tree, me), Sort.LIFE))

    def _call(self, call: t.Call, me: Holder) -> None:
        function, name = call.function, call.function.name
        if not function.is_built_in:
            raise _Unknown
        if function.random:
            self._writes.add((Who.WORLD, Sort.DICE))
        if name in ("distance", "direction", "nearest"):
            entities = [each for each in call.args if each.type.base not in _NEVER_AN_ENTITY]
            holders = [me, *(self._holder(each, me) for each in entities)]
            self._reads |= {(holder, Sort.PLACE) for holder in holders}
        if name in _FINDS:
            kind = t.bare(call.args[0])
            types = self._of_kind(kind.value) if type(kind) is t.Constant else self._anyone
            self._find(types, Sort.PLACE if name == "nearest" else Sort.LIFE)
        elif name in _SEARCHES:
            for sort in (Sort.PLACE, Sort.MOTION, Sort.BODY):
                self._find(self._anyone, sort)
        elif name == "held":
            self._reads.add((me, Sort.BODY))  # its seat
        elif name in ("any", "all_true"):
            self._reads.add((self._anyone, Sort.LIFE))
        elif function.needs_frame and name not in _BLIND:
            raise _Unknown

    def _find(self, types: frozenset[Prefab], sort: Hashable) -> None:
        """Who there is of some types, and one sort of their data."""
        self._reads |= {(types, sort), *((Who.WORLD, each) for each in types)}

    def _sorts_of(self, name: str) -> list[Hashable]:
        """A variable may hide a property, so that is always among them."""
        found, variable = self._world.game.registry.properties.get(name), name.partition(".")[0]
        if found is None or name in _SORTS:
            return [variable, _SORTS.get(name, variable)]
        if found.source:
            return [variable, Sort.LOOK if found.source[0].is_presentation else Sort.BODY]
        if not found.is_built_in:
            raise _Unknown
        return [Sort.ALL]

    def _holder(self, tree: t.Tree, me: Holder) -> Holder:
        """Who an expression may give."""
        tree = t.bare(tree)
        if type(tree) is t.Me:
            return me
        if type(tree) is t.Shared and tree.type.base == "entity":
            variable = tree.owner, tree.name
            held = self._footprint.assumed[variable] = type_in(self._world, variable)
            return frozenset([held] if held else [])
        is_sure = type(tree) is t.Call or (type(tree) is t.Local and not tree.is_settable)
        is_of_a_kind = is_sure and tree.type.base == "entity" and tree.type.of
        return self._of_kind(tree.type.of) if is_of_a_kind else self._anyone

    def _of_kind(self, kind: str | None) -> frozenset[Prefab]:
        return frozenset(each for each in self._anyone if kind in each.kinds)


def _unobstructed(block: s.Block, rule: Rule) -> Iterator[s.Statement]:
    """`all_in`, but each block ends at its first obstacle."""
    for statement in takewhile(lambda each: not in_statement(each, rule), block):
        yield statement
        if type(statement) is s.If:
            yield from _unobstructed(statement.then, rule)
            yield from _unobstructed(statement.otherwise, rule)
        elif type(statement) is s.Each:
            yield from _unobstructed(statement.body, rule)


def _constant(tree: t.Tree) -> Any:
    if type(tree := t.bare(tree)) is not t.Constant:
        raise _Unknown
    return tree.value


def _field(record: t.Tree, name: str) -> Any:
    """One that is a constant, or None if the record has no such field."""
    if type(record := t.bare(record)) is t.Fields and name not in record.varying:
        return record.fixed.get(name)
    return _constant(record).get(name)
