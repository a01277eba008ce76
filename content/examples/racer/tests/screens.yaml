format: 1
scenarios:
  the title starts a race for two, and the winner is named:
    screen: title
    steps:
      - {choose: TWO PLAYERS, expect: game.players == 2}
      - do:
          - let: {rival: "all(car)[1]"}
          - set: {rival.laps: 2, rival.passed: 3 * count(checkpoint)}
        hold: p2_up
        until: screen == game_over
      - {status: won, shows: BLUE WINS, hides: RED WINS}
