# Launches homing missiles.
sprites:
  hornet: art/hornet.png
entities:
  hornet:
    extends: hoverer
    vars: {max_health: 30, points: 900, medals: 3}
    shape: {box: [46, 30]}
    look: {sprite: hornet}
    velocity: [0, 210]
    states:
      attacking:
        rules:
          - on: every 1.6 / level.heat
            do:
              - volley: {type: missile, count: 2, angle: 90, spread: 220, radius: 22, speed: 90}
              - sound: launch
