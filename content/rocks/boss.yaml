# Every fifth wave. Each state after `arriving` is a phase.
entities:
  grinder:
    extends: raider
    tags: [unstoppable]
    vars: {max_health: 40 + 4 * game.wave, points: 1000 * game.wave, flinch: 0.5, hurt_at: time() + 2}
    shape: {circle: 46}
    look: {sprite: grinder}
    velocity: [0, 100]
    steering: {spin: 40}
    edges: bounce
    actions:
      crack(next):
        - destroy: all(plasma)
        - particles: {type: shockwave, end_size: 600}
        - shake: 10
        - sound: roar
        - state: next
    rules:
      - on: spawn
        do:
          - each: range(0, 360, 60)
            do: {spawn: {type: plate, at: "self.position + vector(76, it)", vars: {facing: it}}}
          - spawn: {type: boss_frame, at: [400, 52]}
          - spawn: {type: boss_bar, at: [400, 52]}
          - sound: roar
      - on: destroy
        do:
          - destroy: concat(all(plasma), all(leech), all(boss_frame), all(boss_bar))
          - particles: {type: fireball, count: 240, speed: 520, life: 1.6}
          - particles: {type: shockwave, end_size: 900, life: 0.8}
          - flash: white
          - shake: {strength: 16, time: 1}
          - sound: wreck
          - music: adrift
    states:
      arriving:
        rules:
          - {on: after 2, do: [{set: {self.velocity: [55, 14]}}, {state: armoured}]}
      armoured:
        spawner: {type: plasma, every: 1.7, aim: ship, count: 3, spread: 75, speed: 190, radius: 40}
        rules:
          - {on: every 1.7, do: {sound: plasma}}
          - {on: when self.health <= self.max_health * 2 / 3, do: {crack: brooding}}
      brooding:
        steering: {spin: -110}
        spawner: {type: plasma, every: 0.6, count: 3, spread: 360, spin: 23, speed: 150, radius: 40}
        rules:
          - {on: enter, do: {destroy: all(plate)}}
          - {on: every 3, if: count(leech) < 2, do: {spawn: leech}}
          - {on: when self.health <= self.max_health / 3, do: {crack: ramming}}
      # It stops and glows, then rushes at where the ship was.
      ramming:
        steering: {spin: 420, drag: 0.9}
        look: {tint: "#ffb0a0"}
        trail: {type: exhaust, spread: 360}
        rules:
          - on: every 3
            if: first(ship)
            do:
              - let: {way: "direction(self, first(ship))"}
              - set: {self.velocity: [0, 0], self.look.glow: 16}
              - sound: rev
              - wait: 1
              - set: {self.velocity: "vector(430, way)", self.look.glow: 0}

  plate:
    extends: raider
    vars: {max_health: 4, points: 100, facing: 0}
    rotation: self.facing
    shape: {box: [18, 42]}
    look: {sprite: plate}
    attach: {turn: true}
    edges: ignore

  boss_frame:
    shape: {box: [306, 14]}
    look: {color: "#20182c", outline: "#aab6d8", layer: 199, fixed: true}
  boss_bar:
    extends: hud_bar
    vars: {width: 300}
    look: {color: gold, gradient: orangered}
    rules:
      - {name: measure, on: tick, do: {set: {self.fill: self.owner.health / self.owner.max_health}}}
