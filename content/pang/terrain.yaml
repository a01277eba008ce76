entities:
  block:
    vars: {size: [64, 16], hides: nothing}
    shape: {box: self.size}
    solid: true
    look: {sprite: block_fixed, fit: tile, layer: 10}

  ice:
    extends: block
    surface: {grip: 0.08}
    look: {sprite: block_ice}

  breakable:
    extends: block
    vars:
      # One that hides something is always amber.
      colour: "0 if self.hides != nothing else 1 + (level.number + floor(self.y / 48)) % 3"
    look: {sprite: "[block_amber, block_rose, block_jade, block_violet][self.colour]"}
    rules:
      - name: crumble
        on: destroy
        do:
          - sound: crumble
          - let: {pieces: "ceil(max(self.size) / 24)"}
          - each: range(pieces)
            do:
              spawn:
                type: rubble
                at: "self.position + (self.size - [16, 16]) * ((it + 0.5) / pieces - 0.5)"
                vars: {colour: self.colour}
          - if: self.hides != nothing
            then: {spawn: {type: self.hides}}

  rubble:
    vars: {colour: 0}
    lifetime: 0.33
    look:
      sprite: block_break
      animation: "[amber_rubble, rose_rubble, jade_rubble, violet_rubble][self.colour]"
      layer: 25

  ladder:
    vars: {rungs: 12}
    shape: {box: [40, 8 * self.rungs]}
    surface: {climbable: true}
    look: {sprite: ladder, fit: tile_y, layer: 11}
