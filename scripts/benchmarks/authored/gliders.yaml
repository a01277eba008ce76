format: 1
title: Benchmark, a crowd that eases from place to place
size: [800, 600]
vars: {count: 1000, trips: 0}

sprites:
  blob: {file: art/blob.png, size: [12, 16]}

entities:
  glider:
    vars: {rest: 1}
    look: {sprite: blob}
    rules:
      - on: every self.rest
        do:
          - add: {game.trips: 1}
          - tween:
              self.position: [20 + (self.x + 211) % 760, 20 + (self.y + 97) % 560]
              time: 0.9
              ease: in_out

levels:
  sky:
    rules:
      - on: start
        do:
          - each: range(game.count)
            do:
              - spawn:
                  type: glider
                  at: [20 + it * 37.713 % 760, 20 + it * 91.317 % 560]
                  vars: {rest: 1 + it % 60 / 60}
