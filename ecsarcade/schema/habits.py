"""What to write here in place of the functions, methods and statements of other languages."""

from collections.abc import Mapping

from ecsarcade.schema.declarations import Function
from ecsarcade.schema.errors import suggest


def _by_word(advice: dict[str, str]) -> dict[str, str]:
    return {word: text for words, text in advice.items() for word in words.split()}


BY_KEY = "to order by a key, write sorted_by(e.y for e in list), least(…) or most(…)"
PAIRS = "go through places with 'for i in range(len(list))', and read a pair as p[0] and p[1]"
#: Their functions are built in here.
MODULES = frozenset({"math", "Math", "random"})

_LIST_ACTIONS = {
    "push insert extend": "add to a list with append: {LIST: ITEM}, or set it to concat(a, b)",
    "pop": "take an item from a list with remove_at: {LIST: -1}",
    "clear": "empty a list with set: {LIST: []}",
    "sort": "write sorted(list); 'set' keeps the result",
    "reverse": "write reversed(list); 'set' keeps the result",
    "shuffle": "write shuffled(list); 'set' keeps the result",
}
_FUNCTIONS = _by_word(
    _LIST_ACTIONS
    | {
        "append": "an expression changes nothing; use the action append: {LIST: ITEM}",
        "remove": "an expression changes nothing; use the action remove: {LIST: ITEM}",
        "int trunc": "write floor(x) or round(x)",
        "str string": "write text(value)",
        "float list tuple copy": "leave it out: values need no converting or copying",
        "enumerate zip": PAIRS,
        "map filter": "write [2 * x for x in list if x > 0]",
        "divmod mod": "write a // b and a % b",
        "length size": "write len(list)",
        "contains includes": "write 'item in list'",
        "get": "read a record's field as record.field, and a list's item as list[0]",
        "hypot dist": "write distance(a, b)",
        "radians degrees": "leave it out: every angle is in degrees",
        "lerp": "write mix(start, end, part)",
    }
)
_ACTIONS = _by_word(
    _LIST_ACTIONS
    | {
        "for foreach for_each": "go through a list with each: LIST and do: ACTIONS",
        "repeat loop times": "write each: range(3) and do: ACTIONS",
        "until": "write while: CONDITION and do: ACTIONS",
        "elif elseif else_if switch match case": (
            "choose among several with cases: [{if: …, then: …}, {if: …, then: …}, {else: …}]"
        ),
        "return continue": "put the rest of the list under an 'if'",
        "call": "an action of your 'actions' goes by its own name, as in reward: 5",
        "sleep delay": "write wait: SECONDS",
        "subtract decrement increment": "write add: {game.lives: -1}",
        "kill delete": "write destroy: ENTITY",
        "emit send broadcast": "write signal: NAME",
        "print log": "see values with 'run --trace KIND' or the inspector, or show them in a text",
    }
)


def action_advice(word: str) -> str:
    """The end of a message about an unknown action. Empty if it is no known habit."""
    return f"; {_ACTIONS[word]}" if word in _ACTIONS else ""


def function_advice(written: str, functions: Mapping[str, Function]) -> str:
    """The end of a message about an unknown function, or a method such as `items.sort`."""
    owner, _, name = written.rpartition(".")
    if name == "count" and owner:
        return f"; write len([x for x in {owner[:60]} if x == item])"
    if name in functions:
        return f"; a function has nothing in front: write {usage(functions[name])}"
    return f"; {_FUNCTIONS[name]}" if name in _FUNCTIONS else suggest(name, functions)


def argument_advice(function: Function, keywords: list[str]) -> str:
    if "key" in keywords:
        return BY_KEY
    if "reverse" in keywords:
        return "for the opposite order, write reversed(sorted(list))"
    return f"write {usage(function)}{', with no names' * bool(keywords)}"


def usage(function: Function) -> str:
    return f"{function.name}({', '.join(function.params)})"
