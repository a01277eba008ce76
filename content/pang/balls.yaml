entities:
  ball:
    vars:
      size: 4                 # 1 is tiny and 4 is big
      way: 1                  # -1 starts to the left
      colour: 0               # red, blue or green
      hop: 0                  # the halves of a split ball start upward
      points: "[200, 150, 100, 50][self.size - 1]"
    shape: {circle: "[7, 14, 26, 42][self.size - 1]"}
    velocity: [72 * self.way, -self.hop]
    gravity: 500
    edges: bounce
    bounce: {apex: "[92, 142, 194, 240][self.size - 1]", keep_vx: true}
    look:
      sprite: "[ball_tiny, ball_small, ball_medium, ball_big][self.size - 1]"
      frame: self.colour
      layer: 20
    rules:
      - name: split
        on: destroy
        if: self.size > 1
        do:
          - each: [-1, 1]
            do:
              spawn:
                type: self.type
                # Each half lies within the whole, so it cannot start inside a block.
                at: [self.x + it * self.width * 0.18, self.y]
                vars: {size: self.size - 1, way: it, colour: self.colour, hop: 190}
          - if: chance(level.drop_chance) and count(item) < 2
            then: {spawn: {type: choice(level.drops)}}
      - name: burst
        on: destroy
        do:
          - spawn: {type: burst, vars: {size: self.size, colour: self.colour}}
          - sound: {name: pop, pitch: "[1.7, 1.3, 1, 0.75][self.size - 1]"}
          - if: self.size > 2
            then: {shake: {strength: self.size, time: 0.15}}
      - {name: warn, on: signal thawing, do: {set: {self.look.blink: 0.16}}}
      - {name: steady, on: signal pace_changed, do: {set: {self.look.blink: 0}}}

  # It flies in straight lines, and its halves start upward.
  hexagon:
    extends: ball
    vars: {size: 3, points: "[300, 200, 150, 100][self.size - 1]"}
    velocity: [76 * self.way, -76 if self.hop else 76]
    gravity: 0
    bounce: {apex: null, keep_vx: false, keep_speed: true, min_angle: 30}
    look:
      sprite: "[hexagon_tiny, hexagon_small, hexagon_medium, hexagon_big][self.size - 1]"
      animation: "[red_spin, blue_spin, green_spin][self.colour]"
      frame: 0

  burst:
    vars: {size: 4, colour: 0}
    lifetime: 0.3
    look:
      sprite: "[burst_tiny, burst_small, burst_medium, burst_big][self.size - 1]"
      animation: "[red_burst, blue_burst, green_burst][self.colour]"
      layer: 25
