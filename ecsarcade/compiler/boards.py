"""Writes the reading and the setting of a board's cell in line."""

import math

from ecsarcade.compiler.operands import Pair, Writer, boxed
from ecsarcade.schema.boards import CellAccess, ReadCell, SetCell
from ecsarcade.schema.tree import Constant, Tree, bare


def _locate(writer: Writer, access: CellAccess, cell: Pair) -> tuple[str, str]:
    """The test of whether a cell is on the board, and the byte that holds it."""
    layout, floor, (x, y) = access.layout, writer.bind(math.floor), cell
    codes = f"w.board_codes[{writer.bind(access.name)}]"
    is_inside = f"0.0 <= {x} < {layout.columns}.0 and 0.0 <= {y} < {layout.rows}.0"
    return is_inside, f"{codes}[{floor}({y}) * {layout.columns} + {floor}({x})]"


def read_cell(writer: Writer, read: ReadCell, cell: Tree) -> str:
    is_inside, byte = _locate(writer, read, writer.pair(cell))
    return writer.once(f"{writer.bind(read.layout.by_code)}[{byte}] if {is_inside} else None")


def set_cell(writer: Writer, set_: SetCell, cell: Tree, value: Tree) -> None:
    at, known = writer.pair(cell), bare(value)
    is_inside, byte = _locate(writer, set_, at)
    new = writer.boxed(value)
    if type(known) is Constant and known.value in set_.layout.codes:
        code = str(set_.layout.codes[known.value])
    else:
        code = f"{writer.bind(set_.layout.code)}({new})"
    writer.line(f"if {is_inside}: {byte} = {code}")
    writer.line(f"else: {writer.bind(set_)}(None, {boxed(at)}, {new})")  # it refuses
