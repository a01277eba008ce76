format: 1
defaults:
  level: round
  place:
    - {type: brick, at: [50, 100]}   # keeps the round going
scenarios:
  stone turns a ball, and falls to a fireball with what it holds:
    place:
      - {type: stone, at: [600, 110], as: rock}
      - {type: stash, at: [600, 110], vars: {prize: net_capsule}}
      - {type: arcade_ball, at: [600, 80], velocity: [0, 300], as: shot}
    steps:
      - {until: shot.vy < 0, expect: [rock, count(capsule) == 0]}
      - {place: [fire_timer], until: not rock, ticks: 60}
      - {ticks: 2, expect: [count(net_capsule) == 1, shot.vy > 0]}

  moss mends once:
    place:
      - {type: moss_brick, at: [600, 200], as: moss}
      - {type: bolt, at: [600, 260]}
    steps:
      - until: moss.health == 1
      - {until: moss.health == 2, ticks: 250}
      - {place: [{type: bolt, at: [600, 260]}], until: moss.health == 1}
      - do: {destroy: all(ball)}
      - {ticks: 260, always: moss.health == 1}

  a ghost shows itself when it is hit:
    place:
      - {type: ghost_brick, at: [600, 200], as: ghost}
      - {type: bolt, at: [600, 260]}
    steps:
      - expect: ghost.look.alpha < 0.2
      - {until: ghost.health == 1, expect: ghost.look.alpha == 1}

  a seed fills the free cells beside it, and a sprout takes what lies buried:
    place:
      - {type: seed_brick, at: [750, 200], as: seed}
      - {type: steel, at: [750, 178]}
      - {type: brick, at: [700, 178]}
      - {type: stash, at: [700, 222], vars: {prize: life_capsule}}
    steps:
      - {do: {destroy: seed}, ticks: 2, expect: [count(brick) == 5, count(life_capsule) == 0]}
      - {do: {destroy: "nearest(brick, [700, 222])"}, ticks: 2, expect: count(life_capsule) == 1}

  a ball leaves by the warp of the same colour:
    place:
      - {type: warp, at: [600, 300]}
      - {type: warp, at: [400, 200], vars: {paint: orange}}
      - {type: warp, at: [200, 200]}
      - {type: arcade_ball, at: [600, 400], velocity: [0, -300], as: shot}
    steps:
      - {until: shot.x == 200, ticks: 30}
      - {ticks: 15, expect: [shot.x == 200, shot.y < 150]}

  points are paid as they are shown:
    place: [{type: points_capsule, at: [400, 535], vars: {points: 500}}]
    steps:
      - {until: count(capsule) == 0, expect: game.score == 500}

  the red capsules narrow the paddle and speed the ball:
    place:
      - {type: shrink_capsule, at: [400, 535]}
      - {type: fast_capsule, at: [400, 535]}
      - {type: arcade_ball, at: [600, 400], velocity: [0, -300], as: shot}
    steps:
      - {ticks: 30, expect: [first(paddle).shape.box.x == 64, shot.speed > 450]}

  in a level set, a ball that is shut in comes back:
    level: set_level
    place:
      - {type: steel, at: [400, 120], with: {shape: {box: [700, 22]}}}
      - {type: brick, at: [75, 300]}
      - {type: arcade_ball, at: [600, 80], velocity: [100, -300], as: shot}
    steps:
      - {do: {destroy: all(served_ball)}, ticks: 700, always: shot.y < 120}
      - {until: shot.state == riding, ticks: 100, expect: shot.y == 540}

  the last round ends only with the second eye:
    level: round_30
    steps:
      - {ticks: 1, do: {destroy: first(overseer)}}
      - {ticks: 70, expect: count(brick) > 20}
      - {do: {destroy: first(overseer)}, until: status == won, ticks: 240}

  the first eye is not the end:
    level: round_15
    steps:
      - {ticks: 1}
      - {do: {destroy: first(overseer)}, until: level_name() == round_16, ticks: 240}
