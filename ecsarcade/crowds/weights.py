"""Judges from a type's rules how many of it make a crowd.

A run on columns costs about the same for few as for many, so the dearer a turn is one by one, the
fewer entities it takes to gain. A *weight* is that cost in short rules. It decides only speed.
"""

from functools import partial
from math import ceil
from operator import mul

from ecsarcade.core.game import Game
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.rule import Rule
from ecsarcade.core.world import World
from ecsarcade.crowds import turns
from ecsarcade.crowds.leading import leading_field_of
from ecsarcade.crowds.obstacles import obstacles_in
from ecsarcade.schema import limits
from ecsarcade.schema import statements as s
from ecsarcade.schema import tree as t

# Costs are in tenths of a short rule.
_UNIT, _MOST = 10, 60
_PLAIN_TURN = 5  # in a type's compiled loop
_SEARCHES = {"touching": 25, "on_cell": 25, "ray": 30, "ray_end": 30, "can_step": 10}
_ITEM_OF_A_KIND, _NEW_PARTS = 7, 25
_USUAL_ITEMS = 3  # of a comprehension


class Weights:
    """Of the turns in which `tick` rules run, or those in which `when` rules are tested."""

    def __init__(self, world: World, trigger: str) -> None:
        self._world = world
        self._costs = world.game.derive((Weights, trigger), partial(_costs_by_type, trigger))
        #: So many or fewer are surely no crowd, whatever their types.
        self.few = int(min(turns.SMALLEST - 1, limits.ENTITIES) * _UNIT / max(*self._costs, 1))

    def if_crowd(self, count: int) -> float:
        """The weight of the type that costs most in all, or 0 if even that is no crowd.

        Each type needs a run of its own. `count` is how many entities have such rules.
        """
        if count <= self.few:
            return 0.0
        world = self._world
        totals: list[int] = list(map(mul, world.type_counts, self._costs))
        if not turns.is_crowd(world, total := ceil(max(totals) / _UNIT)):
            return 0.0
        return total / world.type_counts[totals.index(max(totals))]


def extra_weight(game: Game, prefab: Prefab, trigger: str) -> float:
    """What searches and the like add to a type's turn on a trigger."""
    return game.derive((Weights, prefab, trigger), lambda _: _extra_cost(prefab, trigger)) / _UNIT


def _costs_by_type(trigger: str, game: Game) -> list[int]:
    """By `Prefab.index`. It is 0 for a type with no such rule."""
    prefabs = game.prefabs.values()
    return [
        0,
        *(_PLAIN_TURN + _extra_cost(p, trigger) if p.rules.on(trigger) else 0 for p in prefabs),
    ]


def _extra_cost(prefab: Prefab, trigger: str) -> int:
    rules, cost = prefab.rules.on(trigger), 0
    for rule in rules:
        cost += _cost_of_rule(rule) // (len(prefab.states) if rule.state else 1)
    is_in_vain = cost and any(next(obstacles_in(rule), None) for rule in rules)
    return 0 if is_in_vain else min(cost, _MOST)


def _cost_of_rule(rule: Rule) -> int:
    """Only what it is sure to do counts."""
    if gate := rule.measure or rule.condition:
        return _cost_of(gate.tree)
    cost = 0
    for statement in rule.body:
        if type(statement) is s.If:
            cost += _cost_of(statement.test)
        elif isinstance(statement, s.Let | s.Assign | s.Change):
            cost += _cost_of(statement.value) + _NEW_PARTS * _makes_new_parts(statement)
        elif type(statement) is s.Run:
            for argument in statement.args:
                cost += _cost_of(argument)
    return cost


def _makes_new_parts(statement: s.Statement) -> bool:
    """Whether it gives a leading field a value that is unlikely to have come before."""
    if type(statement) is not s.Change or type(whole := statement.target.whole) is not t.Member:
        return False
    is_worked_out = any(type(each) is t.Arithmetic for each in t.walk(statement.value))
    is_a_choice = any(type(each) is t.Conditional for each in t.walk(statement.value))
    return leading_field_of(whole.property) is not None and is_worked_out and not is_a_choice


def _cost_of(tree: t.Tree) -> int:
    if type(tree) is t.Logic:
        return _cost_of(tree.parts[0])
    if type(tree) is t.Conditional:
        return _cost_of(tree.test)
    cost = 0
    for branch in tree.branches():
        cost += _cost_of(branch)
    if type(tree) is t.Call and tree.function.is_built_in:
        return cost + _SEARCHES.get(tree.function.name, 0)
    if type(tree) is t.Loop and any(t.is_built_in_call(each, "all") for each in t.walk(tree)):
        return cost + _ITEM_OF_A_KIND
    return cost * _USUAL_ITEMS if type(tree) is t.Comprehension else cost
