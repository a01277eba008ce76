format: 1
defaults: {level: duel, empty: true}
scenarios:
  two heads that want one cell draw:
    place:
      - {type: head, at: [404, 300], as: green}
      - {type: second_head, at: [500, 300], heading: 180, as: pink}
    steps:
      - until: level.over
        expect: green.crashed and pink.crashed
      - until: game.round == 2
        expect: game.wins == [0, 0]

  two heads that meet face to face draw:
    place:
      - {type: second_head, at: [476, 300], heading: 180, as: pink}
      - {type: head, at: [404, 300], as: green}
    steps:
      - until: level.over
        expect: green.crashed and pink.crashed and game.wins == [0, 0]

  running into the other's side loses the round:
    place:
      - {type: head, at: [404, 300], as: green}
      - {type: second_head, at: [404, 348], heading: -90, as: pink}
    steps:
      - until: level.over
        expect: pink.crashed and not green.crashed and game.wins == [1, 0]

  each seat turns its own snake:
    empty: false
    steps:
      - hold: [p1_down, p2_up]
      - ticks: 100
        expect: "[snake.heading for snake in all(head)] == [90, -90]"

  the third round wins the match:
    empty: false
    vars: {wins: [2, 2]}
    steps:
      - hold: p2_down
      - until: status == won
        expect: game.wins == [3, 2]

  the computer beats a player who does nothing:
    empty: false
    vars: {computer: true, wins: [0, 2]}
    steps:
      - until: status == lost
        expect: game.wins == [0, 3]
