"""Sets a profile beside an earlier one, and tells a change from noise."""

import json
import math
import statistics
from operator import add
from pathlib import Path
from typing import Any

from ecsarcade.schema.errors import ContentError, Place
from ecsarcade.storage.atomic import cause_of
from ecsarcade.tools.profiler.probe import TICK_RULES, TIMERS
from ecsarcade.tools.profiler.report import FORMAT, Report
from ecsarcade.tools.profiler.tables import Table

#: What must match for two runs to do the same work, stretch by stretch.
_SETTING = (
    *("game", "level", "seed", "vars", "player", "ticks", "warm_up", "clock"),
    *("drawn", "renderer", "window"),
)
_STANDARD_ERRORS = 3
#: Two processes differ by about this much, however steady each of them is.
_LEAST_NOISE, _LEAST_NOISE_MS = 0.05, 0.001
_MOST_BYTES = 64_000_000
_ADVICE = "make one with: ecsarcade profile GAME --json > old.json"


def read_report(path: Path) -> Report:
    """Raises `ContentError` unless the file has all that a comparison needs."""
    place = Place(str(path))
    try:
        with path.open("rb") as file:
            report = json.loads(file.read(_MOST_BYTES))
    except OSError as error:
        raise ContentError.at(place, f"cannot read this profile: {cause_of(error)}") from None
    except json.JSONDecodeError as error:
        place = Place(str(path), error.lineno, error.colno)
        raise ContentError.at(place, f"this is not JSON; {_ADVICE}") from None
    except (ValueError, RecursionError):
        raise ContentError.at(place, f"this is not JSON; {_ADVICE}") from None
    if isinstance(report, dict) and _is_time(report.get("format")) and report["format"] > FORMAT:
        raise ContentError.at(place, "a later version of ecsarcade made this profile")
    if not _is_profile(report):
        raise ContentError.at(place, f"this is not the profile of one run; {_ADVICE}")
    return dict(report)


def _is_time(value: Any) -> bool:
    return type(value) in (int, float) and -1 < value < 1e12


def _is_row(row: Any) -> bool:
    stretches = row.get("stretches_ms", []) if isinstance(row, dict) else None
    return isinstance(stretches, list) and all(map(_is_time, [row.get("mean_ms"), *stretches]))


def _is_profile(report: Any) -> bool:
    return (
        isinstance(report, dict)
        and isinstance(report.get("systems"), dict)
        and _is_time(report.get("total_ms"))
        and all(_is_time(report.get(key, 0)) for key in ("yardstick_ms", "waited"))
        and all(map(_is_row, [_total(report), *report["systems"].values()]))
    )


def _total(report: Report) -> Any:
    return report.get("frame", {"mean_ms": report["total_ms"]})


def compare(old: Report, new: Report) -> Report:
    old = {"clock": "wall"} | old
    if TIMERS in old["systems"] and TICK_RULES not in old["systems"]:
        new = _with_tick_rules_in_timers(new)
    differs_in = [key for key in _SETTING if key in old and old[key] != new[key]]
    before, after = _slowness(old), _slowness(new)
    drift = after / before - 1 if before and after else 0.0
    absent = {"mean_ms": 0.0}
    systems = {
        name: _change(
            old["systems"].get(name, absent), new["systems"].get(name, absent), differs_in, drift
        )
        for name in new["systems"] | old["systems"]
    }
    return {
        "total": _change(_total(old), _total(new), differs_in, drift),
        "systems": dict(sorted(systems.items(), key=lambda pair: -abs(pair[1]["change_ms"]))),
        "differs_in": differs_in,
        "machine_drift": round(drift, 4),
    }


def _with_tick_rules_in_timers(report: Report) -> Report:
    """As in a profile that has no row for them."""
    systems = dict(report["systems"])
    rules, timers = systems.pop(TICK_RULES), systems[TIMERS]
    systems[TIMERS] = {
        "mean_ms": round(rules["mean_ms"] + timers["mean_ms"], 6),
        "stretches_ms": list(map(add, rules["stretches_ms"], timers["stretches_ms"])),
    }
    return report | {"systems": systems}


def _slowness(report: Report) -> float:
    """How long fixed work took during a run, waiting for a processor included."""
    return float(report.get("yardstick_ms", 0) / max(0.01, 1 - report.get("waited", 0)))


def _change(old: Report, new: Report, differs_in: list[str], drift: float) -> Report:
    before, after = old.get("stretches_ms", []), new.get("stretches_ms", [])
    if len(before) == len(after) and not differs_in:  # pairing takes out what the game itself does
        error = _standard_error([b - a for a, b in zip(before, after, strict=True)])
    else:
        error = math.hypot(_standard_error(before), _standard_error(after))
    steady = (_LEAST_NOISE + abs(drift)) * old["mean_ms"] + _LEAST_NOISE_MS
    noise, change = _STANDARD_ERRORS * error + steady, new["mean_ms"] - old["mean_ms"]
    return {
        "old_ms": old["mean_ms"],
        "new_ms": new["mean_ms"],
        "change_ms": round(change, 6),
        "noise_ms": round(noise, 6),
        "verdict": "within noise" if abs(change) <= noise else "slower" if change > 0 else "faster",
    }


def _standard_error(values: list[float]) -> float:
    return statistics.stdev(values) / math.sqrt(len(values)) if len(values) > 1 else 0.0


def comparison_table(comparison: Report) -> Table:
    rows = [
        [
            name,
            f"{row['old_ms']:.3f}",
            f"{row['new_ms']:.3f}",
            f"{row['change_ms']:+.3f}",
            f"{row['change_ms'] / row['old_ms']:+.0%}" if row["old_ms"] >= _LEAST_NOISE_MS else "",
            f"{row['noise_ms']:.3f}",
            row["verdict"],
        ]
        for name, row in [*comparison["systems"].items(), ("total", comparison["total"])]
        if row["old_ms"] or row["new_ms"]
    ]
    foot = []
    if comparison["differs_in"]:
        foot.append(f"The runs differ in: {', '.join(comparison['differs_in'])}.")
    if abs(drift := comparison["machine_drift"]) > _LEAST_NOISE:
        foot.append(f"The machine itself took {drift:+.0%} time; that counts as noise.")
    head = ["compared", "old ms", "new ms", "change ms", "change", "noise ms", "verdict"]
    return Table("Compared with the earlier run", head, "<>>>>><", rows, foot)
