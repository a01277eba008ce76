# A round is cleared when no `block` is left. Steel is no block.
entities:
  brick:
    extends: [block, living]
    tags: [breakable]
    vars: {paint: white, points: 50, luck: level.luck}
    shape: {box: [50, 22]}
    look: {sprite: brick_face, tint: self.paint}
    rules:
      - name: struck
        on: signal shatter
        do: [{wait: "random(0.1, 0.9)"}, {destroy: self}]
      # Whatever takes its last health destroys it, so it need not watch its health each tick.
      - name: die
        on: destroy
        do:
          - let: {worth: self.points * level.multiplier}
          - add: {game.score: worth, level.combo: 1}
          - set: {level.broke_at: time()}
          - particles: {type: shards, color: self.paint}
          - sound: {name: block, pitch: "[1, 1.12, 1.26, 1.5, 1.68, 2, 2.24, 2.52][min(level.combo - 1, 7)]"}
          - if: level.multiplier > 1
            then: {spawn: {type: floating_score, vars: {points: worth}}}
          - if: count(capsule) < 3 and count(block) > 0 and chance(self.luck)
            then: {spawn: {type: choice(level.prizes)}}

  gift_brick:
    extends: brick
    vars: {paint: turquoise, points: 100, luck: 1}
    look: {sprite: gift_face, tint: white}

  tough_brick:
    extends: brick
    vars: {max_health: 2, paint: "#d0d8e8", points: 50 * self.max_health}
    look: {sprite: armour_face}
    rules:
      - on: touch harmful
        do:
          - set: {self.look.highlight: 0.9}
          - wait: 0.02
          - set: {self.look.frame: 2 if self.health == 1 else 1}
          - tween: {self.look.highlight: 0, time: 0.15}
          - particles: sparks
          - sound: dent

  gold_brick:
    extends: tough_brick
    vars: {max_health: 3, paint: "#ffc838"}

  bomb_brick:
    extends: brick
    vars: {paint: orangered, points: 100, luck: 0}
    look: {sprite: bomb_face, tint: white}
    rules:
      - {on: destroy, do: {spawn: blast}}

  # It swells a moment late, so that a row of bombs burns like a fuse.
  blast:
    extends: harmful
    vars: {damage: 3, pierces: true}
    shape: {circle: 1}
    lifetime: 0.13
    rules:
      - on: after 0.08
        do:
          - set: {self.shape.circle: 32}
          - particles: blaze
          - particles: {type: ripple, color: orange}
          - shake: 5
          - sound: explosion

  steel:
    shape: {box: [50, 22]}
    look: {sprite: steel_face}
    solid: true
    rules:
      - name: ring
        on: touch ball
        do:
          - set: {self.look.highlight: 0.7}
          - tween: {self.look.highlight: 0, time: 0.25}
          - sound: clang

  gate:
    extends: steel
    shape: {box: [100, 14]}
    look: {sprite: gate_face, fit: stretch}
    edges: bounce

  bumper:
    extends: steel
    shape: {circle: 19}
    look: {sprite: null, color: "#ff4fa8", shaded: true, outline: white, outline_width: 3, glow: 8}
    rules:
      - name: ring
        on: touch ball
        do:
          - add: {game.score: 20}
          - set: {self.look.scale: 1.3, other.speed: "min(other.speed + 12, level.top_speed)"}
          - tween: {self.look.scale: 1, time: 0.2, ease: out}
          - particles: {type: ripple, color: hotpink, end_size: 90}
          - sound: bumper

  overseer:
    extends: [block, flinching]
    vars: {max_health: 24, grace: 0.5}
    shape: {circle: 46}
    look: {sprite: eye, animation: watch, glow: 14}
    velocity: [90, 0]
    edges: bounce
    rules:
      - name: struck
        on: when time() - self.hurt_at < 0.01
        do:
          - add: {game.score: 200}
          - set: {self.speed: 90 + 110 * (1 - self.health / self.max_health), level.broke_at: time()}
          - particles: {type: blaze, count: 10}
          - shake: 4
          - sound: hit
          - if: chance(0.3)
            then: {spawn: {type: choice(level.prizes)}}
      - on: every 3.5
        if: count(paddle) > 0
        do:
          - volley:
              type: hex
              aim: paddle
              speed: 210
              radius: 40
              count: 1 if self.health > self.max_health / 2 else 3
              spread: 75
          - sound: spit
      - on: destroy
        do:
          - add: {game.score: 10000}
          - spawn: {type: floating_score, vars: {points: 10000}, with: {look: {size: 24}}}
          - particles: {type: blaze, count: 160, speed: 620, size: 44, life: 1.3}
          - particles: {type: ripple, end_size: 700, life: 0.7}
          - flash: white
          - shake: {strength: 14, time: 0.9}
          - sound: {name: explosion, pitch: 0.5}
          - destroy: all(hex)
          - if: count(overseer) == 0
            then: {signal: shatter}

  hex:
    shape: {circle: 8}
    look: {color: "#c060ff", shaded: true, glow: 10, layer: 6}
    trail: {type: wake, color: "#7020b0"}
    edges: destroy
    rules:
      - on: touch paddle
        do:
          - destroy: [self, all(shrink_timer)]
          - spawn: shrink_timer
          - shake: 6
          - sound: drain
