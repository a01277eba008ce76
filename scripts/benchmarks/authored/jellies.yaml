format: 1
title: Benchmark, circles that swell and blush
size: [800, 600]
vars: {count: 1000, area: 0}

entities:
  jelly:
    vars: {phase: 0}
    shape: {circle: 6}
    look: red
    edges: bounce
    rules:
      - on: tick
        do:
          - let: {wave: sin(self.phase + 200 * time())}
          - set:
              self.shape.circle: 6 + 3 * wave
              self.look.color: rgb(160 + 90 * wave, 80, 160)
          - add: {game.area: self.shape.circle * self.shape.circle}

levels:
  sea:
    rules:
      - on: start
        do:
          - each: range(game.count)
            do:
              - spawn:
                  type: jelly
                  at: [20 + it * 37.713 % 760, 20 + it * 91.317 % 560]
                  velocity: vector(40, it * 137.5)
                  vars: {phase: it * 1.37}
