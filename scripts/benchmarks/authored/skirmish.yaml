format: 1
title: Benchmark, a few dozen that touch
size: [800, 600]
vars: {count: 24, score: 0, hits: 0, wrecks: 0, bumps: 0}   # ships; half as many rocks and coins

sprites:
  blob: {file: art/blob.png, size: [12, 16]}
  rabbit: art/bunny.png
  orb: {file: art/ball.png, size: [8, 8]}

entities:
  ship:
    vars: {hp: 3}
    shape: {box: [12, 16]}
    look: {sprite: blob}
    edges: bounce
    rules:
      - {on: edge, do: {add: {game.bumps: 1}}}
      - on: touch coin
        do:
          - add: {game.score: 1}
          - set: {other.x: 20 + (other.x + 211) % 760}
      - on: touch rock
        do:
          - add: {self.hp: -1, game.hits: 1}
          - if: self.hp <= 0
            then: [{set: {self.hp: 3}}, {add: {game.wrecks: 1}}]

  rock: {shape: {box: [26, 37]}, look: {sprite: rabbit}, edges: bounce}
  coin: {shape: {box: [8, 8]}, look: {sprite: orb}}

levels:
  arena:
    rules:
      - on: start
        do:
          - each: range(2 * game.count)
            do:
              - let: {place: "[20 + it * 37.713 % 760, 20 + it * 91.317 % 560]"}
              - if: it % 2 == 0
                then: {spawn: {type: ship, at: place, velocity: "vector(150 + it, it * 137.5)"}}
              - if: it % 4 == 1
                then: {spawn: {type: rock, at: place, velocity: "vector(60 + it, it * 137.5)"}}
              - if: it % 4 == 3
                then: {spawn: {type: coin, at: place}}
