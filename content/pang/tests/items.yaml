format: 1
defaults:
  level: stage
  level_vars: {drop_chance: 0}
  place:
    - {type: player, at: [200, 346], as: hero}
    - {type: ball, at: [600, 30], velocity: [0, 0], vars: {size: 1}, with: {gravity: 0}}
  steps:
    - ticks: 121
scenarios:
  a shield takes one hit:
    steps:
      - place: [{type: shield_item, at: [200, 360]}]
        ticks: 2
        expect: count(shield) == 1
      - place: [{type: ball, at: [200, 300]}]
        ticks: 30
        expect: [count(shield) == 0, game.lives == 4]
      - ticks: 100
      - place: [{type: ball, at: [200, 300]}]
        ticks: 2
        expect: game.lives == 3

  freeze stops the balls and the clock, and then lets go:
    steps:
      - place: [{type: freeze_item, at: [200, 360]}, {type: ball, at: [400, 100], as: big}]
        ticks: 2
      - let: {spot: big.position, clock: level.time}
        ticks: 290
        always: [big.position == spot, level.time == clock]
      - until: big.position != spot
        ticks: 20

  balls split while frozen stay frozen:
    steps:
      - place: [{type: freeze_item, at: [200, 360]}, {type: ball, at: [208, 200], as: big}]
        ticks: 2
      - hold: fire
      - until: not big
      - let: {spots: "[b.position for b in all(ball)]"}
        ticks: 120
        expect:
          - count(ball) == 3
          - spots == [b.position for b in all(ball)]

  frozen balls are harmless:
    steps:
      - place: [{type: freeze_item, at: [200, 360]}]
        ticks: 2
      - place: [{type: ball, at: [200, 320]}]
        ticks: 60
        expect: game.lives == 4

  slow-down halves the balls' pace for a while:
    steps:
      - place: [{type: slow_item, at: [200, 360]}, {type: ball, at: [400, 100], as: big}]
        ticks: 2
      - let: {before: big.x}
        ticks: 60
        expect: round(big.x - before) == 36
      - do: {destroy: hero}
        until: big.time_scale == 1

  dynamite splits every ball down to the smallest:
    steps:
      - place:
          - {type: dynamite_item, at: [200, 360]}
          - {type: ball, at: [450, 100]}
          - {type: ball, at: [500, 100], vars: {size: 2}}
        ticks: 45
        expect:
          - count(ball) == 8 + 2 + 1
          - max([b.size for b in all(ball)]) == 1

  a heart is an extra life:
    steps:
      - place: [{type: life_item, at: [200, 360]}]
        ticks: 2
        expect: [game.lives == 5, game.lives2 == 4]

  food falls, and gives points:
    steps:
      - place: [{type: food, at: [200, 100], vars: {dish: 3}}]
        until: count(food) == 0
        expect: game.score == 1000

  an item that is left lying vanishes:
    steps:
      - place: [{type: hook_item, at: [400, 300], as: prize}]
        ticks: 300
        expect: prize.y == 365
      - until: not prize
        ticks: 200
