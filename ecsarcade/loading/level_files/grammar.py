"""A game's `level_files`: which keyword or character makes what."""

from typing import NamedTuple

from ecsarcade.loading.level_files.characters import CHARACTERS, Characters
from ecsarcade.loading.level_files.editing import EDITOR, Editing, editing_from
from ecsarcade.loading.level_files.keywords import NUMERAL, Argument, Grammar, Keyword, folded
from ecsarcade.rules.blocks import Actions, check_local_name
from ecsarcade.rules.population import Spawn
from ecsarcade.rules.reading import lone_rule
from ecsarcade.schema import limits
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import (
    REQUIRED,
    Boolean,
    Expression,
    Field,
    JsonSchema,
    ListOf,
    MapOf,
    Name,
    Number,
    Record,
    Text,
)
from ecsarcade.schema.nodes import Map, Node, Scalar, Seq, is_null, listed, node_from
from ecsarcade.schema.operations import show
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import ANY, CONDITION
from ecsarcade.schema.values import INVALID, Value, constant


class Meanings(NamedTuple):
    words: Grammar
    characters: Characters | None
    editing: Editing | None = None


class _Words(Field):
    def read(self, node: Node, scope: Scope) -> Value:
        if isinstance(node, Map):
            written = list(node.keys.values())
            values = [Expression(ANY).fixed().parse(v, scope) for v in node.values.values()]
        else:
            written = [word for word in listed(node) if isinstance(word, Scalar)]
            if not isinstance(node, Seq) or len(written) < len(node.items):
                raise self.wrong(node)
            scope.vocabulary.declare("name", (w.text for w in written if w.text.isidentifier()))
            values = [
                constant(float(w.text) if NUMERAL.fullmatch(w.text) else w.text) for w in written
            ]
        if not written:
            raise Fault("list at least one word")
        _check_words(written, scope)
        meanings = {folded(w.text): value.fixed for w, value in zip(written, values, strict=True)}
        return INVALID if INVALID in values else constant(meanings)

    def summary(self) -> str:
        return "a list of words, or a map from each word to its value"

    def json_schema(self) -> JsonSchema:
        return {"anyOf": [ListOf(Text()).json_schema(), MapOf(Expression(ANY)).json_schema()]}


def _check_words(words: list[Scalar], scope: Scope) -> None:
    seen = set()
    for word in words:
        if word.text.split() != [word.text] or "#" in word.text:
            scope.error(word.place, f"'{word.text}' must be one word, with no space and no #")
        elif folded(word.text) in seen:
            scope.error(word.place, f"'{word.text}' is here twice; case does not count")
        seen.add(folded(word.text))


class _Argument(Record):
    def read(self, node: Node, scope: Scope) -> Value:
        if isinstance(node, Scalar) and node.text == "number":
            node = Map(node.place)
        elif isinstance(node, Seq):
            node = node_from({"words": node}, node.place)
        value = super().read(node, scope)
        if value is INVALID:
            return value
        given = value.fixed
        assert isinstance(node, Map)
        words = dict(given["words"])
        for name in scope.vocabulary.types_of(given["kind"]) if given["kind"] else ():
            if name not in given["words"].values():
                words.setdefault(folded(name), name)
        if given["kind"] and not words:
            raise Fault(f"no type of the kind '{given['kind']}' can be spawned")
        if words and node.only("min", "max", "whole").values:
            raise Fault("an argument is a number in a range or one of some words, not both")
        if given["min"] > given["max"]:
            raise Fault("'min' is above 'max'")
        default = given["default"] if "default" in node.values else REQUIRED
        return constant(Argument(given["min"], given["max"], given["whole"], words, default))

    def summary(self) -> str:
        return "'number', a range such as {min: 0, max: 640}, or a list of words"

    def json_schema(self) -> JsonSchema:
        return {"anyOf": [{"const": "number"}, ListOf(Text()).json_schema(), super().json_schema()]}


_ARGUMENT = _Argument(
    {
        "min": Number("The least number allowed.", -limits.FIELD_SIDE).fixed(),
        "max": Number("The greatest number allowed.", limits.FIELD_SIDE).fixed(),
        "whole": Boolean("Only whole numbers.", False).fixed(),
        "words": _Words("The words allowed, each with its value or standing for itself.", {}),
        "kind": Name("kind", "Its types that have no word go by their names.", None).fixed(),
        "default": Expression(ANY, "Its value when left out. Only for last ones.", None).fixed(),
    }
)


class _Keyword(Record):
    """Gives its arguments and its rule."""

    def read(self, node: Node, scope: Scope) -> Value:
        if not isinstance(node, Map):
            raise self.wrong(node)
        self.parts(node.without(*self.fields), scope)  # reports unknown keys
        arguments, scope = self._arguments(node.values.get("args", Map(node.place)), scope)
        self._check_types(node, arguments, scope)
        body = [node.only("spawn")] if "spawn" in node.values else []
        actions: list[Node] = [*body, *listed(node.values.get("do"))]
        if not actions:
            return constant((arguments, None))
        if "if" in node.values:
            actions = [node_from({"if": node.values["if"], "then": actions}, node.place)]
        rule = lone_rule(
            Seq(node.place, [node.only("let")] * ("let" in node.values) + actions), scope
        )
        return constant((arguments, rule))

    def _arguments(self, node: Node, scope: Scope) -> tuple[dict[str, Argument], Scope]:
        if not isinstance(node, Map):
            raise Fault("'args' is a map, in the order of the words: {x: number, y: number}")
        arguments: dict[str, Argument] = {}
        for name, written in node.entries():
            check_local_name(name, scope)
            argument = _ARGUMENT.parse(written, scope).fixed
            scope, _ = scope.with_local(name.text, argument.type if argument else ANY)
            if argument is None:
                continue
            if argument.default is REQUIRED and any(
                earlier.default is not REQUIRED for earlier in arguments.values()
            ):
                scope.error(name.place, f"'{name.text}' follows an optional one; give it a default")
            arguments[name.text] = argument
        return arguments, scope

    def _check_types(self, node: Map, arguments: dict[str, Argument], scope: Scope) -> None:
        """A type that an argument names is checked now, not when some file uses the word."""
        spawn = node.values.get("spawn")
        written = spawn.values.get("type") if isinstance(spawn, Map) else spawn
        if isinstance(written, Scalar) and written.text in arguments:
            for value in map(show, arguments[written.text].words.values()):
                if not scope.vocabulary.is_declared(value, "type"):
                    scope.error(written.place, scope.vocabulary.unknown(value, "type"))


_KEYWORD = _Keyword(
    {
        "args": MapOf(_ARGUMENT, "Its arguments in order, each a bare name below.", {}),
        "let": MapOf(Expression(ANY), "Further bare names, worked out in order.", {}),
        "if": Expression(CONDITION, "The record does nothing unless this is true.", None),
        "spawn": Spawn("What the record makes."),
        "do": Actions("Further actions. With no `spawn` and no `do`, the record is ignored.", None),
    }
).partial()


class _LevelFiles(Record):
    def read(self, node: Node, scope: Scope) -> Value:
        if not isinstance(node, Map):
            raise self.wrong(node)
        parts = self.parts(node.without("words"), scope)
        words = node.values.get("words", Map(node.place))
        if not isinstance(words, Map):
            return self.fields["words"].parse(words, scope)
        _check_words(list(words.keys.values()), scope)
        grammar: Grammar = {}
        for name, written in words.values.items():
            if not is_null(written) and (meaning := _KEYWORD.parse(written, scope).fixed):
                grammar[name.casefold()] = Keyword(name, *meaning)
        editor = parts["editor"].fixed if "editor" in parts else None
        editing = editor and editing_from(node.values["editor"], editor, grammar, scope)
        return constant(Meanings(grammar, parts["map"].fixed if "map" in parts else None, editing))


LEVEL_FILES = _LevelFiles(
    {
        "extends": ListOf(
            Text(), "What a level with a `file` extends, unless it says.", (), single=True
        ),
        "words": MapOf(_KEYWORD, "What each keyword of a file of words means.", {}),
        "map": CHARACTERS,
        "editor": EDITOR,
    },
    "How levels are read from files of words, files of characters and Tiled maps.",
    None,
)
