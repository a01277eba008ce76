# Runs right, jumps at the places listed and at enemies, and waits for the rafts of the meadow.
bot:
  self: frog
  let:
    take_offs: [940, 1130, 1385, 1450, 2380, 2705, 2770, 2915, 3085]
    at_take_off: any([0 <= self.x - x < 45 for x in take_offs])
    foe: nearest([e for e in all(enemy) if 0 < e.x - self.x < 125 and abs(e.y - self.y) < 60])
    ferry: all(raft)[0]
    lift: all(raft)[1]
    waits_for_ferry: 1985 < self.x < 2010 and ferry.x > 2075
    rides_ferry: 2010 < self.x and self.x > ferry.x and ferry.x < 2340 and self.x < 2400
    waits_for_lift: 3295 < self.x < 3320 and lift.y < 350
    rides_lift: 3370 < self.x < 3420 and self.y > 152
  hold:
    right: not (waits_for_ferry or rides_ferry or waits_for_lift or rides_lift)
    fire: (at_take_off or foe != none) if self.walker.grounded else self.vy < 0
