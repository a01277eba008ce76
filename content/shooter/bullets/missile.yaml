# It chases the player for two seconds, and can be shot down.
sprites:
  missile: art/missile.png
entities:
  missile:
    extends: [paced_shot, living, quarry]
    shape: {circle: 4}
    look: {sprite: missile, turn: heading, angle: -90}
    trail: {type: smoke, every: 0.05}
    steering: {home: player, home_rate: 85, accelerate: 60, max_speed: 190, duration: 2}
    rules:
      - on: destroy
        if: self.health <= 0
        do: [{particles: debris}, {award: {pilot: self.hit_by, points: 20}}]
