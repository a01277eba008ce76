import pytest

import ecsarcade
from ecsarcade.frontend.extras import extras
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.frontend.shell.recorder import RunRecorder
from ecsarcade.frontend.shell.run import Start

#: Fire scores, up clears a level, down loses a life, and the runner walks left and right.
GAME = """
title: Steps
size: [400, 300]
vars: {score: 0, high_score: 0, lives: 3, pace: 1, bonus: 0, luck: 0}
saved: {shots: 0}
scores: {ranked: {levels: [one, two], vars: {pace: [1, 2], bonus: [0, 20]}}, free: saved.shots}
progress: {lives: lives, keep: luck, ghost: runner}
entities:
  runner: {shape: {box: [20, 20]}, look: {color: white}, move: {axis: x, speed: 120}}
levels:
  one: &level {place: [{type: runner, at: [100, 150]}]}
  two: *level
  three: *level
rules:
  - on: press p1_fire
    do: [{add: {game.score: 10, saved.shots: 1}}, {set: {game.luck: "randint(1, 1000000)"}}]
  - {on: press p1_up, do: {level: next}}
  - on: press p1_down
    do: [{add: {game.lives: -1}}, {if: game.lives == 0, then: {end: lost}}]
screens:
  title:
    texts:
      - {text: "ONE {medal_of(one)} {best_time_of(one):.1f}", at: [200, 20]}
      - {text: "TWO {medal_of(two)}", at: [200, 40]}
      - {text: "[{record_of(one)}] [{record_of(three)}]", at: [200, 290]}
    menu:
      at: [200, 80]
      items:
        - {text: PLAY, do: {play: one}}
        - {text: SECOND, do: {play: two}}
        - text: "PACE {game.pace}"
          option: game.pace
          values: [1, 2]
          do: {set: {game.bonus: 20 * (game.pace - 1)}}
        - {text: SHOP, do: {add: {game.lives: 1}}}
        - {text: SCORES, do: {screen: scores}}
"""


class Player(Driver):
    @property
    def world(self):
        return self.session.run.sim.world

    @property
    def notices(self):
        return " | ".join(self.window.notices.shown)

    def offers(self):
        """By label, where each is drawn."""
        self.screenshot()
        return next(each for each in self.session.add_ons if hasattr(each, "rects")).rects

    def lose(self):
        while self.screen is None:
            self.press("down")
        return self.wait(100)

    def table(self, name=""):
        return self.window.data.scores.table("steps", name)


@pytest.fixture
def sitting(write, tmp_path):
    """Each call closes the last window, and opens the game anew with the same data folder."""
    players = []

    def open_(text=GAME, start=None):
        for player in players:
            player.window.quit()
        players.append(Player(tmp_path / "data"))
        game = ecsarcade.load(write(text, "steps.yaml"))
        return players[-1].play(game, start or Start(), [RunRecorder(), *extras()])

    yield open_
    for player in players:
        player.window.quit()
