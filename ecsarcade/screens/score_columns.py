"""Fits the local and the shared table side by side, into the room that a game gave to one."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from ecsarcade.schema.operations import show
from ecsarcade.schema.types import Point
from ecsarcade.screens.facts import Row
from ecsarcade.screens.texts import Look

_TINY: Look = {"font": "small", "size": 8.0}
_SIZES = (48.0, 32.0, 24.0, 16.0, 12.0, 8.0)
_RANK_WIDTH = 18.0
#: Room is left for this much, so that the size of the text seldom changes as rows arrive.
_USUAL_ROW = Row("PLAYER 1", 10_000)


class Column(NamedTuple):
    caption: str
    rows: Sequence[Row]
    note: str = ""


class _Style(NamedTuple):
    text: Look
    detail_x: float | None = None  # from a column's left; None if details have no room


def side_by_side(
    settings: dict[str, Any], at: Point, columns: Sequence[Column]
) -> Iterator[tuple[Point, Look]]:
    """The captions take a row, so the rows close up to end where those of one table would."""
    look, count = {"size": 16.0, "font": "arcade"} | settings["look"], int(settings["rows"])
    step, gap = settings["step"] * count / (count + 1), settings["width"] / 20
    width = (settings["width"] - gap) / 2
    style = _fitting_style(look, [row for each in columns for row in each.rows[:count]], width)
    heading = look | {"color": settings["selected"].get("color", "gold")} | settings["heading"]
    for left, column in zip((at[0] - gap / 2 - width, at[0] + gap / 2), columns, strict=True):
        lines = [(heading, _caption_cells(column, style, width))]
        for index in range(count):
            row = column.rows[index] if index < len(column.rows) else None
            marks = {"alpha": 0.3} if row is None else settings["selected"] if row.is_new else {}
            lines.append((look | marks, _row_cells(index + 1, row, style, width)))
        for number, (line_look, cells) in enumerate(lines, 1):
            y = round(at[1] + number * step)
            yield from (((round(left + x), y), line_look | cell) for x, cell in cells)


def _caption_cells(column: Column, style: _Style, width: float) -> list[tuple[float, Look]]:
    return [
        (_RANK_WIDTH, style.text | {"text": column.caption, "align": "left"}),
        (width, _TINY | {"text": column.note, "align": "right"}),
    ]


def _row_cells(rank: int, row: Row | None, style: _Style, width: float) -> list[tuple[float, Look]]:
    score, room = _score_text(row) if row else "·", width - _RANK_WIDTH
    score = _cut(score, style.text, room * 2 / 3)
    name = _cut(row.name, style.text, room - text_width(f" {score}", style.text)) if row else "···"
    cells = [
        (_RANK_WIDTH - 6, _TINY | {"text": str(rank), "align": "right"}),
        (_RANK_WIDTH, style.text | {"text": name, "align": "left"}),
        (width, style.text | {"text": score, "align": "right"}),
    ]
    if row and row.detail and style.detail_x:
        cells.append((style.detail_x, _TINY | {"text": row.detail, "alpha": 0.7}))
    return cells


def _fitting_style(look: Look, rows: Sequence[Row], width: float) -> _Style:
    """The largest size that cuts no name, in the narrow font if that makes room for details."""
    rows, room = [*rows, _USUAL_ROW], width - _RANK_WIDTH
    details = max(text_width(row.detail, _TINY) for row in rows)
    for size in (look["size"], *(size for size in _SIZES if size < look["size"])):
        fitting = [
            text
            for text in ({"size": size, "font": font} for font in (look["font"], "small"))
            if all(text_width(f"{row.name} {_score_text(row)}", text) <= room for row in rows)
        ]
        for text in fitting:
            names = max(text_width(row.name, text) for row in rows)
            spare = room - names - max(text_width(_score_text(row), text) for row in rows)
            if spare >= details + 12:
                return _Style(text, _RANK_WIDTH + names + spare / 2)
        if fitting:
            return _Style(fitting[0])
    return _Style({"size": size, "font": "small"})


def _score_text(row: Row) -> str:
    return show(float(row.score))


def text_width(text: str, look: Look) -> float:
    """A font of the game's own is taken to be no wider than `arcade`."""
    narrow = 0.75 if look["font"] == "small" else 1.0
    wide = max(1.375 * look["size"], 13.0)  # Hangul, and what the built-in fonts lack
    return float(sum(wide if each >= "\u0250" else narrow * look["size"] for each in text))


def _cut(text: str, look: Look, room: float) -> str:
    if text_width(text, look) <= room:
        return text
    while text and text_width(f"{text}…", look) > room:
        text = text[:-1]
    return f"{text}…"
