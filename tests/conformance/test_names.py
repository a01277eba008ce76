"""A game's own words keep their meaning beside locals and later built-ins."""

import pytest

import ecsarcade
from tests.support import problems, step, var

GAME = """
vars: {result: [], mode: normal, points: [[1, 2]], things: []}
entities:
  hero:
    shape: {circle: 5}
    look: {color: red}
    vars: {body: none, trail: none}
    states: {idle: {}, normal: {}}
    rules: [{on: touch rock, do: [ACTIONS]}]
  rock: {shape: {circle: 5}, vars: {mass: 3, size: 2}}
levels: {one: {place: [hero, rock]}}
"""


@pytest.mark.parametrize(
    ("actions", "expression", "result"),
    [
        ("{state: normal}", "self.state == normal, normal == self.state", [True, True]),
        ("{state: normal}", "self.state in [normal], game.mode == normal", [True, True]),
        ("{let: {rock: other}}, {spawn: rock}", "count(rock), rock.size", [2, 2]),
        ("{let: {left: 3}}", "held(left), left", [False, 3]),
        ("{set: {self.body: other, self.trail: other}}", "self.body.mass, self.trail.size", [3, 2]),
        ("{set: {self.trail: other}}, {set: {self.trail.size: 9}}", "other.size", [9]),
        ("{set: {'game.points[0].y': 5}}", "game.points[0]", [[1, 5]]),
        ("{set: {game.things: [other], 'game.things[0].y': 5}}", "other.y", [5]),
        ("{let: {a: 1}}", "other.state == none, self.state == none", [True, False]),
    ],
)
def test_valid_content_is_not_refused(start, actions, expression, result):
    actions += f', {{set: {{game.result: "[{expression}]"}}}}'
    assert var(step(start(GAME.replace("ACTIONS", actions))), "result") == result


def test_a_rule_can_set_a_text_with_placeholders(start):
    def picture(actions, text):
        sim = step(
            start(GAME.replace("ACTIONS", actions).replace("red}", f"red, text: '{text}'}}"))
        )
        return ecsarcade.Renderer(sim.game).draw(sim).get_buffer().raw

    changed = picture("{set: {self.look.text: 'Mode {game.mode}'}}", "before")
    assert changed == picture("", "Mode normal") != picture("", "before")


def test_a_text_cannot_show_its_rule_s_bare_names(write):
    path = write(GAME.replace("ACTIONS", "{set: {self.look.text: '{other.size}'}}"))
    ((_, _, message),) = problems(path)
    assert "keep it in a variable" in message


def test_a_default_may_use_a_later_one(start):
    state = start("""
        vars: {a: game.b + 1, b: game.c + 1, c: count(hero) + 1, d: game.c}
        entities:
          hero: {vars: {health: self.most, most: level.a}}
        levels: {one: {vars: {a: level.b * 2, b: game.a}, place: [hero]}}
        """).state()
    assert state["vars"] == {"a": 3, "b": 2, "c": 1, "d": 1}
    assert state["entities"][0]["vars"] == {"health": 6, "most": 6}
