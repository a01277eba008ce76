format: 1
scenarios:
  a caught star scores:
    place:
      - {type: star, at: [240, 300], as: prize}
    steps:
      - until: not prize
      - expect: game.score == 10

  a rock takes the last life:
    vars: {lives: 1}
    place:
      - {type: rock, at: [240, 300]}
    steps:
      - ticks: 60
        status: lost
