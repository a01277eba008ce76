format: 1
title: Starter
description: Catch the stars, and dodge the rocks.
size: [480, 360]
background: "#10142c"
vars: {score: 0, lives: 3}

controls:
  left: Move left
  right: Move right

entities:
  player:
    shape: {box: [64, 14]}
    look: {color: deepskyblue}
    move: {axis: x, speed: 360, pointer: true}
    edges: stop

  falling:
    abstract: true
    gravity: 120 + game.score / 2
    edges: destroy
    rules:
      - on: touch player
        do:
          - destroy: self

  star:
    extends: falling
    shape: {circle: 8}
    look: {color: gold}
    rules:
      - on: touch player
        do:
          - add: {game.score: 10}
          - sound: pickup

  rock:
    extends: falling
    shape: {circle: 14}
    look: {color: tomato}
    rules:
      - on: touch player
        do:
          - add: {game.lives: -1}
          - sound: explosion

  label:
    look: {text: "Score {game.score}   Lives {game.lives}"}

levels:
  sky:
    place:
      - {type: player, at: [240, 330]}
      - {type: label, at: [240, 20]}
    rules:
      - on: every 0.6
        do:
          - spawn:
              type: rock if chance(0.3) else star
              at: ["random(20, 460)", -15]
      - on: when game.lives <= 0
        do:
          - end: lost
