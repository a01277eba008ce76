# Large. It bursts out, then drifts.
sprites:
  orb: {file: art/orb.png, size: [20, 20], fps: 8}
entities:
  orb:
    extends: paced_shot
    shape: {circle: 7}
    look: {sprite: orb, layer: 39}
    steering: {drag: 1.4, min_speed: 75}
