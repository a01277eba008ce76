"""The clock here moves only when a test says that some work takes time."""

import gc
import json

import pytest

import ecsarcade
from ecsarcade.core.timers import Timers
from ecsarcade.core.world import World
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.shell.run import Start
from ecsarcade.frontend.shell.stage import Stage
from ecsarcade.gameplay.movement import MovementSystem
from ecsarcade.simulation.bots import Bot
from ecsarcade.tools.profiler import compare, spreadsheet, sweep, tables, wording
from ecsarcade.tools.profiler.live import LiveProfiler
from ecsarcade.tools.profiler.players import BotPlayer
from ecsarcade.tools.profiler.probe import Probe
from ecsarcade.tools.profiler.runner import Plan, run
from ecsarcade.tools.profiler.trace import Trace

SPARKS = """
format: 1
size: [400, 300]
vars: {score: 0}
entities:
  spark: {shape: {circle: 2}, look: white, velocity: [10, 0], lifetime: 0.5}
levels:
  one:
    rules:
      - on: every 10 / 60
        do: [{spawn: spark}, {spawn: spark}]
      - {on: tick, if: game.score > 0, do: {end: won}}
"""


class Clock:
    def __init__(self, monkeypatch):
        self.now, self._patch = 0.0, monkeypatch

    def __call__(self):
        return self.now

    def slow(self, owner, method, ms):
        """`ms` is a number, or a function of the method's owner."""
        work = getattr(owner, method)

        def slowed(this, *arguments, **options):
            cost = ms(this) if callable(ms) else ms
            self.now += cost / 1000
            return work(this, *arguments, **options)

        self._patch.setattr(owner, method, slowed)


@pytest.fixture
def clock(monkeypatch):
    return Clock(monkeypatch)


@pytest.fixture
def measure(write, clock):
    def measure_(text=SPARKS, ticks=100, warm_up=0, **options):
        player = BotPlayer(ecsarcade.load(write(text)))
        options = {"cpu_clock": clock} | options
        return run(player, Plan(ticks, warm_up), clock=clock, **options)

    return measure_


def means(report):
    return {name: row["mean_ms"] for name, row in report["systems"].items() if row["mean_ms"]}


def test_time_lands_in_the_row_that_spent_it(measure, clock):
    clock.slow(MovementSystem, "process", 2)
    clock.slow(Stage, "draw", 5)
    clock.slow(World, "advance", 1)
    clock.slow(Bot, "decide", 100)
    report = measure().report
    assert means(report) == {"movement": 2, "render": 5, "tick upkeep": 1}
    assert report["total_ms"] == 8
    assert report["systems"]["movement"]["share"] == 0.25


def test_a_spike_shows_in_the_tail_and_the_worst_frames(measure, clock):
    clock.slow(MovementSystem, "process", lambda system: 101 if system.world.tick == 40 else 1)
    report = measure().report
    row, worst = report["systems"]["movement"], report["worst_frames"][0]
    assert [row[key] for key in ("mean_ms", "p50_ms", "p99_ms", "max_ms")] == [2, 1, 2, 101]
    assert (worst["tick"], worst["total_ms"]) == (40, 101)
    assert (worst["spawned"], worst["destroyed"]) == ({"spark": 2}, {"spark": 2})
    assert "spawned 2 spark" in wording.happenings(worst)


def test_collection_is_taken_out_of_the_rule_and_system_that_it_interrupts(measure, clock):
    asked = []

    def collecting(phase, info):
        if phase == "stop" and asked:
            clock.now += asked.pop()

    def collect(world):
        asked.append(0.010)
        gc.collect(0)
        return 1

    clock.slow(World, "create_row", collect)
    gc.callbacks.append(collecting)
    try:
        report = measure().report
    finally:
        gc.callbacks.remove(collecting)
    assert means(report) == {"timers": 0.2, "gc": 2}
    assert (report["total_ms"], report["rules"][0]["total_ms"]) == (2.2, 20)


def test_rules_are_counted_and_timed_by_line(measure, clock):
    clock.slow(World, "create_row", 3)
    report = measure().report
    figures = [(r["line"], r["count"], r["held_back"], r["total_ms"]) for r in report["rules"]]
    assert figures == [(9, 10, 0, 60), (11, 0, 100, 0)]
    assert report["systems"]["timers"]["rules_ms"] == 0.6


def test_a_rule_pays_for_its_test_and_for_what_follows_a_wait(measure, clock):
    clock.slow(World, "allocate", 1)
    clock.slow(World, "create_row", 7)
    rules = "      - {on: when len(range(count(spark))) > 5, do: {end: won}}\n"
    rules += "      - {on: after 0.1, do: [wait: 0.1, spawn: spark]}\n"
    report = measure(SPARKS[: SPARKS.index("      - on: every")] + rules, ticks=20).report
    figures = [(r["line"], r["count"], r["total_ms"]) for r in report["rules"]]
    assert figures == [(9, 0, 20), (10, 1, 7)]


def test_an_inherited_rule_is_one_line(measure):
    text = """
    format: 1
    vars: {n: 0}
    entities:
      a: {rules: [{on: tick, do: {add: {game.n: 1}}}]}
      b: {extends: a}
    levels: {one: {place: [{type: a, at: [0, 0]}, {type: b, at: [0, 0]}]}}
    """
    (rule,) = measure(text, ticks=5).report["rules"]
    assert (rule["line"], rule["count"], rule["types"]) == (4, 10, ["a", "b"])


CROWD = """
format: 1
vars: {count: 200}
entities:
  dot:
    shape: {circle: 1}
    look: white
    rules:
      - on: tick
        do:
          - add: {self.x: 1}
          - if: time() > 0.09
            then: {add: {self.y: "shuffled([0, 1])[0]"}}
      - {on: when self.x < 0, do: {destroy: self}}
      - {on: untouch dot, do: {destroy: self}}
  star: {rules: [{on: when self.x < 0, do: {destroy: self}}]}
levels:
  one:
    place: [star]
    rules: [{on: start, do: {wave: {type: dot, count: game.count, at: [0, 0], step: [9, 0]}}}]
"""


def test_each_rule_tells_whether_it_ran_on_columns_and_why_not(measure):
    report = measure(CROWD, ticks=10).report
    found = {
        r["line"]: (
            r["on_columns"],
            r["obstacle"] and (r["obstacle"]["line"], r["obstacle"]["reason"]),
        )
        for r in report["rules"]
    }
    chance = "shuffled() draws for one entity at a time"
    assert found[8] == (0.5, (12, chance))
    assert found[13] == (1, None)
    assert found[14] == (None, (14, "'untouch' rules are set off one at a time"))
    assert found[15] == (0, (15, "too few at once"))
    assert f"50%\n    line 12: {chance}\n" in tables.report_text(report, 10)
    assert f',0.5,"{report["rules"][0]["file"]}",12,"{chance}"' in spreadsheet.report_csv(report)


@pytest.mark.parametrize(("count", "more"), [(9, ""), (900, ", but a loop in it ran on columns")])
def test_a_levels_rule_tells_whether_its_loop_ran_on_columns(measure, count, more):
    game = """
        entities: {dot: {}}
        levels:
          one:
            rules:
              - {on: start, do: {each: range(COUNT), do: {spawn: dot}}}
              - {on: tick, do: {each: all(dot), do: {add: {it.x: 1}}}}
    """
    rules = measure(game.replace("COUNT", str(count)), ticks=3).report["rules"]
    (ticking,) = [rule for rule in rules if rule["on"] == "tick"]
    assert (ticking["count"], ticking["obstacle"]["reason"]) == (
        3,
        f"it belongs to no entity{more}",
    )


@pytest.mark.parametrize(
    ("action", "line", "reason"),
    [
        ("add: {it.x: self.x}", 9, "too few at once, but a loop in it ran on columns"),
        ("spawn: spark", 14, "'spawn' goes one item at a time"),
        ("add: {seen: 1}", 14, "it sets a name from outside the loop"),
        ("set: {it.x: nearest(dot).x}", 12, "nearest() depends on self"),
        ("add: {it.x: first(dot).x}", 14, "it reads what others of the crowd change"),
    ],
)
def test_a_rule_tells_what_keeps_its_loop_off_columns(measure, action, line, reason):
    game = """
        levels:
          one:
            place: [{type: hero}]
            rules: [{on: start, do: {each: range(900), do: {spawn: dot}}}]
        entities:
          dot: {}
          hero:
            rules:
              - on: tick
                do:
                  - let: {seen: 0}
                  - each: all(dot)
                    do:
                      - ACTION
          spark: {}
    """
    rules = measure(game.replace("ACTION", action), ticks=3).report["rules"]
    (obstacle,) = [rule["obstacle"] for rule in rules if rule["on"] == "tick"]
    assert obstacle["reason"].removeprefix("in its loop over all(dot), ") == reason
    assert obstacle["line"] == line


def test_the_rules_fit_a_narrow_terminal(measure):
    text = tables.report_text(measure().report, 10, width=80)
    table = text[text.index("\nrule ") : text.index("\ntype ")]
    assert "content_0.yaml:9" in table
    assert max(map(len, table.splitlines())) <= 80


def test_tick_rules_and_what_they_set_off_have_a_row_of_their_own(measure, clock):
    text = """
    format: 1
    entities: {dot: {}}
    levels:
      one:
        rules:
          - {on: tick, do: {signal: more}}
          - {on: signal more, do: {spawn: dot}}
          - {on: every 10 / 60, do: {spawn: dot}}
    """
    clock.slow(World, "create_row", 2)
    new = measure(text).report
    assert means(new) == {"tick rules": 2, "timers": 0.2}
    old = new | {"systems": {"timers": {"mean_ms": 2.2}}}  # from before there was such a row
    rows = compare.compare(old, new)["systems"]
    assert (rows["timers"]["change_ms"], "tick rules" in rows) == (0, False)


def test_the_cpu_clock_leaves_out_waiting(write, clock):
    clock.slow(MovementSystem, "process", 10)
    player = BotPlayer(ecsarcade.load(write(SPARKS)))
    report = run(player, Plan(50, clock="cpu"), cpu_clock=clock).report
    assert (means(report), report["waited"], report["clock"]) == ({"movement": 10}, 0, "cpu")


def test_types_are_counted_after_the_warm_up(measure):
    report = measure(ticks=50, warm_up=50).report
    assert (report["types"]["spark"]["peak"], report["types"]["spark"]["spawns"]) == (6, 10)
    assert report["systems"]["lifetime"]["entities"] == 6


def test_levels_change_and_an_ended_game_starts_again(measure, clock):
    text = """
    format: 1
    entities: {rock: {shape: {circle: 2}}}
    levels:
      one: {place: [{type: rock, at: [0, 0]}], rules: [{on: after 0.1, do: {level: next}}]}
      two: {extends: one}
    """
    clock.slow(World, "clear", 15)
    report = measure(text, ticks=30).report
    assert means(report) == {"level change": 1.5}
    assert (report["restarts"], report["levels"]) == (2, ["one", "two"])
    assert (report["types"]["rock"]["peak"], report["types"]["rock"]["spawns"]) == (1, 6)
    assert "The game ended and was started again 2 times." in wording.notes(report)


def test_it_tells_of_a_busy_machine(measure, clock):
    clock.slow(MovementSystem, "process", 10)
    assert wording.notes(measure().report) == []
    (note,) = wording.notes(measure(cpu_clock=lambda: clock.now * 0.6).report)
    assert "busy: 40%" in note


def test_the_probe_changes_no_run_and_leaves_nothing_behind(start):
    plain, watched, probe = start(SPARKS), start(SPARKS), Probe()
    owners = [watched, watched.world.rules, *watched.world.systems]
    names, callbacks = [set(vars(owner)) for owner in owners], list(gc.callbacks)
    probe.watch(watched)
    for _ in range(50):
        plain.step()
        watched.step()
    probe.release()
    assert watched.hash() == plain.hash()
    assert probe.take().rules
    assert not any(
        map(
            callable,
            (
                v
                for o, n in zip(owners, names, strict=True)
                for k, v in vars(o).items()
                if k not in n
            ),
        )
    )
    assert gc.callbacks == callbacks


def test_the_trace_nests_rules_in_systems_in_frames(measure, clock):
    clock.slow(World, "create_row", 1)
    clock.slow(World, "advance", 1)
    clock.slow(Timers, "take_due", 1)
    clock.slow(Stage, "draw", 4)
    trace = Trace()
    events = json.loads(trace.text(measure(ticks=10, spans=trace.add)))["traceEvents"]
    last = [e for e in events if e["ph"] == "X" and e["ts"] >= 45_000 and e["dur"]]
    assert [(e["cat"], e["ts"], e["dur"]) for e in last] == [
        ("frame", 45_000, 8000),
        ("tick", 45_000, 4000),
        ("system", 46_000, 3000),
        ("rule", 47_000, 2000),
        ("system", 49_000, 4000),
    ]
    assert last[0]["args"] == {"tick": 10}
    assert last[3]["name"].endswith(".yaml:9 on every 10 / 60")


def test_a_comparison_tells_change_from_noise(measure, clock):
    costs = {"movement": lambda tick: 2, "render": lambda: 4, "upkeep": lambda tick: 1}
    clock.slow(MovementSystem, "process", lambda system: costs["movement"](system.world.tick))
    clock.slow(Stage, "draw", lambda stage: costs["render"]())
    clock.slow(World, "advance", lambda world: costs["upkeep"](world.tick))
    old = measure().report
    costs.update(movement=lambda t: 3, render=lambda: 3, upkeep=lambda t: 101 if t == 7 else 1)
    rows = compare.compare(old, measure().report | {"game": old["game"]})["systems"]
    assert (rows["movement"]["change_ms"], rows["movement"]["verdict"]) == (1, "slower")
    assert (rows["render"]["change_ms"], rows["render"]["verdict"]) == (-1, "faster")
    assert (rows["tick upkeep"]["change_ms"], rows["tick upkeep"]["verdict"]) == (1, "within noise")


def test_a_busier_machine_is_not_a_slower_game(measure, clock):
    clock.slow(MovementSystem, "process", 2)
    old = measure().report | {"yardstick_ms": 0.1}
    clock.slow(MovementSystem, "process", 2)
    new = measure().report | {"yardstick_ms": 0.1}
    assert compare.compare(old, new)["total"]["verdict"] == "slower"
    for excuse in ({"waited": 0.5}, {"yardstick_ms": 0.2}):
        assert compare.compare(old, new | excuse)["total"]["verdict"] == "within noise"


def test_a_sweep_finds_the_power_of_growth(measure, clock):
    runs, size = [], [0]
    clock.slow(MovementSystem, "process", lambda system: size[0] ** 2)
    clock.slow(World, "advance", lambda world: size[0])
    clock.slow(Stage, "draw", 1)
    for size[0] in (1, 10, 100):
        runs.append(measure(ticks=3).report)
    rows = sweep.summarise_sweep("n", [1, 10, 100], runs)["systems"]
    growths = [rows[name]["growth"] for name in ("movement", "tick upkeep", "render", "gravity")]
    assert growths == [2, 1, 0, None]


def test_f3_shows_live_figures_and_hides_them(write, clock, tmp_path):
    clock.slow(MovementSystem, "process", 2)
    clock.slow(Stage, "draw", 6)
    clock.slow(World, "create_row", 0.5)
    live, game = LiveProfiler(clock), ecsarcade.load(write(SPARKS, "sparks.yaml"))
    driver = Driver(tmp_path, (400, 300)).play(game, Start(0, "one"), [live])
    corner = driver.screenshot().get_at((390, 8))
    driver.press("f3")
    for _ in range(75):
        driver.wait().window.draw()
        driver.window.draw()  # as on a 120 Hz display
    lines = [line.text.split() for line in live.lines]
    assert lines[1][:5] == ["render", "6.00", "6.00", "6.00", "6.00"]
    assert lines[2][:2] == ["movement", "2.00"]
    assert ["sparks.yaml:9", "every", "10", "/", "60", "6", "0.100", "never"] in lines
    assert driver.screenshot().get_at((390, 8)) != corner
    driver.session.restart()
    driver.wait(2).press("f3")
    assert driver.screenshot().get_at((390, 8)) == corner
    assert "advance" not in vars(driver.session.run.sim)
    assert "draw" not in vars(driver.session.stage)


def test_a_game_with_no_rules_has_the_usual_rows(write):
    game = ecsarcade.load(write("format: 1\nentities: {dot: {}}\nlevels: {one: {place: [dot]}}\n"))
    rows = run(BotPlayer(game), Plan(ticks=3, draws=False)).report["systems"]
    assert {"input", "tweens", "timers", "tick rules", "edges", "when"} <= rows.keys()
