# What all weapons share. Each one is a file in weapons/.
entities:
  # A stage has one entity of each weapon. A player uses the one whose `called` is its `weapon`.
  weapon:
    abstract: true
    vars:
      called: self.type
      label: "'ARROW'"
      reloads_on_release: false
    functions:
      caption(holder): self.label
    actions:
      fire(holder): []

  weapon_item:
    abstract: true
    extends: item
    vars: {gives: arrow}
    rules:
      - {on: touch player, do: {set: {other.weapon: self.gives}}}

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
      - name: strike
        on: touch creature
        do:
          - destroy: [self, other]
          - if: is_a(self.owner, player)
            then: {spawn: {type: award, at: other.position, vars: {points: other.points, side: self.owner.seat}}}

  muzzle_flash:
    attach: {}
    lifetime: 0.12
    look: {sprite: muzzle_flash, layer: 32, offset: [5 * self.owner.walker.facing, -4]}
