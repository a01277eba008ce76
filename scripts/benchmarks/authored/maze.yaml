format: 1
title: Benchmark, mice that take any open way through a maze
size: [800, 600]
grid: 16
vars: {count: 1000, steps: 0}

sprites:
  blob: {file: art/blob.png, size: [12, 16]}
  ball: {file: art/ball.png, size: [8, 8]}

entities:
  post: {look: {sprite: ball}}
  mouse:
    look: {sprite: blob}
    grid_mover: {every: 0.1, blocked_by: [post]}
    rules:
      - on: step
        do:
          - add: {game.steps: 1}
          - turn: choice([way for way in [0, 90, 180, 270] if can_step(way)])

levels:
  maze:
    rules:
      - on: start
        do:
          - each: range(25 * 18)
            do: {spawn: {type: post, at: "cell_centre([it % 25 * 2 + 1, it // 25 * 2 + 1])"}}
          - each: range(game.count)
            do: {spawn: {type: mouse, at: "cell_centre([it * 13 % 49, it * 7 % 19 * 2])"}}
