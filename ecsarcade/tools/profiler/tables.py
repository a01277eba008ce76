"""A report as tables of text, and as those tables laid out for a terminal."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from rich.cells import cell_len

from ecsarcade.tools.profiler import wording
from ecsarcade.tools.profiler.report import TIMES, Report

_BAR_WIDTH = 20
_LONGEST_TRIGGER = 48


@dataclass
class Table:
    title: str
    head: list[str]
    align: str  # "<" or ">" for each column
    rows: list[list[str]]
    foot: list[str] = field(default_factory=list)

    def text(self) -> str:
        rows = [[wording.printable(cell) for cell in row] for row in [self.head, *self.rows]]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(_padded, row, widths, self.align)).rstrip() for row in rows]
        return "\n".join([*lines, *self.foot])


def _padded(cell: str, width: int, align: str) -> str:
    gap = " " * (width - cell_len(cell))
    return cell + gap if align == "<" else gap + cell


def _clipped(text: str) -> str:
    return text if len(text) <= _LONGEST_TRIGGER else text[: _LONGEST_TRIGGER - 3] + "..."


def systems_table(report: Report) -> Table:
    systems = sorted(report["systems"].items(), key=lambda pair: -pair[1]["mean_ms"])
    rows = [
        [
            name,
            *(f"{system[key]:.3f}" for key in TIMES),
            f"{system['share']:.1%}",
            f"{system['rules_ms']:.3f}" if system["rules_ms"] else "",
            f"{system['entities']:,.0f}" if system["entities"] else "",
        ]
        for name, system in systems
    ]
    covered = sum(system["share"] for _, system in systems)
    rows.append(["total", *(f"{report['frame'][key]:.3f}" for key in TIMES), f"{covered:.1%}"])
    rows[-1] += ["", ""]
    head = ["system", "mean ms", "p50 ms", "p99 ms", "max ms", "share", "in rules", "entities"]
    return Table("Systems", head, "<>>>>>>>", rows)


def rules_table(report: Report, most: int | None = None) -> Table:
    used = [r for r in report["rules"] if r["count"] or r["held_back"] or r["total_ms"]]
    rows = [
        [
            wording.where(rule),
            _clipped(rule["on"]),
            f"{rule['count']:,}",
            f"{rule['held_back']:,}",
            f"{rule['total_ms']:.3f}",
            f"{rule['share']:.1%}",
        ]
        for rule in used[:most]
    ]
    head = ["rule", "on", "fired", "held back", "total ms", "share"]
    return Table("Rules", head, "<<>>>>", rows, _left_out(len(used) - len(rows)))


def types_table(report: Report, most: int | None = None) -> Table:
    seen = [(name, kind) for name, kind in report["types"].items() if kind["peak"] + kind["spawns"]]
    rows = [
        [name, f"{kind['peak']:,}", f"{kind['spawns']:,}", wording.where(kind)]
        for name, kind in seen[:most]
    ]
    head = ["type", "peak", "spawns", "declared at"]
    return Table("Entity types", head, "<>><", rows, _left_out(len(seen) - len(rows)))


def worst_table(report: Report) -> Table:
    rows = []
    for frame in report["worst_frames"]:
        first, *others = wording.happenings(frame)
        rows.append([f"tick {frame['tick']}", frame["level"], f"{frame['total_ms']:.3f}", first])
        rows += [["", "", "", line] for line in others]
    return Table("Worst frames", ["worst frames", "level", "ms", "what happened"], "<<><", rows)


def _left_out(count: int) -> list[str]:
    return [f"... and {count} more; --top shows them"] if count else []


def _with_bars(table: Table, shares: Iterable[float]) -> Table:
    bars = ["#" * round(share * _BAR_WIDTH) for share in shares]
    rows = [[*row, bar] for row, bar in zip(table.rows, [*bars, ""], strict=True)]
    return Table(table.title, [*table.head, ""], table.align + "<", rows)


def report_text(report: Report, most: int) -> str:
    shares = sorted((system["share"] for system in report["systems"].values()), reverse=True)
    tables = [
        _with_bars(systems_table(report), shares),
        rules_table(report, most),
        types_table(report, most),
        worst_table(report),
    ]
    opening = [wording.headline(report), *wording.notes(report), wording.verdict(report)]
    blocks = ["\n".join(map(wording.printable, opening))]
    return "\n\n".join(blocks + [table.text() for table in tables if table.rows])
