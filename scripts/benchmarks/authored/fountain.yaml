format: 1
title: Benchmark, a fountain of fading sparks
size: [800, 600]
vars: {count: 20, deaths: 0}   # count a tick

sprites:
  orb: {file: art/ball.png, size: [8, 8]}

entities:
  spark:
    vars: {fade: 0.01}
    look: {sprite: orb}
    gravity: 300
    rules:
      - on: tick
        do:
          - set: {self.look.alpha: "max(0, self.look.alpha - self.fade)"}
          - if: self.look.alpha <= 0
            then: [{add: {game.deaths: 1}}, {destroy: self}]

levels:
  square:
    rules:
      - on: tick
        do:
          - each: range(game.count)
            do:
              - spawn:
                  type: spark
                  at: [400, 550]
                  velocity: vector(random(250, 450), random(-115, -65))
                  vars: {fade: "random(0.008, 0.014)"}
