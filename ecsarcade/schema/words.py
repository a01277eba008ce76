"""What a bare word in an expression means, when it is not a local name."""

from ecsarcade.schema.errors import Place, nearest_word, suggest
from ecsarcade.schema.members import owner_hint
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.syntax import OUR_KEYWORDS, Mistake
from ecsarcade.schema.types import NAME, Type, may_fit

BOOLEAN_WORDS = {
    **dict.fromkeys(("true", "True", "TRUE"), True),
    **dict.fromkeys(("false", "False", "FALSE"), False),
}
RESERVED_WORDS = frozenset({*OUR_KEYWORDS, *BOOLEAN_WORDS, "none", "self"})
YAML_BOOLEANS = {"yes": "true", "on": "true", "no": "false", "off": "false"}
_ADVICE = {
    "self": "there is no self here: game and level rules and placements belong to no entity; "
    "write first(KIND) to name one",
    "other": "'other' exists only in touch, touching, untouch and signal rules",
    "normal": "'normal' exists only in touch, touching and untouch rules",
    "it": "'it' exists only inside an each action",
    "this": "write 'self', not 'this'",
    "game": "name one of the game's variables, as in game.score",
    "level": "name one of the level's variables, as in level.time",
    "saved": "name one of the saved variables, as in saved.best",
    **dict.fromkeys(("None", "null", "nil"), "write 'none' for no entity"),
}


def means_name(scope: Scope, word: str, local: Type, expected: Type) -> bool:
    """A local hides a declared name only where it fits: `state: normal` works in a touch rule."""
    wanted = next((o for o in expected.options or (expected,) if o.base == "name"), None)
    if wanted is None or may_fit(local, expected):
        return False
    categories = [wanted.of] if wanted.of else list(scope.vocabulary.names)
    return any(scope.vocabulary.is_declared(word, category) for category in categories)


def declared_name(scope: Scope, word: str, expected: Type, place: Place, offset: int) -> Type:
    """Check a word against what its place expects, and note its use."""
    vocabulary = scope.vocabulary
    options = [o for o in expected.options or (expected,) if o.base == "name"]
    if options and (wanted := options[0]).of:
        for option in options:
            if option.of and vocabulary.is_declared(word, option.of):
                vocabulary.note_use(option.of, word, place)
                return option
        message = vocabulary.unknown(word, wanted.of)
        if "did you mean" not in message and (hint := owner_hint(scope, word)):
            message = f"unknown name '{word}'{hint}"
        raise Mistake(offset, message)
    categories = [category for category, names in vocabulary.names.items() if word in names]
    if categories and may_fit(NAME, expected) and expected.base != "condition":
        for category in categories:
            vocabulary.note_use(category, word, place)
        return NAME
    raise Mistake(offset, _unknown_word(scope, word, expected, "kind" in categories))


def _unknown_word(scope: Scope, word: str, expected: Type, is_kind: bool) -> str:
    if word in scope.outlived:
        return f"'{word}' {scope.outlived[word]}"
    if scope.prefix and word in ("self", "other", "normal", "it"):
        return f"there is no '{word}' in this function or action; pass it as an argument"
    if word in scope.vocabulary.routines.visible(scope, "functions"):
        return f"'{word}' is a function; call it, as {word}(…)"
    if word == "other" and scope.trigger and "touch" in scope.trigger and "cell" in scope.locals:
        return "a board is no entity, so there is no 'other' here; read 'cell'"
    if word in _ADVICE:
        return _ADVICE[word]
    if word.lower() in YAML_BOOLEANS and expected.base in ("boolean", "condition", "any"):
        return f"write {YAML_BOOLEANS[word.lower()]}, not '{word}'"
    if hint := owner_hint(scope, word):
        return f"'{word}' needs its owner in front{hint}"
    if word == "cell" and scope.vocabulary.names["board"]:
        return "'cell' exists only in touch, touching and untouch rules that name a board"
    if is_kind and expected.base != "boolean":
        use = "count" if expected.base in ("number", "condition") else "first"
        use = "all" if expected.base == "list" else use
        return f"'{word}' is a kind, and this needs {expected}; did you mean '{use}({word})'?"
    known = [*scope.locals, "self", "game", "level", "true", "false", "none"]
    if not may_fit(NAME, expected) or expected.base == "condition":
        hint = suggest(word, known) if nearest_word(word, known) else ""
        return f"expected {expected}, not the word '{word}'{hint}"
    known += [name for names in scope.vocabulary.names.values() for name in names]
    if nearest_word(word, known):
        return f"unknown name '{word}'{suggest(word, known)} A new name goes in the game's 'names'"
    return f"unknown name '{word}'; a new name goes in the game's 'names' list"
