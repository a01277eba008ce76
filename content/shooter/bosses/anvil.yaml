# The second boss: two turrets that can be shot off, crossing curves, then walls with one gate.
sprites:
  anvil: {file: art/anvil.png, size: [220, 160], fps: 16}
  turret: art/turret.png
entities:
  anvil:
    extends: boss
    vars: {title: "'ANVIL'", max_health: 2300, points: 40000, sway: 60, station: 145, gate: 200}
    shape: {box: [130, 100]}
    look: {sprite: anvil}
    rules:
      - on: spawn
        do: {wave: {type: turret, at: [self.x - 85, self.y + 6], mirror: true}}
    states:
      arriving:
        rules:
          - {on: after 2.5, do: {state: siege}}
      siege:
        spawner: {type: orb, every: 1.4 / level.heat, count: 18, spread: 360, spin: 10, speed: 250}
        rules:
          - on: every 3 / level.heat
            do:
              - volley: {type: missile, count: 4, angle: 90, spread: 240, radius: 50, speed: 80}
              - sound: launch
          - {on: when self.health < self.max_health * 0.7, do: [{signal: next_phase}, {state: lattice}]}
      lattice:
        rules:
          - on: every 0.7 / level.heat
            do:
              - each: [curl, counter_curl]
                do: {volley: {type: it, count: 20, spread: 360, angle: time() * 9, speed: 115, radius: 16}}
          - {on: when self.health < self.max_health * 0.36, do: [{signal: next_phase}, {state: hammer}]}
      hammer:
        trail: {type: flames, area: [170, 80]}
        rules:
          - on: every 1.5 / level.heat
            do:
              - set: {self.gate: "clamp(self.gate + choice([-90, -60, 60, 90]), 70, 330)"}
              - each: "[x for x in range(5, 400, 10) if abs(x - self.gate) > 38]"
                do: {spawn: {type: pellet, at: [it, self.y + 60], velocity: [0, 115]}}
              - sound: slam
              - shake: 3
          - on: every 2.3 / level.heat
            do: {volley: {type: needle, aim: player, count: 3, spread: 60, speed: 170, offset: [0, 66]}}

  turret:
    extends: foe
    vars: {max_health: 170, points: 5000, medals: 4, flinch: 0.3}
    shape: {circle: 20}
    look: {sprite: turret, angle: -90}
    velocity: [0, 0]
    edges: ignore
    attach: {}
    rules:
      - on: every 0.05
        if: first(player)
        do: {set: {self.rotation: "direction(self, nearest(player))"}}
      - on: every 2 / level.heat
        if: self.owner.state != arriving
        do:
          - sound: zap
          - each: range(3)
            do: [{volley: {type: needle, angle: self.rotation, speed: 210, radius: 20}}, {wait: 0.1}]
