# Fast and straight: for aimed shots.
sprites:
  needle: {file: art/needle.png, size: [18, 7], fps: 12}
entities:
  needle:
    extends: paced_shot
    shape: {circle: 2.5}
    look: {sprite: needle, turn: heading}
