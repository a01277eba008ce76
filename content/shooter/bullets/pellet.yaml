# Slow and round: for fans and rings.
sprites:
  pellet: {file: art/pellet.png, size: [10, 10], fps: 10}
entities:
  pellet:
    extends: paced_shot
    look: {sprite: pellet}
