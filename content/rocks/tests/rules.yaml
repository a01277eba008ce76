format: 1
defaults:
  level: belt
scenarios:
  thrust carries the ship over the top edge and in at the bottom:
    steps:
      - {hold: up, until: first(ship).y < 20, ticks: 120}
      - {hold: up, until: first(ship).y > 580, ticks: 30}

  shots leave the way that the ship has turned:
    steps:
      - {hold: right, until: first(ship).rotation >= 0, ticks: 40}
      - ticks: 2
      - {hold: fire, ticks: 2}
      - expect: abs(first(bolt).heading) < 10

  a big rock splits in two, and a small one is gone:
    place:
      - {type: rock, at: [400, 200], velocity: [0, 0], as: big}
    steps:
      - {hold: fire, until: not big, ticks: 30}
      - expect:
          - count([r for r in all(rock) if r.size == 2]) == 2
          - game.score == 20
      - do: {destroy: "[r for r in all(rock) if r.size == 2]"}
      - do: {destroy: "[r for r in all(rock) if r.size == 1]"}
      - expect:
          - count(rock) == 4
          - game.score == 20 + 2 * 50 + 4 * 100

  the shield lasts three seconds, and then a rock costs a life:
    place:
      - {type: rock, at: [400, 300], velocity: [0, 0]}
    steps:
      - {ticks: 175, always: game.lives == 3}
      - {until: game.lives == 2, ticks: 10}
      - {until: first(shield) and first(ship), ticks: 130}

  losing the last ship ends the game:
    vars: {lives: 1}
    steps:
      - do: {destroy: first(ship)}
      - {until: status == lost, ticks: 130}

  a cleared wave brings one rock more:
    steps:
      - do: {destroy: all(rock)}
      - do: {destroy: all(rock)}
      - do: {destroy: all(rock)}
      - {until: game.wave == 2, ticks: 130}
      - expect: count(rock) == 5

  a saucer shoots, and is worth 500:
    place:
      - {type: saucer, at: [400, 220], as: visitor}
    steps:
      - {until: first(plasma), ticks: 90}
      - {hold: fire, until: not visitor, ticks: 30}
      - expect: game.score == 500

  a saucer that gets away is worth nothing:
    place:
      - {type: saucer, at: [790, 220], velocity: [130, 0], as: visitor}
    steps:
      - {until: not visitor, ticks: 60}
      - expect: game.score == 0

  every 10,000 points give a ship:
    vars: {score: 9990}
    steps:
      - do: {destroy: first(rock)}
      - ticks: 5
      - expect: game.lives == 4

  a warp moves the ship and stops it:
    steps:
      - {hold: up, ticks: 10}
      - ticks: 2
      - hold: down
      - expect:
          - distance(first(ship), [400, 300]) > 30
          - first(ship).speed == 0

  the bot clears the first wave:
    steps:
      - {bot: true, until: game.wave == 2, ticks: 3600}
