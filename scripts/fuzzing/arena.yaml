# A little of everything. The fuzzer adds types that extend these, and levels that extend `arena`.
format: 1
size: [160, 120]
vars: {score: 0, n: 2, flag: true, word: red, xs: [1, 2, 3], bag: [], dead: none, nobody: none, pick: 0}
grid: {cell: 8}
boards:
  cave: {size: [40, 30], cell: 4, values: {air: {}, soil: {look: {sprite: tile}}, stone: {look: gray, solid: true}}}
palettes:
  inks: {"#": white, o: red}
sprites:
  tile:
    palette: inks
    rows: ["#o\no#", "o#\n#o"]
    animations: {walk: {frames: [0, 1], fps: 30}, idle: 0}
backgrounds:
  sky: [{gradient: [black, navy]}, {stars: 9}]
particles:
  sparks: {count: 3}
sounds:
  blip: {pitch: C5, length: 0.05}
music:
  tune: {voices: [{notes: C4 E4}]}
routes:
  swoop: [[10, 10], [80, 100], [150, 10]]
screens:
  about: {texts: [{text: HELLO, at: [80, 20]}]}
entities:
  thing:
    abstract: true
    vars: {n: 1, xs: [4, 5], pal: none}
    look: gold
  speck: {extends: thing}
  ball: {extends: thing, shape: {circle: 5}, velocity: [70, 90], bounce: {}, edges: bounce}
  wall: {extends: thing, shape: {box: [120, 10]}, solid: true}
  ramp: {extends: thing, shape: {polygon: [[0, 0], [30, -15], [30, 0]]}, solid: true}
  hills: {extends: thing, shape: {chain: "[[i * 12, i % 2 * self.n * 5] for i in range(6)]"}, solid: true}
  ladder: {extends: thing, shape: {box: [10, 60]}, surface: {climbable: true}}
  hero: {extends: thing, shape: {box: [8, 12]}, gravity: 900, walker: {jump: 20}, look: {sprite: tile}}
  crate: {extends: thing, shape: {box: [9, 9]}, body: {}, gravity: 400, edges: bounce}
  worm: {extends: thing, shape: {circle: 4}, grid_mover: {every: 0.05}, ribbon: orange}
  link: {extends: thing, grid_follower: {}}
  missile: {extends: thing, shape: {line: [[0, 0], [8, 0]]}, velocity: [40, 0], steering: {home: ball}, trail: sparks}
  diver: {extends: thing, shape: {circle: 3}, route: {along: swoop, speed: 900}}
  zombie: {extends: thing, steering: {separate: {from: thing, distance: 20}}}
  rider: {extends: thing, shape: {circle: 7}, attach: {}}
  rope: {extends: thing, shape: {box: [2, 4]}, grow: {toward: up, speed: 200}}
  gunner: {extends: thing, shape: {box: [6, 6]}, move: {speed: 90}, spawner: {type: spark, every: 0.1, speed: 80}}
  label: {extends: thing, look: {text: "N {game.n}"}}
  spark: {extends: thing, shape: {circle: 2}, lifetime: 0.1}
  launcher:
    extends: worm
    vars: {what: ball}
    rules: [{on: spawn, do: [{spawn: self.what}, {spawn: link}, {spawn: self.what}]}]
levels:
  arena:
    abstract: true
    vars: {n: 3}
    rules:
      - on: start
        do:
          - set: {game.dead: first(speck)}
          - destroy: game.dead
          - paint: {board: cave, value: stone, circle: 14, at: [130, 60]}
      - on: after 0.2
        do:
          - destroy: first(ball)
          - signal: ping
    map:
      cell: [20, 20]
      legend: {s: speck, b: ball, w: wall, r: ramp, l: ladder, h: hero, c: crate, m: worm}
      rows: |
        s.m
        ....b
        ..bc
        ...hl
        .....r
        ...w
