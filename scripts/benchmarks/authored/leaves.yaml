format: 1
title: Benchmark, a level's rule that loops over a crowd
size: [800, 600]
vars: {count: 2000, high: 0}

sprites:
  orb: {file: art/ball.png, size: [8, 8]}

entities:
  leaf: {vars: {mass: 1}, shape: {box: [8, 8]}, look: {sprite: orb}, edges: wrap}

levels:
  autumn:
    rules:
      - on: start
        do:
          - each: range(game.count)
            do:
              - spawn:
                  type: leaf
                  at: [20 + it * 37.713 % 760, 20 + it * 91.317 % 560]
                  velocity: [0, 20 + it % 5 * 20]
                  vars: {mass: 1 + it % 5}
      - on: tick
        do:
          - let: {wind: 10 * sin(time() * 40)}
          - each: all(leaf)
            do: {set: {it.vx: it.vx * 0.98 + wind / it.mass}}
          - add: {game.high: "len([each for each in all(leaf) if each.y < 300])"}
