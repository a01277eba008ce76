"""A level's `map`: rows of characters, and what each spawns."""

from collections.abc import Callable, Iterable
from pathlib import Path

from ecsarcade.core.game import Placement
from ecsarcade.core.spawning import carry_out
from ecsarcade.loading.boards import MAP_BOARD, Filling, Mark, filling_of, overflow
from ecsarcade.rules.population import Spawn
from ecsarcade.schema import limits
from ecsarcade.schema.errors import ContentError, Place, suggest
from ecsarcade.schema.fields import ListOf, MapOf, Record, Text, Vector, is_removal
from ecsarcade.schema.files import read_text
from ecsarcade.schema.nodes import Map, Node, Scalar, Seq, is_blank
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.values import FAILURES, Frame, Value, failure

_SPAWN = Spawn()
MAP = Record(
    {
        "board": MAP_BOARD,
        "origin": Vector("The top-left corner of the first cell.", (0, 0)),
        "cell": Vector("A cell's width and height. It is needed unless there is a `board`.", None),
        "legend": MapOf(
            ListOf(_SPAWN, single=True),
            "What each character spawns or sets: one thing, or a list. "
            "'.' and ' ' are empty, unless there is a `board` and they are here.",
        ),
        "rows": Text("One line for each row, under `rows: |`."),
    },
    "A spawn at the centre of each cell.",
)
#: The legend is read apart.
_GRID = Record({**MAP.fields, "cell": Vector(), "legend": Text(default=None)})
_ROWS = Record({**MAP.fields, "legend": Text(default=None)})
#: A column, a row, and what is spawned or set there.
Cell = tuple[int, int, Value]


def read_map(node: Node, scope: Scope) -> Placement | None:
    if not isinstance(node, Map):
        MAP.parse(node, scope)
        return None
    filling = filling_of(node, scope)
    legend, rows = _legend(node, filling, scope), node.values.get("rows")
    lost_rows = "#" in legend and rows and _warn_of_comments(node.keys["rows"], legend, scope)
    if rows and lost_rows and is_blank(rows):
        return None
    if isinstance(rows, Seq):
        scope.error(
            rows.place,
            "rows are one text, not a list; write 'rows: |' and drop the dashes, or YAML takes a "
            "row that starts with # for a comment",
        )
    value = (_ROWS if filling else _GRID).parse(node.without("legend", "board"), scope)
    value = filling.geometry(node, scope) if filling else value
    cells = _cells(rows, legend, scope) if isinstance(rows, Scalar) else []
    return placement_of(value, lambda: cells, node.place)


def placement_of(layout: Value, cells: Callable[[], Iterable[Cell]], place: Place) -> Placement:
    def run(frame: Frame) -> None:
        grid = layout.get(frame)
        (left, top), (width, height) = grid["origin"], grid["cell"]
        try:
            for column, row, order in cells():
                if type(mark := order.fixed) is Mark:
                    codes = frame.world.board_codes[mark.board]
                    codes[row * mark.layout.columns + column] = mark.code
                    continue
                carry_out(
                    frame,
                    order.get(frame),
                    (left + (column + 0.5) * width, top + (row + 0.5) * height),
                )
        except FAILURES as error:
            raise failure(error, place) from None

    return run


def _legend(grid: Map, filling: Filling | None, scope: Scope) -> dict[str, list[Value]]:
    written = grid.values.get("legend")
    if not isinstance(written, Map):
        message = 'a map needs a legend, as in legend: {"#": block}; a # needs its quotes'
        scope.error(grid.place if written is None else written.place, message)
        return {}
    for key in written.keys.values():
        if len(key.text) != 1 or (key.text in ". " and not filling):
            scope.error(
                key.place, "a legend's key is one character, and '.' and ' ' are always empty"
            )
    read = filling.meaning if filling else _SPAWN.parse
    return {
        key: [read(each, scope) for each in (order.items if isinstance(order, Seq) else [order])]
        for key, order in written.values.items()
        if not is_removal(order)
    }


def _cells(rows: Scalar, legend: dict[str, list[Value]], scope: Scope) -> list[Cell]:
    if len(rows.text) > limits.MAP_CELLS:
        scope.error(rows.place, f"past the map size limit of {limits.MAP_CELLS:,} cells")
        return []
    if rows.style in ("", ">") and " " in rows.text.strip():
        scope.error(rows.place, "YAML joins these rows into one line; write 'rows: |' above them")
    cells, unknown = [], set()
    for row, line in enumerate(rows.text.split("\n")):
        for column, mark in enumerate(line.rstrip()):
            if mark in legend:
                for meaning in legend[mark]:
                    if mistake := overflow(column, row, meaning):
                        scope.error(rows.cell(row, column), mistake)
                        return []
                    cells.append((column, row, meaning))
            elif mark not in ". " and legend and mark not in unknown:
                unknown.add(mark)
                hint = "; type spaces, not a tab" if mark == "\t" else suggest(mark, legend)
                scope.error(rows.cell(row, column), f"{mark!r} is not in the legend{hint}")
    return cells


def _warn_of_comments(key: Scalar, legend: dict[str, list[Value]], scope: Scope) -> bool:
    """Rows that start with # are comments unless they lie in a block. Tells whether any were."""
    try:
        lines = read_text(Path(key.place.file)).split("\n")
    except ContentError:
        return False
    is_block, block_indent = "|" in lines[key.place.line - 1][key.place.column :], None
    for number, line in enumerate(lines[key.place.line :], key.place.line + 1):
        text, indent = line.strip(), len(line) - len(line.lstrip())
        if not text:
            continue
        if is_block and block_indent is None:
            block_indent = max(indent, key.place.column)
        row = text.removeprefix("- ")
        is_kept = block_indent is not None and indent >= block_indent
        if not is_kept and row[0] == "#" and set(row) <= {*legend, *". "}:
            advice = "write 'rows: |' above the rows, and indent them all alike, deeper than 'rows'"
            place = Place(key.place.file, number, line.index("#") + 1)
            scope.vocabulary.report.warn(place, f"YAML took this map row for a comment; {advice}")
            return True
        if indent < key.place.column and text[0] != "#":
            break
    return False
