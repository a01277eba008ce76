"""Fits the local and the shared table side by side, into the room that a game gave to one."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ecsarcade.schema.operations import show
from ecsarcade.schema.types import Point
from ecsarcade.screens.facts import Row
from ecsarcade.screens.texts import Look

Cell = tuple[Point, Look]
_TINY: Look = {"font": "small", "size": 8.0}
_RANK_WIDTH = 18.0
#: Room is left for this much, so that the size of the text seldom changes as rows arrive.
_USUAL_ROW = Row("EIGHT...", 10_000)


class Column(NamedTuple):
    caption: str
    rows: Sequence[Row]
    note: str = ""


class _Style(NamedTuple):
    look: Look
    #: How far down the middles of a row's name and of its detail are, from that of the row.
    name_drop: float = 0.0
    detail_drop: float = 0.0
    #: From the start of a name to the start of its detail. None if there is no room for details.
    detail_indent: float | None = None


def side_by_side(settings: dict[str, Any], at: Point, columns: Sequence[Column]) -> Iterator[Cell]:
    """The captions take a row, so the rows close up to end where those of one table would."""
    look, count = {"size": 16.0} | settings["look"], int(settings["rows"])
    step = settings["step"] * count / (count + 0.8)
    gap = settings["width"] / 20
    width = (settings["width"] - gap) / 2
    shown = [row for column in columns for row in column.rows[:count]]
    style = _fitting_style(look, shown, width - _RANK_WIDTH, abs(step))
    for left, column in zip((at[0] - gap / 2 - width, at[0] + gap / 2), columns, strict=True):
        top = at[1] + 0.9 * step
        heading = look | settings["heading"]
        yield from _caption(column, heading, (left, top), width)
        for index in range(count):
            row = column.rows[index] if index < len(column.rows) else None
            marks = {"alpha": 0.3} if row is None else settings["selected"] if row.is_new else {}
            for (x, drop), cell in _row_cells(index + 1, row, style, width):
                yield (left + x, at[1] + (index + 1.8) * step + drop), look | marks | cell


def _caption(column: Column, look: Look, at: Point, width: float) -> Iterator[Cell]:
    look = look | {"size": min(8.0, look["size"])}
    yield at, look | {"text": column.caption, "align": "left"}
    if column.note:
        yield (at[0] + width, at[1]), look | _TINY | {"text": column.note, "align": "right"}


def _row_cells(rank: int, row: Row | None, style: _Style, width: float) -> Iterator[Cell]:
    look, drop, room = style.look, style.name_drop, width - _RANK_WIDTH
    score = _score_text(row) if row else "·"
    name = _cut(row.name, look, room - _width(f" {score}", look)) if row else "···"
    yield (_RANK_WIDTH - 6, drop), _TINY | {"text": str(rank), "align": "right"}
    yield (_RANK_WIDTH, drop), look | {"text": name, "align": "left"}
    yield (width, drop), look | {"text": score, "align": "right"}
    if row and row.detail and style.detail_indent is not None:
        detail = {"text": _cut(row.detail, _TINY, room), "align": "left"}
        yield (_RANK_WIDTH + style.detail_indent, style.detail_drop), _TINY | detail


def _fitting_style(look: Look, rows: Sequence[Row], room: float, step: float) -> _Style:
    """The largest text that cuts no name and leaves room for the details, or else the smallest."""
    rows = [*rows, _USUAL_ROW]
    details = max(_width(row.detail, _TINY) for row in rows)
    for text in _smaller_looks(look):
        if max(_width(f"{row.name} {_score_text(row)}", text) for row in rows) > room:
            continue
        names = max(_width(f"{row.name} ", text) for row in rows)
        scores = max(_width(f" {_score_text(row)}", text) for row in rows)
        if not details or names + details + scores <= room:
            return _Style(text, detail_indent=names)
        if step >= text["size"] + 12:
            return _Style(text, -4.0, text["size"] / 2 + 1, 0.0)
    return _Style(text)


def _smaller_looks(look: Look) -> Iterator[Look]:
    """The game's own, then sizes that stay crisp."""
    own = look["size"]
    for size in (own, *(float(size) for size in range(64, 0, -8) if size < own)):
        yield {"size": size, "font": look.get("font", "arcade")}
        yield {"size": size, "font": "small"}


def _score_text(row: Row) -> str:
    return show(float(row.score))


def _width(text: str, look: Look) -> float:
    narrow = 0.75 if look["font"] == "small" else 1.0
    return float(look["size"] * sum(1.25 if each >= "\u2e80" else narrow for each in text))


def _cut(text: str, look: Look, room: float) -> str:
    if _width(text, look) <= room:
        return text
    while text and _width(f"{text}…", look) > room:
        text = text[:-1]
    return f"{text}…"
