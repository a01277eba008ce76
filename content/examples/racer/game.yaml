format: 1
title: Racer
description: Three laps on a split screen, against a friend or the computer.
size: [960, 540]
vars: {players: 1, laps: 3, winner: 0}
seats: game.players
controls: {up: Accelerate, down: Brake and reverse, left: Steer left, right: Steer right}

functions:
  around(items, n): items[n % len(items)]
  rounded(path): >-                     # cuts each corner in two
    [path[n] * share + around(path, n + 1) * (1 - share)
     for n in range(len(path)) for share in [0.75, 0.25]]
  along(n): around(level.path, n + 1) - around(level.path, n)
  bearing(n): direction(around(level.path, n - 1), around(level.path, n + 1))
  across(n): vector(1, bearing(n) + 90)

entities:
  car:
    vars: {passed: 0, laps: 0, lap_began: 0, last: 0, best: 0, dashboard_at: [12, 12]}
    shape: {polygon: [[20, 0], [8, 9], [-18, 9], [-18, -9], [8, -9]]}   # a nose that glances off
    look: {sprite: red_car, color: red, layer: 3}
    trail: {type: dust, offset: [-16, 0], active: false}
    seat: 1
    body: {elasticity: 0.6, friction: 0, turns: false}
    steering: {}
    edges: bounce
    functions:
      goal(): around(all(checkpoint), self.passed)
      off_course(): (direction(self, goal()) - self.rotation + 540) % 360 - 180
      clear_ahead(): abs(off_course()) < 25 or self.speed < 120
      lap_time(): time() - self.lap_began if self.passed else 0
    actions:
      drive(pedal, wheel):
        - let:
            on_road: distance(self, nearest(road)) < level.width / 2 + 12
            ground: level.tarmac if on_road else level.grass
            ahead: vector(1, self.rotation)
            pace: self.vx * ahead.x + self.vy * ahead.y
            skid: self.velocity - ahead * pace
        - add: {self.velocity: skid * -ground.grip}
        - set:
            self.rotation: (self.rotation + wheel * clamp(pace / 40, -3, 3)) % 360
            self.steering.thrust: pedal * (420 if pedal * pace < 0 or pedal > 0 else 150)
            self.steering.drag: ground.drag
            self.trail.active: not on_road and self.speed > 30
      finish_lap():
        - add: {self.laps: 1}
        - set: {self.last: lap_time(), self.best: "min(self.best or self.last, self.last)"}
        - sound: pickup
        - if: self.laps == game.laps and not game.winner
          then:
            - set: {game.winner: self.seat}
            - end: won if self.seat <= game.players else lost
    rules:
      - on: tick
        if: level.racing and self.seat <= game.players
        do: {drive: {pedal: held(up) - held(down), wheel: held(right) - held(left)}}
      - on: tick                        # the computer drives a car that no one else does
        if: level.racing and self.seat > game.players
        do: {drive: {pedal: 0.93 if clear_ahead() else 0, wheel: "clamp(off_course() / 10, -1, 1)"}}
      - on: touching checkpoint         # only the next one counts, so no short cut does
        if: other == goal()
        do:
          - if: other == first(checkpoint)
            then:
              - {if: self.passed, then: {finish_lap: {}}}
              - set: {self.lap_began: time()}
          - add: {self.passed: 1}
      - {on: touch car, do: [{sound: bump}, {particles: sparks}]}
      - on: spawn
        do: [{spawn: arrow}, {spawn: blip}, {spawn: {type: dashboard, at: self.dashboard_at}}]
  arrow:                                # shows the way back to a checkpoint that was missed
    shape: {polygon: [[54, 0], [38, 9], [38, -9]]}
    look: {color: yellow, outline: black, blink: 0.4, layer: 6}
    attach: {}
    rules:
      - on: tick
        do:
          - set: {self.rotation: "direction(self, self.owner.goal())"}
          - set: {self.look.visible: abs(self.owner.off_course()) > 100}
  dashboard:
    extends: hud_label
    look:
      outline: black
      align: left
      valign: top
      text: |-
        LAP  {min(self.owner.laps + 1, game.laps)}/{game.laps}
        TIME {self.owner.lap_time():.2}
        LAST {self.owner.last:.2}
        BEST {self.owner.best:.2}
  blip:                                 # lies under the grass, so only the map shows it
    shape: {circle: 70}
    look: {color: self.owner.look.color, layer: -9}
    attach: {}
  strip:                                # from one point of the path to the next, with an overlap
    vars: {n: 0, half: level.width / 2, span: along(self.n) * 1.1}
    shape:
      polygon:
        - across(self.n) * self.half
        - across(self.n + 1) * self.half + self.span
        - across(self.n + 1) * -self.half + self.span
        - across(self.n) * -self.half
  road: {extends: strip, look: {color: "#484c58", layer: -3}}
  kerb:
    extends: strip
    vars: {half: level.width / 2 + 8}
    look: {color: crimson if self.n % 2 else white, layer: -4}
  dash: {extends: strip, vars: {half: 2, span: along(self.n) / 2}, look: {color: silver, layer: -2}}
  map_line: {extends: strip, look: {color: silver, layer: -10}}
  checkpoint:
    vars: {n: 0}
    shape: {box: [level.width + 90, 12]}
    look: {sprite: cones, fit: stretch}
    rotation: bearing(self.n) + 90
  tree: {shape: {circle: 20}, look: {sprite: tree, layer: 5}, solid: true}
  scenery: {look: {layer: -1}}
  countdown: {extends: banner, vars: {seconds: 0.9}, look: {size: 64, color: gold, outline: black}}

rules:
  - on: start
    do:
      - each: range(len(level.path))
        as: n
        do:
          - each: [road, kerb, dash, map_line]
            do: {spawn: {type: it, at: "level.path[n]", vars: {n: n}}}
          - if: n % 6 == 0
            then: {spawn: {type: checkpoint, at: "level.path[n]", vars: {n: n}}}
      - each: [3, 2, 1]
        do:
          - spawn: {type: countdown, at: [480, 180], vars: {text: text(it)}}
          - sound: beep
          - wait: 1
      - spawn: {type: countdown, at: [480, 180], vars: {text: "'GO!'"}}
      - sound: {name: beep, pitch: 2}
      - set: {level.racing: true}

bot:
  self: car
  hold: {up: self.clear_ahead(), left: self.off_course() < -4, right: self.off_course() > 4}
