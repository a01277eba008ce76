"""The keywords of a file of words, their arguments, and a record as it is written."""

import re
from dataclasses import dataclass
from typing import Any, NamedTuple

from ecsarcade.core.rule import Rule
from ecsarcade.schema.errors import Fault, suggest
from ecsarcade.schema.fields import (
    REQUIRED,
)
from ecsarcade.schema.operations import show
from ecsarcade.schema.types import NUMBER, Type, common, type_of

NUMERAL = re.compile(r"[-+]?([0-9]+(\.[0-9]*)?|\.[0-9]+)([eE][-+]?[0-9]+)?")


def folded(word: str) -> str | float:
    """A word as it is compared: case does not count, and `+1` is `1`."""
    return float(word) if NUMERAL.fullmatch(word) else word.casefold()


@dataclass(frozen=True)
class Argument:
    """A number in a range, or one of some words."""

    least: float
    most: float
    whole: bool
    words: dict[str | float, Any]
    default: Any

    @property
    def type(self) -> Type:
        values = [*self.words.values(), *([] if self.default is REQUIRED else [self.default])]
        return common([*map(type_of, values), *([] if self.words else [NUMBER])])

    def value_of(self, word: str) -> Any:
        """Raises `Fault`, whose message goes on from "X must be"."""
        key = folded(word)
        if self.words:
            if key in self.words:
                return self.words[key]
            known = list(map(show, self.words))
            hint = suggest(word, known) if isinstance(key, str) else ""
            hint = hint if "did you mean" in hint else ""
            raise Fault(f"one of {', '.join(known)}, not '{word[:40]}'{hint}")
        if isinstance(key, str):
            advice = "; a decimal takes a point, and numbers are parted by spaces" * ("," in word)
            raise Fault(f"a number, not '{word[:40]}'{advice}")
        if not self.least <= key <= self.most:
            raise Fault(f"from {show(self.least)} to {show(self.most)}, not {word[:40]}")
        if self.whole and not key.is_integer():
            raise Fault(f"a whole number, not {word[:40]}")
        return key


@dataclass(frozen=True)
class Keyword:
    name: str
    arguments: dict[str, Argument]
    rule: Rule | None  # none if the record is ignored

    @property
    def usage(self) -> str:
        forms = [n if a.default is REQUIRED else f"[{n}]" for n, a in self.arguments.items()]
        return " ".join([self.name, *map(str.upper, forms)])


Grammar = dict[str, Keyword]  # by folded name


class Written(NamedTuple):
    """A record as it stands in a file."""

    keyword: Keyword
    words: tuple[str, ...]  # one for each argument that is not left out

    def __str__(self) -> str:
        return " ".join([self.keyword.name, *self.words])

    def word(self, name: str) -> str | None:
        return dict(zip(self.keyword.arguments, self.words, strict=False)).get(name)

    def with_word(self, name: str, word: str | None) -> "Written":
        """With None, that argument and those after it are left out."""
        index = list(self.keyword.arguments).index(name)
        rest = () if word is None else (word, *self.words[index + 1 :])
        return Written(self.keyword, (*self.words[:index], *rest))

    def values(self) -> dict[str, Any]:
        return {
            name: argument.default if (word := self.word(name)) is None else argument.value_of(word)
            for name, argument in self.keyword.arguments.items()
        }
