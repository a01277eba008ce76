format: 1
scenarios:
  rush speeds up with each bite, and pays more after five:
    level: rush
    steps:
      - let: {pace: first(head).grid_mover.every}
      - {bot: true, until: level.eaten == 1, expect: first(head).grid_mover.every < pace}
      - {bot: true, until: level.eaten == 5, ticks: 3000, expect: level.worth == 20}

  a star pays for speed and adds no length:
    level: rush
    place:
      - {type: star, at: [548, 300], as: prize}
    steps:
      - until: not prize
        expect:
          - game.score == 300
          - count(segment) == 3

  a crash in a maze costs a life and starts it again:
    level: maze_1
    steps:
      - until: game.lives == 2
      - until: time() < 0.1
        expect: not first(head).crashed
        status: playing

  the last life ends the game:
    level: maze_1
    vars: {lives: 1}
    steps:
      - until: status == lost

  the quota clears a maze, and every third gives a life:
    level: maze_3
    steps:
      - do: {set: {level.eaten: level.quota}}
      - until: level.number == 4
        expect:
          - game.score == 300
          - game.lives == 4

  the last maze wins:
    level: maze_10
    steps:
      - do: {set: {level.eaten: level.quota}}
      - until: status == won

  an open maze wraps:
    level: maze_3
    steps:
      - until: cell_of(first(head)).x == 0
        expect: game.lives == 3
