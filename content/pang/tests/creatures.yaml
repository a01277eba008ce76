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
  a hexagon flies straight at one speed, from wall to wall:
    steps:
      - place: [{type: hexagon, at: [400, 100], as: gem}, {type: block, at: [500, 220]}]
        do: {set: {hero.safe_until: 99}}
      - ticks: 900
        always: [abs(gem.speed - 107.5) < 0.1, abs(gem.vy) > 50, gem.y > 35, gem.y < 353]

  a hexagon splits into hexagons that start upward:
    steps:
      - place: [{type: hexagon, at: [190, 200], as: gem}]
        hold: fire
      - until: not gem
        ticks: 30
        expect:
          - "[h.size for h in all(hexagon)] == [2, 2]"
          - all_true([h.vy < 0 for h in all(hexagon)])
          - game.score == 150

  a hexagon costs a life:
    steps:
      - place: [{type: hexagon, at: hero.position}]
        ticks: 2
        expect: game.lives == 3

  a creature's touch costs no life, but two seconds of shooting:
    steps:
      - place: [{type: crab, at: [240, 367], vars: {way: -1}}]
        until: count(daze) == 1
      - hold: fire
        ticks: 115
        always: [count(shot) == 0, game.lives == 4]
      - hold: fire
        until: count(shot) == 1
        ticks: 10

  a crab keeps to its ledge:
    steps:
      - place: [{type: block, at: [400, 200]}, {type: crab, at: [400, 181], as: pet}]
      - {until: pet.vx < 0, ticks: 100}
      - {until: pet.vx > 0, ticks: 100}
      - expect: pet.y == 181

  a crab splits a ball once, for no points:
    steps:
      - place: [{type: crab, at: [400, 367]}, {type: ball, at: [400, 300], as: big}]
        until: not big
        ticks: 30
      - ticks: 30
        expect: [count(ball) == 3, game.score == 0]

  a crab that meets the rope is beaten:
    steps:
      - place: [{type: crab, at: [245, 367], vars: {way: -1}, as: pet}]
        hold: fire
      - hold: left
        until: not pet
        ticks: 40
        expect: [game.score == 500, count(daze) == 0, count(arrow) == 0]

  a monkey climbs up one ladder and down the next:
    steps:
      - place:
          - {type: ladder, at: [480, 330]}
          - {type: block, at: [420, 290], vars: {size: [80, 16]}}
          - {type: ladder, at: [360, 330]}
          - {type: monkey, at: [540, 364], vars: {way: -1}, as: pet}
        until: pet.y == 268 and pet.walker.grounded
      - until: pet.walker.climbing and pet.vy > 0
        expect: abs(pet.x - 360) < 5
      - until: pet.y == 364

  a monkey steals the weapon, and drops it when shot:
    steps:
      - do: {set: {hero.weapon: hook}}
        place: [{type: monkey, at: [240, 364], vars: {way: -1}, as: pet}]
        until: hero.weapon == arrow
        shows: STOLEN!
      - until: count(daze) == 0
      - do: {set: {pet.position: [220, 230]}}
        hold: fire
      - until: not pet
        ticks: 30
        expect: [count(weapon_item) == 1, count(hook_item) == 1, game.score == 800]

  a ball stuns a monkey, which is then harmless:
    steps:
      - place: [{type: monkey, at: [400, 364], as: pet}, {type: ball, at: [400, 320], vars: {size: 2}}]
        until: pet.state == stunned
        ticks: 40
      - do: {set: {pet.x: hero.x}}
        ticks: 100
        always: count(daze) == 0
      - {until: count(daze) == 1, ticks: 30}

  a bird swoops on a player who stands still, and climbs back:
    steps:
      - place: [{type: bird, at: [400, 100], as: pet}]
        until: count(daze) == 1
        ticks: 1800
      - {until: pet.y == 100, ticks: 120}

  a bird bats a ball its own way:
    steps:
      - place: [{type: bird, at: [400, 100]}, {type: ball, at: [470, 90], vars: {way: -1}, as: big}]
        until: big.vx > 0
        ticks: 15

  a bird that is shot drops food:
    steps:
      - place: [{type: bird, at: [190, 200], as: pet}]
        hold: fire
      - until: not pet
        ticks: 30
        expect: [count(food) == 1, game.score == 300]

  frozen creatures stand still and are harmless:
    steps:
      - place: [{type: freeze_item, at: [200, 360]}]
        ticks: 2
      - place: [{type: crab, at: [200, 367], as: pet}]
        ticks: 200
        always: [pet.x == 200, count(daze) == 0]

  dynamite beats every creature:
    steps:
      - place:
          - {type: crab, at: [500, 367]}
          - {type: bird, at: [500, 100]}
          - {type: dynamite_item, at: [200, 360]}
        ticks: 3
        expect: count(creature) == 0
