# Leads the nearest target, and closes in when it is out of range.
bot:
  self: ship
  let:
    target: nearest(saucer) if first(saucer) else nearest(rock)
    gap: distance(self, target) if target else 0
    aim: direction(self.position, target.position + target.velocity * gap / 560) if target else -90
    error: (aim - self.rotation + 180) % 360 - 180
  hold:
    left: error < -2.5
    right: error > 2.5
    up: gap > 240 and abs(error) < 20 and self.speed < 110
    fire: gap > 0 and abs(error) < 14
