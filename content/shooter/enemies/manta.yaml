# Lays down wide fans.
sprites:
  manta: art/manta.png
entities:
  manta:
    extends: hoverer
    vars: {max_health: 32, points: 800, medals: 3, stay: 6}
    shape: {box: [54, 26]}
    look: {sprite: manta}
    states:
      attacking:
        spawner: {type: pellet, every: 1.2 / level.heat, count: 7, spread: 100, aim: player, speed: 125, radius: 14}
