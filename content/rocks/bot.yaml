# Leads the nearest target, and closes in when it is out of range. It warps out of a collision.
bot:
  self: ship
  let:
    soft: concat(all(rock), all(leech), all(grinder), [c for c in all(clam) if c.state == open])
    target: nearest(concat(all(saucer), all(leech))) or nearest(soft) or nearest(clam)
    gap: distance(self, target) if target else 0
    aim: direction(self.position, target.position + target.velocity * gap / 560) if target else -90
    error: (aim - self.rotation + 180) % 360 - 180
  hold:
    left: error < -2.5
    right: error > 2.5
    up: gap > 240 and abs(error) < 20 and self.speed < 110
    down: self.state == exposed and clearances(hazard, [self.velocity], 0.1)[0] < 0
    fire: gap > 0 and abs(error) < 14
