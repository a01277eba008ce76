format: 1
defaults:
  level: round
  place:
    - {type: brick, at: [50, 100]}   # keeps the round going
scenarios:
  multi-ball makes three of one:
    place: [{type: multi_capsule, at: [400, 520]}]
    steps:
      - {hold: fire, until: count(capsule) == 0}
      - expect:
          - count(ball) == 3
          - count([b for b in all(ball) if b.vy < 0]) == 3

  a wide paddle stays in the field, and wears off:
    place: [{type: wide_capsule, at: [60, 400]}]
    steps:
      - {hold: left, until: count(wide_timer) == 1}
      - {ticks: 30, expect: first(paddle).shape.box.x == 152}
      - expect: first(paddle).x >= 25 + 76
      - {do: {destroy: all(timer)}, ticks: 30, expect: first(paddle).shape.box.x == 96}

  only a laser shoots, and steel stops its bolts:
    place:
      - {type: laser_capsule, at: [400, 520]}
      - {type: brick, at: [360, 450], as: left_one}
      - {type: steel, at: [460, 300]}
      - {type: brick, at: [460, 278], as: sheltered}
    steps:
      - {hold: fire, ticks: 5, always: count(bolt) == 0}
      - until: count(laser_timer) == 1
      - {hold: fire, expect: count(bolt) == 2}
      - {until: count(bolt) == 0, expect: [not left_one, sheltered]}

  catch holds the ball, and keeps its speed:
    place:
      - {type: catch_capsule, at: [400, 535]}
      - {type: arcade_ball, at: [370, 400], velocity: [0, 400], as: shot}
    steps:
      - until: shot.state == riding
      - {hold: right, ticks: 10, expect: [shot.y == 540, shot.x > 450]}
      - {hold: fire, ticks: 2}
      - expect: [abs(shot.speed - 405) < 0.001, shot.vx < 0, shot.vy < 0]

  slow slows every ball:
    place:
      - {type: slow_capsule, at: [400, 535]}
      - {type: arcade_ball, at: [600, 400], velocity: [0, -500], as: shot}
    steps:
      - {until: count(capsule) == 0, expect: shot.speed < 260}

  a fireball cuts through gold and bounces off steel:
    place:
      - {type: fire_capsule, at: [400, 535]}
      - {type: gold_brick, at: [600, 300]}
      - {type: gold_brick, at: [600, 278]}
      - {type: steel, at: [600, 200]}
      - {type: arcade_ball, at: [600, 450], velocity: [0, -400], as: shot}
    steps:
      - until: shot.vy > 0
      - expect: [count(gold_brick) == 0, shot.y > 200, shot.y < 240]

  the net saves one ball:
    place:
      - {type: net_capsule, at: [400, 535]}
      - {type: arcade_ball, at: [600, 400], velocity: [0, 400], as: shot}
    steps:
      - until: count(net) == 1
      - {until: shot.vy < 0, expect: count(net) == 0}

  a heart is a life:
    place: [{type: life_capsule, at: [400, 535]}]
    steps:
      - {until: count(capsule) == 0, expect: game.lives == 4}

  a held ball stays on a paddle that shrinks:
    place:
      - {type: arcade_ball, at: [465, 400], velocity: [0, 400], as: shot}
    steps:
      - place: [catch_timer, wide_timer]
      - {until: shot.state == riding, expect: shot.x > 455}
      - {do: {destroy: all(wide_timer)}, ticks: 30, expect: shot.x <= 440}
