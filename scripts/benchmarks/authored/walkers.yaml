format: 1
title: Benchmark, walkers
size: [800, 600]
vars: {count: 300}   # the map holds them

sprites:
  blob: {file: art/blob.png, size: [12, 16]}

entities:
  ground: {solid: true, shape: {box: [16, 16]}}
  eye: {velocity: [120, 0]}
  walker:
    shape: {box: [12, 16]}
    look: {sprite: blob}
    gravity: 900
    walker: {speed: 60, acceleration: 1000000, controls: false, direction: 1, turn: walls}

levels:
  cave:
    file: art/cave.tmj
    camera: {follow: eye}
    place:
      - {type: eye, at: [400, 400]}
