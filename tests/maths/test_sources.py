"""`**` and `sum` on floats differ between machines and Pythons, and ruff cannot ban them."""

import ast
from pathlib import Path

import ecsarcade

PACKAGE = Path(ecsarcade.__file__).parent
SIMULATED = ["core", "compiler", "crowds", "gameplay", "physics", "rules", "schema", "simulation"]
#: Sums of whole numbers, which their text does not show.
WHOLE = ("sum(compress(", "sum(map(len,", "sum(map(int.", "sum((bits[", "sum((abs(int(")


def is_whole(node):
    """Whether it is plainly a whole number: a literal, a length, a comparison, a count."""
    match node:
        case ast.Constant(value=int()) | ast.Compare() | ast.Call(func=ast.Name("len" | "int")):
            return True
        case ast.Attribute(attr="count" | "cost" | "test_cost") | ast.BinOp(op=ast.LShift()):
            return True
        case ast.IfExp(body=left, orelse=right):
            return is_whole(left) and is_whole(right)
        case ast.BinOp(left, ast.Add() | ast.Mult() | ast.FloorDiv(), right):
            return is_whole(left) and is_whole(right)
    return False


def inexact(text):
    for node in ast.walk(ast.parse(text)):
        match node:
            case ast.BinOp(ast.Constant(2), ast.Pow(), ast.Constant(int())):
                pass
            case ast.BinOp(left, ast.Pow(), _) | ast.AugAssign(left, ast.Pow(), _):
                if not is_whole(left):
                    yield ast.unparse(node)
            case ast.Call(ast.Name("sum" | "pow"), [first, *_]):
                if not is_whole(getattr(first, "elt", None)):
                    yield ast.unparse(node)


def test_the_search_knows_floats_from_whole_numbers():
    assert len(list(inexact("x ** 2; x **= 2; sum(xs); sum(p.x for p in ps); pow(x, 2)"))) == 5
    assert not list(inexact("2 ** 53; sum(len(x) for x in xs)"))


def test_the_simulation_uses_neither():
    files = [file for package in SIMULATED for file in (PACKAGE / package).rglob("*.py")]
    found = [(f.name, each) for f in files for each in inexact(f.read_text(encoding="utf-8"))]
    assert len(files) > 100
    assert [(name, each) for name, each in found if not each.startswith(WHOLE)] == []
