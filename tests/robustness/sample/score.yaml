format: 1
scenarios:
  점수가 오른다:
    vars: {점수: 5}
    steps:
      - ticks: 6
        expect: game.점수 == 3005
