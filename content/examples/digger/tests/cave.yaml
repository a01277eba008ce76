format: 1
scenarios:
  the bot finds gems in the cave:
    steps:
      - {bot: true, until: level.gems == 3, expect: [game.score == 30, game.lives == 3]}
