"""Plays a game under the probe, with no display."""

import gc
import time
from collections.abc import Callable
from contextlib import closing
from dataclasses import dataclass
from functools import partial

from ecsarcade.compiler.ahead import compile_in_steps
from ecsarcade.core.controls import Input
from ecsarcade.simulation import Simulation
from ecsarcade.simulation.report import plain
from ecsarcade.tools.profiler.players import Player
from ecsarcade.tools.profiler.probe import FRAME, RENDER, Clock, Probe, SpanListener
from ecsarcade.tools.profiler.recording import Recording
from ecsarcade.tools.profiler.report import FORMAT, Report, milliseconds, summarise

_TICKS_BETWEEN_REPORTS = 30
_MOST_REPORTS = 200
_SHORTEST_FOR_CPU_CLOCK = 0.25  # seconds; on Windows it moves in steps of 16 ms


@dataclass(frozen=True)
class Plan:
    ticks: int = 600
    warm_up: int = 0  # ticks that are played first and not measured
    draws: bool = True
    clock: str = "wall"  # or "cpu"
    renderer: str = "software"  # or "gpu"
    window: tuple[int, int] | None = None  # the game's own size by default


@dataclass(frozen=True)
class Profile:
    report: Report
    recording: Recording


class _Play:
    """A game that starts again whenever it ends."""

    def __init__(self, player: Player, plan: Plan) -> None:
        self._player = player
        self.attempt = 0
        self.sim: Simulation = player.start(0)
        list(compile_in_steps(self.sim.game))  # as a window does while it shows the title
        self.drawing = None
        if plan.draws:
            from ecsarcade.tools.profiler.drawing import Drawing

            self.drawing = Drawing(self.sim.game, plan.renderer, plan.window)

    def draw(self) -> None:
        if self.drawing:
            self.drawing.draw(self.sim)

    def next_input(self) -> Input:
        input_ = self._player.decide(self.sim) if self.sim.world.status == "playing" else None
        if input_ is None:
            self.sim.close()
            self.attempt += 1
            self.sim = self._player.start(self.attempt)
            input_ = self._player.decide(self.sim)
        return input_ or Input()

    def close(self) -> None:
        self.sim.close()
        if self.drawing:
            self.drawing.close()


class _Machine:
    """How fast and how busy the machine is during a run."""

    def __init__(self, clock: Clock, cpu_clock: Clock) -> None:
        self._clock, self._cpu_clock = clock, cpu_clock
        self._began, self._cpu_began = clock(), cpu_clock()
        self._yardsticks: list[float] = []

    def try_speed(self) -> None:
        began = self._clock()
        sum(number * number for number in range(2000))
        self._yardsticks.append(self._clock() - began)

    def figures(self) -> Report:
        passed, worked = self._clock() - self._began, self._cpu_clock() - self._cpu_began
        waited = max(0.0, 1 - worked / passed) if passed > _SHORTEST_FOR_CPU_CLOCK else 0.0
        # The slowest tries were interrupted, and say nothing of speed.
        steady = sorted(self._yardsticks)[: max(1, len(self._yardsticks) * 3 // 4)]
        return {"waited": round(waited, 3), "yardstick_ms": milliseconds(sum(steady) / len(steady))}


def run(
    player: Player,
    plan: Plan,
    *,
    clock: Clock | None = None,
    cpu_clock: Clock = time.process_time,
    spans: SpanListener | None = None,
    progress: Callable[[int], None] = lambda ticks_done: None,
) -> Profile:
    """A frame is one tick and one drawing. The player's thinking and restarts are left out."""
    clock = clock or (cpu_clock if plan.clock == "cpu" else time.perf_counter)
    with closing(_Play(player, plan)) as play:
        setting = _setting(play.sim, player, plan)
        _warm_up(play, plan.warm_up, progress)
        recording, probe = Recording(play.sim.world), Probe(clock, spans)
        recording.index.begin(play.sim.world, counts_placed=not plan.warm_up)
        gc.collect()  # what loading left behind is not the game's doing
        machine = _Machine(clock, cpu_clock)
        try:
            for frame in range(plan.ticks):
                if frame % max(_TICKS_BETWEEN_REPORTS, plan.ticks // _MOST_REPORTS) == 0:
                    machine.try_speed()
                    progress(plan.warm_up + frame)
                _measure_frame(play, probe, recording)
        finally:
            probe.release()
        report = setting | _back_end(play) | machine.figures() | summarise(recording)
        return Profile(report, recording)


def _warm_up(play: _Play, ticks: int, progress: Callable[[int], None]) -> None:
    play.draw()  # the first drawing reads and prepares the pictures
    for tick in range(ticks):
        input_ = play.next_input()
        play.sim.advance(input_)
        play.draw()
        if tick % _TICKS_BETWEEN_REPORTS == 0:
            progress(tick)


def _measure_frame(play: _Play, probe: Probe, recording: Recording) -> None:
    attempt, input_ = play.attempt, play.next_input()
    sim = play.sim
    if play.attempt != attempt:
        recording.restarts.append(len(recording.totals))
        recording.index.begin(sim.world, counts_placed=True)
    probe.watch(sim)
    draw = partial(probe.time, RENDER, play.draw) if play.drawing else None
    began = probe.clock()
    sim.advance(input_)
    if draw:
        draw()
    ended = probe.clock()
    if play.drawing:
        play.drawing.display.wait()  # or a slow GPU would hold up a later frame
    if probe.spans:
        probe.spans(FRAME, began, ended)
    recording.add(sim.world, probe.take(), ended - began)


def _back_end(play: _Play) -> Report:
    if play.drawing is None:
        return {"renderer": None, "gpu": None, "window": None}
    display = play.drawing.display
    renderer = "gpu" if display.gpu_name else "software"
    return {"renderer": renderer, "gpu": display.gpu_name, "window": list(display.rect.size)}


def _setting(sim: Simulation, player: Player, plan: Plan) -> Report:
    return {
        "format": FORMAT,
        "game": sim.game.name,
        "title": sim.game.title,
        "level": sim.world.level.name,
        "seed": sim.world.seed,
        "vars": {name: plain(value) for name, value in sim.first_vars.items()},
        "player": player.description,
        "ticks": plan.ticks,
        "warm_up": plan.warm_up,
        "drawn": plan.draws,
        "clock": plan.clock,
    }
