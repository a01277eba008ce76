"""Phrases about a report that the terminal, the page and the window share."""

from pathlib import Path

from ecsarcade.core.clock import DT
from ecsarcade.tools.phrases import counted
from ecsarcade.tools.profiler.probe import LEVEL_CHANGE
from ecsarcade.tools.profiler.report import Report

FRAME_BUDGET_MS = DT * 1000
_MENTIONED = 3
_NOTABLE = 0.02  # of a frame
_BUSY = 0.1  # of a run


def printable(text: str) -> str:
    """A name from content, with nothing in it that a terminal would obey."""
    return "".join(char if char.isprintable() else ascii(char)[1:-1] for char in text)


def where(entry: Report) -> str:
    """A file and line, from the current folder if the file is under it."""
    path = Path(entry["file"])
    if path.is_relative_to(Path.cwd()):
        path = path.relative_to(Path.cwd())
    return f"{path}:{entry['line']}"


def on_columns(rule: Report) -> str:
    share = rule["on_columns"]
    words = {None: "", 0: "never", 1: "always"}
    return words[share] if share in words else f"{min(max(share, 0.01), 0.99):.0%}"


def count_of(part: Report) -> str:
    """The mean count of a part of drawing, which may be a fraction of one."""
    return f"{part['count']:,.{0 if part['count'] >= 10 else 2}f}"


def obstacle(rule: Report) -> str:
    """What keeps a rule off the columns, with its line if that is not the rule's first."""
    found = rule["obstacle"]
    if found["file"] != rule["file"]:
        return f"{where(found)}: {found['reason']}"
    line = "" if found["line"] == rule["line"] else f"line {found['line']}: "
    return f"{line}{found['reason']}"


def headline(report: Report) -> str:
    parts = [report["title"], f"level {report['level']}", f"seed {report['seed']}"]
    parts += [f"{name}={value}" for name, value in report["vars"].items()]
    return f"{', '.join(parts)}: {counted(report['ticks'], 'tick')} played by {report['player']}"


def notes(report: Report) -> list[str]:
    found = []
    if report["warm_up"]:
        found.append(f"Not measured: a warm-up of {counted(report['warm_up'], 'tick')}.")
    if not report["drawn"]:
        found.append("Nothing was drawn.")
    elif report["renderer"] != "software":
        found.append(f"Drawn on the GPU, {report['gpu']}. Times are the CPU's part alone.")
    if report["clock"] == "cpu":
        found.append("Times are CPU time.")
    if report["restarts"]:
        found.append(f"The game ended and was started again {counted(report['restarts'], 'time')}.")
    if len(report["levels"]) > 1:
        found.append(f"Levels played: {', '.join(report['levels'])}.")
    if report["waited"] > _BUSY:
        found.append(
            f"The machine was busy: {report['waited']:.0%} of the run went on waiting for a "
            "processor, so trust p50 more than the mean and the spikes, or use --clock cpu."
        )
    return found


def verdict(report: Report) -> str:
    mean, p99 = report["total_ms"], report["frame"]["p99_ms"]
    return (
        f"A frame takes {mean:.3f} ms, {mean / FRAME_BUDGET_MS:.1%} of the time it has at 60 Hz; "
        f"p99 is {p99:.3f} ms, {p99 / FRAME_BUDGET_MS:.1%}."
    )


def happenings(frame: Report) -> list[str]:
    """What went on in one of the worst frames."""
    rows = list(frame["systems"].items())[:_MENTIONED]
    found = [", ".join(f"{name} {ms:.3f} ms" for name, ms in rows)]
    if LEVEL_CHANGE in frame["systems"]:
        found.append("the level ended")
    if frame["collections"]:
        found.append(f"garbage collection of generation {max(frame['collections'])}")
    for verb in ("spawned", "destroyed"):
        if counts := [f"{count:,} {name}" for name, count in frame[verb].items()]:
            more = ", ..." if len(counts) > _MENTIONED else ""
            found.append(f"{verb} {', '.join(counts[:_MENTIONED])}{more}")
    dear = [r for r in frame["rules"] if r["total_ms"] >= _NOTABLE * frame["total_ms"]]
    for rule in dear[:_MENTIONED]:
        fired = f"fired {counted(rule['count'], 'time')}" if rule["count"] else "did not fire"
        found.append(f"{where(rule)} (on: {rule['on']}) {fired}, {rule['total_ms']:.3f} ms")
    return found
