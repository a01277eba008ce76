format: 1
title: Benchmark, birds that each make for the middle of their neighbours
size: [800, 600]
vars: {count: 300, lonely: 0}

sprites:
  ball: {file: art/ball.png, size: [8, 8]}

entities:
  bird:
    look: {sprite: ball}
    edges: bounce
    rules:
      - on: tick
        do:
          - let: {near: "[b for b in all(bird) if b != self and distance(self, b) < 40]"}
          - if: near
            then: {add: {self.velocity: "(sum(b.position for b in near) / len(near) - self.position) / 100"}}
            else: {add: {game.lonely: 1}}

levels:
  sky:
    rules:
      - on: start
        do:
          - each: range(game.count)
            do:
              spawn:
                type: bird
                at: [20 + it * 37.713 % 760, 20 + it * 91.317 % 560]
                velocity: vector(60, it * 137.5)
