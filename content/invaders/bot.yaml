# Takes the safest of left, right and standing still, and otherwise leads the nearest target.
bot:
  self: lantern
  let:
    target: first(queen) or nearest([b for b in all(bug) if b.state != curled]) or nearest(bug)
    pace: 0 if not target else target.vx if first(queen) else level.way * 600 / (2 + 0.62 * count(bug))
    is_curtain: first(queen) and target.state == storming and count(bomb) > 9
    goal: >-
      target.gap if is_curtain
      else clamp(target.x + pace * (self.y - target.y) / 720, 40, 760) if target else 400
    wish: sign(goal - self.x) if abs(goal - self.x) > 5 else 0
    gaps: clearances(bomb, [[-self.move.speed, 0], [0, 0], [self.move.speed, 0]], 0.5)
    ways: "[w for w in [-1, 0, 1] if abs(self.x + 40 * w - 400) < 390 or w == 0]"
    way: most(min(gaps[w + 1], 10) * 10 - abs(w - wish) for w in ways)
    covered: any([abs(c.x - self.x) < 6 for c in all(gill)])
    mirrored: any([b.state == curled and abs(b.x - self.x) < 30 for b in all(pillbug)])
  hold:
    left: way < 0
    right: way > 0
    fire: target and not mirrored and (not covered or (count(bug) < 12 and way == 0))
