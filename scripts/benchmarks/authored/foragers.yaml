format: 1
title: Benchmark, a crowd that seeks food and wanders
size: [800, 600]
vars: {count: 1000, meals: 0, strolls: 0}

sprites:
  blob: {file: art/blob.png, size: [12, 16]}
  orb: {file: art/ball.png, size: [8, 8]}

entities:
  food: {shape: {box: [8, 8]}, look: {sprite: orb}, edges: bounce}

  forager:
    look: {sprite: blob}
    states:
      seek:
        rules:
          - on: tick
            do:
              - let: {meal: nearest(food)}
              - set: {self.velocity: "vector(80, direction(self, meal))"}
              - if: distance(self, meal) < 10
                then: [{add: {game.meals: 1}}, {state: wander}]
                else: {if: chance(0.01), then: {state: wander}}
      wander:
        rules:
          - on: enter
            do:
              - set: {self.velocity: "vector(60, random(0, 360))"}
              - add: {game.strolls: 1}
              - wait: random(0.5, 1.5)
              - state: seek

levels:
  meadow:
    rules:
      - on: start
        do:
          - each: range(40)
            do:
              - spawn:
                  type: food
                  at: [20 + it * 37.713 % 760, 20 + it * 91.317 % 560]
                  velocity: vector(20, it * 137.5)
          - each: range(game.count)
            do:
              - spawn: {type: forager, at: [20 + it * 53.171 % 760, 20 + it * 29.933 % 560]}
