"""How a request is made without waiting for it. The desktop and the page each have a way."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

MOST_ANSWER_BYTES = 1_000_000


class Question(NamedTuple):
    url: str
    seconds: float  # after which it is given up
    body: bytes | None = None  # with one, it is a POST


class Answer(NamedTuple):
    """With a status of 0, none came, or it was too slow or too large."""

    status: int = 0
    body: bytes = b""
    retry_after: str = ""


class Pending(Protocol):
    """A future of either kind. It never holds an exception."""

    def done(self) -> bool: ...

    def result(self) -> Answer: ...


Transport = Callable[[Question], Pending]
