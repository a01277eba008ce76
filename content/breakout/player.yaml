# The paddle and the ball of the arcade rounds.
entities:
  arcade_paddle:
    extends: [paddle, gun, collector]
    vars: {shot: bolt, cooldown: 0.3}
    shape: {box: [96, 16]}
    look: {sprite: bat, fit: stretch, layer: 5}
    rules:
      - name: shoot
        on: hold fire
        if: count(laser_timer) > 0 and time() >= self.loaded_at
        do:
          - set: {self.loaded_at: time() + self.cooldown}
          - each: [-1, 1]
            do:
              spawn:
                type: self.shot
                at: [self.x + it * (self.shape.box.x / 2 - 8), self.y - 14]
          - sound: zap
      # A mouse must not lag behind the hand, and keys need a speed that can be aimed.
      - on: tick
        do:
          set: {self.move.speed: "2400 if pointer() and not (held(left) or held(right)) else 660"}
      # An edge stops only what moves, so a paddle that grows into a wall must step out itself.
      - on: tick
        if: abs(self.x - 400) + self.shape.box.x / 2 > level.half_width + 0.01
        do:
          set: {self.x: 400 + sign(self.x - 400) * (level.half_width - self.shape.box.x / 2)}
      - on: signal powers_changed
        do:
          - let: {width: 96 + 56 * count(wide_timer) - 32 * count(shrink_timer)}
          - tween: {self.shape.box: [width, 16], time: 0.25, ease: back}
          - set:
              self.look.sprite: >-
                laser_bat if count(laser_timer) else sticky_bat if count(catch_timer) else bat
      - on: touch ball
        if: other.state != riding
        do:
          - set: {self.look.offset: [0, 5]}
          - tween: {self.look.offset: [0, 0], time: 0.2, ease: out}
      - on: signal missed
        do:
          - particles: {type: blaze, area: self.shape.box, count: 50}
          - particles: {type: shards, color: silver, area: self.shape.box, count: 30}
          - destroy: self

  arcade_ball:
    extends: [ball, harmful]
    vars:
      pierces: true
      serve_speed: level.speed
      useful_at: time()   # when it last met the paddle or a block
      warped_at: -1
    shape: {circle: 7}
    look: {color: "#e8f4ff", shaded: true, glow: 5, layer: 8}
    velocity: [0, 0]
    bounce: {min_angle: 18}
    trail: {type: wake, every: 0.016}
    functions:
      # From -1 at the paddle's left end to 1 at its right.
      along(bat): "clamp((self.x - bat.x) / (bat.shape.box.x / 2), -1, 1)"
    rules:
      - name: aim
        on: touch paddle
        if: normal.y < 0 and self.state != riding
        do:
          - let: {off_centre: along(other)}
          - set:
              self.heading: -90 + 60 * off_centre
              self.speed: min(self.speed + 5, level.top_speed)
              self.useful_at: time()
              level.combo: 0
          - particles: {type: sparks, angle: -90, spread: 120}
          - if: count(catch_timer) > 0
            then:
              - set:
                  self.serve_speed: self.speed
                  self.position: [other.x + off_centre * (other.shape.box.x / 2 - 8), other.y - 16]
              - sound: stick
              - state: riding
      - on: touch block
        do:
          set: {self.speed: "min(self.speed + 2, level.top_speed)", self.useful_at: time()}
      # Between walls and steel a ball could repeat one path for ever, so an idle one is nudged.
      - name: nudge
        on: touch steel
        if: time() - self.useful_at > 3
        do:
          add: {self.heading: "random(-9, 9)"}
      - on: signal recall
        do:
          - particles: ripple
          - set: {self.serve_speed: self.speed, self.position: "first(paddle).position + [16, -16]"}
          - sound: stick
          - state: riding
      - name: miss
        on: destroy
        if: self.y > 600
        do:
          - particles: {type: sparks, at: [self.x, 600], angle: -90, spread: 70, speed: 320}
          - if: count(ball) == 0 and count(block) > 0
            then: {signal: missed}
            else: {sound: drain}
    states:
      flying:
        rules:
          - {on: when count(fire_timer) > 0, do: {state: burning}}
      burning:
        look: {color: "#ffb030", glow: 12}
        trail: {type: flame, count: 2, every: 0.016}
        bounce: {off: [paddle, steel, overseer, net]}
        rules:
          - {on: enter, do: {set: {self.damage: 3}}}
          - {on: exit, do: {set: {self.damage: 1}}}
          - {on: when count(fire_timer) == 0, do: {state: flying}}
      riding:
        attach: {to: first(paddle), dies: false}
        bounce: {off: [net]}
        trail: {active: false}
        rules:
          - {on: enter, do: {set: {self.velocity: [0, 0]}}}
          # It slides in as the paddle shrinks under it.
          - on: tick
            do:
              - let: {bat: first(paddle)}
              - let: {reach: bat.shape.box.x / 2 - 8}
              - set: {self.attach.offset: ["clamp(self.x - bat.x, -reach, reach)", -16]}
          - {on: press fire, do: {state: flying}}
          - {on: after 5, do: {state: flying}}
          - on: exit
            do:
              - set:
                  self.velocity: vector(self.serve_speed, -90 + 60 * along(first(paddle)))
                  self.useful_at: time()
              - sound: launch
              - signal: served

  served_ball:
    extends: arcade_ball
    rules:
      - {on: spawn, do: {state: riding}}

  bolt:
    extends: projectile
    shape: {box: [4, 16]}
    look: {color: white, gradient: "#ff50e0", glow: 6, turn: never}
    velocity: [0, -760]
    rules:
      - {on: touch steel, do: {destroy: self}}
      - {on: destroy, if: self.y > 64, do: {particles: {type: sparks, color: [white, "#ff50e0"]}}}

particles:
  wake: {shape: circle, color: "#3878b8", size: 11, end_size: 2, speed: 0, life: 0.22, vary: 0, additive: true}
  flame: {shape: circle, color: [yellow, orangered, darkred], size: 14, end_size: 3, speed: 45, life: 0.35, additive: true}
  sparks: {count: 7, color: [white, gold], size: 3, speed: 200, life: 0.3}
  shards: {count: 14, size: 7, end_size: 2, speed: 170, gravity: 700, life: 0.7, area: [44, 16]}
  blaze:
    count: 26
    shape: circle
    color: [white, yellow, orangered, "#501010"]
    size: 24
    end_size: 4
    speed: 260
    drag: 3
    additive: true
  ripple: {shape: ring, count: 1, speed: 0, size: 20, end_size: 130, vary: 0, life: 0.3}
  confetti:
    count: 140
    color: [tomato, gold, springgreen, deepskyblue, violet]
    mix: true
    size: 6
    speed: 460
    gravity: 320
    drag: 1
    life: 2.2
