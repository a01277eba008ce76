format: 1
defaults:
  level: stage
  level_vars: {drop_chance: 0}
  place:
    - {type: player, at: [200, 346], as: hero}
    # A ball that hangs out of the way keeps the stage from being cleared.
    - {type: ball, at: [600, 30], velocity: [0, 0], vars: {size: 1}, with: {gravity: 0}}
scenarios:
  an arrow splits a ball into two smaller ones:
    place:
      - {type: ball, at: [208, 150], as: big}
    steps:
      - hold: fire
      - until: not big
        ticks: 30
        expect:
          - len([b for b in all(ball) if b.size == 3]) == 2
          - sum([b.vx for b in all(ball)]) == 0
          - count(arrow) == 0
          - game.score == 50

  one arrow that touches two balls splits one:
    place:
      - {type: ball, at: [198, 150], as: one}
      - {type: ball, at: [218, 150], as: two}
    steps:
      - hold: fire
      - ticks: 40
        expect:
          - count([one, two]) == 1
          - count(ball) == 4

  the smallest ball vanishes:
    place:
      - {type: ball, at: [208, 200], vars: {size: 1}}
    steps:
      - hold: fire
      - ticks: 30
        expect: [count(ball) == 1, game.score == 200]

  balls of one size in a row score more:
    place:
      - {type: ball, at: [208, 280], vars: {size: 1}}
      - {type: ball, at: [208, 260], vars: {size: 1}}
    steps:
      - hold: fire
        ticks: 40
        expect: game.score == 200 + 400

  the rope is deadly along its length:
    steps:
      - hold: fire
      - ticks: 30
      - place: [{type: ball, at: [195, 280], vars: {size: 1}, as: low}]
        do: {destroy: all(ready_sign)}
        ticks: 5
        expect: [not low, count(arrow) == 0]

  there is one arrow at a time, and it ends at the ceiling:
    steps:
      - hold: fire
        ticks: 30
        always: count(arrow) == 1
      - ticks: 20
        expect: count(arrow) == 0

  the double arrow allows two and no more:
    place:
      - {type: double_item, at: [200, 360]}
    steps:
      - ticks: 2
      - hold: fire
      - ticks: 2
      - hold: fire
      - ticks: 2
      - hold: fire
        expect: count(arrow) == 2

  a hook sticks to the ceiling for a while:
    place:
      - {type: hook_item, at: [200, 360]}
    steps:
      - ticks: 2
      - hold: fire
      - ticks: 280
        always: count(hook) == 1
        expect: round(first(hook).height) == 368
      - until: count(hook) == 0
        ticks: 90

  a stuck hook pops a ball:
    place:
      - {type: hook_item, at: [200, 360]}
    steps:
      - ticks: 2
      - hold: fire
      - ticks: 120
      - place: [{type: ball, at: [150, 60], vars: {size: 2}, as: visitor}]
        until: not visitor
        ticks: 60
        expect: count(hook) == 0

  the gun fires rapidly, and breaks no blocks:
    place:
      - {type: gun_item, at: [200, 360]}
      - {type: breakable, at: [200, 100]}
    steps:
      - ticks: 2
      - hold: fire
        ticks: 20
        expect: count(bullet) == 6
      - ticks: 40
        expect: [count(bullet) == 0, count(breakable) == 1]

  a bullet splits a ball, and the gun runs out:
    place:
      - {type: gun_item, at: [200, 360]}
      - {type: ball, at: [208, 200], vars: {size: 2}, as: target}
    steps:
      - ticks: 2
      - do: {set: {hero.ammo: 1}}
        hold: fire
      - until: not target
        ticks: 20
        expect: hero.weapon == arrow
