# Snakes down the screen, dropping pellets.
sprites:
  wasp: {file: art/wasp.png, size: [34, 32], fps: 20}
entities:
  wasp:
    extends: foe
    vars: {max_health: 4, points: 150, medals: 1}
    look: {sprite: wasp}
    velocity: [0, 125]
    steering: {weave: 60, weave_period: 2.4}
    rules:
      - on: every random(1, 2.4) / level.heat
        if: self.y < 380
        do: {volley: {type: pellet, angle: 90, speed: 150}}
