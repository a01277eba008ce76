"""Runs an `each` or a comprehension over `all(kind)` on columns.

Its body becomes a rule of each type of that kind, in which the item is self. The loop's own self
is then one more bare name.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from typing import Any

import numpy as np

from ecsarcade.core.entity_index import NO_ROWS
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.rule import Rule
from ecsarcade.core.world import World
from ecsarcade.crowds import obstacles, statements, turns
from ecsarcade.crowds.batch import Batch
from ecsarcade.crowds.expressions import ColumnWriter
from ecsarcade.crowds.pauses import Pauses
from ecsarcade.crowds.plans import lanes_of
from ecsarcade.crowds.values import Lanes, in_turn
from ecsarcade.schema import statements as s
from ecsarcade.schema import tree as t
from ecsarcade.schema.targets import Target
from ecsarcade.schema.types import ENTITY, VECTOR

_SELF = "self"  # no bare name can have this key
#: One by one, an item costs about as much as this share of a short rule, or less if it is brief.
_MOST_WEIGHT, _WEIGHT_OF_A_NODE = 0.5, 1 / 24
#: The statements that mean the same whichever entity is self.
_SELFLESS = (s.Let, s.Assign, s.If, s.Each, s.Change, s.Destroy)


def crowd_loop(rule: Rule, loop: s.Each | t.Comprehension) -> "CrowdLoop | None":
    """None if it can never run on columns."""
    head = loop if isinstance(loop, s.Each) else loop.clauses[0]
    assert isinstance(head, s.Each | t.Loop)
    if (kind := _kind_in(head.items)) is None:
        return None
    if isinstance(loop, s.Each):
        body, trees = loop.body, []
    else:
        body, trees = [], [*loop.clauses[1:], loop.element]
    inner = [*_nodes_in(body, trees)]
    if any(type(tree) is t.Loop for tree in trees):
        return None
    if not all(_is_selfless(node, head.key) for node in inner):
        return None
    own_keys = {head.key, *(key for node in inner for key in _keys_given_by(node))}
    if any(type(node) is s.Assign and node.key not in own_keys for node in inner):
        return None
    outer: dict[str, t.Tree] = {}
    for node in inner:
        if type(node) is t.Me:
            outer[_SELF] = node
        elif type(node) is t.Local and node.key not in own_keys:
            outer[node.key] = node
    body, trees = _recast(body, head.key), _recast(trees, head.key)
    as_rule = Rule(rule.compiler, rule.place, rule.on, "each", body, head.cost, tuple(outer))
    in_trees = (each for tree in trees for each in obstacles.in_tree(tree, rule.place))
    if any(obstacles.in_block(body, as_rule)) or any(in_trees):
        return None
    return CrowdLoop(rule, kind, as_rule, trees, list(outer.values()))


class CrowdLoop:
    """See `core.rule.ColumnLoop`. `trees` are a comprehension's conditions and its element."""

    def __init__(
        self, host: Rule, kind: str, rule: Rule, trees: list[t.Tree], inputs: list[t.Tree]
    ) -> None:
        self._kind, self._rule, self._trees, self.inputs = kind, rule, trees, inputs
        self._host = host
        self._weight = min(_MOST_WEIGHT, _WEIGHT_OF_A_NODE * len([*_nodes_in(rule.body, trees)]))

    def is_worth(self, world: World) -> bool:
        count = world.of_kind(self._kind).count
        if not (count and turns.is_crowd(world, self._weight * count)):
            return False
        return not world.resource(Pauses).holds(self)

    def run(self, world: World, *inputs: Any) -> tuple[Any, ...] | None:
        names = dict(zip(self._rule.given, inputs, strict=True))
        rows = world.of_kind(self._kind).ordered_rows
        all_lanes, items = lanes_of(world, self, rows), list[Any]()
        if not turns.is_crowd(world, self._weight * len(rows) / len(all_lanes)):
            return None

        def work(batch: Batch) -> None:
            world.spend(len(rows) // 4)
            ranks, items[:] = [NO_ROWS], []
            for lanes in all_lanes:
                if found := self._compiled(lanes.prefab)(batch, lanes, names):
                    items.extend(batch.per_lane(found[1], len(found[0])))
                    ranks.append(found[0].ranks)
            if len(ranks) > 2:
                items[:] = map(items.__getitem__, in_turn(ranks).tolist())
            batch.runs[:] = [[self._host, 0, 0]]  # an observer knows only the rule that it is in

        with np.errstate(all="ignore"):  # a level's `start` rules are in no tick
            is_done = turns.run_batch(world, work, is_reported=False) is None
        world.resource(Pauses).note(self, is_in_vain=not is_done)
        return tuple(items) if is_done else None

    def _compiled(self, prefab: Prefab) -> Callable[..., tuple[Lanes, Any] | None]:
        if self not in prefab.for_crowds:
            rule = replace(self._rule, prefab=prefab)
            run = _comprehension(rule, self._trees) if self._trees else statements.compiled(rule)
            prefab.for_crowds[self] = run
        return prefab.for_crowds[self]


def _comprehension(rule: Rule, trees: list[t.Tree]) -> Callable[..., Any]:
    """Its function gives the lanes that pass the conditions, and their items."""
    writer = ColumnWriter(rule.prefab, rule, rule.place)
    writer.line(f"w.allocate({rule.cost} * len(lanes.rows))")
    writer.locals = {key: (writer.once(f"names[{writer.bind(key)}]"), 0) for key in rule.given}
    with ExitStack() as conditions:
        for condition in trees[:-1]:
            conditions.enter_context(writer.among(writer.test(condition)))
        items = writer.boxed(trees[-1])
        writer.line(f"return {writer.lanes}, {items}")
    return writer.build("b, lanes, names")


def _kind_in(items: t.Tree) -> str | None:
    """The kind, if it is `all(kind)`."""
    while type(items) is t.Located or type(items) is t.Metered:
        items = items.value
    if type(items) is t.Call and t.is_built_in_call(items, "all"):
        kind = t.bare(items.args[0])
        return kind.value if type(kind) is t.Constant else None
    return None


def _nodes_in(body: s.Block, trees: list[t.Tree]) -> Iterator[s.Statement | t.Tree]:
    yield from s.all_in(body)
    for tree in (*s.trees_in(body), *trees):
        yield from t.walk(tree)


def _is_selfless(node: s.Statement | t.Tree, item_key: str) -> bool:
    if isinstance(node, s.Statement):
        return type(node) in _SELFLESS
    if type(node) is not t.Call:
        return True
    if node.function.name == "nearest":  # with no origin, or `none`, it measures from self
        return any(_is_never_none(t.bare(origin), item_key) for origin in node.args[1:])
    return not (node.function.needs_self or node.function.name in ("held", "ray", "ray_end"))


def _is_never_none(tree: t.Tree, item_key: str) -> bool:
    is_item = type(tree) is t.Local and tree.key == item_key
    return is_item or type(tree) is t.Me or tree.type == VECTOR


def _keys_given_by(node: s.Statement | t.Tree) -> list[str]:
    if isinstance(node, s.Let | s.Each | t.Loop):
        return [node.key]
    return list(node.arguments) if type(node) is t.With else []


def _recast(part: Any, key: str) -> Any:
    """A copy of some statements or trees, in which the bare name with this key is self."""
    if type(part) is t.Me:
        return t.Local(ENTITY, _SELF)
    if type(part) is t.Local and part.key == key:
        return t.Me(ENTITY)
    if type(part) is list:
        return [_recast(each, key) for each in part]
    if type(part) is dict:
        return {name: _recast(each, key) for name, each in part.items()}
    if type(part) is Target:
        return part._replace(whole=_recast(part.whole, key))
    if isinstance(part, s.Statement | t.Tree) and type(part) is not t.Constant:
        return replace(part, **{n: _recast(getattr(part, n), key) for n in part.__match_args__})
    return part
