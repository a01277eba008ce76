"""What is the same in every new entity of one type, worked out once for a level."""

import copy
import math
from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypeGuard

from ecsarcade.core.columns import STATE, TIME_SCALE, VELOCITY, Floats
from ecsarcade.core.defaults import entity_defaults
from ecsarcade.core.game import Game
from ecsarcade.core.parts import Parts
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.roles import keeps
from ecsarcade.core.work import WorkMeter
from ecsarcade.core.world import World
from ecsarcade.revisions import orders_defaults
from ecsarcade.schema import tree as t
from ecsarcade.schema.errors import ContentError
from ecsarcade.schema.types import Referent
from ecsarcade.schema.values import FAILURES, Frame, Value

_MOST_VARIANTS = 64
_NOTHING: frozenset[str] = frozenset()
_PLAIN = frozenset({float, bool, str, type(None)})
#: Functions that take the frame, but look at no entity.
BLIND = frozenset({"time", "random", "randint", "chance", "choice", "min", "max", "range"})


def time_scale_of(world: World, prefab: Prefab) -> float:
    scale = 1.0
    for kind in prefab.kinds:
        scale *= world.time_scales.get(kind, 1.0)
    return scale


class Step(NamedTuple):
    """One thing that a template cannot hold, and that is done for each new entity."""

    kind: Literal["variable", "velocity", "component", "hook"]
    name: str
    value: Any  # a `Value`, or for a hook, what its component holds


class SpawnTemplate:
    def __init__(self, world: World, prefab: Prefab) -> None:
        registry = world.game.registry
        self._world, self.prefab, self.parts = world, prefab, prefab.fixed_parts
        #: A value for each column.
        self.values: Floats = world.columns.defaults.copy()
        self.values[TIME_SCALE] = time_scale_of(world, prefab)
        self.values[STATE] = bool(prefab.states)
        #: Each constant component that has an `apply`, with its value.
        self.hooks: dict[str, Any] = {}
        nothing = Parts.of({}, prefab.index, registry.bits)
        for name, value in prefab.fixed_parts.items():
            change = world.changes.put(nothing, name, value)
            for index, number in change.writes:
                self.values[index] = number
            if change.component.apply:
                self.hooks[name] = value
        #: The components and variables that are worked out for each entity, in order.
        self.varying = {n: v for n, v in prefab.components.items() if not v.constant}
        self.velocity = self.varying.pop("velocity", None)
        self.varying_variables = {n: v for n, v in prefab.vars.items() if not v.constant}
        self.stored = self._variables(prefab)
        self.has_timers = bool(prefab.in_state[0.0].timers)
        #: The variables that alone decide its computed components, if there are such.
        self.deciding = world.game.derive((_deciding, prefab), lambda _: _deciding(prefab))
        self.variants: dict[tuple[Any, ...], SpawnTemplate | None] = {}
        #: In a variant, the variables that it holds the values of.
        self.decided: dict[str, Any] = {}
        self._defaults = world.game.derive(
            (entity_defaults, prefab), lambda game: entity_defaults(prefab, game.registry)
        )
        self._sum_up()

    def steps(self, variables: Iterable[str], has_velocity: bool) -> list[Step]:
        """For a spawn that gives these. It skips the steps for what it gives."""
        given = _NOTHING
        if self._defaults.has_circle:  # what the spawn gives decides where the circle begins
            given = frozenset([*(f"self.{n}" for n in variables), *["velocity"] * has_velocity])
        if given not in self._steps:
            self._steps[given] = self._in_order(given)
        return self._steps[given]

    def _in_order(self, given: frozenset[str]) -> list[Step]:
        steps = {f"self.{n}": Step("variable", n, v) for n, v in self.varying_variables.items()}
        if self.velocity:
            steps["velocity"] = Step("velocity", "velocity", self.velocity)
        steps |= {name: Step("component", name, value) for name, value in self.varying.items()}
        steps |= {name: Step("hook", name, value) for name, value in self.hooks.items()}
        problem = self._defaults.problem(given)
        if problem and problem.severity == "error":
            raise ContentError([problem])
        order = self._defaults.order(given) if orders_defaults(self._world.game.revision) else steps
        return [steps[name] for name in order if name in steps]

    def _sum_up(self) -> None:
        self._steps: dict[frozenset[str], list[Step]] = {}
        self.usual_velocity: list[float] = self.values[VELOCITY].tolist()
        has_rules = self.prefab.states or self.has_timers or self.prefab.rules.on("spawn")
        #: No rule runs at its spawn, and no expression.
        self.is_quiet = not (self.varying or self.velocity or self.varying_variables or has_rules)
        self.is_complete = self.is_quiet and not self.hooks
        #: It may have expressions, but they need no entity, and give only columns and `Parts`.
        self.is_self_contained = not (has_rules or self.hooks) and (
            self.is_quiet or self._world.game.derive((SpawnTemplate, self.prefab), self._is_blind)
        )

    def _is_blind(self, game: Game) -> bool:
        prefab = self.prefab
        variables = {name: value for name, value in prefab.vars.items() if not value.constant}
        parts = {name: value for name, value in prefab.components.items() if not value.constant}
        components = [game.registry.components[name] for name in parts]
        values = *variables.values(), *parts.values()
        return (
            orders_defaults(game.revision)
            and not self._defaults.has_circle
            and variables.keys() <= prefab.number_columns.keys()
            # A shape's hook only tells the indexes, and so does the spawn.
            and not any(c.apply or (c.changed and c.name != "shape") for c in components)
            and not any(_looks_at_self(value.tree, prefab) for value in values)
        )

    def variant(
        self, given: dict[str, Any], plain: Callable[[Any], Any] | None = None
    ) -> "SpawnTemplate":
        """One with its components worked out for the variables that a spawn gives, if it can be.

        Each of those that matters is first put through `plain`.
        """
        if self.deciding is None:
            return self
        key: tuple[Any, ...] = ()
        for name, default in self.deciding.items():
            value = plain(given.get(name, default)) if plain else given.get(name, default)
            if type(value) not in _PLAIN:
                return self
            key += value, type(value)  # since 1 equals true
        if key not in self.variants and len(self.variants) < _MOST_VARIANTS:
            self.variants[key] = self._worked_out(dict(zip(self.deciding, key[::2], strict=True)))
        return self.variants.get(key) or self

    def _worked_out(self, variables: dict[str, Any]) -> "SpawnTemplate | None":
        """A mistake is left for the spawn itself to report."""
        prefab, variant = self.prefab, copy.copy(self)
        if any(
            type(value) is not type(prefab.vars[name].fixed) for name, value in variables.items()
        ):
            return None
        variant.variants = {}  # sharing them would be a cycle, which keeps the world alive
        variant.values, variant.varying, variant.decided = self.values.copy(), {}, variables
        variant.stored, hooks = None if self.stored is None else dict(self.stored), {}
        for name, value in variables.items():
            if index := prefab.number_columns.get(name) or prefab.flag_columns.get(name):
                variant.values[index] = value
            elif variant.stored is not None:
                variant.stored[name] = value
        frame = Frame(WorkMeter(), Unborn(variables))  # its own, so that a cache spends nothing
        for name, part in self.varying.items():
            try:
                change = self._world.changes.put(variant.parts, name, part.get(frame))
            except (ContentError, *FAILURES):
                return None
            variant.parts = change.parts
            for index, number in change.writes:
                variant.values[index] = number
            if change.component.apply:
                hooks[name] = change.value
        variant.hooks = hooks | self.hooks
        variant._sum_up()
        return variant

    def _variables(self, prefab: Prefab) -> dict[str, Any] | None:
        """Put the defaults in their columns. Gives those that have none, if there are any."""
        columns = prefab.number_columns | prefab.flag_columns
        others: dict[str, Value] = {n: v for n, v in prefab.vars.items() if n not in columns}
        for name, index in columns.items():
            default = prefab.vars[name]
            self.values[index] = default.fixed if default.constant else math.nan
        return {n: v.fixed for n, v in others.items() if v.constant} if others else None


class Unborn(Referent):
    """Stands for self, in an expression that reads only its variables."""

    def __init__(self, variables: dict[str, Any]) -> None:
        self.variable = variables.get


def _deciding(prefab: Prefab) -> dict[str, Any] | None:
    """Each variable that the computed components read, with its default.

    None if they read anything else, or if what is worked out before them could see that they are
    there early.
    """
    parts = [v for name, v in prefab.components.items() if not v.constant and name != "velocity"]
    earlier = [*prefab.vars.values(), *filter(None, [prefab.components.get("velocity")])]
    read = [_variables_read(value.tree, prefab) for value in parts]
    if not parts or None in read or any(_looks_at_self(value.tree, prefab) for value in earlier):
        return None
    names = sorted({name for each in read for name in each or ()})
    defaults = {name: prefab.vars[name] for name in names}
    if all(each.constant and type(each.fixed) is not tuple for each in defaults.values()):
        return {name: default.fixed for name, default in defaults.items()}
    return None


def _is_own_variable(tree: t.Tree, prefab: Prefab) -> TypeGuard[t.Member]:
    return type(tree) is t.Member and type(tree.owner) is t.Me and tree.name in prefab.vars


def _variables_read(tree: t.Tree, prefab: Prefab) -> set[str] | None:
    if _is_own_variable(tree, prefab):
        return None if prefab.var_types[tree.name].base == "entity" else {tree.name}
    if type(tree) is t.Call and (tree.function.needs_frame or not tree.function.is_built_in):
        return None
    read = [_variables_read(branch, prefab) for branch in tree.branches()]
    is_open = type(tree) in (t.Me, t.Shared, t.Comprehension, t.Search, t.Invoke) or None in read
    return None if is_open else {name for each in read for name in each or ()}


def _looks_at_self(tree: t.Tree, prefab: Prefab) -> bool:
    if _is_own_variable(tree, prefab):
        return False
    if type(tree) is t.Call and tree.function.needs_frame and tree.function.name not in BLIND:
        return True
    return type(tree) in (t.Me, t.Invoke) or any(
        _looks_at_self(branch, prefab) for branch in tree.branches()
    )


@keeps()
class Templates(dict[Prefab, SpawnTemplate]):
    """A resource of the world."""

    def __init__(self, world: World) -> None:
        self._world = world

    def __missing__(self, prefab: Prefab) -> SpawnTemplate:
        template = self[prefab] = SpawnTemplate(self._world, prefab)
        return template

    def learn_content(self) -> None:
        self.clear()


def template_of(world: World, prefab: Prefab) -> SpawnTemplate:
    return world.resource(Templates)[prefab]
