screens:
  title:
    music: pondside
    background:
      - gradient: ["#3f8fe0", "#8fd0f4", "#e4f6f0"]
      - {sprite: clouds, fit: tile_x, offset: [0, 20], scroll: [-8, 0]}
      - {sprite: peaks, fit: tile_x, offset: [0, 170]}
      - {sprite: woods, fit: tile_x, offset: [0, 330]}
      - offset: [0, 384]
        tiles:
          sheets: [tiles]
          rows: |
            13 14 . . . . 15 . . 27 27 27 . 15 . . . 13 14 . . . . . 15
            1  1  1 1 1 1 1  1 1 1  1  1  1 1  1 1 1 1  1  1 1 1 1 1 1
            4  4  4 4 4 4 4  4 4 4  4  4  4 4  4 4 4 4  4  4 4 4 4 4 4
    texts:
      - {text: POND HOPPER, at: [400, 110], size: 56, color: "#b8f860", outline: "#22203a", shadow: "#24603a"}
      - {sprite: frog, animation: idle, at: [130, 377], scale: 3}
      - {sprite: house, at: [690, 416]}
      - {text: "BEST {game.high_score:06}", at: [400, 166], outline: "#22203a"}
      - {text: "{keys(left)} {keys(right)} RUN   {keys(fire)} JUMP", at: [400, 456], outline: "#22203a"}
    menu:
      at: [400, 240]
      look: {size: 24, outline: "#22203a"}
      selected: {color: gold, pulse: 1.2, pulse_alpha: 0, pulse_scale: 0.1}
      items:
        - {text: PLAY, do: {play: meadow}}
        - {text: SCORES, do: {screen: scores}}
        - {text: LEAVE, do: {go: leave}}
