entities:
  shot:
    abstract: true
    rules:
      # Destroying itself first is what keeps one shot to one ball.
      - name: pop
        on: touch ball
        do:
          - destroy: [self, other]
          - let: {hunter: self.owner}
          - if: is_a(hunter, player)
            then:
              - set:
                  hunter.streak: "min(4, hunter.streak + 1) if hunter.last_size == other.size else 1"
                  hunter.last_size: other.size
              - spawn:
                  type: award
                  at: other.position
                  vars: {points: other.points * hunter.streak, side: hunter.seat}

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

  hook:
    extends: arrow
    look: {sprite: hook, animation: flying}
    states:
      flying:
        rules:
          - name: arrive
            on: grown
            do:
              if: is_a(other, breakable)
              then: {destroy: [self, other]}
              else: {state: stuck}
      stuck:
        grow: {speed: 0}
        look: {animation: stuck}
        rules:
          - on: enter
            do:
              - sound: clamp
              - particles: {type: sparks, at: [self.x, self.y - self.height / 2]}
          - {on: after 4, do: {set: {self.look.animation: slipping}}}
          - {on: after 5, do: {destroy: self}}

  bullet:
    extends: shot
    shape: {box: [6, 14]}
    edges: destroy
    look: {sprite: bullet, layer: 15}
    rules:
      - on: touch block
        do:
          - destroy: self
          - particles: {type: sparks, count: 3}

  muzzle_flash:
    attach: {}
    lifetime: 0.12
    look: {sprite: muzzle_flash, layer: 32, offset: [5 * self.owner.walker.facing, -4]}
