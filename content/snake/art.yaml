# The pictures are drawn by scripts/art/snake.
sprites:
  small:
    file: art/cast_16.png
    size: [40, 40]
    animations:
      green_calm: {frames: [0, 0, 0, 0, 0, 0, 0, 2, 3, 2, 3, 2, 0, 0, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0], fps: 12}
      green_hungry: 4
      green_dizzy: 5
      pink_calm: {frames: [6, 6, 6, 6, 6, 6, 6, 8, 9, 8, 9, 8, 6, 6, 6, 6, 6, 6, 6, 7, 6, 6, 6, 6], fps: 12}
      pink_hungry: 10
      pink_dizzy: 11
      apple: {frames: [12, 12, 12, 12, 12, 12, 12, 12, 12, 18], fps: 6}
      orange: {frames: [13, 13, 13, 13, 13, 13, 13, 13, 13, 19], fps: 6}
      pear: {frames: [14, 14, 14, 14, 14, 14, 14, 14, 14, 20], fps: 6}
      plum: {frames: [15, 15, 15, 15, 15, 15, 15, 15, 15, 21], fps: 6}
      strawberry: {frames: [16, 16, 16, 16, 16, 16, 16, 16, 16, 22], fps: 6}
      star: {frames: [17, 17, 17, 17, 17, 17, 17, 17, 17, 23], fps: 6}
      scared_apple: 24
      scared_orange: 25
      scared_pear: 26
      scared_plum: 27
      scared_strawberry: 28
  large: {extends: small, file: art/cast_24.png, size: [60, 60]}
  giant: {extends: small, file: art/cast_48.png, size: [120, 120]}
  stone: art/wall.png
  logo: art/logo.png
  mode_pictures: {file: art/modes.png, size: [492, 252]}
  maze_pictures: {file: art/mazes.png, size: [164, 84]}

backgrounds:
  menu_lawn: [{file: art/lawn_meadow.png}, {file: art/hedge_plain.png}]
  fine_meadow: [{file: art/lawn_fine.png}, {file: art/hedge.png}]
  meadow: [{file: art/lawn_meadow.png}, {file: art/hedge.png}]
  dusk: [{file: art/lawn_dusk.png}, {file: art/hedge.png}]
  desert: [{file: art/lawn_desert.png}, {file: art/hedge.png}]
  lagoon: [{file: art/lawn_lagoon.png}, {file: art/hedge.png}]
  # Here the hedge is in front, so that a snake that wraps slides under it.
  open_lagoon: [{file: art/lawn_lagoon.png}, {file: art/hedge_open.png, layer: 20}]
