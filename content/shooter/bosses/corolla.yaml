# The last boss: a whirl, a rain of rings, and then the bloom.
sprites:
  corolla: {file: art/corolla.png, size: [176, 176], fps: 14}
entities:
  corolla:
    extends: boss
    vars: {title: "'COROLLA'", max_health: 5200, points: 100000, sway: 40, station: 160, beat: 0}
    shape: {circle: 62}
    look: {sprite: corolla}
    states:
      arriving:
        rules:
          - {on: after 2.5, do: {state: whirl}}
      whirl:
        spawner: {type: curl, every: 0.2 / level.heat, count: 7, spread: 360, spin: 9, speed: 130, radius: 30}
        rules:
          - on: every 1.5 / level.heat
            do:
              - volley: {type: orb, count: 5, spread: 110, aim: player, speed: 280}
              - sound: zap
          - {on: when self.health < self.max_health * 0.76, do: [{signal: next_phase}, {state: rings}]}
      rings:
        rules:
          - on: every 1.25 / level.heat
            do:
              - add: {self.beat: 1}
              - sound: slam
              # Ten arcs, with a gap as wide as half an arc between each two.
              - each: range(10)
                do:
                  - volley:
                      type: blue_seed if self.beat % 2 else seed
                      count: 30
                      spread: 23
                      angle: it * 36 + self.beat * 13
                      speed: 95
                      radius: 30
          - on: every 2 / level.heat
            do: {volley: {type: needle, count: 3, spread: 50, aim: player, speed: 165, radius: 30}}
          - {on: when self.health < self.max_health * 0.5, do: [{signal: next_phase}, {state: opening}]}
      opening:
        rules:
          - on: enter
            do:
              - set: {self.beat: 0, self.hurt_at: time() + 6}
              - tween: {self.x: 200, time: 1.5, ease: in_out}
              - music: full_bloom
              - background: void
              - flash: {color: hotpink, time: 0.8}
              - sound: charge
              - wait: 1.6
              - state: blooming
      # Each row of fourteen petals takes 120 ticks. The next row grows in the lanes of the last.
      blooming:
        look: {layer: 36}
        rules:
          - on: tick
            do:
              - add: {self.beat: 1}
              - let:
                  row: self.beat // 120
                  age: self.beat % 120
                  vein: self.beat % 3
                  width: 6.4 * sin(age * 180 / 104) * [1, 0.64, 0.28][vein]
                  middle: 90 + row * 360 / 28 + 4 * sin(row * 70)
                  colour: "[blue_seed if row % 2 else seed, violet_seed, gold_seed][vein]"
              - if: age < 104
                then:
                  - each: [-width, width]
                    do: {volley: {type: colour, count: 14, spread: 360, angle: middle + it, speed: 59, radius: 30}}
          - on: every 4 / level.heat
            do: [{volley: {type: orb, aim: player, speed: 200}}, {sound: zap}]

  # For practice: it goes straight to its last phase.
  open_corolla:
    extends: corolla
    vars: {max_health: 3000, sway: 0}
    states:
      whirl:
        rules:
          - {on: enter, do: {state: opening}}
