format: 1
defaults:
  level: meadow
scenarios:
  the bot gets home without losing a life:
    steps:
      - {bot: true, until: level_name() == course_2, ticks: 3600, always: first(frog).state != hurt}

  the frog runs up a slope without jumping:
    steps:
      - do: {destroy: all(enemy)}
      - {hold: right, until: first(frog).x > 530, ticks: 150, always: first(frog).walker.grounded or tick < 5}
      - expect: abs(first(frog).y - 307) < 1

  a plank lets the frog up through it, and down with a jump:
    steps:
      - do: {set: {first(frog).x: 250}}
      - ticks: 5
      - {hold: fire, ticks: 50}
      - ticks: 1
      - expect: abs(first(frog).y - 275) < 1
      - {hold: [down, fire], ticks: 40}
      - expect: abs(first(frog).y - 371) < 1

  a raft carries the frog over the pond:
    steps:
      - do: {set: {first(frog).position: [2068, 305]}}
      - {until: first(frog).x > 2330, ticks: 200, always: game.lives == 4}

  a coin scores, and the fortieth gives a life:
    vars: {coins: 39}
    steps:
      - {hold: right, until: game.coins == 40, ticks: 90}
      - expect:
          - game.score == 50
          - game.lives == 5

  landing on a snail stomps it:
    place:
      - {type: snail, at: [200, 373], as: victim}
    steps:
      - do: {set: {first(frog).position: [195, 320]}}
      - {until: not victim, ticks: 30}
      - expect:
          - game.score == 100
          - first(frog).vy < 0
          - game.lives == 4

  running into a snail costs a life:
    place:
      - {type: snail, at: [200, 373], as: culprit}
    steps:
      - {hold: right, until: game.lives == 3, ticks: 60}
      - expect: culprit

  thorns hurt, and the frog starts again:
    steps:
      - do: {set: {first(frog).position: [1200, 350]}}
      - {until: game.lives == 3, ticks: 30}
      - {until: first(frog).x == 112, ticks: 90}

  after a checkpoint, a fall in the water goes back to it:
    steps:
      - do: {set: {first(frog).position: [1860, 305]}}
      - {hold: right, ticks: 20}
      - do: {set: {first(frog).position: [2300, 400]}}
      - {until: game.lives == 3, ticks: 30}
      - {until: first(frog).x == 1904, ticks: 90}

  the last life ends the game:
    vars: {lives: 1}
    steps:
      - do: {set: {first(frog).position: [1200, 350]}}
      - {until: status == lost, ticks: 120}

  the frog can step onto a lift that is not quite down:
    steps:
      - do: {set: {first(frog).position: [3315, 339]}}
      - {until: "all(raft)[1].y < 200"}
      - {until: "all(raft)[1].y > 352"}
      - {hold: right, ticks: 18}
      - {until: first(frog).y < 160, ticks: 240, always: game.lives == 4}

  the goal pays for time and lives, and leads on:
    steps:
      - do: {set: {first(frog).position: [4220, 371]}}
      - {hold: right, until: first(frog).state == home, ticks: 30}
      - expect: game.score == 10 * level.par + 4 * 200
      - {until: level_name() == course_2, ticks: 190}
