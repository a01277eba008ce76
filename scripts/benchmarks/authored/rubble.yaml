format: 1
title: Benchmark, rocks of every size that heat up and cool down
size: [800, 600]
vars: {count: 1000, flares: 0}

entities:
  rock:
    vars: {size: 4, rest: 1}
    shape: {circle: self.size}
    look: gray
    edges: bounce
    states:
      cold:
        rules: [{on: after self.rest, do: {state: hot}}]
      hot:
        look: {color: orange}
        rules:
          - {on: enter, do: {add: {game.flares: 1}}}
          - {on: after 0.3, do: {state: cold}}

levels:
  belt:
    rules:
      - on: start
        do:
          - each: range(game.count)
            do:
              - spawn:
                  type: rock
                  at: [20 + it * 37.713 % 760, 20 + it * 91.317 % 560]
                  velocity: vector(40, it * 137.5)
                  vars: {size: 3 + it * 0.618034 % 4, rest: 1 + it % 60 / 60}
