format: 1
defaults:
  level: stage
  place:
    - {type: player, at: [200, 346], as: hero}
    - {type: ball, at: [600, 30], velocity: [0, 0], vars: {size: 1}, with: {gravity: 0}}
scenarios:
  a fixed block stops an arrow, and shelters a ball:
    place:
      - {type: block, at: [200, 200], as: roof}
      - {type: ball, at: [208, 184], vars: {size: 1}, as: sheltered}
    steps:
      - hold: fire
      - ticks: 25
        expect: [count(arrow) == 0, roof, sheltered]

  an ice block stops an arrow too:
    place:
      - {type: ice, at: [200, 200], as: roof}
    steps:
      - hold: fire
      - ticks: 25
        expect: [count(arrow) == 0, roof]

  a breakable block breaks, and drops what it hides:
    place:
      - {type: breakable, at: [200, 200], vars: {hides: hook_item}, as: roof}
    steps:
      - hold: fire
      - until: not roof
        expect: [count(arrow) == 0, count(hook_item) == 1]
      - until: hero.weapon == hook

  a breakable wall bars a player until it is shot:
    place:
      - {type: breakable, at: [250, 346], vars: {size: [16, 64]}, as: door}
    steps:
      - hold: right
        ticks: 40
        expect: hero.x == 230
      - hold: [right, fire]
        ticks: 30
        expect: [not door, hero.x > 260]

  blocks turn balls:
    place:
      - {type: block, at: [480, 200], vars: {size: [16, 300]}}
      - {type: ball, at: [400, 100], vars: {size: 2}, as: small}
    steps:
      - until: small.vx < 0
        always: small.x <= 458
        expect: small.vx == -72

  a player stops at once on stone, and slides on ice:
    place:
      - {type: ice, at: [450, 208], vars: {size: [300, 16]}}
      - {type: player2, at: [320, 168], as: skater}
    steps:
      - hold: [right, p2_right]
        ticks: 45
      - let: {stone: hero.x, icy: skater.x}
        ticks: 45
        expect: [hero.x - stone < 4, skater.x - icy > 35]

  a player climbs a ladder, stands on it, and falls off:
    place:
      - {type: ladder, at: [208, 330]}
    steps:
      - hold: up
        ticks: 70
        expect: ["hero.position == [208, 250]", hero.walker.grounded]
      - hold: left
        ticks: 60
        expect: hero.y == 346

  a player cannot jump:
    steps:
      - hold: [up, fire, start]
        ticks: 30
        always: hero.y == 346
