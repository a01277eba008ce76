"""The variables of the game, a level or an entity, as a mapping."""

from collections.abc import Iterable, Iterator, MutableMapping
from typing import Any, NoReturn

from ecsarcade.schema.errors import Fault, suggest
from ecsarcade.schema.lists import ListBuffer, frozen
from ecsarcade.schema.operations import Meter, mention, metered
from ecsarcade.schema.types import LIST, type_of

#: The attribute of a world that holds the variables of each owner that is no entity.
HOMES = {"game": "game_vars", "level": "level_vars", "saved": "saved_vars"}


class Variables(MutableMapping[str, Any]):
    """Compiled rules use `stored` directly. There, a list may be a `ListBuffer`."""

    __slots__ = ("stored",)

    def __init__(self, stored: dict[str, Any] | None = None) -> None:
        self.stored = {} if stored is None else stored

    def __getitem__(self, name: str) -> Any:
        return frozen(self.stored[name])

    def __setitem__(self, name: str, value: Any) -> None:
        self.stored[name] = value

    def __delitem__(self, name: str) -> None:
        del self.stored[name]

    def __contains__(self, name: object) -> bool:
        return name in self.stored

    def __iter__(self) -> Iterator[str]:
        return iter(self.stored)

    def __len__(self) -> int:
        return len(self.stored)

    def __repr__(self) -> str:
        return repr(dict(self))


def missing(owner: str, name: str, known: Iterable[str]) -> NoReturn:
    raise Fault(f"this {owner} has no variable '{name}'{suggest(name, known)}")


def assignable(meter: Meter, name: str, old: Any, value: Any) -> Any:
    """The new value of a variable, which keeps the type of its default."""
    if type(old) is not type(value):
        held = LIST if type(old) is ListBuffer else type_of(old)
        if held != type_of(value):
            raise Fault(f"'{name}' holds {held}, so it cannot become {mention(value)}")
    return metered(meter, value) if type(value) is tuple else value
