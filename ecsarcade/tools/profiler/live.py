"""The profiler in the window, on F3."""

import time
from collections import deque
from pathlib import Path

from ecsarcade.core.clock import TICKS_PER_SECOND
from ecsarcade.core.controls import Input
from ecsarcade.core.world import World
from ecsarcade.frontend.chart_panel import BARS, COLUMNS, Bar, ChartPanel, Line
from ecsarcade.frontend.drawing.canvas import Canvas
from ecsarcade.frontend.shell.add_on import AddOn
from ecsarcade.frontend.shell.devices import Button
from ecsarcade.frontend.shell.run import Run
from ecsarcade.tools.profiler import palette, wording
from ecsarcade.tools.profiler.probe import RENDER, Clock, Probe
from ecsarcade.tools.profiler.recording import Recording
from ecsarcade.tools.profiler.report import TIMES, Report, summarise

_FIRST_FRAMES = 10  # figures come sooner after the key is pressed
_CHART_TOPS_MS = (0.5, 1, 2, 4, 8, 16, 32, 64, 128)
_RULES, _TYPES = 4, 3
_FAINT = "#98a1b3"


class LiveProfiler(AddOn):
    """Shows the last second's figures. While it is hidden, nothing is wrapped or timed."""

    def __init__(self, clock: Clock = time.perf_counter) -> None:
        self.lines: list[Line] = []
        self._probe = Probe(clock)
        self._panel: ChartPanel | None = None
        self._recording: Recording | None = None
        self._has_stepped = False
        self._history: deque[dict[str, float]] = deque(maxlen=BARS)
        self._colors: dict[str, str] = {}
        self._top_ms = _CHART_TOPS_MS[0]

    def press(self, button: Button) -> bool:
        if button.name != "f3":
            return False
        self._stop_timing()
        self._history.clear()
        self._colors, self.lines = {}, []
        self._panel = None if self._panel else ChartPanel()
        if self._panel:
            self._panel.show("Profiler (F3): waiting for play", (), ())
        return True

    def before_step(self, run: Run, input_: Input) -> None:
        if self._panel is None:
            return
        if self._probe.watch(run.sim):
            self._probe.time_calls(self.session.stage, "draw", RENDER)
            self._begin(run.sim.world)
        if not self._has_stepped:
            self._probe.take()  # drawings between ticks, on a fast display or in a pause
        self._has_stepped = True

    def run_ended(self, run: Run) -> None:
        self._stop_timing()

    def draw(self, canvas: Canvas) -> None:
        if self._panel is None:
            return
        if self._has_stepped and self._probe.sim and self._recording:
            self._note_frame(self._panel, self._recording, self._probe.sim.world)
        self._has_stepped = False
        self._panel.draw(canvas)

    def close(self) -> None:
        self._stop_timing()

    def _stop_timing(self) -> None:
        self._probe.release()
        self._recording, self._has_stepped = None, False

    def _begin(self, world: World) -> None:
        self._recording = Recording(world)
        self._recording.index.begin(world, counts_placed=False)

    def _note_frame(self, panel: ChartPanel, recording: Recording, world: World) -> None:
        if world.game is not recording.game:  # reloaded since the tick
            return
        sample = self._probe.take()
        recording.add(world, sample, sum(sample.rows.values()))
        self._history.append(sample.rows)
        if len(recording.totals) < (TICKS_PER_SECOND if self.lines else _FIRST_FRAMES):
            panel.add(self._bar(sample.rows))
            return
        self._show(panel, summarise(recording))
        self._begin(world)

    def _show(self, panel: ChartPanel, report: Report) -> None:
        ranked = sorted(report["systems"], key=lambda name: -report["systems"][name]["mean_ms"])
        shown = ranked[: len(palette.SERIES)]
        kept = {name: color for name, color in self._colors.items() if name in shown}
        free = (color for color in palette.SERIES if color not in kept.values())
        self._colors = {name: kept.get(name) or next(free) for name in shown}
        wanted = 2 * report["total_ms"]
        self._top_ms = next((ms for ms in _CHART_TOPS_MS if ms >= wanted), _CHART_TOPS_MS[-1])
        self.lines = [
            *_system_lines(report, self._colors),
            *_drawing_lines(report),
            *_rule_lines(report),
            *_type_lines(report),
        ]
        share = report["total_ms"] / wording.FRAME_BUDGET_MS
        heading = f"Profiler (F3): {share:.0%} of a 60 Hz frame"
        heading += f"chart: {self._top_ms:g} ms".rjust(COLUMNS + 2 - len(heading))
        panel.show(heading, map(self._bar, self._history), self.lines)

    def _bar(self, rows: dict[str, float]) -> Bar:
        scale = 1000 / self._top_ms
        parts = [(color, rows.get(name, 0.0) * scale) for name, color in self._colors.items()]
        return [*parts, (palette.OTHER, sum(rows.values()) * scale - sum(p for _, p in parts))]


def _cells(name: str, *figures: str) -> str:
    cells = "".join(f"{cell:>7}" for cell in figures)
    room = COLUMNS - len(cells)
    return wording.printable(name)[:room].ljust(room) + cells


def _times(row: Report) -> list[str]:
    return [f"{row[key]:.2f}" for key in TIMES]


def _system_lines(report: Report, colors: dict[str, str]) -> list[Line]:
    lines = [Line(_cells("system, ms", "mean", "p50", "p99", "max", "share", "count"), _FAINT)]
    for name, color in colors.items():
        row = report["systems"][name]
        count = f"{row['entities']:.0f}" if row["entities"] else ""
        lines.append(Line(_cells(name, *_times(row), f"{row['share']:.0%}", count), key=color))
    return [*lines, Line(_cells("total", *_times(report["frame"]), "", ""), "gold")]


def _drawing_lines(report: Report) -> list[Line]:
    lines = [
        Line(_cells(name, *_times(part)[::2], f"{wording.count_of(part):>11} {part['counts']:<9}"))
        for name, part in report["drawing"].items()
    ]
    return [Line(""), Line(_cells("inside render", "mean", "p99", " " * 21), _FAINT), *lines]


def _rule_lines(report: Report) -> list[Line]:
    lines = [
        Line(
            _cells(
                f"{Path(rule['file']).name}:{rule['line']} {rule['on']}",
                str(rule["count"]),
                f"{rule['mean_ms']:.3f}",
                f" {wording.on_columns(rule):>7}",
            )
        )
        for rule in report["rules"][:_RULES]
        if rule["total_ms"]
    ]
    head = Line(_cells("rule", "fired", "mean", " columns"), _FAINT)
    return [Line(""), head, *lines] if lines else []


def _type_lines(report: Report) -> list[Line]:
    lines = [
        Line(_cells(name, str(kind["peak"]), str(kind["spawns"])))
        for name, kind in list(report["types"].items())[:_TYPES]
        if kind["peak"]
    ]
    return [Line(""), Line(_cells("type", "peak", "spawns"), _FAINT), *lines] if lines else []
