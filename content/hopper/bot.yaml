# Runs right, and jumps at enemies. In the meadow it jumps at the places listed and waits for the rafts;
# elsewhere it only jumps at walls and gaps, which is enough for a playtest.
bot:
  self: frog
  let:
    in_meadow: level_name() == meadow
    take_offs: [940, 1130, 1385, 1450, 2380, 2705, 2770, 2915, 3085]
    at_take_off: >-
      any([0 <= self.x - x < 45 for x in take_offs]) if in_meadow
      else land[cell_at(land, self.position + [36, 0])] in [left_face, both_faces, ice, spikes]
      or land[cell_at(land, self.position + [8, 32])] in [air, pond]
    foe: nearest([e for e in all(enemy) if 0 < e.x - self.x < 125 and abs(e.y - self.y) < 60])
    ferry_x: all(raft)[0].x if in_meadow else 0
    lift_y: all(raft)[1].y if in_meadow else 0
    waits_for_ferry: 1985 < self.x < 2010 and ferry_x > 2075
    rides_ferry: 2010 < self.x and self.x > ferry_x and ferry_x < 2340 and self.x < 2400
    waits_for_lift: 3295 < self.x < 3320 and lift_y < 350
    rides_lift: 3370 < self.x < 3420 and self.y > 152
  hold:
    right: not (in_meadow and (waits_for_ferry or rides_ferry or waits_for_lift or rides_lift))
    fire: (at_take_off or foe != none) if self.walker.grounded else self.vy < 0
