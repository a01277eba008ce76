"""Lets any name pass through the command line, in and out, whatever the locale."""

import codecs
import functools
import io
import sys
from collections.abc import Callable
from typing import Any

from ecsarcade.schema.spelling import as_written


def with_names_as_written(command: Callable[..., None]) -> Callable[..., None]:
    """Arguments that are a `Path` keep the system's own spelling."""

    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        command(**{key: _respelt(value) for key, value in arguments.items()})

    return run


def _respelt(value: Any) -> Any:
    if isinstance(value, list):
        return [_respelt(item) for item in value]
    return as_written(value) if type(value) is str else value


def print_anything() -> None:
    """A path that came as UTF-8 is printed so again, and what else does not fit is escaped."""
    codecs.register_error("ecsarcade", _bytes_or_escapes)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="ecsarcade")


def _bytes_or_escapes(error: UnicodeError) -> tuple[str | bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    try:
        raw = error.object[error.start : error.end].encode("ascii", "surrogateescape")
        raw.decode()
    except UnicodeError:
        return codecs.backslashreplace_errors(error)
    return raw, error.end
