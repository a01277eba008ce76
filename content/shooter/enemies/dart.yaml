# Comes in strings, and may take one aimed shot.
sprites:
  dart: art/dart.png
entities:
  dart:
    extends: foe
    vars: {max_health: 2}
    look: {sprite: dart, turn: heading, angle: -90}
    velocity: [0, 170]
    rules:
      - on: after random(0.5, 1.2)
        if: time() > 8 and chance(0.4 * level.heat)   # a stage opens gently
        do: {volley: {type: needle, aim: player, speed: 170}}
  swooping_dart:
    extends: dart
    steering: {turn: -38, duration: 3.5}
