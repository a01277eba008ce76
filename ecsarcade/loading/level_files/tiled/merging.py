"""Joins neighbouring tiles into rectangles, for the types where no game could tell."""

import re
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from ecsarcade.core.prefab import Prefab
from ecsarcade.schema.nodes import Map, Node, Scalar, Seq, scalars

#: Components that make something ground to stand on, climb or bounce off.
GROUND = frozenset({"solid", "surface"})
_SOUGHT = re.compile(r"\b(?:all|count|first|nearest)\( *(\w+) *\)")
_TOUCHED = re.compile(r"\btouching\( *(\w+) *\)")
_OTHER = re.compile(r"\bother\b")


def plain_types(prefabs: dict[str, Prefab], document: Map) -> set[str]:
    """Types that do nothing themselves, and that no rule counts, seeks, changes or destroys."""
    singled_out: set[str] = set()
    for root in (document.without("entities", "sprites"), *(p.bag for p in prefabs.values())):
        singled_out.update(_SOUGHT.findall(_text([root])))
        for rule in _maps(root):
            if isinstance(on := rule.values.get("on"), Scalar):
                changed = _text(list(_targets(rule)))
                singled_out.update(on.text.split()[1:] if _OTHER.search(changed) else ())
                singled_out.update(_TOUCHED.findall(changed))
    return {
        name
        for name, prefab in prefabs.items()
        if prefab.components.keys() <= (GROUND | {"shape"} if is_ground(prefab) else GROUND)
        and not (prefab.rules.all or prefab.states or singled_out & set(prefab.kinds))
        and all(value.constant for value in (*prefab.vars.values(), *prefab.components.values()))
    }


def is_ground(prefab: Prefab) -> bool:
    return not GROUND.isdisjoint(prefab.components)


def can_stack(prefab: Prefab) -> bool:
    """Each row of one-way tiles has a top of its own to stand on."""
    surface = prefab.fixed_parts.get("surface") or {}
    return bool(surface.get("climbable") or not surface.get("one_way"))


def _text(nodes: list[Node]) -> str:
    return " ".join(scalar.text for node in nodes for scalar in scalars(node))


def _maps(node: Node) -> Iterator[Map]:
    if isinstance(node, Map):
        yield node
    if isinstance(node, Map | Seq):
        for child in node.values.values() if isinstance(node, Map) else node.items:
            yield from _maps(child)


def _targets(rule: Map) -> Iterator[Node]:
    """Where a rule names what it may change or destroy."""
    for action in _maps(rule):
        yield from action.only("destroy", "each", "tween").values.values()
        for verb, change in action.only("set", "add", "let").values.items():
            if isinstance(change, Map):
                yield from change.keys.values() if verb != "let" else ()
                # An entity that is kept under another name may be changed through that name.
                kept = (value for value in change.values.values() if isinstance(value, Scalar))
                yield from (value for value in kept if "." not in value.text)


def rectangles(cells: NDArray[np.bool_], stack: bool) -> list[tuple[int, int, int, int]]:
    """Each as left, top, width and height: runs along rows, and with `stack` equal runs joined."""
    rows, columns = np.diff(cells, axis=1, prepend=False, append=False).nonzero()
    found: list[tuple[int, int, int, int]] = []
    ending: dict[tuple[int, int, int], int] = {}
    runs = zip(rows[::2].tolist(), columns[::2].tolist(), columns[1::2].tolist(), strict=True)
    for row, left, right in runs:
        index = ending.pop((row - 1, left, right), None) if stack else None
        if index is None:
            index = len(found)
            found.append((left, row, right - left, 1))
        else:
            found[index] = (*found[index][:3], found[index][3] + 1)
        ending[row, left, right] = index
    return found
