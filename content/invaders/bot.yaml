# Steps out from under bombs, and otherwise leads the nearest bug.
bot:
  self: lantern
  let:
    threat: nearest([b for b in all(bomb) if abs(b.x - self.x) < 40 and b.y > 380])
    target: nearest(bug)
    lead: level.way * (self.y - target.y) / 720 * 600 / (2 + 0.62 * count(bug)) if target else 0
    goal: clamp(target.x + lead, 40, 760) if target else 400
    escape: (1 if self.x < 50 or (threat.x < self.x and self.x < 750) else -1) if threat else 0
    way: escape if threat else (sign(goal - self.x) if abs(goal - self.x) > 5 else 0)
    covered: any([abs(c.x - self.x) < 6 for c in all(gill)])
  hold:
    left: way < 0
    right: way > 0
    fire: first(bug) and (not covered or (count(bug) < 12 and way == 0))
