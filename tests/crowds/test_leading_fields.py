"""Fields that differ for each of a crowd, against the same set for each in turn."""

import math
import pickle

import pygame
import pytest

from ecsarcade import ContentError, Renderer
from ecsarcade.crowds import turns
from ecsarcade.presentation.look_number import LOOK
from tests.support import step

GAME = """
size: [320, 240]
entities:
  ant:
    vars: {a: self.id * 1.37, b: 0, c: red}
    shape: {circle: 6}
    look: blue
    gravity: 20
    steering: {drag: 0.1, max_speed: 500}
    velocity: [self.id * 3, 30]
    states:
      calm: {}
      wild: WILD
    rules:
      - {on: tick, if: "round(time() * 60) in [1, 2, 5, 6]", do: [ACTION]}
      - {on: when time() > 0.04, do: [WAY LATER]}
      - {on: when time() > 0.11, do: [WAY {state: calm}]}
levels:
  one:
    rules:
      - on: start
        do:
          each: range(60)
          do: {spawn: {type: ant, at: [it * 53 % 300, it * 37 % 200]}}
"""
WAVE = "sin(self.a * 50 + time() * 900)"
RADIUS = f"set: {{self.shape.circle: 6 + 3 * {WAVE}}}"
TURN = f"set: {{self.steering.turn: 900 * {WAVE}}}"
GRAVITY = "add: {self.gravity: self.a}"
COLOR = f"set: {{self.look.color: 'rgb(99 + 200 * {WAVE}, self.x, 40)'}}"
TINT = f"set: {{self.look.tint: 'mix(red, white, {WAVE})'}}"
STRETCH = f"set: {{self.look.stretch: '[1, 2 + {WAVE}]'}}"
BOX = f"set: {{self.shape.box: '[9, 9 + 5 * {WAVE}]'}}"
BOXES = GAME.replace("{circle: 6}", "{box: [6, 8]}")
#: It keeps a rule off columns.
ALONE = "{while: 'false', do: {add: {self.b: 1}}}, "
NUMBERS = "accelerate drag min_speed spin thrust home_rate weave max_speed"
ACTIONS = [
    *(RADIUS, TURN, GRAVITY, COLOR, TINT, STRETCH),
    *(f"set: {{self.steering.{name}: 'max(0, 90 * {WAVE})'}}" for name in NUMBERS.split()),
    f"set: {{self.steering.force: '[0, max(0, 900 * {WAVE})]'}}",
]


@pytest.fixture
def begin(start, monkeypatch):
    def begin_(smallest, action, later="add: {self.b: 1}", wild="{}", game=GAME, way=""):
        monkeypatch.setattr(turns, "SMALLEST", smallest)
        game = game.replace("ACTION", action).replace("LATER", later).replace("WILD", wild)
        return start(game.replace("WAY", way))

    return begin_


def outcome(sim):
    """Drawing comes first, as the others would bring every entity's parts up to date."""
    pixels = pygame.image.tobytes(Renderer(sim.game).draw(sim), "RGB")
    return pixels, sim.state(), [(e.parts, e.parts.saved) for e in sim.world.entities]


def agree(begin, *rules, **more):
    for ticks in (4, 9):
        expected = outcome(step(begin(math.inf, *rules, **more), ticks))
        assert outcome(step(begin(2, *rules, **more), ticks)) == expected


@pytest.mark.parametrize("action", ACTIONS)
def test_a_crowd_sets_a_field_and_still_shares_its_parts(begin, action):
    agree(begin, action)
    sim = step(begin(2, action), 5)
    assert len(set(sim.world.columns.parts[: sim.world.count])) == 1


@pytest.mark.parametrize("way", ["", ALONE], ids=["together", "alone"])
@pytest.mark.parametrize("action", [RADIUS, TURN, GRAVITY])
def test_a_change_of_another_component_leaves_its_parts_shared(begin, action, way):
    sim = step(begin(2, action, "set: {self.look.color: red}", way=way), 5)
    assert len(set(sim.world.columns.parts[: sim.world.count])) <= 2  # the first has its own


@pytest.mark.parametrize("action", [RADIUS, TURN, GRAVITY, COLOR])
def test_the_hash_and_a_snapshot_have_what_a_crowd_set(begin, action):
    rules = action, "set: {self.c: self.look.color}"
    plain = step(begin(math.inf, *rules), 5)
    assert step(begin(2, *rules), 5).state()["hash"] == plain.state()["hash"]
    other = begin(2, *rules)
    other.restore(pickle.loads(pickle.dumps(step(begin(2, *rules), 5).snapshot())))
    assert outcome(other) == outcome(plain)


@pytest.mark.parametrize("way", ["", ALONE], ids=["together", "alone"])
@pytest.mark.parametrize(
    ("action", "later", "wild"),
    [
        (RADIUS, "state: wild", "{shape: {box: [9, 9]}}"),
        (RADIUS, "state: wild", "{bounce: {}}"),
        (RADIUS, "set: {self.b: self.shape.circle, self.rotation: 30}", "{}"),
        (TURN, "state: wild", "{steering: {turn: 5, duration: 0.02}}"),
        (TURN, "state: wild", "{steering: {spin: 50}}"),
        (TURN, "state: wild", "{steering: null}"),
        (TURN, "set: {self.steering.weave_period: 2, self.b: self.steering.turn}", "{}"),
        (TURN, "set: {self.steering.turn: 5, self.steering.force: [0, 9]}", "{}"),
        (GRAVITY, "state: wild", "{gravity: 7}"),
        (GRAVITY, "{state: wild}, {set: {self.gravity: self.a}}", "{gravity: null}"),
        (COLOR, "state: wild", "{look: {glow: 2}}"),
        (COLOR, "state: wild", "{look: {color: green}}"),
        (COLOR, "set: {self.look.hollow: true}", "{}"),
        (COLOR, "set: {self.c: self.look.color}", "{}"),
        (TURN, "tween: {self.steering.spin: 90, time: 0.1}", "{}"),
        (COLOR, TINT, "{}"),
        (TINT, COLOR, "{}"),
    ],
)
def test_later_changes_start_from_what_a_crowd_set(begin, way, action, later, wild):
    agree(begin, action, later, wild, way=way)


@pytest.mark.parametrize("way", ["", ALONE], ids=["together", "alone"])
@pytest.mark.parametrize("radius", ["6", "self.a"])
def test_a_colour_that_a_crowd_set_can_be_set_back_to_the_types_own(begin, way, radius):
    game = GAME.replace("circle: 6", f"circle: {radius}")
    sim = step(begin(2, COLOR, "set: {self.look.color: blue}", game=game, way=way), 4)
    assert {each.parts["look"]["color"] for each in sim.world.entities} == {"blue"}


@pytest.mark.parametrize("action", [RADIUS, TURN, GRAVITY, COLOR])
def test_a_batch_that_is_undone_takes_its_fields_back(begin, action):
    reads = "[first(ant).shape.circle, first(ant).gravity, first(ant).steering.turn]"
    looks = f"{{let: {{read: '{reads}', seen: first(ant).look.color}}}}"
    agree(begin, f"{{if: self.b < 1, then: {{{action}}}}}, {looks}, {{set: {{self.c: seen}}}}")


@pytest.mark.parametrize(
    ("action", "old", "new"),
    [
        (RADIUS, "{circle: 6}", "{circle: 6, thickness: 5}"),
        (RADIUS, "{circle: 6}", "{box: [6, 6]}"),
        (GRAVITY, "gravity: 20", ""),
        (TURN, "steering: {drag: 0.1, max_speed: 500}", ""),
        (ACTIONS[-2], ", max_speed: 500", ""),
        (RADIUS, "gravity: 20", "bounce: {}\n    solid: true"),
    ],
)
def test_a_field_that_takes_more_than_its_columns_is_set_whole(begin, action, old, new):
    agree(begin, action, game=GAME.replace(old, new))


def test_a_batch_that_is_undone_leaves_a_bystander_that_it_read_up_to_date(begin):
    owl = "  owl: {look: red, rules: [{on: spawn, do: {set: {self.look.alpha: 0.5}}}]}\nlevels:"
    game = GAME.replace("levels:", owl).replace("  one:", "  one:\n    place: [owl]")
    looks = "{set: {self.c: first(owl).look.color, self.b: first(owl).look.alpha}}"
    agree(begin, f"{{{RADIUS}}}, {looks}, {{set: {{self.b: first(ant).shape.circle}}}}", game=game)


def test_a_crowd_sets_its_boxes_and_still_shares_its_parts(begin):
    sim = step(begin(2, BOX, game=BOXES), 5)
    assert len(set(sim.world.columns.parts[: sim.world.count])) == 1
    assert outcome(sim) == outcome(step(begin(math.inf, BOX, game=BOXES), 5))


@pytest.mark.parametrize("way", ["", ALONE], ids=["together", "alone"])
@pytest.mark.parametrize(
    ("later", "wild"),
    [
        ("set: {self.rotation: self.id * 45}", "{}"),
        ("tween: {self.rotation: 90, time: 0.1}", "{}"),
        ("state: wild", "{steering: {spin: 500}}"),
        ("state: wild", "{shape: {circle: 3}}"),
        ("state: wild", "{solid: true}"),
        ("set: {self.b: self.shape.box.y + self.width}", "{}"),
        (
            "set: {self.shape.box: '[self.id % 3 * 5e-324, 0]', self.b: self.shape.box.x * 1e300}",
            "{}",
        ),
    ],
)
def test_later_changes_start_from_the_boxes_that_a_crowd_set(begin, way, later, wild):
    agree(begin, BOX, later, wild, game=BOXES, way=way)


def test_a_box_forgets_its_thickness_as_it_would_alone(begin):
    agree(begin, BOX, game=BOXES.replace("[6, 8]", "[6, 8], thickness: 5"))


@pytest.mark.parametrize("smallest", [2, math.inf])
@pytest.mark.parametrize(
    ("action", "message"),
    [
        ("set: {self.shape.box: [5, 40 - self.a]}", "a box's width and height lie between 0 and"),
        ("set: {self.shape.box: [self.a * 2e4, 5]}", "a box's width and height lie between 0 and"),
        ("set: {self.look.stretch: [1, self.a * -200]}", "a stretch goes up to 10,000"),
        ("tween: {self.look.stretch: [1, 9900], time: 0.1, ease: back}", "a stretch goes up to"),
    ],
)
def test_a_size_out_of_range_is_refused(begin, smallest, action, message):
    with pytest.raises(ContentError, match=message):
        step(begin(smallest, action, game=BOXES), 20)


def test_a_walker_keeps_its_colour_as_its_pose_changes(begin):
    game = GAME.replace("gravity: 20", "gravity: 20\n    walker: {controls: false, animate: true}")
    agree(begin, COLOR, "set: {self.vy: -90}", game=game)


@pytest.mark.parametrize("action", [RADIUS, COLOR, TINT, STRETCH, BOX])
def test_each_frame_shows_what_a_crowd_set(begin, action):
    def frames(smallest):
        sim = begin(smallest, action, game=BOXES if action == BOX else GAME)
        renderer = Renderer(sim.game)
        return [pygame.image.tobytes(renderer.draw(step(sim)), "RGB") for _ in range(7)]

    assert frames(2) == frames(math.inf)


def test_equal_looks_share_a_plan_whatever_colour_they_had_before(begin):
    game = GAME.replace("look: blue", "look: rgb(self.id, 0, 0)")
    sim = begin(2, "set: {self.look.color: 'rgb(0, self.id % 20, 0)'}", game=game)
    assert len(set(step(sim).world.columns.cells[LOOK][: sim.world.count])) == 20


def test_a_search_in_the_same_step_finds_the_new_radii(begin):
    probe = """
  probe:
    vars: {b: 0}
    shape: {circle: 30}
    rules: [{on: tick, do: [WAY {each: range(40), do: {add: {self.b: count(touching(ant))}}}]}]
levels:
  one:
    place: [{type: probe, at: [99, 99]}]
"""
    game = GAME.replace("\nlevels:\n  one:\n", probe).replace("range(60)", "range(201)")
    game = game.replace("type: ant,", "type: probe if it == 200 else ant,")
    agree(begin, "set: {self.shape.circle: self.a * time() * 9}", game=game, way=ALONE)


@pytest.mark.parametrize("smallest", [2, math.inf])
def test_a_radius_out_of_range_is_reported_for_the_first_that_has_one(begin, smallest):
    with pytest.raises(ContentError, match=r"from 0 up to 1,000,000, not -1\.1$"):
        step(begin(smallest, "set: {self.shape.circle: 40 - self.a}"), 2)
