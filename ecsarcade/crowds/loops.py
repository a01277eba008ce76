"""Runs an `each` or a comprehension over `all(kind)` on columns.

Its body becomes a rule of each type of that kind, in which the item is self. The loop's own self
is then one more bare name.
"""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace
from itertools import chain
from typing import Any

import numpy as np

from ecsarcade.core.entity_index import NO_ROWS
from ecsarcade.core.prefab import Prefab
from ecsarcade.core.rule import Rule
from ecsarcade.core.world import World
from ecsarcade.crowds import obstacles, statements, turns
from ecsarcade.crowds.batch import Batch
from ecsarcade.crowds.expressions import ColumnWriter
from ecsarcade.crowds.obstacles import Obstacle
from ecsarcade.crowds.pauses import Pauses
from ecsarcade.crowds.plans import lanes_of
from ecsarcade.crowds.values import Lanes, in_turn
from ecsarcade.schema import statements as s
from ecsarcade.schema import tree as t
from ecsarcade.schema.errors import Place
from ecsarcade.schema.targets import Target
from ecsarcade.schema.types import ENTITY, VECTOR

_SELF = "self"  # no bare name can have this key
#: One by one, an item costs about as much as this share of a short rule, or less if it is brief.
_MOST_WEIGHT, _WEIGHT_OF_A_NODE = 0.5, 1 / 24
#: The words of the other statements that a loop on columns cannot have.
_ACTIONS_OF_SELF: dict[type, str] = {
    s.While: "while",
    s.Break: "break",
    s.Wait: "wait",
    s.EnterState: "state",
    s.Spawn: "spawn",
}


def crowd_loop(rule: Rule, loop: s.Each | t.Comprehension) -> "CrowdLoop | None":
    """None if it can never run on columns."""
    return found if isinstance(found := _read(rule, loop), CrowdLoop) else None


def obstacles_in_loops(rule: Rule) -> Iterator[Obstacle]:
    """For each of its loops over `all(kind)` that can never run on columns, the reason."""
    for node in _nodes_in(rule.body, []):
        if isinstance(node, s.Each | t.Comprehension) and type(found := _read(rule, node)) is tuple:
            yield found


def _read(rule: Rule, loop: s.Each | t.Comprehension) -> "CrowdLoop | Obstacle | None":
    """None if it is over anything but `all(kind)`."""
    head = loop if isinstance(loop, s.Each) else loop.clauses[0]
    assert isinstance(head, s.Each | t.Loop)
    if (kind := _kind_in(head.items)) is None:
        return None
    if isinstance(loop, s.Each):
        body, trees, place = loop.body, [], loop.place
    else:
        body, trees, place = [], [*loop.clauses[1:], loop.element], rule.place
    inner = [*_nodes_in(body, trees)]
    own_keys = {head.key, *(key for node in inner for key in _keys_given_by(node))}
    outer: dict[str, t.Tree] = {}
    if any(type(tree) is t.Loop for tree in trees):
        return _about_loop(kind, place, "there is a second 'for'")
    for node in inner:
        if reason := _why_not_selfless(node, head.key, own_keys):
            return _about_loop(kind, node.place if isinstance(node, s.Statement) else place, reason)
        if type(node) is t.Me:
            outer[_SELF] = node
        elif type(node) is t.Local and node.key not in own_keys:
            outer[node.key] = node
    body, trees = _recast(body, head.key), _recast(trees, head.key)
    as_rule = Rule(rule.compiler, rule.place, rule.on, "each", body, head.cost, tuple(outer))
    in_trees = (each for tree in trees for each in obstacles.in_tree(tree, rule.place))
    if obstacle := next(chain(obstacles.in_block(body, as_rule), in_trees), None):
        return _about_loop(kind, *obstacle)
    return CrowdLoop(rule, kind, as_rule, trees, list(outer.values()))


def _about_loop(kind: str, place: Place, reason: str) -> Obstacle:
    return place, f"in its loop over all({kind}), {reason}"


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
        all_lanes, items, tried = lanes_of(world, self, rows), list[Any](), list[Batch]()
        if not turns.is_crowd(world, self._weight * len(rows) / len(all_lanes)):
            return None

        def work(batch: Batch) -> None:
            tried.append(batch)
            world.spend(len(rows) // 4)
            ranks, items[:] = [NO_ROWS], []
            for lanes in all_lanes:
                if found := self._compiled(lanes.prefab)(batch, lanes, names):
                    items.extend(batch.per_lane(found[1], len(found[0])))
                    ranks.append(found[0].ranks)
            if len(ranks) > 2:
                items[:] = map(items.__getitem__, in_turn(ranks).tolist())
            batch.runs.clear()  # an observer knows only the rule that it is in

        with np.errstate(all="ignore"):  # a level's `start` rules are in no tick
            setback = turns.run_batch(world, work, is_reported=False)
        world.resource(Pauses).note(self, is_in_vain=setback is not None)
        if world.observer and setback:
            place = tried[-1].origin.place
            world.observer.left_columns(self._host, *_about_loop(self._kind, place, setback.reason))
        elif world.observer:
            world.observer.ran_loop_on_columns(self._host)
        return None if setback else tuple(items)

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


def _why_not_selfless(node: s.Statement | t.Tree, item_key: str, own_keys: set[str]) -> str | None:
    """None if it means the same when the item is self."""
    if type(node) is s.Assign and node.key not in own_keys:
        return "it sets a name from outside the loop"
    if isinstance(node, s.Statement):
        name = node.name if type(node) is s.Run else _ACTIONS_OF_SELF.get(type(node))
        return name and f"'{name}' goes one item at a time"
    if type(node) is not t.Call:
        return None
    name = node.function.name
    if name == "nearest":  # with no origin, or `none`, it measures from self
        is_selfless = any(_is_never_none(t.bare(origin), item_key) for origin in node.args[1:])
    else:
        is_selfless = not (node.function.needs_self or name in ("held", "ray", "ray_end"))
    return None if is_selfless else f"{name}() depends on self"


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
