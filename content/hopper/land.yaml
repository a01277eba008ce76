# Courses that are files of characters. Their ground is read into a board, and built from it in large pieces.
level_files:
  extends: course
  map:
    board: land
    legend:
      "#": earth
      "%": ice
      "=": planks
      "~": pond
      "^": spikes
      "v": hanging_spikes
      ":": rising_air
      "!": gusting_air
      ">": racing_air
      "-": rail
      "|": upright_rail
      "'": flight
      "@": [frog, haven]
      F: [flagpole, haven]
      H: cottage
      o: spinning_coin
      "*": [rising_air, spinning_coin]
      ")": [racing_air, spinning_coin]
      s: snail
      h: hedgehog
      w: [flight, patrolling_wasp]
      b: [flight, bat]
      M: toadstool
      m: [rail, drifting_toadstool]
      R: [rail, ferry]
      U: [upright_rail, ferry]
      x: loose_stone
      V: icicle
      f: firefly
      "+": moonstone
      K: key
      D: gate
      L: lever
      T: shutter
      W: floodwater
      B: heron

boards:
  land:
    size: [320, 128]
    cell: 32
    layer: 1
    values:
      air: {}
      earth: {}
      left_face: {look: {sprite: marks, frame: 0}}
      right_face: {look: {sprite: marks, frame: 1}}
      both_faces: {look: {sprite: marks, frame: 2}}
      rail: {look: {sprite: marks, frame: 3}}
      upright_rail: {look: {sprite: marks, frame: 4}}
      hanging_spikes: {look: {sprite: hanging_thorns}}
      spikes: {look: {sprite: tiles, frame: 11}}
      planks: {look: {sprite: tiles, frame: 10}}
      flight: {}
      ice: {}
      pond: {}
      rising_air: {}
      gusting_air: {}
      racing_air: {}

functions:
  scenery_frame(name): index([hills, wood, lake, canyon, glacier, ridge, cave, ruins, well, marsh], name)
  # How many cells of a value go down from this one, or 0 unless it is the top one.
  depth(cell, value): >-
    0 if land[cell] != value or land[cell - [0, 1]] == value
    else index([land[cell + [0, n]] == value for n in range(level.rows + 1)], false)
  # Too tall to jump over, except in a tall course, where it would reach other floors.
  finish_line(): "[16, 960] if level.rows <= 15 else [128, 96]"
  is_bare(cell): land[cell] != earth and land[cell] != none

actions:
  # One entity for each stretch of columns that have the same top and depth.
  build(value, piece):
    each: cells(land, value)
    do:
      - let: {down: "depth(it, value)", across: 1}
      - if: down > 0 and depth(it - [1, 0], value) != down
        then:
          - while: depth(it + [across, 0], value) == down
            do: {add: {across: 1}}
          - spawn: {type: piece, at: "it * 32 + [across, down] * 16", vars: {size: "[across, down] * 32"}}
  build_land():
    - build: {value: earth, piece: bank}
    - build: {value: ice, piece: ice_sheet}
    - build: {value: planks, piece: boardwalk}
    - build: {value: pond, piece: pool}
    - build: {value: spikes, piece: thorn_bed}
    - build: {value: hanging_spikes, piece: thorn_roof}
    - build: {value: rising_air, piece: updraft}
    - build: {value: gusting_air, piece: gust}
    - build: {value: racing_air, piece: tailwind}
    - let:
        lefts: "[cell for cell in cells(land, earth) if is_bare(cell - [1, 0])]"
        rights: "[cell for cell in cells(land, earth) if is_bare(cell + [1, 0])]"
    - paint: {board: land, value: left_face, cells: lefts}
    - each: rights
      do: {set: {"land[it]": "both_faces if land[it] == left_face else right_face"}}

entities:
  shunned:
    abstract: true
    rules:
      - on: touching crawler
        do: {set: {other.walker.direction: "1 if other.x > self.x else -1"}}
  haven: {extends: shunned, shape: {box: [128, 32]}}      # so that a frog starts again in safety

  piece:
    abstract: true
    vars: {size: [32, 32]}
    shape: {box: self.size}
  bank:
    extends: [ground, piece]
    look: {sprite: soil, frame: scenery_frame(level.scenery), fit: tile}
    rules:
      - on: spawn
        do:
          - let: {top: self.y - self.height / 2}
          - cases:
              - if: top == 0                              # a roof, so its turf goes out of sight
                then: {set: {self.y: self.y - 16, self.shape.box: "self.size + [0, 32]"}}
              - if: land[cell_at(land, [self.x, top - 16])] not in [pond, ice, spikes]
                then: {spawn: {type: verge, at: [self.x, top - 16], vars: {size: [self.width, 32]}}}
  verge:
    extends: piece
    look: {sprite: plants, frame: scenery_frame(level.scenery), fit: tile_x, layer: -1, flip_x: self.id % 4 < 2}
  ice_sheet:
    extends: [ground, piece]
    surface: {grip: 0.16}
    look: {sprite: ice, fit: tile}
  boardwalk:
    extends: [plank, piece]
    shape: {box: [self.size.x, 12]}
    rules: [{on: spawn, do: {add: {self.y: -10}}}]
  pool:
    extends: [water, piece]
    look: {sprite: waves, fit: tile, layer: 6, alpha: 0.9}
  thorn_bed:
    extends: [thorns, piece, shunned]
    shape: {box: [self.size.x - 10, 12]}
    rules: [{on: spawn, do: {add: {self.y: 10}}}]
  thorn_roof:
    extends: thorn_bed
    rules: [{on: spawn, do: {add: {self.y: -20}}}]

  # What a Tiled map puts on the ground, a file of characters puts in the middle of a cell.
  planted:
    abstract: true
    rules: [{on: spawn, do: {add: {self.y: 16}}}]
  flagpole:
    extends: [checkpoint, planted]
    shape: {box: finish_line()}
    look: {layer: 41}
  cottage:
    extends: [goal, planted]
    shape: {box: finish_line()}
  spinning_coin:
    extends: coin
    look: {sprite: tiles, animation: coin, layer: 41}
