# Turns toward the player and rams.
sprites:
  lancer: art/lancer.png
entities:
  lancer:
    extends: foe
    vars: {max_health: 3, points: 250}
    shape: {circle: 10}
    look: {sprite: lancer, turn: heading, angle: -90}
    trail: {type: exhaust, offset: [0, -16]}
    velocity: [0, 60]
    steering: {home: player, home_rate: 70, accelerate: 150, duration: 1.7}
