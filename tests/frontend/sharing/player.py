"""A window whose clock a test moves, and which a test can ask to wait for the network."""

import time

from ecsarcade.frontend.sharing import desktop_transport
from ecsarcade.frontend.shell.driver import Driver
from ecsarcade.screens.texts import texts_in

GAME = """
title: Demo
vars: {score: 0, score2: 0, high_score: 0, players: 1, lives: 3, kept: 1}
seats: game.players
scores:
  ranked: {vars: {players: [1, 2]}}
entities:
  rock: {shape: {circle: 5}, body: {mass: 1}}
levels: {first: {}, second: {}}
rules:
  - {on: press p1_fire, do: {add: {game.score: 10}}}
  - {on: press p2_fire, do: {add: {game.score2: 10}}}
  - {on: press p1_left, do: {spawn: rock}}
  - {on: press p1_down, do: {end: lost}}
"""


class Player(Driver):
    def __init__(self, folder, monkeypatch):
        self._pending, self.now = [], time.time()
        with monkeypatch.context() as patch:
            send = desktop_transport.send
            patch.setattr(desktop_transport, "send", lambda question: self._note(send(question)))
            super().__init__(folder)
        self.window.sharing.clock = lambda: self.now

    def _note(self, pending):
        self._pending.append(pending)
        return pending

    def settle(self, seconds=0):
        """Let all requests be answered, before and after so much time passes."""
        self._wait_for_answers().now += seconds
        return self._wait_for_answers()

    def _wait_for_answers(self):
        self.wait()
        while self._pending:
            self._pending.pop().result(timeout=60)
            self.wait()
        return self.wait()

    def lose(self):
        """With 10 points."""
        return self.press("space", "s").wait(30)

    def score(self, name="ann"):
        return self.lose().press("enter", *name, "enter")

    def told(self):
        """The notices since the last call."""
        shown, self.window.notices.shown = self.window.notices.shown, {}
        return list(shown)

    def column(self, caption):
        """The texts below a caption that start where it does: the names."""
        texts = texts_in(self.session.screen.world)
        left, top = dict(texts)[caption]
        return [text for text, (x, y) in texts if x == left and y > top and text != "···"]

    def waiting(self):
        window = self.window
        return [upload.names for upload in window.data.outbox.waiting(window.sharing.server)]
