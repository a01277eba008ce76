format: 1
title: Benchmark, a crowd that feels what it is on
size: [800, 600]
grid: 16
vars: {count: 1000, wading: 0, glints: 0}

sprites:
  blob: {file: art/blob.png, size: [12, 16]}
  rabbit: art/bunny.png
  orb: {file: art/ball.png, size: [8, 8]}

entities:
  bush: {shape: {box: [26, 37]}, look: {sprite: rabbit}}
  coin: {look: {sprite: orb}}

  scout:
    shape: {box: [12, 16]}
    look: {sprite: blob}
    edges: bounce
    rules:
      - on: tick
        do:
          - let: {bushes: count(touching(bush))}
          - add: {game.wading: bushes, game.glints: "count(on_cell(self, coin))"}
          - set: {self.look.frame: 1 if bushes else 0}

levels:
  field:
    rules:
      - on: start
        do:
          - each: range(30)
            do: {spawn: {type: bush, at: [20 + it * 53.171 % 760, 20 + it * 129.933 % 560]}}
          - each: range(200)
            do: {spawn: {type: coin, at: "cell_centre([it * 7 % 50, it * 11 % 37])"}}
          - each: range(game.count)
            do:
              - spawn:
                  type: scout
                  at: [20 + it * 37.713 % 760, 20 + it * 91.317 % 560]
                  velocity: vector(60, it * 137.5)
