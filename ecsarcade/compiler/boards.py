"""Writes the reading and the setting of a board's cell in line.

An `each` over `cells(…)` is a *scan*. It goes through the cells' indices, so that `it`, and what
lies a fixed way from it, are found with no arithmetic on vectors.
"""

import math

from ecsarcade.compiler.operands import Pair, Writer, boxed
from ecsarcade.core.boards import Boards
from ecsarcade.core.world import World
from ecsarcade.schema import tree as t
from ecsarcade.schema.boards import CellAccess, ReadCell, SetCell, value_type
from ecsarcade.schema.types import VECTOR


def begin_scan(writer: Writer, items: t.Tree, index: str) -> tuple[str, Pair] | None:
    """If it is one: the indices for `index` to go through, and the cell that each stands for."""
    call, step = t.bare(items), 1
    if type(call) is t.Call and t.is_built_in_call(call, "reversed"):
        call, step = t.bare(call.args[0]), -1
    if type(call) is not t.Call or not t.is_built_in_call(call, "cells"):
        return None
    board, values = call.args
    if type(board) is not t.Constant:
        return None
    with writer.at(items.place if type(items) is t.Located else writer.place):
        arguments = f"w, {writer.bind(board.value)}, {writer.boxed(values)}, {step}"
        found = writer.once(f"{writer.bind(_scan)}({arguments})")
    columns = writer.once(f"{found}[1]")
    cell = Pair(f"({index} % {columns})", f"({index} // {columns})")
    writer.scans[cell] = board.value, index
    return writer.once(f"{found}[0]"), cell


def _scan(
    world: World, name: str, values: str | tuple[str, ...], step: int
) -> tuple[object, float]:
    board = world.resource(Boards).by_name[name]
    indices = board.indices_of(values)[::step].tolist()
    return indices, float(board.layout.columns)


def read_cell(writer: Writer, read: ReadCell, cell: t.Tree) -> str:
    is_inside, byte = _in_scan(writer, read, cell) or _anywhere(writer, read, writer.pair(cell))
    value = writer.once(f"{writer.bind(read.layout.by_code)}[{byte}] if {is_inside} else None")
    writer.cell_values[value] = value_type(read.name)
    return value


def set_cell(writer: Writer, set_: SetCell, cell: t.Tree, value: t.Tree) -> None:
    at, place = None, _in_scan(writer, set_, cell)
    is_inside, byte = place or _anywhere(writer, set_, at := writer.pair(cell))
    new, known = writer.boxed(value), t.bare(value)
    if type(known) is t.Constant and known.value in set_.layout.codes:
        code = str(set_.layout.codes[known.value])
    else:
        codes, refuse = writer.bind(set_.layout.codes), writer.bind(set_.layout.code)
        code = f"{codes}[{new}] if {new} in {codes} else {refuse}({new})"
    writer.line(f"if {is_inside}: {byte} = {code}")
    with writer.block("else:"):
        writer.line(f"{writer.bind(set_.refuse)}({boxed(at or writer.pair(cell))})")


def _anywhere(writer: Writer, access: CellAccess, cell: Pair) -> tuple[str, str]:
    """The test of whether a cell is on the board, and the byte that holds it."""
    layout, floor, (x, y) = access.layout, writer.bind(math.floor), cell
    is_inside = f"0.0 <= {x} < {layout.columns}.0 and 0.0 <= {y} < {layout.rows}.0"
    return is_inside, _byte(writer, access, f"{floor}({y}) * {layout.columns} + {floor}({x})")


def _in_scan(writer: Writer, access: CellAccess, cell: t.Tree) -> tuple[str, str] | None:
    """The same, if it is the cell of a scan of this board, or lies whole cells from that."""
    cell, way = t.bare(cell), (0.0, 0.0)
    if type(cell) is t.Arithmetic and cell.sign in "+-" and cell.right.type == VECTOR:
        if type(cell.right) is not t.Constant:
            return None
        way = cell.right.value if cell.sign == "+" else tuple(-n for n in cell.right.value)
        cell = cell.left
    if type(cell) is not t.Local or cell.is_settable or not all(n.is_integer() for n in way):
        return None
    board, index = writer.scans.get(writer.locals.get(cell.key), (None, ""))
    if board != access.name:
        return None
    (right, down), columns, rows = map(int, way), access.layout.columns, access.layout.rows
    tests = []
    if right:
        tests.append(
            f"{index} % {columns} {f'< {columns - right}' if right > 0 else f'>= {-right}'}"
        )
    if down:
        tests.append(
            f"{index} < {(rows - down) * columns}" if down > 0 else f"{index} >= {-down * columns}"
        )
    return " and ".join(tests) or "True", _byte(
        writer, access, f"{index} + {down * columns + right}"
    )


def _byte(writer: Writer, access: CellAccess, index: str) -> str:
    return f"w.board_codes[{writer.bind(access.name)}][{index}]"
