"""Damages what was sound: as bytes, as words, or as a tree."""

import copy
import re
from random import Random
from typing import Any

# fmt: off
ODD_WORDS = [
    "0", "-0", "-1", "0.5", "1e-9", "1e-320", "255", "4096", "65536", "1e9", "-1e9", "1e19",
    "1e39", "1e308", "-1e308", "1e999", "nan", ".inf", "9" * 400, "9" * 5000, "0110", "0x1f", "1_0",
    "1,5", "1:30", "²", "٣", "no", "on", "true", "none", "null", "~", "", " ", "self", "other",
    "self.owner", "[]", "[[]]", "[0, 0]", "[1e308, -1e308]", "{}", "{", "{0}", "{self.x:99.9}",
    "'", '"', "''", "#", "#fff", "공", "\u1100\u1161", "\U0001f600", "\u202e", "\u2028", "\x85",
    "\t", "\n", "\0", "\x1b", "\ud800", "\ue000", "../x.png", "x" * 300 + ".png", "a" * 3000, "*a",
    "&a", "!!binary", "<<", "---", "%YAML", ": ", "- ", "? ", "|", ">", "\\", '"\\U7fffffff"',
    "(" * 300, "-" * 300,
]
# fmt: on
ODD_DATA: list[Any] = [None, True, 0, -1, 2**70, 1e308, [], {}, [[]], [None], {"a": None}, [1, "a"]]
_TOKEN = re.compile(r"-?\d+\.?\d*|\w+|\s+|.", re.S)


def mutate_bytes(data: bytes, dice: Random) -> bytes:
    result = bytearray(data)
    for _ in range(dice.choice([1, 1, 2, 8])):
        start = dice.randrange(len(result) + 1)
        end = start + dice.choice([0, 1, 1, 4, 40, len(result)])
        elsewhere = dice.randrange(len(result) + 1)
        pieces = [b"", dice.randbytes(1), b"\xff" * 4, b"\0" * 4, result[elsewhere:][:40]]
        result[start:end] = dice.choice(pieces)
    return bytes(result)


def mutate_words(text: str, dice: Random) -> str:
    tokens = _TOKEN.findall(text) or [""]
    numbers = [index for index, token in enumerate(tokens) if token[-1:].isdigit()]
    for _ in range(dice.choice([1, 1, 2, 4])):
        is_number = numbers and dice.random() < 0.5
        at = dice.choice(numbers) if is_number else dice.randrange(len(tokens))
        odd = dice.choice(ODD_WORDS[:16] if is_number and dice.random() < 0.8 else ODD_WORDS)
        tokens[at] = dice.choice([odd, odd, odd, tokens[at] + odd, dice.choice(tokens), ""])
    return "".join(tokens)


def mutate_tree(tree: Any, dice: Random) -> Any:
    """Replaces, removes, wraps, renames or transplants a few values of plain data."""
    root = [copy.deepcopy(tree)]
    for _ in range(dice.choice([1, 1, 2, 3])):
        slots = _slots(root)
        (parent, key), (donor, other) = dice.choice(slots), dice.choice(slots)
        old, roll = parent[key], dice.random()
        if roll < 0.1 and parent is not root:
            del parent[key]
        elif roll < 0.25 and isinstance(parent, dict):
            name = other if isinstance(other, str) else dice.choice(ODD_WORDS)
            parent[name] = copy.deepcopy(donor[other])
        elif roll < 0.55 and isinstance(old, str):
            parent[key] = mutate_words(old, dice)
        else:
            options = [dice.choice(ODD_WORDS), dice.choice(ODD_DATA), donor[other], [old, old]]
            parent[key] = copy.deepcopy(dice.choice(options))
    return root[0]


def _slots(node: Any) -> list[tuple[Any, Any]]:
    if not isinstance(node, dict | list):
        return []
    keys = list(node) if isinstance(node, dict) else range(len(node))
    return [slot for key in keys for slot in [(node, key), *_slots(node[key])]]
