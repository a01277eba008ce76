format: 1
title: Benchmark, embers whose type makes each one different
size: [800, 600]
vars: {count: 30}   # a tick

sprites:
  orb: {file: art/ball.png, size: [8, 8]}

entities:
  ember:
    look: {sprite: orb}
    velocity: vector(random(50, 200), random(0, 360))
    gravity: 200
    lifetime: random(0.5, 1.5)

levels:
  hearth:
    rules:
      - {on: tick, do: {each: range(game.count), do: {spawn: {type: ember, at: [400, 300]}}}}
