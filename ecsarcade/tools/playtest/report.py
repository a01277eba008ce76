"""A playtest's result as replay files, plain data and text."""

import os
import shlex
import subprocess
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import Any, get_args

from ecsarcade.core.clock import TICKS_PER_SECOND, clock_text
from ecsarcade.core.game import Game
from ecsarcade.schema.errors import Place
from ecsarcade.storage.replays import save_replay
from ecsarcade.tools.phrases import counted
from ecsarcade.tools.playtest.coverage import own_rules, unfired
from ecsarcade.tools.playtest.findings import Finding, Kind, Reading, Tally

FORMAT = 1
#: The seconds before a finding from which its replay is worth watching.
_LEAD_IN = {"crash": 5, "error": 5, "runaway": 10, "escaped": 13, "stuck": 6}
_ENDINGS = {"won": "won", "lost": "lost", "playing": "still going", "stopped": "stopped by a fault"}

Report = dict[str, Any]


def _worst_first(tally: Tally) -> list[Finding]:
    keys = sorted(tally.findings, key=lambda key: (get_args(Kind).index(key[0]), key[1]))
    return [tally.findings[key] for key in keys]


def save_replays(tally: Tally, folder: Path) -> None:
    """Each is named for its place, so a later playtest replaces only that of the same finding."""
    uses = Counter[str]()
    for finding in _worst_first(tally):
        if finding.replay:
            kind, place = finding.sighting.kind, finding.sighting.place
            name = f"{kind}-{Path(place.file).stem}-{place.line}"
            uses[name] += 1
            path = folder / f"{name}{f'-{uses[name]}' * (uses[name] > 1)}.replay"
            save_replay(finding.replay, path)
            finding.saved_as = path


def report_of(game: Game, tally: Tally, seconds: float, is_interrupted: bool) -> Report:
    return {
        "format": FORMAT,
        "game": game.name,
        "ok": not tally.findings,
        "interrupted": is_interrupted,
        "ticks": tally.ticks,
        "seconds": round(seconds, 2),
        "levels": sorted(tally.levels),
        "runs": {ending: tally.endings[ending] for ending in _ENDINGS},
        "findings": [_finding(finding) for finding in _worst_first(tally)],
        "rules": len(own_rules(game, tally)),
        "never_fired": [
            {**entry.place._asdict(), "message": entry.message, "rules": entry.rules}
            for entry in unfired(game, tally)
        ],
        "workers": [_memory(sorted(readings)) for readings in tally.memory.values()],
    }


def _finding(finding: Finding) -> Report:
    sighting = finding.sighting
    return {
        "kind": sighting.kind,
        **sighting.place._asdict(),
        "message": sighting.message,
        "count": finding.count,
        "level": finding.level,
        "bot": finding.bot,
        "seed": finding.seed,
        "tick": finding.tick,
        "replay": finding.saved_as and str(finding.saved_as),
        "traceback": sighting.traceback or None,
    }


def _memory(readings: list[Reading]) -> Report:
    ticks = readings[-1].ticks
    halfway = min(readings, key=lambda reading: abs(reading.ticks - ticks / 2))
    moments = {"start": readings[0], "halfway": halfway, "end": readings[-1]}
    return {"ticks": ticks, "megabytes": {k: round(r.megabytes, 1) for k, r in moments.items()}}


def lines_of(report: Report) -> Iterator[str]:
    """The worst comes last, where a terminal still shows it."""
    for entry in report["never_fired"]:
        rules = f" ({entry['rules']} rules)" * (entry["rules"] > 1)
        yield f"{_place(entry)}: never fired: {entry['message']}{rules}"
    if report["never_fired"]:
        yield ""
    for finding in reversed(report["findings"]):
        yield from _finding_lines(finding)
    for number, worker in enumerate(report["workers"], 1):
        sizes = "{start:.0f} MB at the start, {halfway:.0f} halfway, {end:.0f} at the end"
        yield f"worker {number}: {worker['ticks']:,} ticks; {sizes.format(**worker['megabytes'])}"
    yield from _summary(report)


def _finding_lines(finding: Report) -> Iterator[str]:
    yield f"{_place(finding)}: {finding['kind']}: {finding['message']}"
    for line in (finding["traceback"] or "").splitlines():
        yield f"    {line}"
    if finding["replay"]:
        moment = "tick {tick} in {level}, with the {bot} bot and seed {seed}".format(**finding)
        yield f"    seen {counted(finding['count'], 'time')}, soonest at {moment}"
        words = ["ecsarcade", "replay", finding["replay"]]
        first = finding["tick"] - _LEAD_IN[finding["kind"]] * TICKS_PER_SECOND
        words += ["--from", str(first)] * (first > 0)
        yield f"    {subprocess.list2cmdline(words) if os.name == 'nt' else shlex.join(words)}"
    yield ""


def _summary(report: Report) -> Iterator[str]:
    runs, kinds = report["runs"], Counter(finding["kind"] for finding in report["findings"])
    endings = ", ".join(f"{runs[key]:,} {words}" for key, words in _ENDINGS.items() if runs[key])
    yield (
        f"{'interrupted after ' * report['interrupted']}{counted(report['ticks'], 'tick')} "
        f"({clock_text(report['ticks'])} of play) over {counted(len(report['levels']), 'level')} "
        f"in {report['seconds']:.0f} s; {counted(sum(runs.values()), 'run')}: {endings or 'none'}"
    )
    fired = report["rules"] - sum(entry["rules"] for entry in report["never_fired"])
    found = ", ".join(f"{count} {kind}" for kind, count in kinds.items())
    verdict = f"{counted(kinds.total(), 'finding')} ({found})" if kinds else "no findings"
    yield f"{report['game']}: {verdict}; {fired} of {counted(report['rules'], 'rule')} fired"


def _place(entry: Report) -> Place:
    return Place(entry["file"], entry["line"], entry["column"])
