format: 1
title: Benchmark, homing
vars: {count: 1000}

entities:
  fly: {velocity: [10, 0], steering: {home: fly}}

levels:
  swarm:
    rules:
      - on: start
        do: {wave: {type: fly, count: game.count, at: "[random(0, 800), random(0, 600)]"}}
