"""A few turns that go one by one leave the rest of a crowd on columns, if no one can tell."""

import math

import pytest

from ecsarcade.crowds import turns
from ecsarcade.crowds.footprints import Footprint
from ecsarcade.rules.systems import WhenSystem
from ecsarcade.rules.timer_system import TimerSystem
from tests.support import step

GAME = """
vars: {total: 0, hero: none, mark: none}
sounds: {blip: {pitch: C5}}
entities:
  thing:
    abstract: true
    shape: {box: [30, 9]}
    look: red
    vars: {a: 1, b: 2, xs: [], pal: none}
    states: {calm: {}, wild: {look: {alpha: 0.5}}}
  hero:
    extends: thing
    rules:
      - {on: tick, do: {add: {self.x: 1}}}
      - {on: signal hello, do: {add: {self.b: value, game.total: 1}}}
  ant:
    extends: thing
    actions: {"dawdle(by=1)": [{wait: 0.1 + self.id % 20 / 60}, {add: {self.a: by}}]}
    states: {wild: {rules: [WILD]}}
    rules: [RULES]
  dot: {vars: {luck: 0}, lifetime: 0.1}
  die: {extends: dot, vars: {luck: "random(0, 9)"}}
levels:
  one:
    rules:
      - on: start
        do:
          - {spawn: {type: hero, as: new}}
          - {each: range(200), do: {spawn: {type: ant, at: [it * 7 % 300, it]}}}
          - {each: all(ant), do: {set: {it.pal: choice(all(ant))}}}
          - {set: {game.hero: new, game.mark: "all(ant)[99]"}}
"""
LISTS = "{append: {self.xs: 1}}"


def tick(action):
    return f"{{on: tick, do: [{action}]}}"


def timer(action):
    return f"{{on: every 0.1 + self.id % 20 / 60, do: [{action}]}}"


def rare(action):
    return tick(f"{{if: (self.id + round(time() * 60)) % 20 == 0, then: [{action}]}}")


def game(*rules, wild=""):
    return GAME.replace("RULES", ", ".join(rules)).replace("WILD", wild)


def outcome(sim):
    events = [step(sim).world.events.copy() for _ in range(30)]
    return sim.state(), events


@pytest.fixture
def alone(start, monkeypatch):
    def alone_(text):
        with monkeypatch.context() as patch:
            patch.setattr(turns, "SMALLEST", math.inf)
            return outcome(start(text))

    return alone_


CHASE = tick("{set: {self.velocity: 'vector(60, direction(self, game.hero))'}}, {add: {self.x: 1}}")
HELLO = "{signal: {name: hello, to: game.hero, value: self.x}}"


@pytest.mark.parametrize(
    "rules",
    [
        (CHASE, timer(LISTS)),
        (timer(LISTS), CHASE),
        (CHASE, timer(HELLO)),
        (CHASE, timer("{spawn: {type: die, as: new}}, {set: {new.luck: 1}}")),
        (CHASE, timer("{if: count(dot) < 9, then: {spawn: dot}}")),
        (CHASE, "{on: spawn, do: {while: true, do: [{wait: 0.1 + self.id % 20 / 60}]}}"),
        (tick("{add: {self.heading: 'random(-9, 9)', game.total: 2}}"), timer(HELLO)),
        (CHASE, rare(HELLO)),
        (CHASE, rare("{set: {game.hero.a: self.id}}"), timer(LISTS)),
    ],
)
def test_the_crowd_stays_on_columns(start, alone, monkeypatch, rules):
    sim, turns_alone, one_by_one = start(game(*rules)), [], TimerSystem._one_by_one
    assert outcome(sim) == alone(game(*rules))
    monkeypatch.setattr(
        TimerSystem, "_one_by_one", lambda *args: turns_alone.extend(args[1]) or one_by_one(*args)
    )
    step(sim, 20)
    assert len(turns_alone) < 20 * 200 / 8


def reads(value):
    return tick(f"{{set: {{self.a: 'self.a / 2 + {value}'}}}}")


MEND = "{set: {game.hero: first(hero)}}"
#: Each is what all do in each tick, and what a few do besides.
CLASHES = [
    (tick("{add: {self.a: 1}}"), "{add: {self.b: self.pal.a}}"),
    (tick("{add: {self.x: 1}}"), "{add: {self.b: 'distance(self, self.pal)'}}"),
    (tick("{add: {self.vx: 1}}"), "{add: {self.b: game.mark.speed}}"),
    (tick("{add: {self.rotation: 9}}"), "{add: {self.b: self.pal.height}}"),
    (tick("{add: {self.y: self.id % 5}}"), "{add: {self.b: len(touching(ant))}}"),
    (tick("{add: {self.y: self.id % 5 * 3}}"), "{add: {self.b: nearest(ant).id}}"),
    (tick("{add: {self.a: 1}}"), "{set: {self.pal.a: 0}}"),
    (tick("{add: {self.a: 1}}"), "{tween: {self.pal.a: 0, time: 1}}"),
    (tick("{add: {self.a: 1}}"), "{destroy: self.pal}, {set: {self.xs: [self.pal]}}"),
    (tick("{add: {self.a: 1}}"), "{set: {game.hero: self.pal, self.b: game.hero.a}}, " + MEND),
    (tick("{add: {self.a: 'random(0, 1)'}}"), "{spawn: die}"),
    (tick("{add: {game.total: 1}}"), "{add: {self.b: game.total}}"),
    (tick("{add: {game.total: 3}}"), "{set: {game.total: self.id}}"),
    (tick("{sound: blip}"), "{shake: self.id}, {sound: {name: blip, volume: 0.5}}"),
    (tick("{if: self.id == 77, then: {spawn: dot}}"), "{spawn: die}"),
    (reads("game.hero.b"), HELLO),
    (reads("game.total"), HELLO),
    (reads("count(dot)"), "{spawn: dot}"),
    (reads("(1 if self.pal else 0)"), "{destroy: self}"),
    (reads("self.pal.look.alpha"), "{state: wild}"),
    (reads("len(self.pal.xs)"), LISTS),
    (reads("1"), "{time_scale: {ant: self.id % 2 + 1}}, {set: {self.pal.a: 0}}"),
]


@pytest.mark.parametrize("few", [timer, rare])
@pytest.mark.parametrize(("all_do", "few_do"), CLASHES)
def test_turns_that_can_see_each_other_keep_their_order(
    start, alone, monkeypatch, all_do, few_do, few
):
    text = game(all_do, few(f"{LISTS}, {few_do}"))
    monkeypatch.setattr(TimerSystem, "_crowd_turns", TimerSystem._reordered)
    assert outcome(start(text)) == (expected := alone(text))
    monkeypatch.setattr(Footprint, "clashes_with", lambda *_: False)
    assert outcome(start(text)) != expected, "this case shows nothing"


def test_it_judges_again_when_a_variable_comes_to_hold_one_of_the_crowd(start, alone, monkeypatch):
    text = game(tick("{add: {self.a: 1}}"), timer(f"{LISTS}, {{add: {{self.b: game.hero.a}}}}"))
    text += "      - {on: after 0.25, do: {set: {game.hero: game.mark}}}\n"
    monkeypatch.setattr(TimerSystem, "_crowd_turns", TimerSystem._reordered)
    assert outcome(start(text)) == alone(text)


@pytest.mark.parametrize(
    "text",
    [
        game(reads("self.b"), timer(f"{LISTS}, {{add: {{self.b: self.a}}}}"), reads("self.b")),
        game(timer(f"{LISTS}, {{state: wild}}"), wild=reads("1")),
        game(tick("{state: wild}"), wild=f"{{on: after 0, do: [{LISTS}]}}"),
        game(reads("1"), "{on: after 0, do: {self.pal.dawdle: 2}}"),
    ],
    ids=["between two ticks", "into a state", "in a state that was left", "in an action"],
)
def test_a_timer_keeps_its_place_in_its_own_turn(start, alone, monkeypatch, text):
    monkeypatch.setattr(TimerSystem, "_crowd_turns", TimerSystem._reordered)
    assert outcome(start(text)) == alone(text)


def when(test, action):
    return f"{{on: 'when (self.id + round(time() * 60) + {test}) % 20 == 0', do: [{action}]}}"


@pytest.mark.parametrize(
    "rules",
    [
        [when("0", LISTS)],
        [when("game.hero.x", f"{LISTS}, {{state: wild}}, {{add: {{game.total: 1}}}}")],
        [when("self.a", f"{LISTS}, {{add: {{self.a: 1}}}}"), when("self.a - 1", "{spawn: die}")],
    ],
)
def test_only_those_whose_test_turns_true_take_a_turn(start, alone, monkeypatch, rules):
    sim, turns_alone, one_by_one = start(game(*rules)), [], WhenSystem.one_by_one
    monkeypatch.setattr(
        WhenSystem, "one_by_one", lambda *args: turns_alone.extend(args[1]) or one_by_one(*args)
    )
    assert outcome(sim) == alone(game(*rules))
    assert 30 < len(turns_alone) < 30 * 200 / 8


@pytest.mark.parametrize(
    ("test", "action"),
    [
        ("self.a", "{add: {self.pal.a: 1}}"),
        ("self.pal.a", "{add: {self.a: 1}}"),
        ("game.total", "{add: {game.total: 1}}"),
        ("game.hero.b", "{signal: {name: hello, to: game.hero, value: 1}}"),
        ("count(dot)", "{spawn: dot}"),
        (
            "(0 if self.pal else -self.id - round(time() * 60))",
            "{set: {self.b: time()}}, {if: self.id < 90, then: {destroy: self}}",
        ),
        ("randint(0, 9)", "{spawn: die}"),
    ],
)
def test_a_when_sees_what_earlier_turns_have_done(start, alone, monkeypatch, test, action):
    text = game(when(test, f"{LISTS}, {action}"))
    assert outcome(start(text)) == (expected := alone(text))
    monkeypatch.setattr(Footprint, "clashes_with", lambda *_: False)
    assert outcome(start(text)) != expected, "this case shows nothing"


def test_a_when_that_draws_numbers_draws_them_once(start, alone):
    text = game(when("randint(0, 9)", LISTS))
    assert outcome(start(text)) == alone(text)
