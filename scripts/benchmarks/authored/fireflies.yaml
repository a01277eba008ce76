format: 1
title: Benchmark, fireflies that charge up and flash
size: [800, 600]
vars: {count: 3000, flashes: 0, nudges: 0}

entities:
  queen:
    shape: {circle: 6}
    look: orange
    velocity: vector(70, random(0, 360))
    edges: bounce
    rules:
      - on: every random(0.6, 1)
        do: {signal: {name: pulse, value: 0.2}}

  firefly:
    vars: {charge: "random(0, 1)", rate: "random(0.3, 0.5)"}
    shape: {circle: 2}
    look: {color: olive}
    velocity: vector(25, random(0, 360))
    edges: wrap
    rules:
      - on: every random(0.5, 1.5)
        do: {add: {self.heading: "random(-60, 60)"}}
    states:
      dim:
        rules:
          - on: tick
            do:
              - add: {self.charge: self.rate / 60}
              - set: {self.look.alpha: 0.2 + 0.5 * self.charge}
          - {on: when self.charge >= 1, do: {state: lit}}
          - on: signal pulse
            if: distance(self, other) < 200
            do: {add: {self.charge: value, game.nudges: 1}}
      lit:
        look: {color: yellow, alpha: 1, scale: 2}
        rules:
          - on: enter
            do:
              - add: {game.flashes: 1}
              - set: {self.charge: 0}
              - wait: 0.4
              - state: dim

levels:
  marsh:
    rules:
      - on: start
        do:
          - wave: {type: queen, count: 4, at: ["random(50, 750)", "random(50, 550)"]}
          - wave: {type: firefly, count: game.count, at: ["random(0, 800)", "random(0, 600)"]}
