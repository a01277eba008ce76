"""Reads the `vars` of the game, of levels and of entity types."""

import re
from dataclasses import replace

from ecsarcade.core.defaults import Defaults, after_their_needs, shared_defaults
from ecsarcade.loading.document import check_name
from ecsarcade.schema.errors import Report
from ecsarcade.schema.expressions import expression
from ecsarcade.schema.fields import is_removal
from ecsarcade.schema.nodes import Broken, Map, Node, Scalar, Seq, describe, is_null, scalars
from ecsarcade.schema.scope import Scope, Vocabulary
from ecsarcade.schema.tree import Shared, walk
from ecsarcade.schema.types import ANY, Type, widened
from ecsarcade.schema.values import Value
from ecsarcade.schema.words import RESERVED_WORDS, YAML_BOOLEANS

_NO_NAMES = {*RESERVED_WORDS, *YAML_BOOLEANS, "null"}


def written_variables(bag: Map, vocabulary: Vocabulary, section: str = "vars") -> Map:
    """A bag's `vars`. A bare word as a default declares that name."""
    written = bag.values.get(section)
    if not isinstance(written, Map):
        if written is not None and not is_null(written) and not isinstance(written, Broken):
            vocabulary.report.error(
                written.place, f"expected {section}: {{name: default}}, not {describe(written)}"
            )
        return Map(bag.place)
    written = written.without(
        *(name for name, value in written.values.items() if is_removal(value))
    )
    for key, default in written.entries():
        check_name(key, vocabulary.report)
        _declare_words(default, vocabulary)
    return written


def _declare_words(node: Node, vocabulary: Vocabulary) -> None:
    if isinstance(node, Seq | Map):
        for item in node.items if isinstance(node, Seq) else node.values.values():
            _declare_words(item, vocabulary)
    elif (
        isinstance(node, Scalar) and node.text.isidentifier() and node.text.lower() not in _NO_NAMES
    ):
        vocabulary.declare("default", [node.text])
        vocabulary.note_use("default", node.text, node.place)


def infer_types(written: Map, types: dict[str, Type], scope: Scope) -> None:
    """Fill in `types`, which holds ANY until then. Mistakes wait for `read_variables`."""
    for name, default in written.values.items():
        types[name] = widened(_default(default, scope, is_quiet=True).type)


def _default(node: Node, scope: Scope, is_quiet: bool = False) -> Value:
    """A constant is compiled once, however many inherit it."""
    known = scope.vocabulary.constant_defaults
    if id(node) in known:
        return known[id(node)][1]
    if is_quiet:
        scope = replace(scope, vocabulary=replace(scope.vocabulary, report=Report()))
    before = scope.vocabulary.called.steps
    value = expression(node, scope)
    if value.constant and scope.vocabulary.called.steps == before:  # an heir may replace a function
        known[id(node)] = node, value
    return value


def unknown_types(written: Map) -> dict[str, Type]:
    return dict.fromkeys(written.values, ANY)


def read_variables(written: Map, scope: Scope) -> dict[str, Value]:
    """In the order in which to work them out, so that a default may use any other."""
    values = {name: _default(default, scope) for name, default in written.values.items()}
    for name, default in written.values.items():
        word = default.text if isinstance(default, Scalar) and values[name].constant else ""
        if word.lower() in YAML_BOOLEANS and word not in scope.vocabulary.names.get("name", ()):
            scope.vocabulary.report.warn(
                default.place,
                f"'{word}' is a name here, which is true in a condition; write "
                f"{YAML_BOOLEANS[word.lower()]}, or list it in the game's 'names' to keep it",
            )
    owner = "self" if scope.me else "game" if scope.level_vars is None else "level"
    names = sorted(values, key=lambda name: not values[name].constant)
    needs = {name: _mentioned(name, written, owner, values[name]) for name in names}
    values = {name: values[name] for name in after_their_needs(names, needs)}
    # A circle may stand, since a spawn or `--set` can give one of its values.
    if owner != "self" and (defaults := shared_defaults(owner, values)).has_circle:
        return _cut_at_a_branch(values, defaults)
    return values


def _mentioned(name: str, written: Map, owner: str, default: Value) -> list[str]:
    text = " ".join(scalar.text for scalar in scalars(written.values[name]))
    names = re.findall(rf"(?<![\w.]){owner}\.(\w+)", text)
    if "(" in text:  # a function may read more
        names += [t.name for t in walk(default.tree) if type(t) is Shared and t.owner == owner]
    return [n for n in names if n in written.values]


def _cut_at_a_branch(values: dict[str, Value], defaults: Defaults) -> dict[str, Value]:
    if defaults.circle(only_strict=True):
        return values
    names = [name.partition(".")[2] for name in defaults.order()]
    return {name: values[name] for name in names}
