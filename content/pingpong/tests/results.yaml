format: 1
scenarios:
  a win is kept, and shown after the match and in a later sitting:
    screen: title
    saved: {wins: [0, 0, 4, 0], losses: [0, 0, 2, 0]}
    steps:
      - {choose: 1 PLAYER, shows: WON 4  LOST 2}
      - choose: CHAMPION
      - do: [{set: {game.score: 11, game.score2: 7}}, {signal: point}]
      - {until: screen == won, ticks: 120, shows: ["AGAINST THE CHAMPION: WON 5, LOST 2", 11-7]}
      - reopen: true
      - {choose: RESULTS, shows: 11-7, hides: NONE YET}
      - expect: "saved.wins == [0, 0, 5, 0] and saved.losses == [0, 0, 2, 0]"

  a loss is kept too:
    screen: title
    steps:
      - choose: [1 PLAYER, ROOKIE]
      - do: [{set: {game.score: 3, game.score2: 11}}, {signal: point}]
      - {until: screen == game_over, ticks: 120, shows: "AGAINST THE ROOKIE: WON 0, LOST 1"}

  two players have a record of their own:
    screen: title
    steps:
      - choose: 2 PLAYERS
      - do: [{set: {game.score: 9, game.score2: 11}}, {signal: point}]
      - {until: screen == won, ticks: 120, shows: ["PLAYER 1 HAS WON 0, PLAYER 2 1", P2 WON]}
      - expect: "saved.losses == [0, 0, 0, 1]"

  a match that is not over is no result:
    level: match
    vars: {score: 10, score2: 10}
    steps:
      - {do: {signal: point}, ticks: 60}
      - expect: not saved.latest and sum(saved.wins) + sum(saved.losses) == 0

  the eight latest are kept, the newest first:
    level: match
    vars: {score: 11, score2: 9}
    steps:
      - do: [{set: {saved.latest: "[[1, 11, n] for n in range(8)]"}}, {signal: point}]
      - expect:
          - "[match[2] for match in saved.latest] == [9, 0, 1, 2, 3, 4, 5, 6]"
