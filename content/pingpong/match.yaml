# The match. Seat 1 plays on the left. `side` is the way that a paddle hits: 1 is to the right.
actions:
  swell(label):
    - set: {label.look.scale: 1.5}
    - tween: {label.look.scale: 1, time: 0.3, ease: out}

entities:
  paddle:
    shape: {box: [10, 52]}
    solid: true
    edges: stop

  match_paddle:
    abstract: true
    extends: paddle
    vars:
      side: sign(200 - self.x)
      paint: "'#ff5040' if self.side > 0 else '#ffd030'"
    look: {sprite: racket, tint: self.paint, flip_x: self.side < 0, layer: 5}
    rules:
      - on: touch ball
        do:
          - set: {self.look.offset: [-4 * self.side, 0], self.look.highlight: 0.8}
          - tween: {self.look.offset: [0, 0], self.look.highlight: 0, time: 0.2}

  player:
    extends: match_paddle
    move: {axis: y, speed: 360, pointer: self.side > 0}
    rules:
      # A mouse must not lag behind the hand, and keys need a speed that can be aimed.
      - on: tick
        if: self.move.pointer
        do:
          set: {self.move.speed: "1200 if pointer() and not (held(up) or held(down)) else 360"}
      - on: press fire
        if: level.server == self
        do: {signal: serve}
      - on: signal ready
        if: level.server == self
        do: {spawn: {type: serve_hint, at: [200 - 90 * self.side, 100]}}

  computer:
    extends: match_paddle
    vars:
      strength: "clamp(round(game.strength), 1, 3)"
      top_speed: "[140, 230, 350][self.strength - 1]"
      reaction: "[0.35, 0.24, 0.12][self.strength - 1]"   # seconds
      misjudge: "[78, 46, 22][self.strength - 1]"        # pixels at most, for a ball at 400 px/s
      cunning: "[0, 6, 13][self.strength - 1]"           # how far off its middle it tries to hit
      goal: 228
    velocity: [0, 0]
    rules:
      - on: tick
        do:
          set: {self.vy: "clamp((self.goal - self.y) * 12, -self.top_speed, self.top_speed)"}
      - on: signal struck
        do:
          - wait: self.reaction
          - let: {shot: first(match_ball)}
          - if: shot and shot.vx * self.side < 0
            then:
              - let:
                  ahead: shot.y + shot.vy * (self.x + 10 * self.side - shot.x) / shot.vx
                  rival: nearest(paddle)
              # The ball's centre turns at y = 73 and y = 383: fold its straight path between them.
              - let:
                  landing: 383 - abs((ahead - 73) % 620 - 310)
                  error: (random(-1, 1) + random(-1, 1)) / 2 * self.misjudge * shot.speed / 400
              - set:
                  self.goal: landing + error + self.cunning * (1 if rival and rival.y > 228 else -1)
            else:
              set: {self.goal: 228}
      - on: signal ready
        do:
          - set: {self.goal: "random(130, 326) if level.server == self else 228"}
          - wait: 1
          - if: level.server == self
            then: {signal: serve}

  match_ball:
    extends: ball
    shape: {circle: 5}
    look: {shaded: true, layer: 8}
    velocity: [0, 0]
    bounce: {keep_speed: true}
    edges: {left: destroy, right: destroy, top: bounce, bottom: bounce}
    states:
      waiting:
        attach: {to: level.server}
        rules:
          - {on: after 4, do: {signal: serve}}
          - {on: signal serve, do: {state: flying}}
      flying:
        trail: {type: streak, every: 0.016}
        rules:
          - on: enter
            do:
              # A moving paddle angles the serve its own way.
              - let: {tilt: "20 * sign(round(level.server.vy / 200)) + random(-12, 12)"}
              - set: {self.velocity: "vector(230, 90 - level.server.side * (90 - tilt))"}
              - set: {level.server: none}
              - sound: ping
              - signal: struck
          - name: return
            on: touch paddle
            if: normal.x * other.side > 0.1
            do:
              - let: {tilt: "55 * clamp((self.y - other.y) / 30, -1, 1)"}
              - set:
                  self.heading: 90 - other.side * (90 - tilt)
                  self.speed: min(self.speed + 22, 900)
                  self.look.color: "mix(white, orangered, clamp((self.speed - 350) / 400, 0, 1))"
              - add: {level.rally: 1}
              - particles: {type: sparks, angle: self.heading, color: [white, other.paint]}
              - sound: {name: ping if other.side > 0 else pong, pitch: 0.85 + self.speed / 1500}
              - if: self.speed > 500
                then: {shake: {strength: 2, time: 0.12}}
              - signal: struck
          - on: edge
            if: abs(self.x - 200) < 200
            do:
              - particles: {type: sparks, count: 4, speed: 70, spread: 360}
              - sound: rail
          - on: edge right
            do: [{add: {game.score: 1}}, {signal: point_left}]
          - on: edge left
            do: [{add: {game.score2: 1}}, {signal: point_right}]
          - on: destroy
            do:
              - particles: {type: sparks, count: 40, speed: 300, life: 0.6, angle: 180 * (self.x > 200)}
              - shake: 4

  serve_hint:
    extends: hud_label
    look: {text: YOUR SERVE, size: 8, pulse: 1}
    rules:
      - {on: signal struck, do: {destroy: self}}

  scoreboard:
    shape: {box: [400, 60]}
    look: {color: "#06080f", gradient: "#182038", layer: 190, fixed: true}
  left_score:
    extends: hud_label
    look: {text: "{game.score}", size: 32, color: "#ff6858"}
    rules:
      - {on: signal point_left, do: {swell: self}}
  right_score:
    extends: hud_label
    look: {text: "{game.score2}", size: 32, color: "#ffd030"}
    rules:
      - {on: signal point_right, do: {swell: self}}
  caption:
    extends: hud_label
    vars: {text: "''"}
    look: {text: "{self.text}", size: 8, color: "#b8c8e8"}
  rally_counter:
    extends: hud_label
    look: {text: "{level.rally}", color: white}

particles:
  streak: {shape: circle, color: "#4880b0", size: 9, end_size: 2, speed: 0, life: 0.18, vary: 0, additive: true}
  sparks: {count: 9, color: white, size: 2, speed: 170, spread: 130, life: 0.3}

levels:
  table:
    abstract: true
    field: [0, 68, 400, 320]
    background: table
    music: rally
    vars: {server: none, rally: 0, pairing: 0}
    rules:
      - on: start
        do:
          - spawn: {type: table_top, at: [200, 228]}
          - spawn: {type: centre_line, at: [200, 228]}
          - spawn: {type: net, at: [201.5, 228]}
          - spawn: {type: scoreboard, at: [200, 30]}
          - spawn: {type: caption, at: [80, 12], vars: {text: level.left_name}}
          - spawn: {type: left_score, at: [82, 39]}
          - spawn: {type: caption, at: [320, 12], vars: {text: level.right_name}}
          - spawn: {type: right_score, at: [322, 39]}
          - spawn: {type: caption, at: [200, 12], vars: {text: "'RALLY'"}}
          - spawn: {type: rally_counter, at: [200, 36]}
          - spawn: {type: banner, at: [200, 228], vars: {text: "'FIRST TO 11'", seconds: 1.4}, with: {look: {size: 24}}}
          - signal: next_point
      - on: signal next_point
        do:
          # The serve changes sides every two points.
          - let: {side: 1 if (game.score + game.score2) % 4 < 2 else -1}
          - set: {level.server: "nearest(paddle, [200 - 200 * side, 228])", level.rally: 0}
          - spawn: {type: match_ball, at: "level.server.position + [12 * side, 0]"}
          - signal: ready
      - on: signal point_left
        do: [{sound: point_won}, {signal: point}]
      - on: signal point_right
        do: [{sound: level.right_cheer}, {signal: point}]
      - on: signal point
        do:
          - let: {lead: "max(game.score, game.score2)"}
          - if: lead >= 11 and level.pairing
            then: {keep_result: level.pairing}
          - wait: 0.7
          - if: lead >= 11
            then:
              end: won if game.score >= 11 or count(computer) == 0 else lost
            else:
              - if: lead == 10
                then:
                  - spawn: {type: banner, at: [200, 228], vars: {text: "'MATCH POINT'", seconds: 1}, with: {look: {size: 24}}}
                  - sound: match_point
                  - music: brink
                  - wait: 0.9
              - signal: next_point

  match:
    extends: table
    vars:
      left_name: "'YOU'"
      pairing: clamp(round(game.strength), 1, 3)
      right_name: pairing_name(level.pairing)
      right_cheer: point_lost
    place:
      - {type: player, at: [24, 228]}
      - {type: computer, at: [376, 228]}

  versus:
    extends: table
    seats: 2
    vars: {pairing: 4, left_name: "'PLAYER 1'", right_name: "'PLAYER 2'", right_cheer: point_won}
    place:
      - {type: player, at: [24, 228]}
      - {type: player, at: [376, 228], with: {seat: 2}}
