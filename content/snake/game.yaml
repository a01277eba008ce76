format: 1
title: Snake
order: 3
description: Eat, grow, and keep clear of your own tail.
size: [1024, 576]
seats: 1

controls: {left: Turn left, right: Turn right, up: Turn up, down: Turn down}
mouse_steers: {kind: head, by: turning}

vars:
  score: 0
  score2: 0
  length: 3          # segments at the start
  longest: 0
  columns: 60        # of the classic board
  rows: 30
  lives: 3           # in the mazes
  round: 1           # of a duel
  wins: [0, 0]
  computer: false    # it steers the second snake
  from_menu: false
  high_score: 0
  mode: classic      # names the score table

names: [mazes]
scores:
  table: "{game.mode}"
  detail: "LENGTH {game.longest}"
  ranked:
    - {levels: [classic], vars: {from_menu: [true, false]}}
    - {levels: [rush], vars: {mode: [rush], from_menu: [true, false]}}
    - {levels: [duel], vars: {mode: [duel], computer: [true, false]}}
    - {levels: "['maze_' + text(n) for n in range(1, 11)]", vars: {mode: [mazes]}}
progress: {lives: lives}

functions:
  free_spot(): "free_cell(head, segment, wall, food)"

levels:
  garden:
    abstract: true
    background: meadow
    grid: {cell: 24, origin: [32, 48], size: [40, 20]}
    vars:
      cell: 24
      art: large
      pace: 0.12         # seconds for a step
      growth: 1          # segments for a fruit
      worth: 10
      eaten: 0
      ceremony: true     # a countdown first, and a moment to see the crash
    rules:
      - name: begin
        on: start
        do:
          - signal: hungry
          - if: level.ceremony
            then:
              - each: [3, 2, 1]
                do:
                  - spawn: {type: count_in, vars: {text: text(it)}}
                  - sound: pip
                  - wait: 0.5
              - spawn: {type: count_in, vars: {text: "'GO!'"}}
              - sound: go
              - signal: go
      - name: serve
        on: signal hungry
        do:
          - let: {spot: free_spot()}
          - if: spot
            then: {spawn: {type: food, at: spot}}
            else: {signal: full}
      - name: win
        on: signal full
        if: count(food) == 0
        do:
          - signal: halt
          - music: victory
          - if: level.ceremony
            then:
              - spawn: {type: headline, vars: {text: "'A FULL BOARD!'"}}
              - signal: cheer
              - wait: 2.5
          - end: won
      - name: lose
        on: signal crash
        do:
          - music: silence
          - if: level.ceremony
            then: {wait: 1.8}
          - end: lost
      - name: cheer
        on: signal cheer
        do:
          each: range(6)
          do:
            - particles: {type: confetti, at: "[192 + 128 * it, 330 - 60 * (it % 2)]"}
            - wait: 0.12

  classic:
    extends: garden
    background: fine_meadow
    music: stroll
    grid:
      cell: 16
      origin: [512 - 16 * (game.columns // 2), 288 - 16 * (game.rows // 2)]
      size: [game.columns, game.rows]
    vars: {cell: 16, art: small, pace: 0.1, ceremony: game.from_menu}
    place:
      - {type: head, at: [520, 296]}
      - {type: score_label, at: [48, 21]}
      - {type: best_label, at: [512, 21]}
      - {type: length_label, at: [976, 21]}
      - {type: hint, with: {look: {text: "EAT, GROW, AND KEEP OFF THE FENCE AND YOUR TAIL"}}, at: [512, 556]}
    rules:
      - on: start
        if: game.columns < 60 or game.rows < 30
        do: {spawn: {type: pen, at: [512 + 8 * (game.columns % 2), 288 + 8 * (game.rows % 2)]}}

  rush:
    extends: [garden, starry]
    background: dusk
    music: hurry
    vars: {pace: 0.14, gear: 1, ceremony: game.from_menu}
    place:
      - {type: head, at: [524, 300]}
      - {type: score_label, at: [48, 21]}
      - {type: heading_label, with: {look: {text: "SPEED {level.gear}"}}, at: [512, 21]}
      - {type: length_label, at: [976, 21]}
      - {type: hint, with: {look: {text: "EVERY BITE IS QUICKER. FRUIT IS WORTH {level.worth}"}}, at: [512, 556]}
    rules:
      - on: signal eaten
        do:
          - set: {level.pace: 0.04 + (level.pace - 0.04) * 0.965}
          - each: all(head)
            do: {set: {it.grid_mover.every: level.pace}}
          - if: level.eaten % 5 == 0
            then:
              - add: {level.gear: 1, level.worth: 10}
              - sound: faster
              - spawn: {type: notice, at: [512, 96], vars: {text: "'FASTER!'"}}

  # A star appears after every fourth fruit.
  starry:
    abstract: true
    rules:
      - on: signal eaten
        if: level.eaten % 4 == 0 and count(star) == 0
        do:
          - let: {spot: free_spot()}
          - if: spot
            then: {spawn: {type: star, at: spot}}

# It takes the shortest way to the food, unless that leads into a pocket too small for it.
bot:
  level: rush
  self: head
  let:
    is_due: self.grid_mover.next_step < 0.02
    direct: way_to(first(star) or nearest(food) or self) if is_due else self.heading
    ways: "[direct, self.heading, self.heading + 90, self.heading - 90]"
    best: "most(min(room(way), 3 * count(segment) + 9) if is_due else 0 for way in ways) % 360"
    turning: best != self.heading % 360 and not self.grid_mover.turns
  hold:
    right: turning and best == 0
    down: turning and best == 90
    left: turning and best == 180
    up: turning and best == 270
