format: 1

screens:
  title:
    background: meadow
    texts:
      - {text: RACER, at: [480, 130], size: 96, color: gold, shadow: black}
      - {sprite: red_car, at: [400, 250], scale: 3}
      - {sprite: blue_car, at: [560, 250], scale: 3}
    menu:
      at: [480, 350]
      look: {size: 24, shadow: black}
      items:
        - {text: ONE PLAYER, do: {play: {vars: {players: 1}}}}
        - {text: TWO PLAYERS, do: {play: {vars: {players: 2}}}}
        - {text: LEAVE, do: {go: leave}}
  game_over:
    texts:
      - {text: RED WINS, if: game.winner == 1, size: 64, color: tomato, shadow: black}
      - {text: BLUE WINS, if: game.winner == 2, size: 64, color: deepskyblue, shadow: black}
