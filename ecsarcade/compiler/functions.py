"""Writes the commonest built-in functions in line. Each gives what its declaration's `run` does."""

import math
from collections.abc import Callable

from ecsarcade import maths
from ecsarcade.compiler.operands import Operand, Pair, Writer
from ecsarcade.compiler.source import WORLD
from ecsarcade.core.built_ins import aimed_between
from ecsarcade.core.clock import DT
from ecsarcade.core.columns import X, Y
from ecsarcade.core.controls import seated
from ecsarcade.core.entity import Entity, point_of
from ecsarcade.core.world import NO_RING
from ecsarcade.physics.nearest import nearest
from ecsarcade.physics.ring import short
from ecsarcade.schema import limits
from ecsarcade.schema.operations import finite
from ecsarcade.schema.tree import Call, Constant, Tree, bare
from ecsarcade.schema.types import NUMBER, VECTOR

#: None leaves it to the plain call. Nothing may have been written by then.
Inline = Callable[[Writer, Call], Operand | None]


def _formula(template: str) -> Inline:
    """A function of numbers alone. `floor` and `ceil` may be used in it."""

    def write(writer: Writer, call: Call) -> Operand:
        helpers = {name: writer.bind(getattr(math, name)) for name in ("floor", "ceil")}
        return writer.shared(template.format(*map(writer.boxed, call.args), **helpers))

    return write


def _extreme(sign: str) -> Inline:
    def write(writer: Writer, call: Call) -> Operand | None:
        if any(arg.type != NUMBER for arg in call.args):
            return None
        best, *others = map(writer.boxed, call.args)
        for other in others:
            best = writer.shared(f"{other} if {other} {sign} {best} else {best}")
        return best

    return write


def _clamp(writer: Writer, call: Call) -> Operand:
    x, low, high = map(writer.boxed, call.args)
    capped = writer.shared(f"{high} if {high} < {x} else {x}")
    return writer.shared(f"{capped} if {capped} > {low} else {low}")


def _ways(writer: Writer, ends: list[Tree]) -> Pair:
    """From one entity or vector to another."""
    values = [writer.write(end) for end in ends]
    (ax, ay), (bx, by) = (_point(writer, *each) for each in zip(values, ends, strict=True))
    dx, dy = writer.shared(f"{bx} - {ax}"), writer.shared(f"{by} - {ay}")
    # An expression of constants is worked out at load, with no world.
    flat, fold = writer.bind(NO_RING), writer.bind(_short)
    ring = writer.shared(f"{flat} if w is None else w.ring")
    return Pair(
        writer.shared(f"{dx} if {ring} is {flat} else {fold}({dx}, {ring}[0])"),
        writer.shared(f"{dy} if {ring} is {flat} else {fold}({dy}, {ring}[1])"),
    )


def _short(offset: float, period: float) -> float:
    return finite(short(offset, period))


def _point(writer: Writer, value: Operand, tree: Tree) -> Pair:
    if isinstance(value, Pair) or tree.type == VECTOR:
        return writer.unpacked(value)
    if tree.type.base != "entity":
        return writer.unpacked(writer.once(f"{writer.bind(point_of)}({value})"))
    if value != "me":
        failed = f"type({value}) is not {writer.bind(Entity)}"
        writer.check(failed, f"{writer.bind(point_of)}({value})")
    return Pair(writer.read_cell(value, X), writer.read_cell(value, Y))


def _length(writer: Writer, way: Pair) -> str:
    return f"{writer.bind(math.sqrt)}({way.x} * {way.x} + {way.y} * {way.y})"


def _distance(writer: Writer, call: Call) -> Operand:
    way = _ways(writer, call.args)
    if call.revision == 1:
        return writer.finite(f"{writer.bind(maths.hypot)}({way.x}, {way.y})")
    return writer.finite(_length(writer, way))


def _direction(writer: Writer, call: Call) -> Operand:
    way = _ways(writer, call.args)
    return writer.shared(f"{writer.bind(maths.atan2)}({way.y}, {way.x})")


def _vector(writer: Writer, call: Call) -> Operand:
    length = writer.boxed(call.args[0])
    if ends := aimed_between(call):
        way = _ways(writer, ends)
        far = writer.finite(_length(writer, way))
        x = writer.shared(f"({length} * ({way.x} / {far}) if {far} else {length}) + 0.0")
        return Pair(x, writer.shared(f"{length} * ({way.y} / {far}) + 0.0 if {far} else 0.0"))
    unit = writer.unpacked(_cos_sin(writer, call.args[1]))
    return Pair(*(writer.shared(f"{length} * {each} + 0.0") for each in unit))


def _cos_sin(writer: Writer, degrees: Tree) -> str:
    return writer.shared(f"{writer.bind(maths.cos_sin)}({writer.boxed(degrees)})")


def _wave(index: int) -> Inline:
    return lambda writer, call: writer.shared(f"{_cos_sin(writer, call.args[0])}[{index}] + 0.0")


def _of_kind(member: str) -> Inline:
    def write(writer: Writer, call: Call) -> Operand | None:
        (kind,) = call.args
        if type(kind) is not Constant or type(kind.value) is not str:
            return None
        return writer.shared(member.format(f"w.kinds[{writer.bind(kind.value)}]"), WORLD)

    return write


def _all(writer: Writer, call: Call) -> Operand | None:
    if entities := _of_kind("{}.entities")(writer, call):
        writer.spend(f"len({entities}) // 4")
    return entities


def _nearest(writer: Writer, call: Call) -> Operand | None:
    kind, *origin = call.args
    if type(kind) is not Constant or type(kind.value) is not str or origin or not writer.prefab:
        return None
    x, y = writer.read_cell("me", X), writer.read_cell("me", Y)
    return writer.once(f"{writer.bind(nearest)}(w, {writer.bind(kind.value)}, {x}, {y}, me)")


def _held(writer: Writer, call: Call) -> Operand | None:
    (control,) = call.args
    if type(control) is not Constant:
        return None
    by_seat = writer.bind({n: seated(control.value, n) for n in range(1, limits.SEATS + 1)})
    held = writer.shared("w.input.held")
    seat = "me.parts_column[me.row].get('seat', 1)"
    seat = seat if writer.prefab else f"1 if me is None else {seat}"
    return writer.once(f"{by_seat}[{seat}] in {held} if {held} else False")


def _random(writer: Writer, call: Call) -> Operand:
    low, high = map(writer.boxed, call.args)
    return writer.finite(f"{low} + ({high} - {low}) * {writer.once('w.random.random()')}")


def _choice(writer: Writer, call: Call) -> Operand | None:
    (items,) = call.args
    if type(listed := bare(items)) is not Constant or not listed.value:
        return None
    index = f"int(w.random.random() * {len(listed.value)})"
    return writer.once(f"{writer.bind(listed.value)}[{index}]")


def _chance(writer: Writer, call: Call) -> Operand:
    return writer.once(f"w.random.random() < {writer.boxed(call.args[0])}")


INLINE: dict[str, Inline] = {
    "abs": _formula("abs({0})"),
    "floor": _formula("float({floor}({0}))"),
    "ceil": _formula("float({ceil}({0}))"),
    "sign": _formula("1.0 if {0} > 0.0 else -1.0 if {0} < 0.0 else 0.0"),
    "time": lambda writer, _: writer.shared(f"(w.tick - w.level_began) * {DT!r}"),
    "min": _extreme("<"),
    "max": _extreme(">"),
    "clamp": _clamp,
    "cos": _wave(0),
    "sin": _wave(1),
    "vector": _vector,
    "distance": _distance,
    "direction": _direction,
    "count": _of_kind("float({}.count)"),
    "all": _all,
    "first": _of_kind("{}.first"),
    "nearest": _nearest,
    "held": _held,
    "pointer": lambda writer, _: writer.shared("w.input.pointer or ()"),
    "random": _random,
    "choice": _choice,
    "chance": _chance,
}
