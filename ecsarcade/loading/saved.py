"""Reads `saved`: the variables that last between sittings."""

from collections.abc import Iterator
from dataclasses import replace

from ecsarcade.loading.variables import infer_types, unknown_types, written_variables
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.nodes import Map
from ecsarcade.schema.scope import Scope, Vocabulary
from ecsarcade.schema.tree import Shared, Tree
from ecsarcade.schema.types import ANY, ENTITY
from ecsarcade.schema.values import INVALID, Value


def declare_saved(document: Map, vocabulary: Vocabulary) -> Map:
    written = written_variables(document, vocabulary, "saved")
    vocabulary.saved_vars.update(unknown_types(written))
    return written


def read_saved(written: Map, scope: Scope) -> dict[str, Value]:
    """The defaults. They are worked out before all else, and alike in every run."""
    types, scope = scope.vocabulary.saved_vars, replace(scope, allows_random=False)
    infer_types(written, types, scope)
    defaults = {name: expression(node, scope) for name, node in written.values.items()}
    for name, default in defaults.items():
        place = written.values[name].place
        if default is INVALID:
            continue
        if read := next(_variables_in(default.tree), None):
            scope.error(place, f"a saved default cannot read {read}; set it in a 'start' rule")
        elif types[name] == ENTITY:
            scope.error(place, "an entity cannot be saved; save a number, a name or a list")
        elif types[name] == ANY:
            scope.error(place, "a saved default fixes the type, so write a value of one type")
    return defaults


def _variables_in(tree: Tree) -> Iterator[str]:
    if type(tree) is Shared:
        yield f"{tree.owner}.{tree.name}"
    for branch in tree.branches():
        yield from _variables_in(branch)
