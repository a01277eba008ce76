"""A report as one HTML page that needs no other file. All text passes through `escape`."""

import base64
import hashlib
import json
import math
from html import escape
from importlib.resources import files

import numpy as np

from ecsarcade.tools.profiler import palette, tables, wording
from ecsarcade.tools.profiler.compare import comparison_table
from ecsarcade.tools.profiler.growth_chart import growth_chart
from ecsarcade.tools.profiler.recording import Recording
from ecsarcade.tools.profiler.report import FORMAT, TIMES, Report
from ecsarcade.tools.profiler.runner import Profile
from ecsarcade.tools.profiler.sweep import sweep_headline, sweep_notes, sweep_table

#: In a longer run, each bar is the slowest of several frames.
_MOST_BARS = 20_000


def report_page(profile: Profile) -> str:
    report = profile.report
    shown = [comparison_table(report["comparison"])] if "comparison" in report else []
    shown += [
        tables.systems_table(report),
        tables.drawing_table(report),
        tables.rules_table(report),
    ]
    shown += [tables.worst_table(report), tables.types_table(report)]
    data = json.dumps(_timeline(profile.recording), separators=(",", ":")).replace("<", "\\u003c")
    body = [
        _paragraphs([wording.headline(report), *wording.notes(report)]),
        _cards(report),
        '<section><h2>Timeline</h2><div id="legend"></div>',
        '<div id="chart"><canvas role="img" aria-label="Milliseconds of each frame, by system">',
        '</canvas><div id="tip" hidden></div></div>',
        "<p>Point at a frame for its figures. Drag to zoom in, and double-click to zoom out. "
        "Click a name to hide it.</p></section>",
        *map(_table, shown),
        f'<script type="application/json" id="timeline">{data}</script>',
    ]
    return _page(report["title"], body, _asset("timeline.js"))


def sweep_page(sweep: Report) -> str:
    body = [
        _paragraphs([sweep_headline(sweep), *sweep_notes(sweep)]),
        f"<section><h2>Mean time of a frame</h2>{growth_chart(sweep)}</section>",
        _table(sweep_table(sweep)),
    ]
    return _page(sweep["runs"][0]["title"], body, "")


def _asset(name: str) -> str:
    return files(__package__).joinpath(name).read_text(encoding="utf-8")


def _text(text: str) -> str:
    return escape(wording.printable(text))


def _page(title: str, body: list[str], script: str) -> str:
    digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'"
    return "\n".join(
        [
            '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
            f'<meta http-equiv="Content-Security-Policy" content="{policy}">',
            '<meta name="viewport" content="width=device-width, initial-scale=1">',
            f'<meta name="generator" content="ecsarcade profile, format {FORMAT}">',
            f"<title>Profile of {_text(title)}</title>",
            f"<style>{_asset('page.css')}</style></head>",
            f"<body><h1>Profile of {_text(title)}</h1>",
            *body,
            f"<script>{script}</script></body></html>\n",
        ]
    )


def _paragraphs(lines: list[str]) -> str:
    return "".join(f"<p>{_text(line)}</p>" for line in lines)


def _cards(report: Report) -> str:
    cards = {key.removesuffix("_ms"): f"{report['frame'][key]:.2f} ms" for key in TIMES}
    cards["of a 60 Hz frame"] = f"{report['total_ms'] / wording.FRAME_BUDGET_MS:.1%}"
    inner = "".join(f"<div><b>{figure}</b>{label}</div>" for label, figure in cards.items())
    return f'<div class="cards">{inner}</div>'


def _table(table: tables.Table) -> str:
    def line(tag: str, cells: list[str]) -> str:
        starts = [f'<{tag} class="number">' if side == ">" else f"<{tag}>" for side in table.align]
        pairs = zip(starts, cells, strict=True)
        inner = "".join(f"{start}{_text(cell)}</{tag}>" for start, cell in pairs)
        return f"<tr>{inner}</tr>" if cells[0] else f'<tr class="more">{inner}</tr>'

    if not table.rows:
        return ""
    lines = [line("td", row) for row in table.rows]
    for index, remark in table.remarks.items():
        cell = f'<td colspan="{len(table.head)}">{_text(remark)}</td>'
        lines[index] += f'<tr class="more">{cell}</tr>'
    rows = "\n".join(lines)
    return (
        f"<section><h2>{_text(table.title)}</h2><table><thead>{line('th', table.head)}</thead>"
        f"<tbody>{rows}</tbody></table>{_paragraphs(table.foot)}</section>"
    )


def _timeline(recording: Recording) -> Report:
    totals = np.asarray(recording.totals)
    stride = math.ceil(len(totals) / _MOST_BARS)
    frames = [at + int(totals[at : at + stride].argmax()) for at in range(0, len(totals), stride)]
    rows = {name: np.asarray(row.seconds)[frames] for name, row in recording.rows.items()}
    # By squares, so that a rare spike earns a colour as a steady cost does.
    ranked = sorted((n for n in rows if rows[n].any()), key=lambda n: -float(rows[n] @ rows[n]))
    named = sorted(ranked[: len(palette.SERIES)], key=lambda name: -float(np.median(rows[name])))
    series = [(name, color, rows[name]) for name, color in zip(named, palette.SERIES, strict=False)]
    if rest := [rows[name] for name in ranked if name not in named]:
        series.append(("the rest", palette.OTHER, np.sum(rest, axis=0)))
    return {
        "budget": wording.FRAME_BUDGET_MS,
        "frames": [frame + 1 for frame in frames],
        "ticks": [recording.ticks[frame] for frame in frames],
        "entities": [recording.entities[frame] for frame in frames],
        "series": [
            {"name": name, "color": color, "ms": (seconds * 1000).round(3).tolist()}
            for name, color, seconds in series
        ],
    }
