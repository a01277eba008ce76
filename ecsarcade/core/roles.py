"""Which of the data that systems and resources keep is part of a run.

- State decides what happens next. A snapshot copies it, and the hash covers it.
- Presentation is only seen or heard. A snapshot copies it, and the hash leaves it out.
- A cache can be worked out again. After a restore it starts empty.
"""

from collections.abc import Callable, Iterable
from enum import Enum
from typing import TypeVar

T = TypeVar("T", bound=type)


class Role(Enum):
    STATE = "state"
    PRESENTATION = "presentation"
    CACHE = "cache"


_DECLARED: dict[type, dict[str, Role]] = {}


def keeps(*, state: Iterable[str] = (), presentation: Iterable[str] = ()) -> Callable[[T], T]:
    """Declare the attributes of a system, resource or record that last from one tick to the next.

    They must be plain data: numbers, texts, containers, dataclasses and entities. Its other
    attributes are caches, which a restore leaves as `__init__` and `start_level` make them.
    """
    roles = dict.fromkeys(state, Role.STATE) | dict.fromkeys(presentation, Role.PRESENTATION)

    def declare(kind: T) -> T:
        _DECLARED[kind] = roles
        return kind

    return declare


def is_declared(kind: object) -> bool:
    return kind in _DECLARED


def is_cache(holder: object) -> bool:
    return _DECLARED.get(type(holder)) == {}


def roles_of(holder: object) -> dict[str, Role]:
    """The lasting attributes of an object. With no declaration, as in a plugin, all are state."""
    if type(holder) in _DECLARED:
        return _DECLARED[type(holder)]
    slots = (name for kind in type(holder).__mro__ for name in vars(kind).get("__slots__", ()))
    names = [*getattr(holder, "__dict__", ()), *slots]
    # esper gives each system a `priority`.
    return {n: Role.STATE for n in names if n not in ("world", "priority") and hasattr(holder, n)}
