format: 1
title: Rock Drift
description: Turn, thrust and shoot your way through a belt of splitting rocks.
order: 6
size: [800, 600]
background: belt
soundtrack: adrift

controls:
  left: Turn left
  right: Turn right
  up: Thrust
  down: Warp
  fire: Shoot
mouse_steers: {kind: ship, by: aiming}

vars: {score: 0, high_score: 0, lives: 3, wave: 1, next_life: 10000}
scores: {detail: "WAVE {game.wave}"}
progress: {keep: wave}

entities:
  ship:
    extends: gun
    vars: {shot: bolt, cooldown: 0.24, shot_speed: 560, shot_sound: zap}
    shape: {polygon: [[16, 0], [-12, 12], [-12, -12]]}
    rotation: -90
    look: {sprite: ship, layer: 3}
    edges: wrap
    steering: {drag: 0.55, max_speed: 380}
    trail: {type: exhaust, offset: [-16, 0], every: 0.016, active: false}
    rules:
      - on: tick
        do:
          - set:
              self.steering.spin: (250 if held(right) else 0) - (250 if held(left) else 0)
              self.steering.thrust: 400 if held(up) else 0
              self.trail.active: held(up)
              self.shot_angle: self.rotation
              self.muzzle: vector(16, self.rotation)
      - on: every 0.12
        if: held(up)
        do: {sound: thrust}
      - on: press down
        do:
          - particles: warp
          - set:
              self.position: ["random(60, 740)", "random(60, 540)"]
              self.velocity: [0, 0]
          - particles: warp
          - sound: warp
      - on: destroy
        do:
          - particles: fireball
          - particles: shockwave
          - flash: orangered
          - shake: {strength: 12, time: 0.5}
          - sound: wreck
          - signal: wrecked
    states:
      shielded:
        rules:
          - {on: enter, do: {spawn: shield}}
          - {on: after 3, do: {state: exposed}}
      exposed:
        rules:
          - on: touching hazard
            do: {destroy: "[self] if is_a(other, unstoppable) else [self, other]"}

  shield:
    extends: expiring
    vars: {lasts: 3, warning: 1}
    shape: {circle: 27}
    look: {color: "#6ee7ff", hollow: true, outline_width: 2, glow: 6, layer: 3}
    attach: {offset: [0, 0]}

  bolt:
    extends: projectile
    vars: {team: pilot}
    shape: {circle: 3}
    look: {color: "#b8fbff", glow: 6}
    edges: wrap
    lifetime: 0.85

  rock:
    extends: living
    tags: [hazard]
    vars: {size: 3}
    shape: {circle: "[11, 22, 42][self.size - 1]"}
    look:
      sprite: "[small_rock, middle_rock, big_rock][self.size - 1]"
      frame: randint(0, 2)
    velocity: vector(random(30, 55) * (4 - self.size) + 4 * min(game.wave, 12), random(0, 360))
    steering: {spin: "random(-50, 50)"}
    edges: wrap
    rules:
      - on: destroy
        do:
          - add: {game.score: "[100, 50, 20][self.size - 1]"}
          - particles: {type: rubble, count: 10 * self.size, area: [self.width / 2, self.width / 2]}
          - particles: {type: shockwave, end_size: 50 * self.size}
          - shake: 1.5 * self.size
          - sound: {name: crack, pitch: 1.9 - 0.4 * self.size}
          - if: self.size > 1
            then:
              - wave: {type: rock, count: 2, vars: {size: self.size - 1}}

  saucer:
    extends: living
    tags: [hazard]
    vars: {points: 500}
    shape: {box: [44, 20]}
    look: {sprite: saucer, layer: 2}
    steering: {weave: 45, weave_period: 3}
    edges: {left: destroy, right: destroy, top: wrap, bottom: wrap}
    rules:
      - {on: every 0.4, do: {sound: warble}}
      - on: every 1.3
        if: first(ship)
        do:
          - let: {error: "max(5, 45 - 8 * game.wave)"}     # its aim sharpens with each wave
          - volley: {type: plasma, aim: ship, angle: "random(-error, error)", speed: 220}
          - sound: plasma
      - on: touch bolt
        do:
          - add: {game.score: self.points}
          - spawn: {type: floating_score, vars: {points: self.points}}
          - particles: fireball
          - shake: 6
          - sound: explosion

  plasma:
    tags: [hazard]
    shape: {circle: 4}
    look: {color: "#ff5ad0", glow: 8, pulse: 0.2, pulse_alpha: 0.3}
    edges: wrap
    lifetime: 2.2

  floating_score: {extends: floating_score, look: {size: 16}}
  score: {extends: hud_score}
  best:
    extends: hud_label
    look: {text: "BEST {max(game.high_score, game.score):06}", align: right, color: "#8fa3d9"}
  wave_number:
    extends: hud_label
    look: {text: "WAVE {game.wave}", align: center, color: "#6ee7ff"}
  lives:
    extends: hud_icons
    vars: {cell: [22, 20]}
    look: {sprite: life}
    rules:
      - {name: measure, on: tick, do: {set: {self.icons: game.lives}}}

rules:
  - on: signal wrecked
    do:
      - add: {game.lives: -1}
      - wait: 2
      - if: game.lives > 0
        then: {spawn: ship}
        else: {end: lost}
  - on: when game.score >= game.next_life
    do:
      - add: {game.lives: 1, game.next_life: 10000}
      - sound: extra_life

levels:
  belt:
    place:
      - {type: ship, at: [400, 300]}
      - {type: score, at: [16, 22]}
      - {type: wave_number, at: [400, 22]}
      - {type: best, at: [784, 22]}
      - {type: lives, at: [16, 50]}
    rules:
      - {on: start, do: {signal: next_wave}}
      - on: signal next_wave
        do:
          - if: game.wave % 5 == 0
            then:
              - spawn: {type: banner, at: [400, 420], vars: {text: "'THE GRINDER'"}, with: {look: tomato}}
              - spawn: {type: grinder, at: [200 if first(ship) and first(ship).x > 400 else 600, -90]}
              - music: grind
            else:
              - spawn: {type: banner, at: [400, 180], vars: {text: "'WAVE ' + text(game.wave)"}}
              - each: range(min(3 + game.wave, 10))
                do: {warp_in: rock}
              - each: range(min(game.wave // 4, 3))
                do: {warp_in: clam}
      - on: when count(rock) + count(clam) + count(grinder) == 0
        do:
          - sound: cleared
          - wait: 2
          - add: {game.wave: 1}
          - signal: next_wave
      - on: every 18
        if: count(rock) > 0
        do:
          - let: {way: "choice([-1, 1])"}
          - spawn:
              type: saucer
              at: [400 - 420 * way, "random(100, 500)"]
              velocity: [130 * way, 0]
