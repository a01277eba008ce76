# Each press of fire scores. Down ends the run, and left does nothing.
format: 1
title: Tap <&> Tap
names: [wild]
seats: game.players
saved: {best: 0}
vars: {score: 0, score2: 0, high_score: 0, lives: 3, players: 1, mode: calm, hat: red, chore: 0}
scores:
  table: "{game.mode}"
  detail: "{game.hat}"
  ranked: {levels: [field, pile], vars: {mode: [calm, wild], players: [1, 2]}}
  free: [hat, saved.best]
entities:
  crate: {shape: {box: [9, 9]}, body: {}}
levels:
  field:
    rules:
      - {on: press p1_fire, do: {add: {game.score: 10}}}
      - {on: press p2_fire, do: {add: {game.score2: 7}}}
      - {on: press down, do: {end: lost}}
      - {on: press right, do: {go: quit}}
      - {on: press start, do: {set: {game.lives: 1 / game.chore}}}
      - {on: hold up, do: {set: {game.chore: "min([n * game.lives for n in range(50000)])"}}}
  pile:
    extends: field
    rules: [{on: after 0.1, do: {spawn: {type: crate, at: [50, 50]}}}]
  secret: {extends: field}
