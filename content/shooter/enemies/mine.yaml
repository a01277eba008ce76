# Bursts into a ring unless it is shot first.
sprites:
  mine: {file: art/mine.png, size: [28, 28], fps: 5}
entities:
  mine:
    extends: foe
    vars: {max_health: 6, points: 200}
    shape: {circle: 11}
    look: {sprite: mine}
    velocity: [0, 70]
    steering: {spin: 60}
    rules:
      - on: after random(2.4, 3.6)
        do:
          - set: {self.look.pulse: 0.15, self.look.pulse_scale: 0.3, self.look.pulse_alpha: 0}
          - wait: 0.7
          - volley: {type: pellet, count: 12, spread: 360, angle: self.rotation, speed: 105}
          - particles: fireball
          - sound: pop
          - destroy: self
