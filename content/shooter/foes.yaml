# What the files in bullets/, enemies/ and bosses/ extend.
entities:
  # It has no variables and no rules, so that thousands cost little.
  foe_shot:
    abstract: true
    tags: [bullet, hazard]
    shape: {circle: 3}
    look: {layer: 40}
    edges: destroy

  # The difficulty sets the speed of these.
  paced_shot:
    abstract: true
    extends: foe_shot

  # Its points go to the seat that hit it last.
  quarry:
    abstract: true
    vars: {hit_by: 1}

  foe:
    abstract: true
    extends: [flinching, quarry]
    tags: [enemy, hazard]
    # It takes no damage before `hurt_at`, so that it is seen before it dies.
    vars: {points: 100, medals: 0, flinch: 0.6, hurt_at: time() + 0.5}
    shape: {circle: 13}
    look: {layer: 10}
    velocity: [0, 100]
    edges: destroy
    actions:
      pay(): {award: {pilot: self.hit_by, points: self.points}}
    rules:
      - name: reward
        on: destroy
        if: self.health <= 0
        do:
          - pay: {}
          - volley: {type: medal, count: self.medals, angle: -90, spread: 120, speed: 70}
      - name: explode
        on: destroy
        if: self.health <= 0
        do:
          - particles: debris
          - if: self.max_health < 25
            then: [{particles: fireball}, {sound: pop}]
            else: [{particles: big_fireball}, {particles: shockwave}, {sound: boom}, {shake: 4}]

  # It glides in, holds its place while it attacks, and leaves. Put its guns in `attacking`.
  hoverer:
    abstract: true
    extends: foe
    vars: {stay: 5}
    velocity: [0, 260]
    states:
      arriving:
        steering: {drag: 1.8}
        rules:
          - {on: after 0.6, do: {state: attacking}}
      attacking:
        steering: {drag: 1.8, min_speed: 6}
        rules:
          - {on: after self.stay, do: {state: retreating}}
      retreating:
        steering: {force: [0, -160]}

  # Each state after `arriving` is a phase. Entering one clears the sky.
  boss:
    abstract: true
    extends: foe
    vars: {title: "''", flinch: 0.12, hurt_at: time() + 2.5, medals: 12, sway: 70, station: 130}
    look: {layer: 8}
    velocity: [0, 0]
    edges: ignore
    actions:
      pay(): {each: survivors() if is_duo() else pilots(), do: {award: {pilot: it, points: self.points}}}
    rules:
      - name: brace
        on: spawn
        if: len(survivors()) > 1
        do: {set: {self.max_health: self.max_health * 1.5, self.health: self.max_health}}
      - name: arrive
        on: spawn
        do:
          - spawn: {type: boss_frame, at: [200, 46]}
          - spawn: {type: boss_bar, at: [200, 46]}
          - spawn: {type: boss_name, at: [20, 58]}
          - tween: {self.y: self.station, time: 2.5, ease: out}
          - wait: 2.5
          - tween: {self.x: 200 - self.sway, time: 2, ease: in_out}
          - wait: 2
          - tween: {self.x: 200 + self.sway, time: 4, ease: in_out, repeat: yoyo}
      - on: signal next_phase
        do:
          - signal: sweep
          - particles: {type: big_fireball, count: 3, area: [140, 60]}
          - particles: {type: shockwave, end_size: 420}
          - sound: boom
          - shake: 8
      - name: explode
        on: destroy
        do:
          - spawn: {type: wreck, vars: {picture: self.look.sprite}}
          - signal: boss_down

  wreck:
    vars: {picture: albatross}
    look: {sprite: self.picture, playing: false, layer: 8, highlight_color: orangered}
    velocity: [0, 22]
    lifetime: 2.5
    rules:
      - on: spawn
        do: {tween: {self.look.highlight: 0.7, self.look.angle: 9, time: 2.5}}
      - on: every 0.12
        do: [{particles: {type: fireball, count: 2, area: [180, 110]}}, {sound: pop}, {shake: 4}]
      - on: destroy
        do:
          - particles: {type: big_fireball, count: 9, area: [170, 100], speed: 60}
          - particles: {type: debris, count: 140, speed: 420, life: 1.6}
          - particles: {type: shockwave, end_size: 700, life: 0.8}
          - flash: {color: white, time: 0.7, alpha: 0.9}
          - shake: {strength: 14, time: 0.9}
          - sound: bomb
