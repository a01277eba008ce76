import pytest

from ecsarcade.gameplay.tween.easing import EASINGS
from tests.support import one, problems, step, var

GAME = """
format: 1
size: [400, 400]
vars: {n: 0, hits: 0, paint: black}
entities:
  dot:
    shape: {circle: 4}
    look: red
    rules:
      - {on: spawn, do: %s}
      - {on: touch post, do: {add: {game.hits: 1}}}
  post: {shape: {box: [2, 50]}}
levels:
  first:
    place: [{type: dot, at: [0, 100]}, {type: post, at: [55, 100]}]
    rules:
      - {on: press fire, do: {time_scale: {dot: 0}}}
      - {on: press up, do: {time_scale: {dot: 0.5}}}
      - {on: press down, do: {destroy: all(dot)}}
      - {on: press start, do: {level: second}}
  second: {}
"""


def x(sim):
    return one(sim, "dot")["position"][0]


@pytest.mark.parametrize("ease", EASINGS)
def test_every_easing_starts_near_and_ends_exactly(start, ease):
    sim = start(GAME % f"{{tween: {{self.x: 120, time: 1, ease: {ease}}}}}")
    assert 0 < x(step(sim)) < 20
    assert x(step(sim, 59)) == 120
    assert x(step(sim, 10)) == 120


def test_numbers_vectors_and_colours_blend(start):
    sim = start(GAME % "{tween: {game.n: 10, self.position: [60, 0], game.paint: white, time: 1}}")
    step(sim, 30)
    assert (var(sim, "n"), var(sim, "paint")) == (5, "#808080")
    assert one(sim, "dot")["position"] == [30, 50]


def test_it_follows_its_entitys_time(start):
    sim = step(start(GAME % "{tween: {self.x: 60, time: 1}}"), 10)
    assert x(step(sim, 20, {"fire"})) == pytest.approx(10)
    assert x(step(sim, 20, {"up"})) == pytest.approx(20)


def test_it_ends_with_its_entity_or_level(start):
    sim = step(start(GAME % "{tween: {self.x: 60, game.n: 60, time: 1}}"), 10, {"down"})
    assert var(step(sim, 20, {"start"}), "n") == pytest.approx(11)


def test_a_later_tween_replaces_and_a_wait_finds_it_finished(start):
    actions = """[{tween: {self.x: 300, time: 2}}, {tween: {self.x: 30, time: 0.5}},
        {wait: 0.5}, {set: {game.n: self.x}}]"""
    sim = step(start(GAME % actions), 60)
    assert var(sim, "n") == x(sim) == 30


def test_yoyo_comes_back_and_loop_starts_over(start):
    for repeat, expected in (("yoyo", 30), ("loop", 10)):
        sim = start(GAME % f"{{tween: {{self.x: 40, time: 1, repeat: {repeat}}}}}")
        assert x(step(sim, 75)) == pytest.approx(expected)


def test_a_glide_touches_what_it_passes(start):
    assert var(step(start(GAME % "{tween: {self.x: 300, time: 0.05}}"), 5), "hits") == 1


def test_an_overshoot_stays_within_a_fields_range(start):
    sim = step(start(GAME % "{tween: {self.shape.circle: 0, time: 0.5, ease: elastic}}"), 30)
    assert sim.world.of_kind("dot").entities[0].parts["shape"]["circle"] == 0


@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("{self.look.visible: false, time: 1}", "cannot tween 'self.look.visible'"),
        ("{self.x: 1}", "'time' is missing"),
        ("{self.x: 1, time: 1, ease: bonce}", "bounce"),
        ("{time: 1}", "a map of targets"),
    ],
)
def test_mistakes_are_found_at_load(write, action, message):
    ((line, _, text),) = problems(write(GAME % f"{{tween: {action}}}"))
    assert line == 9 and message in text
