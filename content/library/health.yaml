# Health and damage. See docs/library.md.
entities:
  living:
    abstract: true
    vars:
      max_health: 1
      health: self.max_health
      team: neutral
      grace: 0
      hurt_at: -1000
    rules:
      - name: die
        on: when self.health <= 0
        do: {destroy: self}

  flinching:
    abstract: true
    extends: living
    vars: {flinch: 0.8}
    rules:
      - name: flinch
        on: when time() - self.hurt_at < 0.01
        do:
          - set: {self.look.highlight: self.flinch}
          - wait: 0.05
          - set: {self.look.highlight: 0}

  harmful:
    abstract: true
    vars: {damage: 1, team: neutral, pierces: false}
    rules:
      - name: harm
        on: touch living
        if: other != self.owner and (self.team == neutral or self.team != other.team)
        do:
          - if: time() - other.hurt_at >= other.grace - 0.001
            then:
              - set: {other.health: "max(0, other.health - self.damage)", other.hurt_at: time()}
          - if: other.health <= 0
            then: {destroy: other}
          - if: not self.pierces
            then: {destroy: self}
