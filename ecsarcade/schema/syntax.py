"""From the text of an expression to Python's syntax tree, with a beginner's slips explained."""

import ast
import keyword
import re
import warnings
from functools import lru_cache

from ecsarcade.schema import limits
from ecsarcade.schema.habits import BY_KEY

OUR_KEYWORDS = frozenset({"and", "or", "not", "if", "else", "in", "for"})
_TOKEN = re.compile(r"""'[^'\\]*'|"[^"\\]*"|(?<![\w.])\d[\w.]*|[^\W\d][\w\u0300-\u1cff]*|.""", re.S)

_SLIPS = [
    (r"[\u2018\u2019\u201c\u201d]", "curly quotes are not quotes; type straight ones (\" or ')"),
    (r"[\u2212\u2013\u2014]", "this dash is not a minus sign; type -"),
    (r"\u00a0|\u3000", "this is a no-break or wide space; type a plain one"),
    (r"[\uff01-\uff5e]", "this is a full-width character; type the plain one"),
    (r"^[^(\[]*\d,\d+$", "a decimal takes a point, as in 1.5, and a vector brackets, as in [1, 5]"),
    (r"^\d+(:\d+)+$", "times are in seconds: write 90, not 1:30"),
    (r"(?<![\w.])0\d+", "a number cannot start with 0; drop the leading zeros"),
    (r"^-?[\d.]+ ?(px|s|ms|sec|seconds?|deg|%|°)$", "write the number alone, with no unit"),
    (r"^[\d.]+ ?x ?[\d.]+$|^-?[\d.]+ +-?[\d.]+$", "write two numbers as a list: [20, 10]"),
    (r"^return\b", "a function is its expression alone, with no 'return'"),
    (r"\blambda\b", f"there is no 'lambda'; {BY_KEY}"),
    (r"^\([^()]*,[^()]*\)$", "a list or a vector takes square brackets, as in [1, 2]"),
    (r"&&", "write 'and', not '&&'"),
    (r"\|\|", "write 'or', not '||'"),
    (r"!(?!=)", "write 'not', not '!'"),
    (r"[-+*/]=|\+\+", "an expression changes nothing; use an action, as in add: {game.score: 1}"),
    (r"=[<>]", "write <= or >=, with the = last"),
    (r"(?<![=!<>])=(?!=)", "compare with '==', not '='"),
    (r"\bis\b", "compare with '==' or '!=', not 'is'"),
    (r"\?", "write a choice as: a if condition else b"),
    (r"[{}]", "braces belong only in a text; write the expression bare"),
    (r"\bif\b(?!.*\belse\b)(?<!\])", "'a if condition' needs an 'else b'"),
    (
        r"^[^\W\d]\w*( +\w+)+[.!]?$",
        "a name is one word; a text takes inner quotes: \"'Like this'\"",
    ),
]


class Mistake(Exception):
    """A mistake at one character of an expression."""

    def __init__(self, offset: int, message: str) -> None:
        super().__init__(message)
        self.offset = offset


def _mask(match: re.Match[str]) -> str:
    token = match.group()
    if len(token) > 1 and token[0] in "'\"":
        return "'" + "_" * (len(token) - 2) + "'"
    if token.isidentifier() and token not in OUR_KEYWORDS:
        return "_" * len(token) if keyword.iskeyword(token) or not token.isascii() else token
    if token in "\n\t\r":
        return " "
    return token if token.isascii() and token not in "#\\\0" else "$"


@lru_cache(maxsize=8192)
def parse(text: str) -> ast.expr:
    """The tree of `text`, whose columns are offsets into it.

    Names and strings are masked before Python sees them, and are read back from `text`. So any
    script serves in a name, and so do words such as `break` that Python keeps for itself.
    """
    if len(text) > limits.EXPRESSION_LENGTH:
        raise Mistake(0, f"past the expression length limit of {limits.EXPRESSION_LENGTH:,}")
    masked = _TOKEN.sub(_mask, text)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            tree = ast.parse(masked, mode="eval").body
    except SyntaxError as error:
        raise _explain(text, masked, (error.offset or 1) - 1) from None
    except (RecursionError, MemoryError, ValueError):
        raise Mistake(0, "this expression is past the nesting limit") from None
    if isinstance(tree, ast.Tuple):
        raise _explain(text, masked, 0)
    return tree


def _explain(text: str, masked: str, offset: int) -> Mistake:
    for pattern, advice in _SLIPS:
        if match := re.search(pattern, text):
            return Mistake(match.start(), f"cannot read '{text[:60]}': {advice}")
    for opening, closing in ("()", "[]"):
        if masked.count(opening) != masked.count(closing):
            missing = closing if masked.count(opening) > masked.count(closing) else opening
            return Mistake(0, f"cannot read '{text[:60]}': a '{missing}' is missing")
    advice = "; a list takes brackets, as in [1, 2]" if "," in masked and "(" not in masked else ""
    offset = max(0, min(offset, len(text) - 1))
    return Mistake(offset, f"cannot read '{text[:60]}' as an expression{advice}")


def source_of(node: ast.expr, text: str) -> str:
    return text[node.col_offset : node.end_col_offset]


def keyword_of(node: ast.keyword, text: str) -> str:
    return text[node.col_offset : node.col_offset + len(node.arg or "**")]


def attribute_of(node: ast.Attribute, text: str) -> tuple[str, int]:
    """The name after the dot, and its offset."""
    start = (node.end_col_offset or 0) - len(node.attr)
    return text[start : node.end_col_offset], start
