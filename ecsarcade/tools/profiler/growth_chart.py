"""A sweep as an SVG chart. On its logarithmic axes, a line's slope is its growth."""

import math
from collections.abc import Callable, Sequence
from html import escape

from ecsarcade.tools.profiler import palette
from ecsarcade.tools.profiler.report import Report
from ecsarcade.tools.profiler.sweep import curves
from ecsarcade.tools.profiler.wording import printable

_WIDTH, _HEIGHT = 1000, 440
_LEFT, _TOP, _RIGHT, _BOTTOM = 80, 16, 790, 390
_LEAST_MS = 0.001


def growth_chart(sweep: Report) -> str:
    lines, values = curves(sweep, len(palette.SERIES)), sweep["values"]
    logs = [[math.log10(max(ms, _LEAST_MS)) for ms in means] for _, means in lines]
    low, high = math.floor(min(map(min, logs))), math.floor(max(map(max, logs))) + 1
    y_of = _scale(low, high, _BOTTOM, _TOP)
    places = [math.log10(value) for value in values] if values[0] > 0 else values
    xs = list(map(_scale(places[0], places[-1], _LEFT, _RIGHT), places))
    parts = [_label((_LEFT + _RIGHT) / 2, _BOTTOM + 40, sweep["var"], "middle")]
    for power in range(low, high + 1):
        parts.append(f'<path class="grid" d="M{_LEFT} {y_of(power):.1f}H{_RIGHT}"/>')
        parts.append(_label(_LEFT - 10, y_of(power), f"{10.0**power:g} ms", "end"))
    for x, value in zip(xs, values, strict=True):
        parts.append(f'<path class="grid" d="M{x:.1f} {_TOP}V{_BOTTOM}"/>')
        parts.append(_label(x, _BOTTOM + 18, f"{value:,}", "middle"))
    colors = ("currentColor", *palette.SERIES)
    for index, ((name, _), heights, color) in enumerate(zip(lines, logs, colors, strict=False)):
        key_y = _TOP + 10 + 24 * index
        parts.append(_line(xs, list(map(y_of, heights)), color))
        parts.append(_line([_RIGHT + 30], [key_y], color))
        parts.append(_label(_RIGHT + 42, key_y, name, "start"))
    return f'<svg role="img" viewBox="0 0 {_WIDTH} {_HEIGHT}">{"".join(parts)}</svg>'


def _scale(low: float, high: float, start: float, end: float) -> Callable[[float], float]:
    return lambda value: start + (end - start) * (value - low) / (high - low or 1)


def _label(x: float, y: float, text: str, anchor: str) -> str:
    return f'<text x="{x:.1f}" y="{y:.1f}" text-anchor="{anchor}">{escape(printable(text))}</text>'


def _line(xs: Sequence[float], ys: Sequence[float], color: str) -> str:
    points = list(zip(xs, ys, strict=True))
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    dots = "".join(f'<circle cx="{x:.1f}" cy="{y:.1f}" r="4" fill="{color}"/>' for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{color}" stroke-width="2"/>{dots}'
