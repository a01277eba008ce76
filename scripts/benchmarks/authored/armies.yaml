format: 1
title: Benchmark, two armies in which each picks a foe
size: [800, 600]
vars: {count: 400, falls: 0}   # on each side

sprites:
  blob: {file: art/blob.png, size: [12, 16]}

entities:
  soldier:
    abstract: true
    vars: {hp: 5, foe: none, rest: 0}
    look: {sprite: blob}
    functions:
      enemy(): nearest(soldier)
    rules:
      - on: tick
        do:
          - {if: not self.foe, then: {set: {self.foe: enemy()}}}
          - add: {self.rest: -1}
          - if: distance(self, self.foe) > 15
            then: {set: {self.velocity: "vector(50, direction(self, self.foe))"}}
            else:
              - set: {self.velocity: [0, 0]}
              - if: self.rest <= 0
                then: [{set: {self.rest: 30}}, {add: {self.foe.hp: -1}}]
      - on: when self.hp <= 0
        do:
          - add: {game.falls: 1}
          - spawn: {type: self.type, at: [20 + self.id * 37.713 % 760, 20 + self.id * 91.317 % 560]}
          - destroy: self

  redcoat: {extends: soldier, functions: {enemy(): nearest(bluecoat)}}
  bluecoat: {extends: soldier, look: {frame: 1}, functions: {enemy(): nearest(redcoat)}}

levels:
  field:
    rules:
      - on: start
        do:
          - each: range(game.count)
            do: {spawn: {type: redcoat, at: [20 + it * 53.171 % 760, 20 + it * 29.933 % 560]}}
          - each: range(game.count)
            do: {spawn: {type: bluecoat, at: [20 + it * 71.371 % 760, 20 + it * 129.933 % 560]}}
