"""What a rule may read and write, with all that it sets off, found without running it.

Two entities' turns may change places if their footprints do not clash. A footprint errs on the
large side, and whatever is not understood here makes it one that clashes with any other.
"""

from collections.abc import Hashable, Iterable, Iterator
from enum import Enum
from itertools import takewhile
from typing import Any

from ecsarcade.core.entity import Entity
from ecsarcade.core.prefab import Overlay, Prefab
from ecsarcade.core.rule import Rule
from ecsarcade.core.spawning import carry_out
from ecsarcade.core.world import World
from ecsarcade.crowds.obstacles import LATE_ACTIONS, in_statement
from ecsarcade.schema import statements as s
from ecsarcade.schema import tree as t
from ecsarcade.schema.slots import item_slot, member_slot
from ecsarcade.schema.values import Value
from ecsarcade.schema.variables import HOMES


class Who(Enum):
    SELF = "the entity whose turn it is"
    NEW = "one that the turn has spawned, and that no other turn can have met"
    WORLD = "no entity"


#: Whose data it is. A set stands for any entity of those types.
Holder = Who | frozenset[Prefab]
#: A holder and which of its data: a variable, or one of the sorts below.
Access = tuple[Holder, Hashable]
Variable = tuple[str, str]

# These are tuples, so that no variable has such a name.
_ALL, _LIFE, _PLACE, _MOTION, _LOOK, _BODY, _WAITS = ((n,) for n in range(7))
_DICE, _IDS, _DEATHS, _EVENTS = ((n,) for n in range(7, 11))
_SORTS = {
    **dict.fromkeys(["x", "y", "position"], _PLACE),
    **dict.fromkeys(["vx", "vy", "velocity", "speed", "heading"], _MOTION),
    **dict.fromkeys(["id", "type", "state"], _LIFE),
    "rotation": _BODY,
}
#: Their hooks look at no other entity.
_PLAIN_HOOKS = frozenset({"shape", "rotation", "edges", "spawner"})
_FINDS = frozenset({"all", "count", "first", "nearest"})
#: Of the functions that take the frame, those that read nothing that a rule can change.
_BLIND = frozenset(
    {"time", "pointer", "level_name", "types", "min", "max", "sum", "range", "text", "[:]"}
    | {"random", "randint", "chance", "choice", "shuffled", "sorted", "reversed", "sorted_by"}
    | {"least", "most", "concat", "repeated", "index"}
)
_SEARCHES = frozenset({"touching", "ray", "ray_end", "on_cell", "can_step"})
_MOST_COUNTED = 1e9  # as many of these as a tick has work for add up exactly
_NEVER_AN_ENTITY = frozenset({"number", "boolean", "name", "list", "vector", "record"})


class _Unknown(Exception):
    pass


class Footprint:
    """Of some rules of one type, as they run in the turn of one of its entities.

    A turn that runs `on_columns` is known to come to none of their obstacles.
    """

    def __init__(
        self, world: World, prefab: Prefab, rules: Iterable[Rule], *, on_columns: bool = False
    ) -> None:
        self._world, self.prefab = world, prefab
        self._anyone = frozenset(world.game.prefabs.values())
        self.reads: set[Access] = {(Who.SELF, _LIFE)}
        self.writes: set[Access] = set()
        #: The variables that hold a whole number and get one added, which any order does alike.
        self.counts: set[Access] = set()
        #: The type of entity that each of some variables holds. It counts on that to last.
        self.assumed: dict[Variable, Prefab | None] = {}
        self._followed: set[Hashable] = set()
        self.is_known = True
        try:
            for rule in rules:
                self._rule(rule, Who.SELF, on_columns)
        except (_Unknown, RecursionError):
            self.is_known = False

    def still_holds(self) -> bool:
        world = self._world
        return all(_type_in(world, each) is held for each, held in self.assumed.items()) and all(
            _is_whole(_value_of(world, variable)) for _, variable in self.counts
        )

    @property
    def may_change_own_state(self) -> bool:
        return (Who.SELF, _ALL) in self.writes

    def clashes_with(self, other: "Footprint") -> bool:
        """Whether the order of a turn of each might matter. They are two different entities."""
        if not (self.is_known and other.is_known):
            return True
        assumed = {(Who.WORLD, each) for each in (*self.assumed, *other.assumed)}
        if not assumed.isdisjoint(self.writes | other.writes):
            return True
        return self._disturbs(other) or other._disturbs(self)

    def _disturbs(self, other: "Footprint") -> bool:
        return not self.counts.isdisjoint(other.reads | other.writes) or any(
            (mine == theirs or _ALL in (mine, theirs)) and self._may_be_one(writer, other, holder)
            for writer, mine in self.writes
            for holder, theirs in other.reads | other.writes
        )

    def _may_be_one(self, mine: Holder, other: "Footprint", theirs: Holder) -> bool:
        if Who.WORLD in (mine, theirs) or mine is theirs is Who.SELF:
            return mine is theirs is Who.WORLD
        return not self._types(mine).isdisjoint(other._types(theirs))

    def _types(self, holder: Holder) -> frozenset[Prefab]:
        if isinstance(holder, Who):
            return frozenset([self.prefab] if holder is Who.SELF else [])
        return holder

    # Rules and actions

    def _rule(self, rule: Rule, me: Holder, on_columns: bool = False) -> None:
        if (rule, me) not in self._followed:
            self._followed.add((rule, me))
            self._values([rule.measure, rule.condition], me)
            for statement in _unobstructed(rule.body, rule) if on_columns else s.all_in(rule.body):
                self._statement(statement, me, rule.prefab)

    def _statement(self, statement: s.Statement, me: Holder, prefab: Prefab | None) -> None:
        if type(statement) is s.Change and (variable := self._counted_by(statement)):
            self.counts.add((Who.WORLD, variable))
        elif type(statement) is s.Change:
            self._slot(statement.target.slot, me)
            self._tree(statement.value, me)
        elif type(statement) is s.Run:
            self._action(statement, me)
        else:
            for part in (getattr(statement, name) for name in statement.__match_args__):
                if isinstance(part, t.Tree):
                    self._tree(part, me)
        if type(statement) is s.Wait:
            self.writes.add((me, _WAITS))
        elif type(statement) is s.Spawn:
            self._spawn(statement.order, me)
        elif type(statement) is s.EnterState:
            self.writes.add((me, _ALL))
            self._states(prefab, me)
        elif type(statement) is s.Destroy:
            for doomed in statement.each_doomed:
                self._destroy(self._holder(doomed, me), prefab if t.is_me(doomed) else None)

    def _counted_by(self, change: s.Change) -> Variable | None:
        whole, amount = change.target.whole, t.bare(change.value)
        if change.verb != "add" or type(whole) is not t.Shared or type(amount) is not t.Constant:
            return None
        variable = whole.owner, whole.name
        is_exact = _is_whole(amount.value) and _is_whole(_value_of(self._world, variable))
        return variable if is_exact else None

    def _action(self, action: s.Run, me: Holder) -> None:
        name, args = action.name, action.args
        if not (action.is_built_in and name in LATE_ACTIONS | {"signal", "tween", "volley"}):
            raise _Unknown
        for argument in args:
            if name == "tween" and type(argument) is t.Member and argument is args[2]:
                self._set(me, argument.name)
            elif name == "tween" and argument is args[1] and not action.on_columns:
                self._slot(argument, me)
            else:
                self._tree(argument, me)
        if name == "signal":
            self._signal(_constant(args[0]), self._holder(args[2], me) if args[2:] else None)
        elif name == "volley":
            self._spawn(args[0], me)
            if aim := _field(args[0], "aim"):
                self._find(self._of_kind(aim), _PLACE)
        elif name != "tween":
            self.reads.add((me, _ALL))
            self.writes.add((Who.WORLD, _EVENTS))

    def _slot(self, slot: t.Tree, me: Holder) -> None:
        if type(slot) is t.Constant:
            self.writes.add((Who.WORLD, (slot.value.owner, slot.value.name)))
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
            self._check_hooks(found.source[0].name)
        elif found and name not in _SORTS:
            raise _Unknown
        self.writes |= {(holder, each) for each in self._sorts_of(name)}

    def _check_hooks(self, name: str) -> None:
        component = self._world.game.registry.components[name]
        if (component.apply or component.changed) and name not in _PLAIN_HOOKS:
            raise _Unknown

    def _signal(self, name: str, to: Holder | None) -> None:
        level = [] if to else self._world.level.rules.on("signal")
        types = self._anyone if to is None or isinstance(to, Who) else to
        for rule in (*level, *(rule for each in types for rule in each.rules.on("signal"))):
            if rule.subject == name:
                self._find(listeners := frozenset([rule.prefab] if rule.prefab else []), _LIFE)
                self._rule(rule, listeners or Who.WORLD)

    def _spawn(self, order: t.Tree, me: Holder) -> None:
        prefab = self._world.game.prefabs[_field(order, "type")]
        self.reads.add((me, _PLACE))
        self.writes |= {(Who.WORLD, _IDS), (Who.WORLD, prefab)}
        self._values([*prefab.vars.values(), *prefab.components.values()], Who.NEW)
        for name in prefab.components:
            if self._world.game.registry.components[name].apply:
                self._check_hooks(name)
        self._overlay(_field(order, "with") or {}, Who.NEW)
        for rule in prefab.rules.on("spawn"):
            self._rule(rule, Who.NEW)
        self._states(prefab, Who.NEW)

    def _states(self, prefab: Prefab | None, me: Holder) -> None:
        """All that entering or leaving any of them does, the start of timers included."""
        assert prefab is not None
        for overlay in prefab.states.values():
            self._overlay(overlay, me)
        for rule in prefab.rules.on("enter", "exit"):
            self._rule(rule, me)
        self._values([rule.measure for rule in prefab.rules.on("every", "after")], me)

    def _overlay(self, overlay: Overlay, me: Holder) -> None:
        for name in overlay:
            self._check_hooks(name)
        self._values(overlay.values(), me)

    def _destroy(self, doomed: Holder, prefab: Prefab | None) -> None:
        """`prefab` is its type, if that is known for sure."""
        self.writes |= {(doomed, _ALL), (Who.WORLD, _DEATHS)}
        for each in [prefab] if prefab else self._types(doomed):
            self.writes.add((Who.WORLD, each))
            for rule in each.rules.on("destroy"):
                self._rule(rule, doomed)

    # Expressions

    def _values(self, values: Iterable[Value | None], me: Holder) -> None:
        for value in filter(None, values):
            self._tree(value.tree, me)

    def _tree(self, whole: t.Tree, me: Holder) -> None:
        for tree in t.walk(whole):
            if type(tree) is t.Shared:
                self.reads.add((Who.WORLD, (tree.owner, tree.name)))
            elif type(tree) is t.Member and tree.owner.type.base not in _NEVER_AN_ENTITY:
                holder = self._holder(tree.owner, me)
                self.reads |= {(holder, each) for each in self._sorts_of(tree.name)}
            elif type(tree) is t.Call:
                self._call(tree, me)
            elif type(tree) is t.Invoke and tree.run is carry_out:
                self._spawn(tree.args[0], me)
            elif type(tree) is t.Invoke:
                raise _Unknown
            is_source = type(tree) in (t.Local, t.Shared, t.Member, t.Item, t.Call)
            if is_source and tree.type.base not in _NEVER_AN_ENTITY:  # it is false once destroyed
                self.reads.add((self._holder(tree, me), _LIFE))

    def _call(self, call: t.Call, me: Holder) -> None:
        function, name = call.function, call.function.name
        if not function.is_built_in:
            raise _Unknown
        if function.random:
            self.writes.add((Who.WORLD, _DICE))
        if name in ("distance", "direction", "nearest"):
            entities = [each for each in call.args if each.type.base not in _NEVER_AN_ENTITY]
            self.reads |= {(self._holder(each, me), _PLACE) for each in entities} | {(me, _PLACE)}
        if name in _FINDS:
            kind = t.bare(call.args[0])
            types = self._of_kind(kind.value) if type(kind) is t.Constant else self._anyone
            self._find(types, _PLACE if name == "nearest" else _LIFE)
        elif name in _SEARCHES:
            for sort in (_PLACE, _MOTION, _BODY):
                self._find(self._anyone, sort)
        elif name == "held":
            self.reads.add((me, _BODY))  # its seat
        elif name in ("any", "all_true"):
            self.reads.add((self._anyone, _LIFE))
        elif function.needs_frame and name not in _BLIND:
            raise _Unknown

    def _find(self, types: frozenset[Prefab], sort: Hashable) -> None:
        """Who there is of some types, and one sort of their data."""
        self.reads |= {(types, sort), *((Who.WORLD, each) for each in types)}

    def _sorts_of(self, name: str) -> list[Hashable]:
        """A variable may hide a property, so that is always among them."""
        found, variable = self._world.game.registry.properties.get(name), name.partition(".")[0]
        if found is None or name in _SORTS:
            return [variable, _SORTS.get(name, variable)]
        if found.source:
            return [variable, _LOOK if found.source[0].is_presentation else _BODY]
        if not found.is_built_in:
            raise _Unknown
        return [_ALL]

    def _holder(self, tree: t.Tree, me: Holder) -> Holder:
        """Who an expression may give."""
        tree = t.bare(tree)
        if type(tree) is t.Me:
            return me
        if type(tree) is t.Shared and tree.type.base == "entity":
            variable = tree.owner, tree.name
            held = self.assumed[variable] = _type_in(self._world, variable)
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


def _value_of(world: World, variable: Any) -> Any:
    return getattr(world, HOMES[variable[0]]).stored.get(variable[1])


def _type_in(world: World, variable: Variable) -> Prefab | None:
    return held.prefab if type(held := _value_of(world, variable)) is Entity else None


def _is_whole(value: Any) -> bool:
    return type(value) is float and value.is_integer() and abs(value) < _MOST_COUNTED


def _constant(tree: t.Tree) -> Any:
    if type(tree := t.bare(tree)) is not t.Constant:
        raise _Unknown
    return tree.value


def _field(record: t.Tree, name: str) -> Any:
    """One that is a constant, or None if the record has no such field."""
    if type(record := t.bare(record)) is t.Fields and name not in record.varying:
        return record.fixed.get(name)
    return _constant(record).get(name)
