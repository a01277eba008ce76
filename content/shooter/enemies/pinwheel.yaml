# Drifts down, throwing a spiral of curving shots.
sprites:
  pinwheel: {file: art/pinwheel.png, size: [46, 46], fps: 24}
entities:
  pinwheel:
    extends: hoverer
    vars: {max_health: 40, points: 1000, medals: 3}
    shape: {circle: 18}
    look: {sprite: pinwheel}
    velocity: [0, 330]
    states:
      attacking:
        spawner: {type: curl, every: 0.45 / level.heat, count: 6, spread: 360, spin: 17, speed: 105, radius: 14}
