format: 1
defaults:
  level: round
  place:
    - {type: brick, at: [50, 100]}   # keeps the round going
scenarios:
  a gold brick takes three hits:
    place:
      - {type: gold_brick, at: [600, 110], as: target}
      - {type: arcade_ball, at: [600, 80], velocity: [0, 300]}
    steps:
      - until: target.health == 2
      - {until: target.health == 1}
      - {ticks: 2, expect: target.look.frame == 2}
      - until: not target
      - expect: game.score == 150

  a bomb takes its neighbours and the next bomb, but no steel:
    place:
      - {type: bomb_brick, at: [400, 200], as: lit}
      - {type: bomb_brick, at: [450, 200]}
      - {type: gold_brick, at: [500, 178], as: near}
      - {type: brick, at: [550, 200], as: far}
      - {type: steel, at: [350, 200], as: plate}
    steps:
      - {do: {destroy: lit}, ticks: 30}
      - expect: [count(bomb_brick) == 0, not near, far, plate]

  steel never breaks, and need not:
    place:
      - {type: steel, at: [600, 200], as: plate}
      - {type: arcade_ball, at: [600, 260], velocity: [0, -300], as: shot}
    steps:
      - until: shot.vy > 0
      - {do: {destroy: all(block)}, ticks: 2}
      - expect: [plate, count(ball) == 0, game.score > 1000]

  a ball caught between steel and the ceiling gets out:
    place:
      - {type: steel, at: [600, 150]}
      - {type: arcade_ball, at: [600, 100], velocity: [0, -300], as: shot}
    steps:
      - {ticks: 170, always: shot.y < 150}
      - until: shot.y > 300

  a gift brick always drops a power-up:
    place: [{type: gift_brick, at: [600, 200], as: gift}]
    steps:
      - {do: {destroy: gift}, ticks: 1, expect: count(capsule) == 1}

  a bumper scores:
    place:
      - {type: bumper, at: [600, 200]}
      - {type: arcade_ball, at: [600, 260], velocity: [0, -300], as: shot}
    steps:
      - {until: shot.vy > 0, expect: game.score == 20}

  the eye's hex shrinks the paddle for a while:
    place: [{type: overseer, at: [400, 150]}]
    steps:
      - {do: {set: {level.speed: 1}}, until: count(shrink_timer) == 1}
      - {ticks: 20, expect: first(paddle).shape.box.x == 64}
      - {do: {destroy: [all(overseer)]}, until: count(block) == 0, ticks: 70}
