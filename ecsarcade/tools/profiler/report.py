"""The figures of a recording as plain data. `--json` prints it, and every other form reads it."""

import itertools
from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np

from ecsarcade.core.game import Game
from ecsarcade.drawlist.meter import PARTS
from ecsarcade.schema.errors import Place
from ecsarcade.tools.profiler.column_use import column_use
from ecsarcade.tools.profiler.probe import RuleCost, add_by_line
from ecsarcade.tools.profiler.recording import Moment, Recording, Row

Report = dict[str, Any]
FORMAT = 1
TIMES = ("mean_ms", "p50_ms", "p99_ms", "max_ms")
#: A run is cut into this many stretches, whose means tell a comparison how noisy it is.
_STRETCHES = 20


def summarise(recording: Recording) -> Report:
    frame, total = spread(recording.totals), sum(recording.totals)
    return {
        "restarts": len(recording.restarts),
        "levels": [level.name for level in recording.levels],
        "total_ms": frame["mean_ms"],
        "frame": frame | {"stretches_ms": _stretches(recording.totals)},
        "systems": {name: _system(row, total) for name, row in recording.rows.items()},
        "drawing": {name: _part(name, row, total) for name, row in recording.drawing.items()},
        "rules": _rules(recording, total),
        "types": _types(recording),
        "worst_frames": [_moment(recording, moment) for moment in recording.worst],
        "collections": [recording.collections[generation] for generation in range(3)],
    }


def milliseconds(seconds: float) -> float:
    return round(seconds * 1000, 6) + 0.0


def spread(seconds: Sequence[float]) -> Report:
    values = np.asarray(seconds)
    p50, p99 = np.percentile(values, [50, 99])
    figures = values.mean(), p50, p99, values.max()
    return {name: milliseconds(float(value)) for name, value in zip(TIMES, figures, strict=True)}


def _stretches(seconds: Sequence[float]) -> list[float]:
    count = min(_STRETCHES, len(seconds))
    cuts = itertools.pairwise(len(seconds) * index // count for index in range(count + 1))
    return [milliseconds(sum(seconds[start:end]) / (end - start)) for start, end in cuts]


def _share(part: float, whole: float) -> float:
    return round(part / whole, 6) if whole else 0.0


def _system(row: Row, total: float) -> Report:
    frames = len(row.seconds)
    return {
        **spread(row.seconds),
        "share": _share(sum(row.seconds), total),
        "rules_ms": milliseconds(row.in_rules / frames),
        "entities": round(sum(row.entities) / max(1, len(row.entities)), 1),
        "stretches_ms": _stretches(row.seconds),
    }


def _part(name: str, row: Row, total: float) -> Report:
    return {
        **spread(row.seconds),
        "share": _share(sum(row.seconds), total),
        "count": round(sum(row.entities) / len(row.entities), 2),
        "counts": PARTS[name],
    }


def dearest_first(costs: Iterable[RuleCost]) -> list[RuleCost]:
    return sorted(costs, key=lambda cost: (-cost.seconds, cost.rule.place))


def _rule(cost: RuleCost) -> Report:
    return {
        **cost.rule.place._asdict(),
        "on": cost.rule.on,
        "count": cost.fired,
        "held_back": cost.held_back,
        "total_ms": milliseconds(cost.seconds),
    }


def _rules(recording: Recording, total: float) -> list[Report]:
    """Those of the levels that were played and of every type, fired or not."""
    costs, frames = dict(recording.rules), len(recording.totals)
    owners: dict[Place, dict[str, None]] = {}
    for name, prefab in recording.game.prefabs.items():
        for rule in prefab.rules.all:
            owners.setdefault(rule.place, {})[name] = None
    books = [level.rules for level in recording.levels]
    books += [prefab.rules for prefab in recording.game.prefabs.values()]
    for rule in itertools.chain.from_iterable(book.all for book in books):
        if rule.trigger != "action":  # only another entity's call makes it a rule of its own
            costs.setdefault(rule.place, RuleCost(rule))
    return [
        {
            **_rule(cost),
            **column_use(cost, recording),
            "types": list(owners.get(cost.rule.place, ())),
            "mean_ms": milliseconds(cost.seconds / frames),
            "share": _share(cost.seconds, total),
        }
        for cost in dearest_first(costs.values())
    ]


def _types(recording: Recording) -> Report:
    index = recording.index
    prefabs = sorted(recording.game.prefabs.values(), key=lambda p: -index.peaks[p.index])
    return {
        prefab.name: {
            "file": prefab.place.file,
            "line": prefab.place.line,
            "peak": index.peaks[prefab.index],
            "spawns": index.spawns[prefab.index],
        }
        for prefab in prefabs
    }


def _by_type(game: Game, counts: list[int]) -> dict[str, int]:
    found = [(name, counts[prefab.index]) for name, prefab in game.prefabs.items()]
    return {name: count for name, count in sorted(found, key=lambda pair: -pair[1]) if count}


def _moment(recording: Recording, moment: Moment) -> Report:
    rules: dict[Place, RuleCost] = {}
    add_by_line(rules, moment.sample.rules.values())
    rows = sorted(moment.sample.rows.items(), key=lambda pair: -pair[1])
    return {
        "frame": moment.frame + 1,
        "tick": moment.tick,
        "level": moment.level,
        "total_ms": milliseconds(recording.totals[moment.frame]),
        "entities": moment.entities,
        "systems": {name: milliseconds(seconds) for name, seconds in rows},
        "rules": [_rule(cost) for cost in dearest_first(rules.values())],
        "spawned": _by_type(recording.game, moment.spawned),
        "destroyed": _by_type(recording.game, moment.destroyed),
        "collections": moment.sample.collections,
    }
