"""A report as tables of text, and as those tables laid out for a terminal."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from rich.cells import cell_len

from ecsarcade.tools.profiler import wording
from ecsarcade.tools.profiler.report import TIMES, Report

_BAR_WIDTH = 20
_LONGEST_TRIGGER, _NARROW_TRIGGER = 48, 15


@dataclass
class Table:
    title: str
    head: list[str]
    align: str  # "<" or ">" for each column
    rows: list[list[str]]
    foot: list[str] = field(default_factory=list)
    #: By the index of a row: a remark that goes under it.
    remarks: dict[int, str] = field(default_factory=dict)

    def text(self) -> str:
        rows = [[wording.printable(cell) for cell in row] for row in [self.head, *self.rows]]
        widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
        lines = ["  ".join(map(_padded, row, widths, self.align)).rstrip() for row in rows]
        for index, remark in self.remarks.items():
            lines[index + 1] += f"\n    {wording.printable(remark)}"
        return "\n".join([*lines, *self.foot])


def _padded(cell: str, width: int, align: str) -> str:
    gap = " " * (width - cell_len(cell))
    return cell + gap if align == "<" else gap + cell


def _clipped(text: str, longest: int) -> str:
    return text if len(text) <= longest else text[: longest - 3] + "..."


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


def drawing_table(report: Report) -> Table:
    rows = [
        [
            name,
            *(f"{part[key]:.3f}" for key in TIMES),
            f"{part['share']:.1%}",
            wording.count_of(part),
            part["counts"],
        ]
        for name, part in report["drawing"].items()
        if report["drawn"]
    ]
    head = ["inside render", "mean ms", "p50 ms", "p99 ms", "max ms", "share", "a frame", ""]
    return Table("Inside render", head, "<>>>>>><", rows)


def rules_table(report: Report, most: int | None = None, is_narrow: bool = False) -> Table:
    used = [r for r in report["rules"] if r["count"] or r["held_back"] or r["total_ms"]]
    rows = [
        [
            f"{Path(rule['file']).name}:{rule['line']}" if is_narrow else wording.where(rule),
            _clipped(rule["on"], _NARROW_TRIGGER if is_narrow else _LONGEST_TRIGGER),
            f"{rule['count']:,}",
            f"{rule['held_back']:,}",
            f"{rule['total_ms']:.3f}",
            f"{rule['share']:.1%}",
            wording.on_columns(rule),
        ]
        for rule in used[:most]
    ]
    head = ["rule", "on", "fired", "held back", "total ms", "share", "columns"]
    remarks = {i: wording.obstacle(rule) for i, rule in enumerate(used[:most]) if rule["obstacle"]}
    return Table("Rules", head, "<<>>>>>", rows, _left_out(len(used) - len(rows)), remarks)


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


def report_text(report: Report, most: int, width: int | None = None) -> str:
    """`width` is that of the terminal, if it goes to one."""
    head = rules_table(report, most).text().splitlines()[0]
    shares = sorted((system["share"] for system in report["systems"].values()), reverse=True)
    tables = [
        _with_bars(systems_table(report), shares),
        drawing_table(report),
        rules_table(report, most, is_narrow=width is not None and len(head) > width),
        types_table(report, most),
        worst_table(report),
    ]
    opening = [wording.headline(report), *wording.notes(report), wording.verdict(report)]
    blocks = ["\n".join(map(wording.printable, opening))]
    return "\n\n".join(blocks + [table.text() for table in tables if table.rows])
