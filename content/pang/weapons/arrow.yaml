entities:
  arrow_weapon:
    extends: weapon
    vars: {called: arrow, reloads_on_release: true}
    actions:
      fire(holder): {holder.shoot_rope: arrow}

  arrow:
    extends: shot
    shape: {box: [8, 56]}
    grow: {toward: up, speed: 440}
    look: {sprite: arrow, fit: tile_y, layer: 15}
    states:
      flying:
        rules:
          - name: arrive
            on: grown
            do:
              - destroy: self
              - if: is_a(other, breakable)
                then: {destroy: other}
                else:
                  - sound: clink
                  - particles: {type: sparks, at: [self.x, self.y - self.height / 2]}
