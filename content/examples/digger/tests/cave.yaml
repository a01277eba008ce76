format: 1
scenarios:
  the cave can be won:
    steps:
      - {bot: true, until: status == won, ticks: 1500, expect: level.gems >= level.quota}
