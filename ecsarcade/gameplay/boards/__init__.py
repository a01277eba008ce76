"""The functions and the action that work on boards."""

from typing import Any

from ecsarcade.core.boards import Board, Boards, Cells
from ecsarcade.core.entity import point_of
from ecsarcade.core.feature import Action, Feature
from ecsarcade.schema import limits
from ecsarcade.schema.boards import BOARD, VALUE, value_type
from ecsarcade.schema.declarations import Function
from ecsarcade.schema.errors import Fault
from ecsarcade.schema.fields import Expression, Number, Record, Vector
from ecsarcade.schema.nodes import Map, Node, Scalar, is_null
from ecsarcade.schema.scope import Scope
from ecsarcade.schema.types import ENTITY, VECTOR, Point, Type, either, list_of
from ecsarcade.schema.values import INVALID, Frame, Value

_AREAS = ("cells", "box", "circle")
_VALUES, _WHERE, _CELLS = either(VALUE, list_of(VALUE)), either(ENTITY, VECTOR), list_of(VECTOR)


def _board(frame: Frame, name: str) -> Board:
    board: Board = frame.world.resource(Boards).by_name[name]
    return board


def _cells(frame: Frame, board: str, values: Any) -> Cells:
    return _board(frame, board).cells_of(values)


def _flood(frame: Frame, board: str, cell: Point, values: Any) -> Cells:
    return _board(frame, board).flood(cell, values)


def _cell_at(frame: Frame, board: str, where: Any) -> Point:
    return _board(frame, board).cell_at(point_of(where))


def _point_at(frame: Frame, board: str, cell: Point) -> Point:
    return _board(frame, board).point_at(cell)


def _paint(frame: Frame, order: dict[str, Any]) -> None:
    board, value = _board(frame, order["board"]), order["value"]
    if order["cells"] is not None:
        frame.world.spend(len(order["cells"]) // 2)
        board.paint_cells(order["cells"], value)
        return
    at, radius = point_of(frame.me if order["at"] == () else order["at"]), order["circle"]
    half = (radius, radius) if order["box"] is None else (order["box"][0] / 2, order["box"][1] / 2)
    board.paint_shape(at, half, order["box"] is None, value)


def _box_size(size: Point) -> Point:
    if min(size) < 0:
        raise Fault("a box's width and height are from 0")
    return size


class _Paint(Record):
    def read(self, node: Node, scope: Scope) -> Value:
        if not isinstance(node, Map):
            raise self.wrong(node)
        fields, board = self.fields, node.values.get("board")
        if isinstance(board, Scalar) and board.text in scope.vocabulary.names["board"]:
            is_hidden = board.text in scope.locals
            fields = fields if is_hidden else fields | {"value": Expression(value_type(board.text))}
        value = Record(fields).read(node, scope)
        if value is INVALID:
            return value
        given = {name for name, part in node.values.items() if not is_null(part)}
        if len(given.intersection(_AREAS)) != 1:
            raise Fault("'paint' takes exactly one of cells, box and circle")
        if {"cells", "at"} <= given:
            raise Fault("'at' places a box or a circle, and does nothing beside 'cells'")
        if scope.me is None and given.isdisjoint(("cells", "at")):
            raise Fault("'at' is missing; there is no self here, so say where its centre is")
        return value


PAINT = _Paint(
    {
        "board": Expression(BOARD, "Which board."),
        "value": Expression(VALUE, "What the cells become."),
        "cells": Expression(_CELLS, "A list of [column, row].", None),
        "box": Vector("A width and a height, in pixels.", None).then(_box_size),
        "circle": Number("A radius, in pixels.", None, least=0, most=limits.FIELD_SIDE),
        "at": Expression(_WHERE, "The centre of the box or the circle. By default, self.", ()),
    },
    "Sets some cells of a board, or those whose centres lie in a box or a circle. "
    "What is outside the board is left out.",
)


def _function(run: Any, params: dict[str, Type], returns: Type, doc: str) -> Function:
    params = {"board": BOARD} | params
    return Function(run.__name__[1:], params, returns, run, doc, needs_frame=True, form="board")


FEATURE = Feature(
    "boards",
    actions=[Action("paint", PAINT, _paint)],
    functions=[
        _function(
            _cells,
            {"values": _VALUES},
            _CELLS,
            "The [column, row] of each cell with a value, or with one of a list, in reading order.",
        ),
        _function(
            _flood,
            {"cell": VECTOR, "values": _VALUES},
            _CELLS,
            "The cells of those values that join a cell by their sides, nearest first.",
        ),
        _function(
            _cell_at,
            {"where": _WHERE},
            VECTOR,
            "The [column, row] at an entity or a point. It may be outside the board.",
        ),
        _function(_point_at, {"cell": VECTOR}, VECTOR, "The position of a cell's centre."),
    ],
)
