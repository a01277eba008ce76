"""A report as CSV: a line for each system, part of drawing, rule and entity type."""

import csv
import io
from collections.abc import Iterator

from ecsarcade.tools.profiler.report import TIMES, Report
from ecsarcade.tools.profiler.wording import printable

COLUMNS = (
    *("kind", "name", *TIMES, "share", "rules_ms", "entities"),
    *("file", "line", "count", "held_back", "total_ms", "peak", "spawns"),
    *("on_columns", "obstacle_file", "obstacle_line", "obstacle_reason"),
)
_FORMULA_STARTS = ("=", "+", "-", "@")


def report_csv(report: Report) -> str:
    return _csv(COLUMNS, _lines(report))


def sweep_csv(sweep: Report) -> str:
    runs = zip(sweep["values"], sweep["runs"], strict=True)
    lines = (
        line | {"var": sweep["var"], "value": value} for value, run in runs for line in _lines(run)
    )
    return _csv(("var", "value", *COLUMNS), lines)


def _lines(report: Report) -> Iterator[Report]:
    for name, system in report["systems"].items():
        yield {"kind": "system", "name": name, **system}
    yield {"kind": "total", "name": "total", **report["frame"]}
    for name, part in report["drawing"].items():
        yield {"kind": "drawing", "name": name, **part}
    for rule in report["rules"]:
        obstacle = {f"obstacle_{key}": value for key, value in (rule["obstacle"] or {}).items()}
        yield {"kind": "rule", "name": rule["on"], **rule, **obstacle}
    for name, counts in report["types"].items():
        yield {"kind": "type", "name": name, **counts}


def _csv(columns: tuple[str, ...], lines: Iterator[Report]) -> str:
    text = io.StringIO()
    # Quotes keep a name in one cell where a spreadsheet splits at semicolons too.
    writer = csv.writer(text, quoting=csv.QUOTE_NONNUMERIC)
    text.write(",".join(columns) + "\r\n")
    writer.writerows([_inert(line.get(column, "")) for column in columns] for line in lines)
    return text.getvalue()


def _inert(cell: object) -> object:
    """A spreadsheet shows what follows an apostrophe, and does not run it."""
    if not isinstance(cell, str):
        return cell
    text = printable(cell)
    return "'" + text if text.lstrip().startswith(_FORMULA_STARTS) else text
