# The heavy ship in the middle of a stage.
sprites:
  cruiser: art/cruiser.png
entities:
  cruiser:
    extends: hoverer
    vars: {max_health: 190, points: 4000, medals: 7, stay: 11, flinch: 0.3, cargo: bomb_capsule}
    shape: {box: [80, 64]}
    look: {sprite: cruiser, layer: 9}
    velocity: [0, 300]
    rules:
      - on: destroy
        if: self.health <= 0
        do: [{drop: {capsule_type: self.cargo, spot: self.position}}, {signal: sweep}]
    states:
      attacking:
        spawner: {type: orb, every: 2 / level.heat, count: 12, spread: 360, spin: 15, speed: 220, offset: [0, 10]}
        rules:
          - on: every 1.3 / level.heat
            do:
              - sound: zap
              - each: [-33, 33]
                do: {volley: {type: needle, aim: player, count: 3, spread: 42, speed: 170, offset: [it, 30]}}
