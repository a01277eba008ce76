format: 1
title: Stackfall
description: Turn and drop the falling pieces to fill whole rows, before the well fills up.
size: [560, 528]
controls:
  left: {label: Move left, repeat: {after: 0.17, every: 0.05}}
  right: {label: Move right, repeat: {after: 0.17, every: 0.05}}
  up: Turn
  down: {label: Soft drop, repeat: 0.05}
  fire: Hard drop
saved: {best: 0}
scores: {free: [saved.best]}
vars:
  score: 0
  lines: 0
  pieces:  # each turns about [0, 0], and a fraction of a cell is rounded down
    - {tile: coral, shape: [[-1.5, -0.5], [-0.5, -0.5], [0.5, -0.5], [1.5, -0.5]]}
    - {tile: mint, shape: [[-0.5, -0.5], [0.5, -0.5], [-0.5, 0.5], [0.5, 0.5]]}
    - {tile: honey, shape: [[0, -1], [-1, 0], [0, 0], [1, 0]]}
    - {tile: lilac, shape: [[0, -1], [1, -1], [-1, 0], [0, 0]]}
    - {tile: sky, shape: [[-1, -1], [0, -1], [0, 0], [1, 0]]}
    - {tile: rose, shape: [[-1, -1], [-1, 0], [0, 0], [1, 0]]}
    - {tile: fern, shape: [[1, -1], [-1, 0], [0, 0], [1, 0]]}
  bag: shuffled(game.pieces)
  kicks: [[0, 0], [-1, 0], [1, 0], [0, 1], [0, -1], [-2, 0], [2, 0]]  # tried in this order
  row_points: [0, 100, 300, 500, 800]

functions:
  stage(): 1 + game.lines // 10
  placed(shape, at): "[at + part for part in shape]"
  fits(shape, at): all_true(well[cell] == empty for cell in placed(shape, at))
  turned(shape): "[[-part.y, part.x] for part in shape]"
  ground(x, start=0): first(y for y in range(start, 21) if well[[x, y]] != empty)
  depth(spots): min(ground(c.x, floor(c.y)) - 1 - floor(c.y) for c in spots)
  row(y): "[[x, y] for x in range(10)]"
  is_full(y): all_true(well[cell] != empty for cell in row(y))
  # For the bot: where a shape would land in a column, and how bad that place is.
  landing(shape, x, tops): min(tops[floor(x + p.x)] - 1 - floor(p.y) for p in shape)
  holes(spots): len([c for c in spots if well[c + [0, 1]] == empty and c + [0, 1] not in spots])
  cost(spots): 7 * holes(spots) - sum(floor(c.y) for c in spots)

actions:
  deal():
    - spawn: {type: piece, vars: {tile: "game.bag[0].tile", shape: "game.bag[0].shape"}}
    - remove_at: {game.bag: 0}
    - if: not game.bag
      then: {set: {game.bag: shuffled(game.pieces)}}
    - let: {coming: "game.bag[0]"}
    - paint: {board: preview, value: empty, cells: "cells(preview, [p.tile for p in game.pieces])"}
    - paint: {board: preview, value: coming.tile, cells: "placed(coming.shape, [2, 1])"}
  award(points):
    - add: {game.score: points}
    - set: {saved.best: "max(saved.best, game.score)"}
  clear(rows):
    - award: game.row_points[len(rows)] * stage()
    - add: {game.lines: len(rows)}
    - sound: {name: cleared, pitch: 1 + len(rows) / 8}
    - each: rows
      do:
        - paint: {board: well, value: lit, cells: row(it)}
        - particles: {type: sparks, at: "point_at(well, [5, it])"}
    - wait: 0.2
    - each: rows
      do: {remove_row: it}
  remove_row(last):
    - each: "[cell for y in range(last, 0, -1) for cell in row(y)]"
      do: {set: {"well[it]": "well[it - [0, 1]]"}}
    - paint: {board: well, value: empty, cells: row(0)}

entities:
  label: {extends: hud_label, look: {color: "#9d92cf"}}
  figure: {extends: hud_label}
  panel: {shape: {box: [8, 8]}, look: {sprite: frame, fit: stretch, layer: -1}}
  piece:
    vars: {tile: coral, shape: [], at: [5, 1], waited: 0, drawn: []}
    functions:
      body(): placed(self.shape, self.at)
    actions:
      draw():
        - paint: {board: air, value: empty, cells: self.drawn}
        - let: {shadow: "placed(body(), [0, depth(body())])"}
        - paint: {board: air, value: ghost, cells: shadow}
        - paint: {board: air, value: self.tile, cells: body()}
        - set: {self.drawn: "concat(body(), shadow)"}
      shift(by):
        - if: fits(self.shape, self.at + by)
          then: [{add: {self.at: by}}, {draw: {}}]
      descend(points):
        - set: {self.waited: 0}
        - if: fits(self.shape, self.at + [0, 1])
          then: [{shift: [0, 1]}, {award: points}]
          else: {lock: {}}
      lock():
        - paint: {board: air, value: empty, cells: self.drawn}
        - paint: {board: well, value: self.tile, cells: body()}
        - sound: bump
        - signal: settled
        - destroy: self
    rules:
      - on: spawn
        do:
          - if: fits(self.shape, self.at)
            then: {draw: {}}
            else: [{sound: lose}, {end: lost}]
      - {on: press left, do: {shift: [-1, 0]}}
      - {on: press right, do: {shift: [1, 0]}}
      - {on: press down, do: {descend: 1}}
      - on: press up
        do:
          - let: {shape: turned(self.shape)}
          - let: {kicks: "[kick for kick in game.kicks if fits(shape, self.at + kick)]"}
          - if: kicks
            then: [{set: {self.shape: shape}}, {shift: "kicks[0]"}, {sound: blip}]
      - on: press fire
        do:
          - let: {rows: depth(body())}
          - add: {self.at: [0, rows]}
          - award: 2 * rows
          - lock: {}
      - on: tick
        do:
          - add: {self.waited: 1}
          - if: self.waited >= 48 * pow(0.8, stage() - 1)
            then: {descend: 0}

rules:
  - {on: start, do: {deal: {}}}
  - on: signal settled
    do:
      - let: {rows: "[y for y in range(20) if is_full(y)]"}
      - {if: rows, then: {clear: rows}}
      - deal: {}

bot:
  self: piece
  let:
    tap: round(time() * 60) % 6 == 0
    tops: "[ground(x) for x in range(10) if tap]"
    once: turned(self.shape)
    best: >-
      least(cost(placed(shape, [x, landing(shape, x, tops)]))
      for shape in [self.shape, once, turned(once), turned(turned(once))] for x in range(11)
      if tap and all_true(0 <= x + part.x and x + part.x < 10 for part in shape))
  hold:
    up: tap and best[0] != self.shape
    left: tap and best[0] == self.shape and best[1] < self.at.x
    right: tap and best[0] == self.shape and best[1] > self.at.x
    fire: tap and best == [self.shape, self.at.x]
