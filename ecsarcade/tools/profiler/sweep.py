"""How each system grows as one game variable does."""

import math
import statistics
from collections.abc import Sequence

from ecsarcade.schema.errors import ArgumentError
from ecsarcade.tools.profiler import wording
from ecsarcade.tools.profiler.report import FORMAT, Report
from ecsarcade.tools.profiler.tables import Table

_MEASURABLE_MS = 0.005
_PLOTTED = 6
_PLOT_WIDTH = 48


def parse_sweep(text: str) -> tuple[str, list[float]]:
    name, _, listed = text.partition("=")
    try:
        values = sorted({float(value) for value in listed.split(",")})
    except ValueError:
        values = []
    if len(values) < 2 or not all(map(math.isfinite, values)):
        raise ArgumentError(
            f"--sweep takes a variable and two or more numbers, as in count=100,1000, not '{text}'"
        )
    return name.strip().removeprefix("game."), [int(v) if v.is_integer() else v for v in values]


def summarise_sweep(name: str, values: Sequence[float], runs: list[Report]) -> Report:
    means = {row: [run["systems"][row]["mean_ms"] for run in runs] for row in runs[0]["systems"]}
    return {
        "format": FORMAT,
        "var": name,
        "values": list(values),
        "total": _curve(values, [run["total_ms"] for run in runs]),
        "systems": {
            row: _curve(values, means[row]) for row in sorted(means, key=lambda r: -max(means[r]))
        },
        "runs": runs,
    }


def _curve(values: Sequence[float], means: list[float]) -> Report:
    """`growth` is the k of time = value ** k that fits best."""
    pairs = zip(values, means, strict=True)
    points = [(math.log(value), math.log(ms)) for value, ms in pairs if value > 0 and ms > 0]
    growth = None
    if len({x for x, _ in points}) > 1 and max(means) >= _MEASURABLE_MS:
        growth = round(statistics.linear_regression(*zip(*points, strict=True)).slope, 2) + 0.0
    return {"mean_ms": means, "growth": growth}


def curves(sweep: Report, most: int) -> list[tuple[str, list[float]]]:
    """The total, then the systems that cost most."""
    rows = [(name, row["mean_ms"]) for name, row in sweep["systems"].items()]
    measurable = [row for row in rows if max(row[1]) >= _MEASURABLE_MS]
    return [("total", sweep["total"]["mean_ms"]), *measurable[:most]]


def sweep_headline(sweep: Report) -> str:
    first = sweep["runs"][0]
    others = {name: value for name, value in first["vars"].items() if name != sweep["var"]}
    return f"{wording.headline(first | {'vars': others})}, for each {sweep['var']}"


def sweep_notes(sweep: Report) -> list[str]:
    return list(dict.fromkeys(note for run in sweep["runs"] for note in wording.notes(run)))


def sweep_table(sweep: Report) -> Table:
    rows = [
        [
            name,
            *(f"{ms:.3f}" for ms in row["mean_ms"]),
            "" if row["growth"] is None else f"{row['growth']:.2f}",
        ]
        for name, row in [*sweep["systems"].items(), ("total", sweep["total"])]
    ]
    head = ["mean ms", *(f"{sweep['var']}={value}" for value in sweep["values"]), "growth"]
    foot = [
        f"Growth is 0 for a constant cost, 1 for one in step with {sweep['var']}, 2 for its square."
    ]
    return Table("Growth by system", head, "<" + ">" * (len(head) - 1), rows, foot)


def _plot(sweep: Report) -> Table:
    longest = max(sweep["total"]["mean_ms"])
    rows = []
    for name, means in curves(sweep, _PLOTTED):
        for index, (value, ms) in enumerate(zip(sweep["values"], means, strict=True)):
            bar = "#" * round(_PLOT_WIDTH * ms / longest) if longest else ""
            rows.append(["" if index else name, str(value), f"{ms:.3f}", f"|{bar}"])
    return Table("Plot", ["plot", sweep["var"], "ms", ""], "<>><", rows)


def sweep_text(sweep: Report) -> str:
    opening = "\n".join(map(wording.printable, [sweep_headline(sweep), *sweep_notes(sweep)]))
    return "\n\n".join([opening, sweep_table(sweep).text(), _plot(sweep).text()])
