"""Mistakes that beginners make. Each gets its line, and a message that says what to write."""

import pytest

from tests.support import problems

GAME = """\
format: 1
size: [800, 600]
vars: {score: 0, xs: [1, 2]}
entities:
  wall:
    shape: {box: [10, 10]}
    solid: true
  ball:
    vars: {size: 3}
    shape: {circle: 10}
    gravity: 500
    look:
      color: red
    edges: bounce
    rules:
      - on: touch wall
        if: self.size > 1
        do:
          - add: {game.score: 10}
          - destroy: self
levels:
  first:
    place:
      - {type: ball, at: [400, 300]}
    map:
      cell: [10, 10]
      legend: {w: wall}
      rows: |
        www
"""
ADD, DESTROY, TEST = "- add: {game.score: 10}", "- destroy: self", "if: self.size > 1"

MISTAKES = [
    (ADD, "- set: {self.x: random(1, 2)}", 'write "random(1, 2)"'),
    ("color: red", "color: #c80000", 'write "#c80000"'),
    ("color: red", "text: {game.score}", 'needs quotes: "{game.score}"'),
    (ADD, "- spawn: {type: ball, at: [1, 2] + self.position}", 'write "[1, 2] + self.position"'),
    ("gravity: 500", "velocity: [1, 2] + self.position", 'write "[1, 2] + self.position"'),
    ("gravity: 500", "velocity: [self.x, game.xs[0]]", 'write "game.xs[0]"'),
    ("gravity: 500", "velocity: [random(1, 2), 0]", 'write "random(1, 2)"'),
    (ADD, "- set: {self.x: clamp(self.x, 1, 2), self.y: 0}", 'write "clamp(self.x, 1, 2)"'),
    (ADD, "- set: {game.xs[0]: 1}", 'write "game.xs[0]"'),
    (ADD, "- set: {self.look.color: #c80000}", 'write "#c80000"'),
    ("color: red", "text: {game.score} points", 'write "{game.score} points"'),
    ("color: red", "text: Score: {game.score}", 'write "Score: {game.score}"'),
    ("solid: true", "look: {text: Score {game.score}}", 'write "Score {game.score}"'),
    ("gravity: 500", "gravty: 500", "did you mean 'gravity'?"),
    ("gravity: 500", "Gravity: 500", "did you mean 'gravity'? (upper and lower case differ)"),
    ("gravity: 500", "color: blue", "did you mean look: {color: …}?"),
    ("gravity: 500", "position: [1, 2]", "at: [x, y]"),
    ("gravity: 500", "gravity:500", "put a space after the colon"),
    ("gravity: 500", "gravity 500", "a colon is missing"),
    ("    gravity: 500", "\tgravity: 500", "indent with spaces"),
    ("    gravity: 500", "   gravity: 500", "line this up"),
    ("gravity: 500", "gravity: 1,5", "1.5"),
    ("{circle: 10}", "{circle: 1,5}", "1.5"),
    ("gravity: 500", "gravity: 0110", "drop the leading zeros"),
    ("gravity: 500", "lifetime: 1:30", "write 90"),
    ("gravity: 500", "lifetime: 2s", "with no unit"),
    ("gravity: 500", "velocity: 100", "expected a vector [x, y]"),
    ("gravity: 500", "velocity: [1, 2, 3]", "two numbers"),
    ("gravity: 500", "bounce:", "{} for the defaults"),
    ("gravity: 500", "move: {axis: x}", "'speed' is missing; add it"),
    ("gravity: 500", "extends: wal", "did you mean 'wall'?"),
    ("edges: bounce", "gravity: 2", "duplicate key 'gravity', already on line 11"),
    ("edges: bounce", "edges: bonce", "did you mean 'bounce'?"),
    ("solid: true", "solid: yes", "write true"),
    ("solid: true", "bounce: {}", "write shape: {circle: 10}"),
    ("{circle: 10}", "{circle: 10", "add a '}'"),
    ("{circle: 10}", "{radius: 10}", "choose from circle, box"),
    ("{circle: 10}", "{circle: size}", "did you mean 'self.size'?"),
    ("{size: 3}", "{size: 3, speed: 2}", "such as 'own_speed'"),
    ("{size: 3}", "{size: 3, armed: no}", "write false"),
    ("color: red", "colour: red", "did you mean 'color'?"),
    ("color: red", "color: redd", "did you mean 'red'?"),
    ("color: red", "color: \u201cred\u201d", "type straight ones"),
    ("color: red", 'text: "Score {score}"', "did you mean 'game.score'?"),
    ("color: red", 'text: "{random(1, 2)}"', "put the result in a variable"),
    ("touch wall", "touch wal", "did you mean 'wall'?"),
    ("touch wall", "collide wall", "did you mean 'touch'?"),
    ("touch wall", "press space", "choose from left, right, up, down, fire, start"),
    ("touch wall", "start", "did you mean 'spawn'?"),
    ("touch wall", "every", "needs a number"),
    (TEST, "if: self.size = 1", "compare with '=='"),
    (TEST, "if: self.size > 1 && true", "write 'and'"),
    (TEST, "if: self.sise > 1", "did you mean 'size'?"),
    (TEST, "if: other == wall", "write is_a(other, wall)"),
    (TEST, "if: cuont(ball) > 1", "did you mean 'count'?"),
    (TEST, "if: ball > 1", "did you mean 'count(ball)'?"),
    (ADD, "- add: {score: 10}", "did you mean 'game.score'?"),
    (ADD, "- add: {self.score: 10}", "did you mean 'game.score'?"),
    (ADD, "- game.score += 10", "add: {game.score: 1}"),
    (ADD, "- set: {self.state: angry}", "use the action 'state: NAME'"),
    (ADD, "- set: {game.score: true}", "expected a number"),
    (DESTROY, "- destroy self", "'destroy: self'"),
    (DESTROY, "- destory: self", "did you mean 'destroy'?"),
    (DESTROY, "- destroy: wall", "did you mean 'first(wall)'?"),
    (DESTROY, "- sound: explosoin", "did you mean 'explosion'?"),
    (DESTROY, "- end: win", "did you mean 'won'?"),
    (DESTROY, "- {if: true, do: {destroy: self}}", "under 'then:'"),
    ("at: [400, 300]", "x: 400", "did you mean at: [x, y]?"),
    ("at: [400, 300]", "size: 2", "did you mean vars: {size: …}?"),
    ("at: [400, 300]", "at: [self.x, 0]", "write first(KIND)"),
    ("type: ball", "type: Ball", "did you mean 'ball'?"),
    ("  first:", "  level 1:", "as in 'level_1'"),
    ("www", "wxw", "'x' is not in the legend"),
    ("size: [800, 600]", "size: 800x600", "as a list"),
]


@pytest.mark.parametrize(("right", "wrong", "advice"), MISTAKES, ids=[m[1] for m in MISTAKES])
def test_a_mistake_gets_its_line_and_its_cure(write, right, wrong, advice):
    line = GAME[: GAME.index(right)].count("\n") + 1
    found = problems(write(GAME.replace(right, wrong, 1)))
    assert [problem[0] for problem in found] == [line], found
    assert advice in found[0][2]


def test_the_column_points_into_the_expression(write):
    assert problems(write(GAME.replace("self.size > 1", "1 < self.sise")))[0][:2] == (17, 22)


@pytest.mark.parametrize(
    ("right", "wrong", "advice"),
    [
        (DESTROY, "- wait: 1\n      - {on: destroy, do: {wait: 1}}", "a destroy rule cannot wait"),
        ("gravity: 500", "states: {fast: {velocity: [1, 1]}}", "not allowed in a state"),
        ("gravity: 500", "abstract: true", "'ball' is abstract, so it cannot be spawned"),
    ],
)
def test_what_the_language_forbids(write, right, wrong, advice):
    assert advice in problems(write(GAME.replace(right, wrong)))[0][2]
