format: 1
title: Glimmer Deep
description: Dig out enough gems to open the exit before the clock runs down. Mind the rocks.
size: [640, 480]
field: [0, 0, 1280, 704]
grid: {cell: 32}
cameras:
  - {follow: digger, view: [0, 32, 640, 448], dead_zone: [96, 64], lag: 0.15}
controls:
  left: Dig or push left
  right: Dig or push right
  up: Dig up
  down: Dig down
vars: {score: 0, lives: 3}

functions:
  is_round(cell): cave[cell] in [rock, gem, brick]
  can_roll(cell, side): cave[cell + [side, 0]] == empty and cave[cell + [side, 1]] == empty
  # For the bot: the gems in reach, nearest first, and whether a cell is under a falling thing.
  gems_from(cell): "[c for c in flood(cave, cell, [occupied, empty, dirt, gem]) if cave[c] == gem]"
  is_risky(cell): >-
    any(cave[cell - [0, n]] in [falling_rock, falling_gem] for n in [1, 2])
    or (cave[cell] == empty and cave[cell - [0, 1]] in [rock, gem])

actions:
  carry(value, start, goal):
    - set: {"cave[start]": empty, "cave[goal]": value}
  # One step of a rock or a gem, which is one value at rest and another as it falls.
  tumble(cell):
    - let:
        resting: rock if cave[cell] in [rock, falling_rock] else gem
        falling: falling_rock if resting == rock else falling_gem
        below: cell + [0, 1]
    - cases:
        - if: cave[below] == empty
          then: {carry: {value: falling, start: cell, goal: below}}
        - if: cave[below] == occupied and cave[cell] == falling
          then: {signal: killed}
        - if: is_round(below) and can_roll(cell, -1)
          then: {carry: {value: falling, start: cell, goal: "cell + [-1, 0]"}}
        - if: is_round(below) and can_roll(cell, 1)
          then: {carry: {value: falling, start: cell, goal: "cell + [1, 0]"}}
        - if: cave[cell] == falling
          then:
            - set: {"cave[cell]": resting}
            - sound: thud

entities:
  label: {extends: hud_label}
  digger:
    look: {sprite: digger, layer: 1, turn: never}
    grid_mover: {every: 0.13, controls: true, cruise: false, queue: 1}
    actions:
      collect():
        - add: {level.gems: 1, game.score: 10}
        - sound: pickup
        - particles: glitter
      leave():
        - add: {game.score: 5 * level.clock}
        - sound: win
        - level: next
    rules:
      - {on: spawn, do: {set: {"cave[cell_at(cave, self)]": occupied}}}
      - {on: press left, do: {set: {self.look.flip_x: true}}}
      - {on: press right, do: {set: {self.look.flip_x: false}}}
      - on: step
        do:
          - let: {here: "cell_at(cave, self)"}
          - cases:
              - {if: "cave[here] == dirt", then: [{sound: scrape}, {particles: crumbs}]}
              - {if: "cave[here] == gem", then: {collect: {}}}
              - {if: "cave[here] == open_exit", then: {leave: {}}}
          - carry: {value: occupied, start: "cell_at(cave, previous)", goal: here}
      - on: blocked
        do:
          - let:
              way: "[round(cos(self.heading)), 0]"
              ahead: cell_at(cave, self) + way
          - if: cave[ahead] == rock and cave[ahead + way] == empty
            then:
              - carry: {value: rock, start: ahead, goal: ahead + way}
              - sound: bump
      - on: signal killed
        do:
          - set: {"cave[cell_at(cave, self)]": empty}
          - particles: blast
          - sound: explosion
          - shake: 8
          - destroy: self

rules:
  - on: every 0.15
    do:
      # From the bottom up, so that a stack falls together.
      each: reversed(cells(cave, [rock, falling_rock, gem, falling_gem]))
      do: {tumble: it}
  - on: when level.gems >= level.quota
    do:
      - paint: {board: cave, value: open_exit, cells: "cells(cave, shut_exit)"}
      - flash: aquamarine
      - sound: power_up
  - on: every 1
    if: count(digger)
    do:
      - add: {level.clock: -1}
      - {if: level.clock <= 10, then: {sound: blip}}
      - {if: level.clock <= 0, then: {signal: killed}}
  - on: when not count(digger)
    do:
      - add: {game.lives: -1}
      - wait: 1.5
      - if: game.lives > 0
        then: {level: restart}
        else: {end: lost}

bot:
  self: digger
  let:
    here: cell_at(cave, self)
    goals: cells(cave, open_exit) or gems_from(here) or [here]
    wanted: way_to(point_at(cave, goals[0]))
    way: >-
      first(h for h in [wanted, 0, 180, -90, 90, wanted]
      if can_step(h) and not is_risky(here + [round(cos(h)), round(sin(h))]))
  hold: {right: way == 0, down: way == 90, left: way == 180, up: way == -90}
