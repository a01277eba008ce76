format: 1
title: Benchmark, shots against targets
size: [800, 600]
vars: {count: 500, score: 0}

entities:
  shot:
    shape: {box: [4, 4]}
    look: {color: white}
    velocity: vector(300, random(0, 360))
    edges: wrap

  target:
    shape: {box: [12, 12]}
    look: {color: red}
    rules:
      - {on: touch shot, do: {add: {game.score: 1}}}

levels:
  # The field grows with the count, so that the density stays the same.
  spread:
    field: [0, 0, "80 * sqrt(game.count)", "80 * sqrt(game.count)"]
    rules:
      - on: start
        do:
          - let: {side: 80 * sqrt(game.count)}
          - each: range(game.count)
            do:
              - spawn: {type: shot, at: ["random(0, side)", "random(0, side)"]}
              - spawn: {type: target, at: ["random(0, side)", "random(0, side)"]}
