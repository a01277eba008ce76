format: 1
title: Benchmark, horde
size: [800, 600]
vars: {bites: 0}

entities:
  player:
    shape: {circle: 8}
    look: gold
    velocity: [40, 0]
    steering: {turn: 30}
    rules: [{on: touch zombie, do: {add: {game.bites: 1}}}]
  zombie:
    shape: {circle: 4}
    look: seagreen
    velocity: [60, 0]
    steering: {home: player, separate: {from: zombie, distance: 10}}

levels:
  field:
    place: [{type: player, at: [400, 230]}]
    rules:
      - on: start
        do: {wave: {type: zombie, count: 2000, at: "[random(0, 800), random(0, 600)]"}}
