format: 1
defaults:
  level: garden
scenarios:
  the swarm drops and turns at the edge:
    steps:
      - let: {leader: first(bug), top: first(bug).y}
      - {until: level.way == -1, ticks: 600}
      - expect: leader.y == top + 20
      - let: {turned_at: leader.x}
      - {until: leader.x < turned_at, ticks: 200}

  the last bug marches many times faster than the swarm:
    steps:
      - ticks: 120
      - expect: level.steps == 1
      - do: {destroy: "[b for b in all(bug) if b != first(bug)]"}
      - ticks: 60
      - expect: level.steps > 15

  a spark kills the lowest bug of its column:
    steps:
      - hold: fire
      - {until: count(bug) == 54, ticks: 40}
      - expect:
          - count(beetle) == 21
          - game.score == 10

  a bomb bites a toadstool and is spent:
    place:
      - {type: bomb, at: [139, 420], as: drop}
    steps:
      - let: {whole: count(cap)}
      - {until: not drop, ticks: 15}
      - expect:
          - count(cap) < whole - 1
          - count(cap) > whole - 25

  bugs eat the toadstools that they reach:
    place:
      - {type: beetle, at: [139, 470]}
    steps:
      - let: {whole: count(cap)}
      - ticks: 2
      - expect: count(cap) < whole - 20

  every 5,000 points give a lantern:
    vars: {score: 4990}
    steps:
      - do: {destroy: first(bug)}
      - ticks: 5
      - expect: game.lives == 4

  a bomb costs a life, and the swarm waits for the next lantern:
    place:
      - {type: bomb, at: [400, 500]}
    steps:
      - {until: game.lives == 2, ticks: 20}
      - {until: first(lantern), ticks: 100, always: level.steps == 0}

  two bombs at once cost one life:
    place:
      - {type: bomb, at: [395, 500]}
      - {type: bomb, at: [405, 500]}
    steps:
      - ticks: 30
      - expect: game.lives == 2

  losing the last lantern ends the game:
    vars: {lives: 1}
    place:
      - {type: bomb, at: [400, 500]}
    steps:
      - {until: status == lost, ticks: 120}

  a bug that lands ends the game:
    place:
      - {type: beetle, at: [765, 510]}
    steps:
      - {until: status == lost, ticks: 120}
      - expect: game.lives == 3

  the dragonfly pays a bonus:
    place:
      - {type: dragonfly, at: [400, 400], as: prize}
    steps:
      - {hold: fire, until: not prize, ticks: 20}
      - expect: game.score >= 100

  the next wave starts lower:
    steps:
      - let: {top: first(bug).y}
      - do: {destroy: all(bug)}
      - {until: game.wave == 2, ticks: 150}
      - ticks: 1
      - expect:
          - count(bug) == 55
          - first(bug).y == top + 16

  the bot clears the first wave:
    steps:
      - {bot: true, until: game.wave == 2, ticks: 5400}
