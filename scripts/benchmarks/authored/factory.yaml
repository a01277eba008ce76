format: 1
title: Benchmark, ore that rides belts through machines
size: [800, 600]
grid: {cell: 20}
vars: {mined: 0, moves: 0, made: 0, sold: 0}

entities:
  belt:
    vars: {way: 0}
    shape: {box: [18, 18]}
    look: {color: dimgray, angle: self.way}

  item:
    abstract: true
    shape: {circle: 6}
    look: {layer: 1}
    grid_mover: {every: 0.1, blocked_by: [item, machine]}
    rules:
      - on: step
        do:
          - add: {game.moves: 1}
          - let: {under: "first(on_cell(self, belt))"}
          - {if: under, then: {turn: under.way}}
      - on: blocked machine
        if: other.stock < 4
        do: [{add: {other.stock: 1}}, {destroy: self}]
  ore: {extends: item, look: sienna}
  plate: {extends: item, look: silver}
  gear: {extends: item, look: gold}

  mine:
    shape: {box: [20, 20]}
    look: brown
    rules:
      - on: every 0.2
        if: not on_cell(self.position + [20, 0], item)
        do:
          - spawn: {type: ore, at: "self.position + [20, 0]"}
          - add: {game.mined: 1}

  machine:
    abstract: true
    vars: {stock: 0}
    shape: {box: [20, 20]}

  maker:
    abstract: true
    extends: machine
    vars: {needs: 1, takes: 0.25, makes: plate}
    states:
      idle:
        rules:
          - on: when self.stock >= self.needs
            do: [{add: {self.stock: -self.needs}}, {state: working}]
      working:
        look: {highlight: 0.5}
        rules:
          - {on: after self.takes, do: {state: done}}
      done:
        rules:
          - on: when not on_cell(self.position + [20, 0], item)
            do:
              - spawn: {type: self.makes, at: "self.position + [20, 0]"}
              - add: {game.made: 1}
              - state: idle
  furnace: {extends: maker, look: orangered}
  press: {extends: maker, vars: {needs: 2, takes: 0.4, makes: gear}, look: steelblue}

  shop:
    extends: machine
    look: lime
    rules:
      - on: every 0.5
        do: [{add: {game.sold: self.stock}}, {set: {self.stock: 0}}]

levels:
  works:
    map:
      cell: [20, 20]
      legend:
        ">": belt
        v: {type: belt, vars: {way: 90}}
        "^": {type: belt, vars: {way: -90}}
        M: mine
        F: furnace
        P: press
        S: shop
      rows: |
        M>>v.>>F>>v.>P>>v.>S M>v.>>F>>v.>P>>>>S
        ...>>^....>>^...>>^. ..>>^....>>^......
        .
        M>>v.>>F>>v.>P>>v.>S M>v.>>F>>v.>P>>>>S
        ...>>^....>>^...>>^. ..>>^....>>^......
        .
        M>>v.>>F>>v.>P>>v.>S M>v.>>F>>v.>P>>>>S
        ...>>^....>>^...>>^. ..>>^....>>^......
        .
        M>>v.>>F>>v.>P>>v.>S M>v.>>F>>v.>P>>>>S
        ...>>^....>>^...>>^. ..>>^....>>^......
        .
        M>>v.>>F>>v.>P>>v.>S M>v.>>F>>v.>P>>>>S
        ...>>^....>>^...>>^. ..>>^....>>^......
        .
        M>>v.>>F>>v.>P>>v.>S M>v.>>F>>v.>P>>>>S
        ...>>^....>>^...>>^. ..>>^....>>^......
        .
        M>>v.>>F>>v.>P>>v.>S M>v.>>F>>v.>P>>>>S
        ...>>^....>>^...>>^. ..>>^....>>^......
        .
        M>>v.>>F>>v.>P>>v.>S M>v.>>F>>v.>P>>>>S
        ...>>^....>>^...>>^. ..>>^....>>^......
        .
        M>>v.>>F>>v.>P>>v.>S M>v.>>F>>v.>P>>>>S
        ...>>^....>>^...>>^. ..>>^....>>^......
        .
        M>>v.>>F>>v.>P>>v.>S M>v.>>F>>v.>P>>>>S
        ...>>^....>>^...>>^. ..>>^....>>^......
        .
